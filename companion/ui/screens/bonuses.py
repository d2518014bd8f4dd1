"""The first part of the finale, in which the bonuses land one at a time."""

from typing import NamedTuple

from msgspec.structs import replace

from companion.games.base import Outcome, State
from companion.games.ranking import by_total
from language import _


class FinaleBonus(NamedTuple):
    """Names one seat's bonus. Bonuses land in the order in which these sort."""

    stage: int
    seat: int


class Bonuses:
    def __init__(self, state: State) -> None:
        self._state = state
        self._outcome = state.outcome()
        self._to_land = _bonuses_in(self._outcome)
        self.last_landed: FinaleBonus | None = None

    @property
    def have_all_landed(self) -> bool:
        return not self._to_land

    @property
    def are_none(self) -> bool:
        return self.have_all_landed and self.last_landed is None

    def land_next(self) -> None:
        self.last_landed = self._to_land.pop(0)

    def latest_in_words(self) -> str:
        if self.last_landed is None:
            return _("Before the bonuses…")
        stage, seat = self.last_landed
        term = next(term for term in self._outcome.standings[seat].terms if term.stage == stage)
        return f"{self._state.short_name(seat)}: +{term.words}"

    def outcome_so_far(self) -> Outcome:
        """Returns the outcome without the bonuses that have yet to land."""
        terms_by_seat = []
        for seat, standing in enumerate(self._outcome.standings):
            waiting = {bonus.stage for bonus in self._to_land if bonus.seat == seat}
            terms_by_seat.append([term for term in standing.terms if term.stage not in waiting])
        return replace(by_total(self._state, terms_by_seat), reason="")


def _bonuses_in(outcome: Outcome) -> list[FinaleBonus]:
    bonuses = []
    for seat, standing in enumerate(outcome.standings):
        for term in standing.terms:
            if term.stage and term.amount:
                bonuses.append(FinaleBonus(term.stage, seat))
    return sorted(bonuses)
