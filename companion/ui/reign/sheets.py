"""Reign's smaller sheets: a seat's own, a disaster's toll, and counting the armies."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from companion.games.reign import entries
from companion.games.reign.state import MOST_PIECES, Reign
from companion.games.words import count
from companion.ui import theme
from companion.ui.kit import Page
from companion.ui.marks import BODY, BODY_AND_FOOTER, FOOTER
from companion.ui.reign.battle import Referee
from companion.ui.screen import DOUBLE_PRESS, Choice, Screen, Sheet
from companion.ui.screens.number import SeatCounts, correction

if TYPE_CHECKING:
    from companion.ui.shell import Shell


def count_armies(shell: Shell) -> SeatCounts:
    state = shell.state(Reign)
    most = [0 if seat in state.left else MOST_PIECES for seat in state.seats]
    question = "How many pieces does each army have on the board?"
    return SeatCounts(shell, question, state.pieces, most, "Set armies", entries.CountArmies)


def ask_armies(shell: Shell) -> None:
    if shell.sitting.play.steps:
        shell.open(count_armies(shell))


def casualties(shell: Shell, seat: int | None = None, lost: int = 0) -> Screen[Any]:
    """The one sheet for a disaster's toll, so that the order of taps never picks the winner."""
    state = shell.state(Reign)
    if not shell.sitting.shows("armies"):
        return WipedOut(shell, Chosen(frozenset(() if seat is None else (seat,))))
    values = tuple(lost if each == seat else 0 for each in state.seats)
    question = f"Pieces lost with zone {state.zones_fallen}"
    return SeatCounts(shell, question, values, state.pieces, "Remove them", entries.Casualties)


def lose_piece(shell: Shell, seat: int) -> None:
    if shell.state(Reign).disaster:
        shell.open(casualties(shell, seat, 1))
    else:
        shell.enter(entries.Lose(seat))


class Chosen(Struct, frozen=True):
    seats: frozenset[int]


class WipedOut(Sheet[Reign, Chosen]):
    def title(self) -> str:
        return f"Who lost everything with zone {self.state.zones_fallen}?"

    def seat(self, seat: int, held: bool = False) -> None:
        self.state.check_standing(seat)
        self.change(seats=self.draft.seats ^ {seat})

    def draw(self, page: Page) -> None:
        chosen = self.draft.seats
        for row, seat in zip(BODY.rows(4), self.state.standing, strict=False):
            page.player_key(
                row, self.setup, seat, seat in chosen, partial(self.seat, seat), f"out {seat}"
            )
            if seat in chosen:
                page.text(row.inset(20), "out", 26, theme.INK, bold=True, align="right")
        if chosen:
            press = partial(self.done, entries.Out(tuple(sorted(chosen))))
            page.main_key(FOOTER, "They are out" if len(chosen) > 1 else "Out", press, id_="Out")
        else:
            page.main_key(FOOTER, "Nobody", self.close)


class SeatSheet(Screen[Reign]):
    def __init__(self, shell: Shell, seat: int) -> None:
        super().__init__(shell)
        self.own = seat

    def title(self) -> str:
        return self.state.name(self.own)

    def seat(self, seat: int, held: bool) -> None:
        """Pressing again accepts the offer to catch up. Any other press is for the board."""
        if seat == self.own and not held and seat != self.state.turn:
            if self.shell.screen_age >= DOUBLE_PRESS:
                self.done(entries.CatchUp(seat))
        else:
            self.close()
            super().seat(seat, held)

    def draw(self, page: Page) -> None:
        state, seat = self.state, self.own
        top, rest = BODY_AND_FOOTER.cut_top(110)
        if not state.pieces[seat]:
            gone = seat in state.left
            page.note(top, "Has left the game" if gone else "Out of the game", 28, "center")
            if not gone:
                page.key(rest.rows(3)[0], "Back in: set pieces", partial(self._set, "pieces"))
            return
        if seat == state.turn:
            page.main_key(top, "Battle", lambda: self.give_way(Referee(self.shell)), 34)
        else:
            missed = entries.CatchUp(seat).apply(state).turns_ended - state.turns_ended
            label = f"It’s my turn: catch up {count(missed, 'turn')}"
            page.main_key(top, label, partial(self.done, entries.CatchUp(seat)), 34, "It’s my turn")
        choices = self._choices()
        cells = rest.rows(2) if len(choices) <= 2 else rest.grid(2, (len(choices) + 1) // 2)
        for rect, (label, press) in zip(cells, choices, strict=False):
            style = theme.DRASTIC if label == "Out" else theme.PLAIN
            page.key(rect, label, press, style, 24, id_=label.partition(":")[0])

    def _choices(self) -> list[Choice]:
        state, seat = self.state, self.own
        choices: list[Choice] = []
        if self.shows("armies"):
            choices.append(("Lost a piece", self._lose))
            choices.append((f"Pieces: {state.pieces[seat]}", partial(self._set, "pieces")))
        if self.shows("stones"):
            choices.append(("Collect a stone", partial(self.done, entries.CollectStone(seat))))
            if seat == state.turn:
                spend = partial(self.done, entries.SpendStone(seat))
                choices.append(("Spend a stone to move", spend))
            choices.append((f"Stones: {state.stones[seat]}", partial(self._set, "stones")))
        if seat != state.turn and state.pieces[state.turn]:
            choices.append(("Battle", lambda: self.give_way(Referee(self.shell, seat))))
        return [*choices, ("Out", self._out)]

    def _set(self, what: str) -> None:
        self.give_way(correction(self.shell, what, self.own))

    def _lose(self) -> None:
        self.close()
        lose_piece(self.shell, self.own)

    def _out(self) -> None:
        if self.state.disaster:
            self.give_way(casualties(self.shell, self.own, self.state.pieces[self.own]))
        else:
            self.done(entries.Out((self.own,)))
