"""Sheets that ask for numbers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from msgspec import Struct

from companion.games.base import Entry, State, put, within
from companion.games.common import Correct, number_in
from companion.games.words import figure
from companion.ui import theme
from companion.ui.kit import Dial, Page
from companion.ui.marks import BODY, BODY_AND_FOOTER, FOOTER
from companion.ui.screen import Sheet

if TYPE_CHECKING:
    from companion.ui.shell import Shell


class Typed(Struct, frozen=True):
    value: int
    typing: bool = False  # until then, a digit replaces the number
    negative: bool = False


class NumberPad(Sheet[State, Typed]):
    """One number, typed or turned. It is open from the start, so GO alone confirms it."""

    def __init__(self, shell: Shell, dial: Dial, verb: str = "Set") -> None:
        super().__init__(shell, Typed(dial.value))
        self.dial, self.verb = dial, verb

    def title(self) -> str:
        return self.dial.label

    def draw(self, page: Page) -> None:
        dial, draft = self.dial, self.draft
        pad, left = BODY_AND_FOOTER.cut_right(400)
        confirm, left = left.cut_bottom(95)
        turners, shown = left.cut_bottom(95)
        page.box(shown)
        text = "−0" if draft.negative and not draft.value else figure(draft.value)
        page.text(shown.inset(12), text, 120, bold=True, name="number")
        number = page.open_number = Dial(dial.label, draft.value, dial.low, dial.high, self._turn)
        for rect, sign, by in zip(turners.columns(2), "−+", (-1, 1), strict=True):
            page.key(rect, sign, partial(number.turn, by), size=40, in_ring=False)
        keys = {digit: partial(self._digit, int(digit)) for digit in "1234567890"}
        for rect, label in zip(pad.grid(3, 4), [*"123456789±0", "Delete"], strict=True):
            if label in keys:
                page.key(rect, label, keys[label], size=36, in_ring=False)
            elif label == "Delete":
                page.key(rect, label, self._delete, theme.QUIET, in_ring=False)
            elif dial.low < 0:
                page.key(rect, label, self._flip, theme.QUIET, 36, in_ring=False)
        page.main_key(confirm, self.verb, self._confirm, 32)

    def _turn(self, value: int) -> None:
        self.change("turn", value=value, typing=False, negative=False)

    def _digit(self, digit: int) -> None:
        size = abs(self.draft.value) * 10 + digit if self.draft.typing else digit
        if len(str(size)) <= len(str(self.dial.high)):
            self.change(value=-size if self.draft.negative else size, typing=True)

    def _delete(self) -> None:
        value = self.draft.value
        self.change(value=int(value / 10), typing=True, negative=value < 0)

    def _flip(self) -> None:
        draft = self.draft
        self.change(value=-draft.value, negative=not (draft.negative or draft.value < 0))

    def _confirm(self) -> None:
        within(self.draft.value, self.dial.low, self.dial.high, "The number")
        self.dial.set(self.draft.value)
        self.close()


def correction(shell: Shell, what: str, seat: int | None = None) -> NumberPad:
    """The pad that sets one of the play's numbers to what the board says."""
    state = shell.sitting.play.state
    number, present = state.numbers[what], number_in(state, what, seat)
    whose = "The" if seat is None else f"{state.name(seat)}’s"

    def correct(value: int) -> None:
        if value != present:
            shell.enter(Correct(what, value, seat))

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
        entry: Callable[[tuple[int, ...]], Entry],
    ) -> None:
        super().__init__(shell, Counts(values))
        self.question, self.most, self.verb, self.entry = question, most, verb, entry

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
        page.main_key(FOOTER, self.verb, lambda: self.done(self.entry(self.draft.values)))
