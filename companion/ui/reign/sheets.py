"""Reign's smaller sheets: a seat's own, a disaster's toll, and counting the armies."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import replace

from companion.games.base import put
from companion.games.common import Correct
from companion.games.reign import entries
from companion.games.reign.state import MOST_PIECES, Reign
from companion.games.words import count, listed
from companion.ui import theme
from companion.ui.kit import Action, Page, short
from companion.ui.marks import BODY, BODY_AND_FOOTER, FOOTER
from companion.ui.reign.battle import Referee
from companion.ui.screen import DOUBLE_PRESS, Choice, Screen, Sheet
from companion.ui.screens.choose import Choose
from companion.ui.screens.number import SeatCounts, correction

if TYPE_CHECKING:
    from companion.ui.shell import Shell


def enter_loss(shell: Shell, loss: entries.Loss) -> None:
    """If it puts out the seat to move, only the table may know whether that seat had played."""
    state = shell.state(Reign)
    if state.leaves_turn_in_doubt(loss.apply(state)):
        _ask_when(shell, loss, partial(shell.enter, replace(loss, before_turn=True)))
    else:
        shell.enter(loss)


def _ask_when(shell: Shell, loss: entries.Loss, if_before: Action) -> None:
    state = shell.state(Reign)
    name = short(state.name(state.turn))
    answers: list[Choice] = [
        (f"Before {name}’s turn", if_before),
        (f"In {name}’s own turn", partial(shell.enter, replace(loss, before_turn=False))),
    ]
    shell.close_sheets()
    shell.open(Choose(shell, f"When did {name} lose the last piece?", answers))


def catch_up(shell: Shell, seat: int) -> None:
    state = shell.state(Reign)
    in_doubt = tuple(state.may_have_played_before(seat))
    if not in_doubt:
        shell.enter(entries.CatchUp(seat))
        return
    names = listed(short(state.name(other)) for other in in_doubt)
    answers: list[Choice] = [
        ("No", partial(shell.enter, entries.CatchUp(seat))),
        ("Yes", partial(shell.enter, entries.CatchUp(seat, in_doubt))),
    ]
    shell.open(Choose(shell, f"Did {names} play a turn before going out?", answers))


def count_armies(shell: Shell) -> SeatCounts:
    def count_them(pieces: tuple[int, ...]) -> None:
        enter_loss(shell, entries.CountArmies(pieces))

    state = shell.state(Reign)
    most = [0 if seat in state.left else MOST_PIECES for seat in state.seats]
    question = "How many pieces does each army have on the board?"
    return SeatCounts(shell, question, state.pieces, most, "Set armies", count_them)


def ask_armies(shell: Shell) -> None:
    if shell.sitting.play.steps:
        shell.open(count_armies(shell))


def casualties(
    shell: Shell, seat: int | None = None, lost: int = 0, before_turn: bool | None = None
) -> Screen[Any]:
    """The one sheet for a disaster's toll, so that the order of taps never picks the winner."""
    state = shell.state(Reign)

    def enter(toll: entries.Loss) -> None:
        if state.turn_untouched or before_turn:
            shell.enter(replace(toll, before_turn=before_turn))
        else:
            enter_loss(shell, toll)

    if not shell.sitting.shows("armies"):
        return WipedOut(shell, frozenset(() if seat is None else (seat,)), enter)
    values = tuple(lost if each == seat else 0 for each in state.seats)
    question = f"Pieces lost with zone {state.zones_fallen}"

    def remove(lost: tuple[int, ...]) -> None:
        enter(entries.Casualties(lost))

    return SeatCounts(shell, question, values, state.pieces, "Remove them", remove)


def lose_piece(shell: Shell, seat: int) -> None:
    _lose(shell, seat, 1, entries.Lose(seat))


def _lose(shell: Shell, seat: int, pieces: int, loss: entries.Loss) -> None:
    """Under a disaster's banner a loss is part of the toll, unless the seat to move has fought."""
    state = shell.state(Reign)
    if not state.disaster or (state.turn_begun and seat == state.turn):
        enter_loss(shell, loss)
    elif not state.leaves_turn_in_doubt(loss.apply(state)):
        shell.open(casualties(shell, seat, pieces))
    else:
        toll = casualties(shell, seat, pieces, before_turn=True)
        _ask_when(shell, loss, partial(shell.open, toll))


class Chosen(Struct, frozen=True):
    seats: frozenset[int]


class WipedOut(Sheet[Reign, Chosen]):
    def __init__(
        self, shell: Shell, seats: frozenset[int], enter: Callable[[entries.Loss], None]
    ) -> None:
        super().__init__(shell, Chosen(seats))
        self._enter = enter

    def _confirm(self) -> None:
        self._enter(entries.Out(tuple(sorted(self.draft.seats))))
        self.close()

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
            label = "They are out" if len(chosen) > 1 else "Out"
            page.main_key(FOOTER, label, self._confirm, id_="Out")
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
                self._catch_up()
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
            page.main_key(top, label, self._catch_up, 34, "It’s my turn")
        choices = self._choices()
        cells = rest.rows(2) if len(choices) <= 2 else rest.grid(2, (len(choices) + 1) // 2)
        for rect, (label, press) in zip(cells, choices, strict=False):
            style = theme.DRASTIC if label.startswith("Out") else theme.PLAIN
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
        out = entries.Out((seat,))
        if state.disaster or not state.leaves_turn_in_doubt(out.apply(state)):
            return [*choices, ("Out", self._out)]
        return [
            *choices,
            ("Out before this turn", partial(self.done, replace(out, before_turn=True))),
            ("Out in this turn", partial(self.done, replace(out, before_turn=False))),
        ]

    def _catch_up(self) -> None:
        self.close()
        catch_up(self.shell, self.own)

    def _set(self, what: str) -> None:
        def enter(entry: Correct) -> None:
            if what == "pieces" and (self.state.finished or not entry.value):
                pieces = put(self.state.pieces, self.own, entry.value)
                enter_loss(self.shell, entries.CountArmies(pieces))
            else:
                self.shell.enter(entry)

        self.give_way(correction(self.shell, what, self.own, enter))

    def _lose(self) -> None:
        self.close()
        lose_piece(self.shell, self.own)

    def _out(self) -> None:
        self.close()
        _lose(self.shell, self.own, self.state.pieces[self.own], entries.Out((self.own,)))
