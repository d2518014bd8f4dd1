"""Sheets that ask for numbers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from msgspec import Struct

from companion.games.base import State, put, within
from companion.games.common import Correct, number_in
from companion.games.words import figure
from companion.ui import sums, theme
from companion.ui.kit import Dial, Page
from companion.ui.marks import BODY, BODY_AND_FOOTER, FOOTER
from companion.ui.screen import Sheet

if TYPE_CHECKING:
    from companion.ui.shell import Shell

PAD = (*"123", "Delete", *"456−789+", "", "0", "", "×")


class Typed(Struct, frozen=True):
    keys: str
    is_fresh: bool = True  # nothing is typed yet, so a digit replaces the number


class NumberPad(Sheet[State, Typed]):
    """One number: typed, summed or turned. It is open from the start, so GO alone confirms it."""

    def __init__(self, shell: Shell, dial: Dial, verb: str = "Set") -> None:
        super().__init__(shell, Typed(figure(dial.value) if dial.value else ""))
        self.dial, self.verb = dial, verb

    def title(self) -> str:
        return self.dial.label

    def draw(self, page: Page) -> None:
        dial, keys = self.dial, self.draft.keys
        value = sums.total(keys)
        pad, left = BODY_AND_FOOTER.cut_right(392, 12)
        confirm, display = left.cut_bottom(95)
        page.box(display)
        working, rest = display.inset(16, 12).cut_top(84)
        limits, number = rest.cut_bottom(30)
        as_typed = "" if keys in ("", figure(value)) else sums.spaced(keys)
        page.text(working, as_typed, 30, theme.MUTED, align="right", wrap=True, name="sum")
        fits = dial.low <= value <= dial.high
        colour = theme.TEXT if fits else theme.WARNING
        page.text(number, figure(value), 120, colour, bold=True, align="right", name="number")
        if not fits:
            words = f"It must be from {figure(dial.low)} to {figure(dial.high)}"
            page.text(limits, words, 20, colour, align="right")
        page.open_number = Dial(dial.label, value, dial.low, dial.high, self._turn)
        for rect, label in zip(pad.grid(4, 4), PAD, strict=True):
            if label == "Delete":
                page.key(rect, label, self._delete, theme.QUIET, in_ring=False)
            elif label:
                style = theme.PLAIN if label.isdigit() else theme.QUIET
                page.key(rect, label, partial(self._type, label), style, 36, in_ring=False)
        page.main_key(confirm, self.verb, self._confirm, 32)

    def _turn(self, value: int) -> None:
        self.change("turn", keys=figure(value), is_fresh=True)

    def _type(self, key: str) -> None:
        keys = "" if self.draft.is_fresh and key.isdigit() else self.draft.keys
        self.change(keys=sums.typed(keys, key), is_fresh=False)

    def _delete(self) -> None:
        self.change(keys=self.draft.keys[:-1], is_fresh=False)

    def _confirm(self) -> None:
        value = sums.total(self.draft.keys)
        within(value, self.dial.low, self.dial.high, "The number")
        self.dial.set(value)
        self.close()


def correction(
    shell: Shell, what: str, seat: int | None = None, enter: Callable[[Correct], None] | None = None
) -> NumberPad:
    """The pad that sets one of the play's numbers to what the board says."""
    state = shell.sitting.play.state
    number, present = state.numbers[what], number_in(state, what, seat)
    whose = "The" if seat is None else f"{state.name(seat)}’s"

    def correct(value: int) -> None:
        if value != present:
            (enter or shell.enter)(Correct(what, value, seat))

    return NumberPad(
        shell, Dial(f"{whose} {number.label}", present, number.low, number.high, correct)
    )


def ask_correction(shell: Shell, what: str, seat: int | None = None) -> None:
    if seat is not None:
        shell.sitting.play.state.check_seat(seat)
    shell.open(correction(shell, what, seat))


class Counts(Struct, frozen=True):
    values: tuple[int, ...]


class SeatCounts(Sheet[State, Counts]):
    """A number for each seat, made into one entry. A seat's button adds one to its own."""

    def __init__(
        self,
        shell: Shell,
        question: str,
        values: tuple[int, ...],
        most: Sequence[int],
        verb: str,
        enter: Callable[[tuple[int, ...]], None],
    ) -> None:
        super().__init__(shell, Counts(values))
        self.question, self.most, self.verb, self.enter = question, most, verb, enter

    def title(self) -> str:
        return self.question

    def _dial(self, seat: int) -> Dial:
        def set_(value: int) -> None:
            self.change(f"seat {seat}", values=put(self.draft.values, seat, value))

        return Dial(self.state.name(seat), self.draft.values[seat], 0, self.most[seat], set_)

    def seat(self, seat: int, held: bool) -> None:
        self._dial(seat).turn(-1 if held else 1)

    def draw(self, page: Page) -> None:
        for seat, row in enumerate(BODY.rows(len(self.most), tallest=96)):
            stepper, name = row.cut_right(320)
            page.box(name)
            page.player(name.inset(18), self.setup, seat)
            page.stepper(stepper, self._dial(seat), size=40, id_=f"count {seat}")
        page.main_key(FOOTER, self.verb, self._confirm)

    def _confirm(self) -> None:
        self.enter(self.draft.values)
        self.close()
