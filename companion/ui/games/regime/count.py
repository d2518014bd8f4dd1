"""Counting together: everyone counts their own Unrest and Calm, and the rest are Points."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct

from companion.games.regime.entries import Totals
from companion.games.regime.state import Regime, Round
from companion.games.regime.track import CALM, FACTION_NAMES, SPACES, SYMBOLS, UNREST, spaces_of
from companion.open_play import OpenPlay
from companion.play import Step
from companion.ui.games.regime.parts import LOOKS, draw_band_heading
from companion.ui.games.regime.scorer import Scorer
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


class CountDraft(Struct, frozen=True):
    seat: int  # This seat is being asked.
    unrest: int | None = None  # Calm is asked for once this is in.


class CountForm(PlayForm[Regime, CountDraft]):
    seat_hint = N_("Your button: tap to give your numbers")

    def __init__(self, play: OpenPlay[Regime], scorer: Scorer, seat: int, round_: Round) -> None:
        super().__init__(play, CountDraft(seat))
        self.scorer = scorer
        self.round_number = round_.number

    @property
    def round(self) -> Round:
        return self.state.round(self.round_number)

    # Keys, buttons and phones

    def seat(self, seat: int, held: bool = False) -> None:
        if held:
            self.stack.bottom.seat(seat, held)
            return
        if not self.round.is_scored(seat):
            self.state.check_seat(seat)
        self.draft = CountDraft(seat)

    def undo(self) -> None:
        """Takes back one number at a time, and so goes back through the seats that are in."""
        if self.draft.unrest is not None:
            self.draft = CountDraft(self.draft.seat)
        elif totals := self._totals_just_entered():
            self.play.undo()
            self.draft = CountDraft(totals.seat, totals.unrest)
        else:
            self.back()

    def _totals_just_entered(self) -> Totals | None:
        """Returns the last entry, if it is a count of this round and did not end it."""
        if not self.play.done:
            return None
        change = self.play.done[-1]
        if not isinstance(change, Step) or not isinstance(change.entry, Totals):
            return None
        totals = change.entry
        if totals.round != self.round_number or totals.ends_round:
            return None
        return totals

    def hear_phone(self, before: Regime) -> None:
        seat = self.draft.seat
        if self.round.shown[seat] != before.round(self.round_number).shown[seat]:
            self.stack.notices.say(self.play.last_entry_in_words())

    def _take_count(self, count: int) -> None:
        self.ring = None
        if self.draft.unrest is None:
            self.draft = CountDraft(self.draft.seat, unrest=count)
        else:
            self._score(self.draft.unrest, calm=count)

    def _score(self, unrest: int, calm: int) -> None:
        points = SYMBOLS - unrest - calm
        totals = Totals(self.draft.seat, unrest, calm, points, round=self.round_number)
        next_seat = self.scorer.score(self, totals)
        if next_seat is not None:
            self.draft = CountDraft(next_seat)

    # The page

    def draw(self, page: Page) -> None:
        self._draw_header(page)
        unrest, calm = SYMBOLS_SHOWN.columns(2)
        self._draw_symbols(page, unrest, UNREST)
        self._draw_symbols(page, calm, CALM)
        page.text(QUESTION, self._question(), name="question")
        self._draw_keys(page)
        for rect, seat in self.tiles(page, SEATS, self.state.seats, SEAT_TILES):
            self._draw_seat(page, rect, seat)

    def _draw_header(self, page: Page) -> None:
        page.title = _("Round {n}: everyone, count your hand", n=self.round_number)
        switch = partial(self.scorer.switch_to_cards, self, self.draft.seat, self.round_number)
        page.right_key = Choice("by cards", _("By cards"), switch)
        if self.draft.unrest is not None:
            page.left_key = Choice("undo", _("Undo"), self.undo)

    def _question(self) -> str:
        name = short(self.state.name(self.draft.seat), 16)
        if self.draft.unrest is None:
            return _("How many Unrest symbols does {name} have?", name=name)
        return _("How many Calm symbols does {name} have? The rest are Points.", name=name)

    def _draw_keys(self, page: Page) -> None:
        if self.draft.unrest is None:
            band = UNREST
            most = SYMBOLS
        else:
            band = CALM
            most = SYMBOLS - self.draft.unrest
        for count, rect in enumerate(KEYS.grid(8, 2)):
            press = partial(self._take_count, count) if count <= most else None
            page.key(rect, str(count), str(count), press, font=TITLE)
        likeliest = SYMBOLS * len(spaces_of(band, self.round_number)) // SPACES
        page.suggest(str(min(most, likeliest)))

    def _draw_symbols(self, page: Page, rect: Rect, band: int) -> None:
        look = LOOKS[band]
        page.box(rect, look.fill)
        label, symbols = rect.inset(PAD, TIGHT).across(Fixed(72), 1, gap=0)
        draw_band_heading(page, label, band, "left")
        lines = self._symbols_in_words(band)
        for row, place in enumerate(symbols.rows(len(lines), 0)):
            name = f"{look.id} row {row}"
            page.text(place, lines[row], LARGE, bold=True, align="right", name=name)

    def _symbols_in_words(self, band: int) -> list[str]:
        """Names the band's factions, row by row. If some are not known, it names the spaces."""
        spaces = spaces_of(band, self.round_number)
        rows = self.round.track
        is_band_filled = all(len(ousted) > spaces[-1] for ousted in rows)
        if not is_band_filled:
            numbers = listed(space + 1 for space in spaces)
            return [ngettext("Space {numbers}", "Spaces {numbers}", len(spaces), numbers=numbers)]
        lines = []
        for ousted in rows:
            names = [_(FACTION_NAMES[ousted[space]]) for space in spaces]
            lines.append(side_by_side(*names))
        return lines

    def _draw_seat(self, page: Page, rect: Rect, seat: int) -> None:
        person = self.person(seat)
        page.tile(rect, person.fill, has_edge=seat == self.draft.seat)
        name, numbers = rect.inset(GAP, GAP).down(LINE, 1, gap=HAIR)
        if seat in self.state.left and not self.round.is_scored(seat):
            page.person(name, person, NORMAL, theme.FAINT)
            return
        page.person(name, person, NORMAL)
        cells = numbers.columns(len(LOOKS), TIGHT)
        for cell, number, look in zip(cells, self._numbers_of(seat), LOOKS, strict=True):
            page.box(cell, look.fill, GAP)
            page.text(cell, number, TITLE, look.ink, bold=True, name=f"{look.id} {seat}")
        page.target(rect, f"seat {seat}", partial(self.seat, seat))

    def _numbers_of(self, seat: int) -> Sequence[int | str]:
        """Returns what the seat's tile shows for Unrest, Calm and Points."""
        if seat != self.draft.seat:
            return self.round.score(seat) or ("", "", "")
        if self.draft.unrest is None:
            return "?", "", ""
        return self.draft.unrest, "?", ""
