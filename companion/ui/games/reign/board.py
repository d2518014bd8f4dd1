"""Reign's main screen: the countdown, and a row for each seat."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from companion.games.common import Correct
from companion.games.reign import GAME
from companion.games.reign.entries import EndTurn, Lose, TakeFallBack
from companion.games.reign.state import ZONES, Reign
from companion.ui.games.reign.battle import Referee
from companion.ui.games.reign.details import ARMIES, STONES
from companion.ui.games.reign.losses import ArmiesForm, fate, lose, toll_form
from companion.ui.games.reign.seat import SeatForm
from companion.ui.screens.board import Board
from companion.ui.screens.numbers import CorrectionPad
from companion.ui.toolkit import (
    DOUBLE_PRESS,
    Action,
    Choice,
    Choose,
    Dial,
    NumberPad,
    Page,
    shapes,
    short,
    theme,
)
from companion.ui.toolkit.layout import (
    BELOW_HEADER,
    FINGERTIP,
    GAP,
    KEY,
    LINE,
    PAD,
    TIGHT,
    WIDE,
    WIDE_KEY,
    Fixed,
    Rect,
    Tiles,
)
from companion.ui.toolkit.marks import Shape
from companion.ui.toolkit.theme import FIGURE, HEADLINE, LARGE, NORMAL, SMALL, TITLE
from language import N_, _, ngettext, side_by_side

ABOVE, KEYS = BELOW_HEADER.down(1, Fixed(84), gap=WIDE)
COUNTDOWN, SEATS = ABOVE.across(Fixed(284), 1)
COUNT = Fixed(128)  # a figure and its word
ARMY_COLUMNS = Tiles(narrowest=180, side_by_side=True)


def draw_zones(page: Page, rect: Rect, fallen: int, colour: str) -> None:
    """A ring with a piece for each zone. A fallen one is a thin line."""
    radius = rect.h / 2 - TIGHT
    for zone in range(ZONES):
        start, end = 360 * zone / ZONES + 2, 360 * (zone + 1) / ZONES - 2
        inner, outer = (0.89, 0.91) if zone < fallen else (0.8, 1)
        arc = shapes.arc(start, end, inner * radius, outer * radius)
        page.marks.append(Shape(rect.centre, arc, colour if zone == fallen else theme.SLATE))


class EndedTurn(NamedTuple):
    when: float
    seat: int
    state_after: Reign


class ReignBoard(Board[Reign]):
    seat_hint = N_("Your button: tap to end your turn, hold for battles and losses")
    _ended: EndedTurn | None = None

    def menu(self) -> Sequence[Choice]:
        return [Choice("zones", _("Set fallen zones"), self._correcting("zones_fallen"))]

    def seat(self, seat: int, held: bool) -> None:
        if not held and self._is_repeat(seat):
            return
        if not held and seat == self.state.turn:
            self._end_turn()
        else:
            self.open(SeatForm(self.play, seat))

    def _correcting(self, what: str) -> Action:
        return self.opening(CorrectionPad, self.play, what, enter=self._correct)

    def _correct(self, entry: Correct) -> None:
        if entry.what == "countdown" and self.state.may_have_fallen_early(entry.value):
            self._offer_fall_back(
                partial(self._ask_turn, entry.value), partial(self.play.enter, entry)
            )
        else:
            self.play.enter(entry)

    def _offer_fall_back(self, take_back: Action, if_gone: Action) -> None:
        answers = [
            Choice("take back", _("Yes: put the zone back"), take_back),
            Choice("fallen", _("No, it is gone"), if_gone),
        ]
        self.stack.open_alone(Choose(_("Is the zone that just fell still on the table?"), answers))

    def _ask_countdown(self) -> None:
        """There is none to tap once the seventh zone has fallen."""
        number = self.state.number("countdown")
        self.open(NumberPad(Dial(_(number.label), 1, number.low, number.high, self._ask_turn)))

    def _ask_turn(self, countdown: int) -> None:
        """The press that was one too many also moved the turn on."""
        state, enter = self.state, self.play.enter
        answers = [
            Choice(f"turn {seat}", state.name(seat), partial(enter, TakeFallBack(countdown, seat)))
            for seat in state.standing
        ]
        self.stack.open_alone(Choose(_("Whose turn is it?"), answers))

    def _count_armies(self) -> None:
        self.open(ArmiesForm(self.play), afterwards=partial(self.play.switch, ARMIES))

    def _is_repeat(self, seat: int | None = None) -> bool:
        """The press that ended the last turn has come again, and is ignored."""
        ended = self._ended
        if not ended or ended.state_after is not self.state or seat not in (None, ended.seat):
            return False
        is_soon = self.stack.timers.moment - ended.when < DOUBLE_PRESS
        if is_soon:
            first = self.play.last_entry_in_words()
            self.stack.notices.warn(side_by_side(_("Second press ignored"), first), 2)
        return is_soon

    def hear_phone(self, before: Reign) -> None:
        super().hear_phone(before)
        if self.state.turns_ended > before.turns_ended:
            self._ended = EndedTurn(self.stack.timers.moment, before.turn, self.state)

    def _press_end_turn(self) -> None:
        if not self._is_repeat():
            self._end_turn()

    def _end_turn(self) -> None:
        whose = self.state.turn
        self.play.enter(EndTurn())
        self._ended = EndedTurn(self.stack.timers.moment, whose, self.state)

    def draw(self, page: Page) -> None:
        self.draw_header(page)
        if not self.play.journal:
            page.title = _("Turn over a Disaster Card, and begin")
        state = self.state
        if state.final_battle and not state.disaster and self.play.shows(ARMIES):
            caption, armies = ABOVE.down(LINE, 1)
            page.text(caption, _("Final battle"), LARGE, page.accent, bold=True, name="countdown")
            for column, seat in self.tiles(page, armies, state.seats, ARMY_COLUMNS):
                self._draw_army(page, column, seat)
        else:
            (self._draw_disaster if state.disaster else self._draw_countdown)(page)
            for row, seat in self.tiles(page, SEATS, state.seats, Tiles()):
                self._draw_seat(page, row, seat)
        battle, end = KEYS.across(WIDE_KEY, 1, gap=PAD)
        fight = self.opening(Referee, self.play) if state.pieces[state.turn] else None
        page.key(battle, "battle", _("Battle"), fight, font=LARGE)
        label = _("End {name}’s turn", name=short(state.name(state.turn), 16))
        page.main_key(end, "end turn", label, self._press_end_turn, TITLE)

    def _draw_countdown(self, page: Page) -> None:
        state = self.state
        ring, caption = COUNTDOWN.down(1, KEY if state.final_battle else LINE, gap=0)
        draw_zones(page, ring, state.zones_fallen, page.accent)
        face = ring.middle(184, 190 if state.countdown < 10 else 144)
        if state.final_battle:
            face, words = face.middle(w=150), _("Final battle")
            page.text(face, words, HEADLINE, page.accent, bold=True, wrap=True, name="countdown")
            page.target(ring, "countdown", self._correcting("zones_fallen"))
            page.key(caption, "count armies", _("Count armies"), self._count_armies)
            return
        colour = page.accent if state.countdown == 1 else theme.TEXT
        page.text(face, state.countdown, FIGURE, colour, name="countdown")
        words = ngettext("turn until a zone falls", "turns until a zone falls", state.countdown)
        page.note(caption, words, NORMAL, "center")
        page.target(COUNTDOWN, "countdown", self._correcting("countdown"))

    def _draw_disaster(self, page: Page) -> None:
        state, ink = self.state, theme.INK
        banner, key = COUNTDOWN.down(1, KEY)
        page.box(banner, page.accent)
        headline, advice, bottom = banner.inset(GAP, PAD).down(3, 3, 4)
        page.text(headline, _("A zone falls"), HEADLINE, ink, bold=True, name="banner")
        then = _("Only the centre is left.") if state.final_battle else _("Turn over a new card.")
        page.text(advice, _("Remove the zone on the card.") + "\n" + then, colour=ink, wrap=True)
        if state.final_battle:
            page.text(bottom, _("Final battle"), TITLE, ink, bold=True, name="countdown")
        else:
            number, label = bottom.columns(2, PAD)
            page.text(number, state.countdown, FIGURE, ink, align="right", name="countdown")
            words = ngettext("turn until\nthe next", "turns until\nthe next", state.countdown)
            page.text(label, words, colour=ink, align="left", wrap=True)
        offer = partial(self._offer_fall_back, self._ask_countdown, self.close)
        page.target(
            banner, "countdown", offer if state.final_battle else self._correcting("countdown")
        )
        words = _("Losses") if self.play.shows(ARMIES) else _("Anyone out?")
        page.key(key, "casualties", words, self.opening(toll_form, self.stack, self.play))

    def _draw_seat(self, page: Page, row: Rect, seat: int) -> None:
        state, turns = self.state, self.state.turns_left(seat)
        counts = [COUNT] * ((turns is not None) + self.play.shows(ARMIES))  # Out is 0 turns.
        if self.play.shows(ARMIES):
            row, minus = row.across(1, KEY, gap=TIGHT)
        page.target(row, f"seat {seat}", self.opening(SeatForm, self.play, seat))
        name, *tiles = row.across(1, *counts, gap=TIGHT)
        self._draw_name(page, name, seat)
        for tile in tiles:
            page.box(tile)
        if not state.pieces[seat]:
            page.text(tiles[0], fate(self.state, seat), colour=theme.MUTED, name=f"warning {seat}")
        elif turns is not None:
            label = (_("turns\nleft"), _("last\nturn"), _("turns\nleft"))[min(turns, 2)]
            draw_count(
                page, tiles[0], turns, label, turns < 2, (f"turns {seat}", f"warning {seat}")
            )
        if self.play.shows(ARMIES):
            label = ngettext("piece", "pieces", state.pieces[seat])
            draw_count(page, tiles[-1], state.pieces[seat], label, False, (f"army {seat}", ""))
            page.key(minus, f"lose {seat}", "−1", self._losing(seat), font=LARGE)

    def _draw_army(self, page: Page, column: Rect, seat: int) -> None:
        name, army, minus = column.down(KEY, 1, KEY, gap=TIGHT)
        self._draw_name(page, name, seat)
        page.box(army)
        if pieces := self.state.pieces[seat]:
            page.text(army, pieces, FIGURE, name=f"army {seat}")
        else:
            page.text(army, fate(self.state, seat), TITLE, theme.MUTED, name=f"warning {seat}")
        page.target(name.to(army), f"seat {seat}", self.opening(SeatForm, self.play, seat))
        page.key(minus, f"lose {seat}", _("−1 piece"), self._losing(seat), font=LARGE)

    def _draw_name(self, page: Page, tile: Rect, seat: int) -> None:
        state, person, roles = self.state, self.person(seat), self.state.setup.roles
        to_move, is_standing = seat == state.turn, state.pieces[seat] > 0
        page.box(tile, person.fill if to_move else theme.TILE)
        about = _(GAME.roles[roles[seat]]) if roles else ""
        if self.play.shows(STONES) and is_standing:
            about = ngettext("{n} stone", "{n} stones", state.stones[seat])
        who = tile.middle(h=FINGERTIP).inset(PAD)
        name, below = who.down(3, 2, gap=0)
        ink = theme.INK if to_move else "" if is_standing else theme.FAINT
        page.person(name if about else who, person, ink=ink)
        below, quiet = below.across(LINE, 1, gap=TIGHT)[1], theme.INK if to_move else theme.MUTED
        page.text(below, about, SMALL, quiet, align="left", name=f"about {seat}")

    def _losing(self, seat: int) -> Action | None:
        press = partial(lose, self.stack, self.play, seat, 1, Lose(seat))
        return press if self.state.pieces[seat] else None


def draw_count(
    page: Page, tile: Rect, count: int, label: str, is_urgent: bool, names: tuple[str, str]
) -> None:
    number, words = tile.middle(h=68).inset(TIGHT, TIGHT).across(5, 4, gap=TIGHT)
    ink, quiet = (page.accent, page.accent) if is_urgent else (theme.TEXT, theme.MUTED)
    page.text(number, count, FIGURE, ink, align="right", name=names[0])
    page.text(
        words, label, SMALL, quiet, bold=is_urgent, align="left", wrap="\n" in label, name=names[1]
    )
