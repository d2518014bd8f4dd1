"""Entries that every game accepts."""

from companion.basics.refusal import Refused, within
from companion.games.base import Entry, SeatEntry, State, put
from language import N_, _


class Correct(Entry, frozen=True, tag="correct"):
    """Set a number to what the board says."""

    what: str
    value: int
    seat: int | None = None

    is_correction = True

    def apply(self, state: State) -> State:
        number = state.numbers.get(self.what)
        if number is None:
            known = ", ".join(state.numbers) or _("nothing in this game")
            raise Refused(
                _(
                    "{what!r} cannot be corrected; what can: {known}",
                    what=self.what[:40],
                    known=known,
                )
            )
        present = getattr(state, self.what)
        if isinstance(present, tuple) and self.seat is None:
            raise Refused(_("Correcting {what} takes a seat", what=self.what))
        if self.seat is not None:
            if not isinstance(present, tuple):
                raise Refused(_("Correcting {what} takes no seat", what=self.what))
            state.check_seat(self.seat)
        within(self.value, number.low, number.high, number.named(state, self.seat))
        value = self.value if self.seat is None else put(present, self.seat, self.value)
        return state.corrected(self.what, value)

    def check_new(self, state: State) -> None:
        if self.what not in state.numbers:
            return  # `apply` says what can be corrected.
        if self.seat is not None:
            state.check_seat(self.seat)
        number = state.number(self.what, self.seat)
        within(self.value, number.low, number.high, number.named(state, self.seat))

    def sentence(self, before: State, after: State) -> str:
        number = before.numbers[self.what].named(before, self.seat)
        was = number_in(before, self.what, self.seat)
        return _("{number} set to {value} (was {was})", number=number, value=self.value, was=was)


def number_in(state: State, what: str, seat: int | None) -> int:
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
