"""Entries that every game accepts."""

from companion.games.base import Entry, Refused, State, put, within


class Correct(Entry, frozen=True, tag="correct"):
    """Set a number to what the board says."""

    what: str
    value: int
    seat: int | None = None

    @property
    def is_correction(self) -> bool:
        return True

    def apply(self, state: State) -> State:
        number = state.numbers.get(self.what)
        if number is None:
            known = ", ".join(state.numbers) or "nothing in this game"
            raise Refused(f"{self.what[:40]!r} cannot be corrected; what can: {known}")
        within(self.value, number.low, number.high, f"The {number.label}")
        present = getattr(state, self.what)
        if isinstance(present, tuple) != (self.seat is not None):
            raise Refused(f"Correcting {self.what} takes {'a' if self.seat is None else 'no'} seat")
        if self.seat is None:
            return state.corrected(self.what, self.value)
        state.check_seat(self.seat)
        return state.corrected(self.what, put(present, self.seat, self.value))

    def sentence(self, before: State, after: State) -> str:
        whose = "The" if self.seat is None else f"{before.name(self.seat)}’s"
        was = number_in(before, self.what, self.seat)
        return f"{whose} {before.numbers[self.what].label} set to {self.value}, from {was}"


def number_in(state: State, what: str, seat: int | None) -> int:
    present = getattr(state, what)
    return int(present if seat is None else present[seat])


class Leave(Entry, frozen=True, tag="leave"):
    seat: int

    def apply(self, state: State) -> State:
        state.check_seat(self.seat)
        if len(state.playing) == 1:
            raise Refused(f"{state.name(self.seat)} is the last one playing")
        return state.without(self.seat)

    def sentence(self, before: State, after: State) -> str:
        return f"{before.name(self.seat)} left the game"
