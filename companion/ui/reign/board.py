"""Reign's main screen: the countdown, and a row for each seat."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from companion.games.reign.entries import EndTurn
from companion.games.reign.state import ZONES, Reign
from companion.games.words import count
from companion.ui import shapes, theme
from companion.ui.kit import Page, seat_colour, short
from companion.ui.marks import BODY_AND_FOOTER, Point, Rect, Shape
from companion.ui.reign.battle import Referee
from companion.ui.reign.sheets import SeatSheet, casualties, lose_piece
from companion.ui.screen import DOUBLE_PRESS, Choice, PlayScreen
from companion.ui.screens.number import ask_correction

if TYPE_CHECKING:
    from companion.ui.shell import Shell

KEYS, _ABOVE = BODY_AND_FOOTER.cut_bottom(84, 16)
DIAL, SEATS = _ABOVE.cut_left(316)


def draw_zones(page: Page, centre: Point, radius: float, fallen: int, colour: str) -> None:
    for zone in range(ZONES):
        start, end = 360 * zone / ZONES + 2, 360 * (zone + 1) / ZONES - 2
        inner, outer = radius * 0.8, radius
        if zone < fallen:  # only a trace is left
            inner, outer = radius * 0.89, radius * 0.91
        fill = colour if zone == fallen else theme.SLATE
        page.marks.append(Shape(centre, shapes.arc(start, end, inner, outer), fill))


class Board(PlayScreen[Reign]):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._ended: tuple[float, int, Reign] | None = None  # when, whose turn, and what followed

    def title(self) -> str:
        begun = self.shell.sitting.play.journal
        return super().title() if begun else "Turn a Disaster Card, and begin"

    def expected(self) -> EndTurn:
        return EndTurn()

    def menu(self) -> Sequence[Choice]:
        return [("Set fallen zones", partial(ask_correction, self.shell, "zones_fallen"))]

    def seat(self, seat: int, held: bool) -> None:
        if held:
            self._open_seat(seat)
        elif not self._is_repeat(seat):
            self._end_turn() if seat == self.state.turn else self._open_seat(seat)

    def _open_seat(self, seat: int) -> None:
        self.open(SeatSheet(self.shell, seat))

    def _open_referee(self) -> None:
        self.open(Referee(self.shell))

    def _is_repeat(self, seat: int | None = None) -> bool:
        if not self._ended:
            return False
        when, whose, after = self._ended
        soon = self.shell.timers.moment - when < DOUBLE_PRESS
        if soon and after is self.state and seat in (None, whose):
            self.shell.say(f"Second press ignored · {self.title()}", theme.WARNING, 2)
            return True
        return False

    def _press_end_turn(self) -> None:
        if not self._is_repeat():
            self._end_turn()

    def _end_turn(self) -> None:
        whose = self.state.turn
        self.shell.enter(EndTurn())
        self._ended = self.shell.timers.moment, whose, self.state

    def draw(self, page: Page) -> None:
        state = self.state
        self._draw_disaster(page) if state.disaster else self._draw_countdown(page)
        for seat, row in zip(state.seats, SEATS.rows(len(state.seats)), strict=True):
            self._draw_seat(page, row, seat)
        battle, end = KEYS.cut_left(200, 12)
        fight = self._open_referee if state.pieces[state.turn] else None
        page.key(battle, "Battle", fight, size=28)
        label = f"End {short(state.name(state.turn), 16)}’s turn"
        page.main_key(end, label, self._press_end_turn, 38, "End turn")

    def _draw_countdown(self, page: Page) -> None:
        state = self.state
        caption, ring = DIAL.cut_bottom(30, 0)
        draw_zones(page, ring.centre, 133, state.zones_fallen, page.accent)
        face = ring.inset(66, 50)
        if state.final_battle:
            page.text(face, "Final battle", 56, page.accent, bold=True, wrap=True, name="countdown")
            page.note(caption, "only the centre is left", 20, "center")
            page.target(DIAL, "countdown", partial(ask_correction, self.shell, "zones_fallen"))
            return
        colour = page.accent if state.countdown == 1 else theme.TEXT
        size = 190 if state.countdown < 10 else 144
        page.text(face, state.countdown, size, colour, bold=True, name="countdown")
        turns = "turn" if state.countdown == 1 else "turns"
        words = f"{turns} until zone {state.zones_fallen + 1} of {ZONES} falls"
        page.note(caption, words, 20, "center")
        page.target(DIAL, "countdown", partial(ask_correction, self.shell, "countdown"))

    def _draw_disaster(self, page: Page) -> None:
        state, ink = self.state, theme.INK
        key, banner = DIAL.cut_bottom(64)
        page.box(banner, page.accent)
        inside = banner.inset(16, 12)
        headline = f"Zone {state.zones_fallen} falls"
        page.text(inside.part(0, 0, inside.w, 56), headline, 46, ink, bold=True, name="banner")
        then = "Only the centre is left." if state.final_battle else "Turn a new Disaster Card."
        words = f"Remove it and all on it.\n{then}"
        page.text(inside.part(16, 58, inside.w - 32, 60), words, 21, ink, wrap=True)
        bottom = inside.cut_bottom(84)[0]
        if state.final_battle:
            page.text(bottom, "Final battle", 40, ink, bold=True, name="countdown")
        else:
            number, words_at = bottom.cut_left(126, 12)
            page.text(number, state.countdown, 76, ink, bold=True, align="right", name="countdown")
            page.text(words_at, "turns until\nthe next", 20, ink, align="left", wrap=True)
            page.target(banner, "countdown", partial(ask_correction, self.shell, "countdown"))
        label = "Casualties" if self.shows("armies") else "Anyone wiped out?"
        page.key(key, label, lambda: self.open(casualties(self.shell)), id_="Casualties")

    def _draw_seat(self, page: Page, row: Rect, seat: int) -> None:
        state, setup = self.state, self.setup
        standing, to_move = state.pieces[seat] > 0, seat == state.turn
        minus = None
        if self.shows("armies"):
            minus, row = row.cut_right(72)
        page.box(row, seat_colour(setup, seat) if to_move else theme.CARD)
        page.target(row, f"seat {seat}", partial(self._open_seat, seat))
        ink = theme.INK if to_move else theme.TEXT if standing else theme.FAINT
        quiet = theme.INK if to_move else theme.MUTED
        line = Rect(row.x + 14, row.centre[1] - 31, row.w - 24, 60)
        words, rest = line.cut_right(84, 8)
        number, who = rest.cut_right(48, 2)
        name, below = who.cut_top(36, 0)
        about = self._about(seat)
        page.player(name if about else who, setup, seat, 26, "" if ink == theme.TEXT else ink)
        page.text(below.cut_left(35, 0)[1], about, 17, quiet, align="left", name=f"army {seat}")
        moves = state.moves_left(seat)
        if not standing:
            label = "has left" if seat in state.left else "out"
            page.text(words, label, 20, quiet, align="left", name=f"warning {seat}")
        elif moves is not None:
            size = min(72, row.h - 12)
            page.text(number, moves, size, ink, bold=True, align="right", name=f"moves {seat}")
            label = {0: "no move", 1: "last move"}.get(moves, "moves left")
            colour = page.accent if moves < 2 and not to_move else quiet
            if moves == 1 and to_move:
                page.box(words.inset(-3, 14), theme.INK, 8)
                colour = page.accent
            page.text(words, label, 17, colour, bold=moves < 2, name=f"warning {seat}")
        if minus:
            press = partial(lose_piece, self.shell, seat) if standing else None
            page.key(minus, "−1", press, size=26, id_=f"lose {seat}")

    def _about(self, seat: int) -> str:
        state = self.state
        parts = []
        if self.shows("armies") and state.pieces[seat]:
            parts.append(count(state.pieces[seat], "piece"))
        if self.shows("stones") and state.pieces[seat]:
            parts.append(count(state.stones[seat], "stone"))
        return " · ".join(parts) or (self.setup.roles[seat].title() if self.setup.roles else "")
