"""Scoring on a counter: each side has one number, which goes up and down."""

from typing import Any, ClassVar, Self

from companion.basics.refusal import within
from companion.games.base import Term, points
from companion.games.score_sheet import MOST
from companion.games.tally.state import Tally
from language import _


class CounterTally(Tally, frozen=True, kw_only=True):
    largest_start: ClassVar[int] = MOST

    @property
    def is_scored_at_the_end(self) -> bool:
        """Says whether no counter has moved, since the table may only enter its final scores."""
        return set(self.score) == {self.sheet.start}

    def total(self, side: int) -> int:
        return self.score[side]

    def terms(self, side: int) -> tuple[Term, ...]:
        return (points(self.score[side]),)

    def adding(self, seat: int, amount: int) -> Self:
        self.check_joined(seat)
        if self.side_of(seat) not in self.sides_playing:
            self.check_seat(seat)  # It refuses, and names whoever has left.
        score = self.score[seat] + amount
        within(score, -MOST, MOST, _("The new total"))
        return self._with_score(seat, score)

    def starting_from(self, seat: int, score: int) -> Self:
        within(score, -self.largest_start, self.largest_start, _("A score"))
        return self._with_score(seat, score)

    def corrected(self, what: str, value: Any) -> Self:
        """A correction to one seat's score is made for its whole side."""
        for seat in self.seats:
            if value[seat] != self.score[seat]:
                return self._with_score(seat, value[seat])
        return self

    def _with_score(self, seat: int, score: int) -> Self:
        scores = list(self.score)
        for member in self.members(self.side_of(seat)):
            scores[member] = score
        return self.but(score=tuple(scores))
