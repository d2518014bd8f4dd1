"""Every game accepts these entries."""

from companion.basics.refusal import LONGEST_QUOTE, Refused, within
from companion.games.base import Entry, Number, SeatEntry, State, put
from language import N_, _


class Correct(Entry, frozen=True, tag="correct"):
    """Sets a number to what the board says."""

    what: str
    value: int
    seat: int | None = None

    is_correction = True

    def apply(self, state: State) -> State:
        self._check_correctable(state)
        self._check_seat(state)
        self._check_limits(state, state.numbers[self.what])
        if self.seat is None:
            return state.corrected(self.what, self.value)
        values = getattr(state, self.what)
        return state.corrected(self.what, put(values, self.seat, self.value))

    def check_new(self, state: State) -> None:
        if self.what not in state.numbers:
            return  # `apply` says what can be corrected.
        if self.seat is not None:
            state.check_seat(self.seat)
        self._check_limits(state, state.number(self.what, self.seat))

    def _check_correctable(self, state: State) -> None:
        if self.what not in state.numbers:
            known = ", ".join(state.numbers) or _("nothing in this game")
            raise Refused(
                _(
                    "{what!r} cannot be corrected; what can: {known}",
                    what=self.what[:LONGEST_QUOTE],
                    known=known,
                )
            )

    def _check_seat(self, state: State) -> None:
        each_seat_has_one = isinstance(getattr(state, self.what), tuple)
        if each_seat_has_one:
            if self.seat is None:
                raise Refused(_("Correcting {what} takes a seat", what=self.what))
            state.check_seat(self.seat)
        elif self.seat is not None:
            raise Refused(_("Correcting {what} takes no seat", what=self.what))

    def _check_limits(self, state: State, number: Number) -> None:
        within(self.value, number.low, number.high, number.named(state, self.seat))

    def sentence(self, before: State, after: State) -> str:
        number = before.numbers[self.what].named(before, self.seat)
        was = number_in(before, self.what, self.seat)
        return _("{number} set to {value} (was {was})", number=number, value=self.value, was=was)


def number_in(state: State, what: str, seat: int | None) -> int:
    """Returns the present value of a number that can be corrected."""
    present = getattr(state, what)
    return int(present if seat is None else present[seat])


class Leave(SeatEntry, frozen=True, tag="leave"):
    words = N_("{name} left the game")

    def apply(self, state: State) -> State:
        state.check_seat(self.seat)
        if len(state.playing) == 1:
            raise Refused(_("{name} is the last one playing", name=state.name(self.seat)))
        return state.without(self.seat)


class FirstPlayer(SeatEntry, frozen=True, tag="first_player"):
    """The wrong seat was down as the first player."""

    words = N_("{name} is the first player")

    def apply(self, state: State) -> State:
        state.check_seat(self.seat)
        return state.started_by(self.seat)
