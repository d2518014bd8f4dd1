"""Reign's main screen: the countdown, and a row for each seat."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from companion.games.reign import GAME
from companion.games.reign.entries import EndTurn, Lose
from companion.games.reign.state import ZONES, Reign
from companion.ui.games.reign.battle import Referee
from companion.ui.games.reign.details import ARMIES, STONES
from companion.ui.games.reign.losses import lose, toll_sheet
from companion.ui.games.reign.seat import SeatSheet
from companion.ui.screens.board import Board
from companion.ui.screens.numbers import correction
from companion.ui.toolkit import shapes, theme
from companion.ui.toolkit.layout import (
    BELOW_HEADER,
    GAP,
    KEY,
    LINE,
    PAD,
    TALL_KEY,
    TIGHT,
    WIDE,
    WIDE_KEY,
    Fixed,
    Rect,
    Tiles,
)
from companion.ui.toolkit.marks import Shape
from companion.ui.toolkit.page import Action, Choice, Page, short
from companion.ui.toolkit.screen import DOUBLE_PRESS
from companion.ui.toolkit.theme import FIGURE, HEADLINE, LARGE, NORMAL, SMALL, TITLE
from language import _, ngettext, side_by_side

ABOVE, KEYS = BELOW_HEADER.down(1, Fixed(84), gap=WIDE)
COUNTDOWN, SEATS = ABOVE.across(2, 3)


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
    _ended: EndedTurn | None = None

    def title(self) -> str:
        return (
            super().title() if self.play.history.journal else _("Turn a Disaster Card, and begin")
        )

    def menu(self) -> Sequence[Choice]:
        return [Choice("zones", _("Set fallen zones"), self._correcting("zones_fallen"))]

    def seat(self, seat: int, held: bool) -> None:
        if not held and self._is_repeat(seat):
            return
        if not held and seat == self.state.turn:
            self._end_turn()
        else:
            self._open_seat(seat)

    def _open_seat(self, seat: int) -> None:
        self.open(SeatSheet(self.play, seat))

    def _correcting(self, what: str) -> Action:
        return lambda: self.open(correction(self.play, what))

    def _is_repeat(self, seat: int | None = None) -> bool:
        """The press that ended the last turn has come again, and is ignored."""
        ended = self._ended
        if not ended or ended.state_after is not self.state or seat not in (None, ended.seat):
            return False
        is_soon = self.stack.timers.moment - ended.when < DOUBLE_PRESS
        if is_soon:
            self.stack.notices.warn(side_by_side(_("Second press ignored"), self.title()), 2)
        return is_soon

    def _press_end_turn(self) -> None:
        if not self._is_repeat():
            self._end_turn()

    def _end_turn(self) -> None:
        whose = self.state.turn
        self.play.enter(EndTurn())
        self._ended = EndedTurn(self.stack.timers.moment, whose, self.state)

    def draw(self, page: Page) -> None:
        state = self.state
        if state.disaster:
            self._draw_disaster(page)
        else:
            self._draw_countdown(page)
        for row, seat in self.tiles(page, SEATS, state.seats, Tiles()):
            self._draw_seat(page, row, seat)
        battle, end = KEYS.across(WIDE_KEY, 1, gap=PAD)
        fight = (lambda: self.open(Referee(self.play))) if state.pieces[state.turn] else None
        page.key(battle, "battle", _("Battle"), fight, font=LARGE)
        label = _("End {name}’s turn", name=short(state.name(state.turn), 16))
        page.main_key(end, "end turn", label, self._press_end_turn, TITLE)

    def _draw_countdown(self, page: Page) -> None:
        state = self.state
        ring, caption = COUNTDOWN.down(1, LINE, gap=0)
        draw_zones(page, ring, state.zones_fallen, page.accent)
        face = ring.middle(184, 190 if state.countdown < 10 else 144)
        if state.final_battle:
            page.text(
                face.middle(w=150),
                _("Final battle"),
                HEADLINE,
                page.accent,
                bold=True,
                wrap=True,
                name="countdown",
            )
            page.note(caption, _("only the centre is left"), NORMAL, "center")
            page.target(COUNTDOWN, "countdown", self._correcting("zones_fallen"))
            return
        colour = page.accent if state.countdown == 1 else theme.TEXT
        page.text(face, state.countdown, FIGURE, colour, name="countdown")
        words = ngettext(
            "turn until zone {zone} of {zones} falls",
            "turns until zone {zone} of {zones} falls",
            state.countdown,
            zone=state.zones_fallen + 1,
            zones=ZONES,
        )
        page.note(caption, words, NORMAL, "center")
        page.target(COUNTDOWN, "countdown", self._correcting("countdown"))

    def _draw_disaster(self, page: Page) -> None:
        state, ink = self.state, theme.INK
        banner, key = COUNTDOWN.down(1, KEY)
        page.box(banner, page.accent)
        headline, advice, bottom = banner.inset(WIDE, PAD).down(3, 3, 4)
        words = _("Zone {n} falls", n=state.zones_fallen)
        page.text(headline, words, HEADLINE, ink, bold=True, name="banner")
        then = (
            _("Only the centre is left.") if state.final_battle else _("Turn a new Disaster Card.")
        )
        page.text(advice, _("Remove it and all on it.") + "\n" + then, colour=ink, wrap=True)
        if state.final_battle:
            page.text(bottom, _("Final battle"), TITLE, ink, bold=True, name="countdown")
        else:
            number, label = bottom.columns(2, PAD)
            page.text(number, state.countdown, FIGURE, ink, align="right", name="countdown")
            words = ngettext("turn until\nthe next", "turns until\nthe next", state.countdown)
            page.text(label, words, colour=ink, align="left", wrap=True)
            page.target(banner, "countdown", self._correcting("countdown"))
        words = _("Casualties") if self.play.shows(ARMIES) else _("Anyone wiped out?")
        page.key(key, "casualties", words, lambda: self.open(toll_sheet(self.stack, self.play)))

    def _draw_seat(self, page: Page, row: Rect, seat: int) -> None:
        state, person = self.state, self.person(seat)
        is_standing, to_move = state.pieces[seat] > 0, seat == state.turn
        minus = None
        if self.play.shows(ARMIES):
            row, minus = row.across(1, KEY)
        page.box(row, person.fill if to_move else theme.TILE)
        page.target(row, f"seat {seat}", partial(self._open_seat, seat))
        ink = theme.INK if to_move else theme.TEXT if is_standing else theme.FAINT
        quiet = theme.INK if to_move else theme.MUTED
        who, number, words = row.middle(h=72).inset(PAD).across(1, Fixed(48), TALL_KEY, gap=TIGHT)
        name, below = who.middle(h=KEY).down(3, 2, gap=0)
        about = self._about(seat)
        page.person(name if about else who, person, ink="" if ink == theme.TEXT else ink)
        page.text(
            below.across(LINE, 1, gap=TIGHT)[1],
            about,
            SMALL,
            quiet,
            align="left",
            name=f"army {seat}",
        )
        moves = state.moves_left(seat)
        if not is_standing:
            label = _("has left") if seat in state.left else _("out")
            page.text(words, label, colour=quiet, name=f"warning {seat}")
        elif moves is not None:
            page.text(
                number.inset(0, TIGHT), moves, FIGURE, ink, align="right", name=f"moves {seat}"
            )
            label = (_("no move"), _("last move"), _("moves left"))[min(moves, 2)]
            if moves == 1 and to_move:
                page.box(words.middle(h=LINE), theme.INK, GAP)
            colour = page.accent if moves == 1 or (moves == 0 and not to_move) else quiet
            page.text(words, label, SMALL, colour, bold=moves < 2, name=f"warning {seat}")
        if minus:
            press = partial(lose, self.stack, self.play, seat, 1, Lose(seat))
            page.key(minus, f"lose {seat}", "−1", press if is_standing else None, font=LARGE)

    def _about(self, seat: int) -> str:
        state, roles, parts = self.state, self.state.setup.roles, []
        if self.play.shows(ARMIES) and state.pieces[seat]:
            parts.append(ngettext("{n} piece", "{n} pieces", state.pieces[seat]))
        if self.play.shows(STONES) and state.pieces[seat]:
            parts.append(ngettext("{n} stone", "{n} stones", state.stones[seat]))
        return side_by_side(*parts) or (_(GAME.roles[roles[seat]]) if roles else "")
