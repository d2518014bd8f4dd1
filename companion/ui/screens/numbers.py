"""Forms that ask for the play's numbers."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from companion.games.base import State, put
from companion.games.common import Correct, number_in
from companion.open_play import OpenPlay
from companion.ui.screens.in_play import WIDE_ROWS, PlayForm
from companion.ui.toolkit import Dial, NumberPad, Page
from companion.ui.toolkit.layout import BODY, FOOTER
from companion.ui.toolkit.theme import LARGE, TITLE
from language import N_, figure, side_by_side


class CorrectionPad(NumberPad):
    """Sets one of the play's numbers to what the board says."""

    def __init__(
        self,
        play: OpenPlay[Any],
        what: str,
        seat: int | None = None,
        enter: Callable[[Correct], None] | None = None,
    ) -> None:
        state: State = play.state
        if seat is not None:
            state.check_seat(seat)
        self.play = play
        self._number_in = partial(number_in, what=what, seat=seat)
        enter_correction = enter or play.enter

        def correct(value: int) -> None:
            if value != self._number_in(play.state):
                enter_correction(Correct(what, value, seat))

        number = state.number(what, seat)
        present = self._number_in(state)
        super().__init__(Dial(number.named(state, seat), present, number.low, number.high, correct))

    def hear_phone(self, before: State) -> None:
        present = self._number_in(self.play.state)
        earlier = self._number_in(before)
        if present != earlier:
            self.follow(figure(present), figure(earlier))
            self.stack.notices.say(self.play.last_entry_in_words())


class SeatCounts(PlayForm[State, tuple[int, ...]]):
    """Asks for a number for each seat, and makes them into one entry."""

    seat_hint = N_("Your button: tap for one more, hold for one less")

    def __init__(
        self,
        play: OpenPlay[Any],
        question: str,
        values: tuple[int, ...],
        most: Sequence[int],
        verb: str,
        enter: Callable[[tuple[int, ...]], None],
        doubt: Callable[[], str] = lambda: "",
        note: str = "",
    ) -> None:
        """With a doubt, the ring starts on Back, so that a stray GO enters nothing."""
        super().__init__(play, values)
        self.question = question
        self.most = most
        self.verb = verb
        self.enter = enter
        self.doubt = doubt
        self.note = note

    def _dial(self, seat: int) -> Dial:
        def set_count(value: int) -> None:
            self.change_to(put(self.draft, seat, value), f"seat {seat}")

        return Dial(self.state.name(seat), self.draft[seat], 0, self.most[seat], set_count)

    def seat(self, seat: int, held: bool) -> None:
        self._dial(seat).turn(-1 if held else 1)

    def draw(self, page: Page) -> None:
        page.title = self.question
        doubt = self.doubt()
        page.subtitle = side_by_side(doubt, self.note)
        for row, seat in self.tiles(page, BODY, self.state.seats, WIDE_ROWS):
            name, stepper = row.across(1, 1)
            page.person_tile(name, self.person(seat))
            page.stepper(stepper, f"count {seat}", self._dial(seat), font=TITLE)
        press = self.finishing(self.enter, self.draft)
        page.key(FOOTER, "confirm", self.verb, press, page.bright, LARGE, suggest=not doubt)
