"""A game with no scores, where the table says who won."""

from companion.games.base import Term
from companion.games.tally.state import Tally


class NoScoresTally(Tally, frozen=True, kw_only=True):
    @property
    def is_scored_at_the_end(self) -> bool:
        return True

    def total(self, side: int) -> None:
        return None

    def terms(self, side: int) -> tuple[Term, ...]:
        return ()
