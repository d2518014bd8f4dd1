"""Counting together: everyone counts their own Unrest and Calm, and the rest are Points."""

from functools import partial

from msgspec import Struct

from companion.games.regime.entries import Totals
from companion.games.regime.state import Regime, Round
from companion.games.regime.track import BANDS, CALM, FACTION_NAMES, SYMBOLS, UNREST
from companion.open_play import OpenPlay
from companion.ui.games.regime.hand import Scorer
from companion.ui.games.regime.parts import LOOKS, draw_band_heading
from companion.ui.screens.in_play import PlayForm
from companion.ui.toolkit import Choice, Page, short, theme
from companion.ui.toolkit.layout import (
    BELOW_HEADER,
    GAP,
    HAIR,
    KEY,
    LINE,
    PAD,
    TIGHT,
    Fixed,
    Rect,
    Tiles,
)
from companion.ui.toolkit.theme import LARGE, NORMAL, TITLE
from language import N_, _, listed, ngettext, side_by_side

SYMBOLS_SHOWN, SEATS, QUESTION, KEYS = BELOW_HEADER.down(1, Fixed(88), LINE, Fixed(2 * KEY + 24))
SEAT_TILES = Tiles(narrowest=140, side_by_side=True)


class Counting(Struct, frozen=True):
    seat: int
    unrest: int | None = None


class CountForm(PlayForm[Regime, Counting]):
    seat_hint = N_("Your button: tap to give your numbers")

    def __init__(self, play: OpenPlay[Regime], scorer: Scorer, seat: int, round_: Round) -> None:
        super().__init__(play, Counting(seat))
        self.scorer, self.number = scorer, round_.number

    @property
    def round(self) -> Round:
        return self.state.round(self.number)

    def seat(self, seat: int, held: bool = False) -> None:
        if held:
            self.stack.bottom.seat(seat, held)
            return
        if not self.round.shown[seat]:
            self.state.check_seat(seat)
        self.draft = Counting(seat)

    def undo(self) -> None:
        """A number at a time, and so back through the seats that are in."""
        done = self.play.done
        last = getattr(done[-1], "entry", None) if done else None
        if self.draft.unrest is not None:
            self.draft = Counting(self.draft.seat)
        elif isinstance(last, Totals) and last.round == self.number and not last.ends_round:
            self.play.undo()
            self.draft = Counting(last.seat, last.unrest)
        else:
            self.back()

    def hear_phone(self, before: Regime) -> None:
        seat = self.draft.seat
        if self.round.shown[seat] != before.round(self.number).shown[seat]:
            self.stack.notices.say(self.play.last_entry_in_words())

    def _take(self, count: int) -> None:
        seat, unrest = self.draft.seat, self.draft.unrest
        self.ring = None
        if unrest is None:
            self.draft = Counting(seat, count)
            return
        totals = Totals(seat, unrest, count, SYMBOLS - unrest - count, round=self.number)
        if (following := self.scorer.score(self, totals)) is not None:
            self.draft = Counting(following)

    def draw(self, page: Page) -> None:
        page.title = _("Round {n}: everyone, count your hand", n=self.number)
        switch = partial(self.scorer.switch, self, self.number, self.draft.seat, True)
        page.right_key = Choice("by cards", _("By cards"), switch)
        unrest, name = self.draft.unrest, short(self.state.name(self.draft.seat), 16)
        for band, rect in zip((UNREST, CALM), SYMBOLS_SHOWN.columns(2), strict=True):
            self._draw_symbols(page, rect, band)
        question = _("How many Unrest symbols does {name} have?", name=name)
        if unrest is not None:
            page.left_key = Choice("undo", _("Undo"), self.undo)
            question = _("How many Calm symbols does {name} have? The rest are Points.", name=name)
        page.text(QUESTION, question, name="question")
        most = SYMBOLS - (unrest or 0)
        for count, rect in enumerate(KEYS.grid(8, 2)):
            press = partial(self._take, count) if count <= most else None
            page.key(rect, str(count), str(count), press, font=TITLE)
        bands = BANDS[self.number - 1]
        likeliest = SYMBOLS * bands.count(UNREST if unrest is None else CALM) // len(bands)
        page.suggest(str(min(most, likeliest)))
        for rect, seat in self.tiles(page, SEATS, self.state.seats, SEAT_TILES):
            self._draw_seat(page, rect, seat)

    def _draw_symbols(self, page: Page, rect: Rect, band: int) -> None:
        spaces = [space for space, it in enumerate(BANDS[self.number - 1]) if it == band]
        page.box(rect, LOOKS[band].fill)
        label, symbols = rect.inset(PAD, TIGHT).across(Fixed(72), 1, gap=0)
        draw_band_heading(page, label, band, "left")
        if all(len(row) > spaces[-1] for row in self.round.track):
            lines = [
                side_by_side(*(_(FACTION_NAMES[row[at]]) for at in spaces))
                for row in self.round.track
            ]
        else:
            numbers = listed(space + 1 for space in spaces)
            lines = [ngettext("Space {numbers}", "Spaces {numbers}", len(spaces), numbers=numbers)]
        for row, (line, words) in enumerate(zip(symbols.rows(len(lines), 0), lines, strict=True)):
            page.text(
                line, words, LARGE, bold=True, align="right", name=f"{LOOKS[band].id} row {row}"
            )

    def _draw_seat(self, page: Page, rect: Rect, seat: int) -> None:
        score, is_asked = self.round.score(seat), seat == self.draft.seat
        shown: tuple[object, ...] = score or ("", "", "")
        page.tile(rect, self.person(seat).fill, is_asked)
        if is_asked:
            shown = ("?", "", "") if self.draft.unrest is None else (self.draft.unrest, "?", "")
        name, numbers = rect.inset(GAP, GAP).down(LINE, 1, gap=HAIR)
        is_away = seat in self.state.left and not score
        page.person(name, self.person(seat), NORMAL, theme.FAINT if is_away else "")
        if not is_away:
            for cell, number, look in zip(numbers.columns(3, TIGHT), shown, LOOKS, strict=True):
                page.box(cell, look.fill, GAP)
                page.text(cell, number, TITLE, look.ink, bold=True, name=f"{look.id} {seat}")
            page.target(rect, f"seat {seat}", partial(self.seat, seat))
