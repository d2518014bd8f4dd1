"""The score pad on a phone: the keys for one's own side."""

from functools import cached_property
from typing import Any

from companion.games.tally.categories import CategoriesTally
from companion.games.tally.counter import CounterTally
from companion.games.tally.entries import Add, Score
from companion.games.tally.grid import GridTally
from companion.games.tally.no_scores import NoScoresTally
from companion.games.tally.rounds import RoundsTally
from companion.games.tally.state import Tally
from companion.phones.views import Actions
from companion.play import Operation, Step
from companion.ui.games.tally.missing_scores import MissingScores
from companion.ui.games.tally.phone_keys import (
    CategoriesKeys,
    CounterKeys,
    NoScoresKeys,
    RoundsKeys,
    SideKeys,
)
from companion.ui.phones.game import Offers, PhoneGame
from companion.ui.toolkit import Screen

SIDE_KEYS: dict[type[Tally], type[SideKeys[Any]]] = {
    CounterTally: CounterKeys,
    RoundsTally: RoundsKeys,
    CategoriesTally: CategoriesKeys,
    NoScoresTally: NoScoresKeys,
}


class OnPhones(PhoneGame[Tally]):
    @cached_property
    def _side_keys(self) -> SideKeys[Any]:
        return SIDE_KEYS[type(self.state)](self.state)

    def actions(self, seat: int, offer: Offers) -> Actions:
        return self._side_keys.actions(self.state.side_of(seat), offer)

    @property
    def undoes_past_others(self) -> bool:
        return isinstance(self.state, CounterTally)

    def rests_on(self, later: Step, step: Step) -> bool:
        """Anything but an Add says what the score is, whatever came before."""
        assert isinstance(step.entry, Add)
        if isinstance(later.entry, Add):
            return False
        seat = step.entry.seat
        return later.before.scores()[seat] != later.after.scores()[seat]

    def is_own(self, step: Step, seat: int) -> bool:
        if not isinstance(step.entry, Score) or not isinstance(step.before, GridTally):
            return False
        side = self.state.side_of(step.entry.seat)
        was_blank = step.before.box(step.entry.row, side) is None
        is_correction = not was_blank or self.was_entered_again(step)
        return side == self.state.side_of(seat) and not is_correction

    def waits_for(self, screen: Screen, operation: Operation) -> bool:
        if isinstance(screen, MissingScores):  # A phone may give the scores that it asks for.
            return False
        return super().waits_for(screen, operation)
