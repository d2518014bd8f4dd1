"""The words of a phone's number pad."""

from companion.basics import sums
from language import _


def now_holds(number: str) -> str:
    """Says what is in a box that has changed meanwhile."""
    if not number:
        return _("That box is now blank")
    return _("That box now holds {number}", number=number)


def pad_words() -> dict[str, str]:
    return {
        "nowBlank": now_holds(""),
        "nowHolds": now_holds("#"),  # The page puts the number in.
        "needsNumber": sums.needs_a_number(),
        "numberIsFull": sums.number_is_full(),
        "sumIsFull": sums.sum_is_full(),
    }
