"""What the two scoring forms ask of `RoundScoring`, which they cannot import."""

from typing import Protocol

from companion.games.regime.entries import Scoring
from companion.ui.toolkit import Screen


class Scorer(Protocol):
    def ask(self, seat: int, round_number: int | None = None) -> None:
        """Opens a form for that seat's score, by default in the present round."""

    def switch_to_cards(self, form: Screen, seat: int, round_number: int) -> None:
        """Replaces the form with one that takes the seat's cards."""

    def switch_to_counting(self, form: Screen, seat: int, round_number: int) -> None:
        """Replaces the form with one that takes the seat's totals."""

    def score(self, form: Screen, entry: Scoring) -> int | None:
        """Enters the score. Returns the seat to ask next, or closes the form and returns None."""
