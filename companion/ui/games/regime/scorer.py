"""What the two scoring forms ask of `RoundScoring`, which they cannot import."""

from collections.abc import Sequence
from typing import Protocol

from companion.games.regime.entries import Hand, Totals
from companion.ui.toolkit import Screen


class Scorer(Protocol):
    @property
    def due(self) -> list[int]:
        """Lists the seats that are still to be scored here, and not by their phones."""

    def ask(self, seat: int, round_number: int | None = None) -> None:
        """Opens a form for that seat's score, by default in the present round."""

    def switch_to_cards(self, form: Screen, seat: int, round_number: int) -> None:
        """Replaces the form with one that takes the seat's cards."""

    def switch_to_counting(self, form: Screen, seat: int, round_number: int) -> None:
        """Replaces the form with one that takes the seat's totals."""

    def score_hand(self, form: Screen, hand: Hand) -> None:
        """Enters the hand, and replaces the form with whatever comes next."""

    def score_counts(self, form: Screen, counts: Sequence[Totals]) -> None:
        """Enters each seat's totals, and replaces the form with whatever comes next."""
