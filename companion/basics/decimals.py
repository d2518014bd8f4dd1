"""Scores that came from a log may have decimal places. All others are whole."""

from decimal import Decimal

from companion.basics.refusal import Refused
from language import _

Points = int | Decimal
MOST_PLACES = 2


def is_keepable(score: Points, largest: int) -> bool:
    """Says whether the score is within that size, and needs no rounding."""
    if isinstance(score, Decimal) and not score.is_finite():
        return False
    return -largest <= score <= largest and score == round(score, MOST_PLACES)


def checked(score: Points, largest: int) -> Points:
    """Returns the score at its simplest. Raises Refused if it cannot be kept exactly."""
    if not is_keepable(score, largest):
        raise Refused(
            _(
                "A score may have two decimal places and be up to {largest}, not {value}",
                largest=largest,
                value=str(score)[:40],
            )
        )
    return simplest(score)


def simplest(score: Points) -> Points:
    """Drops the zeros after the decimal sign, so that equal scores are written alike."""
    whole = int(score)
    return whole if score == whole else Decimal(score).normalize()
