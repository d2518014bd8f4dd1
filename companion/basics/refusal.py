"""Says no, and gives the reason."""

from language import _, figure

LONGEST_QUOTE = (
    40  # A refusal repeats at most this many characters of a name that it does not know.
)


class Refused(Exception):
    """Something cannot be done. The message says why, in the players' words."""


def within(value: int, low: int, high: int, what: str) -> None:
    """Raises Refused unless the value is from low to high. `what` names it in the message."""
    if not low <= value <= high:
        raise Refused(
            _(
                "{what} must be from {low} to {high}, not {value}",
                what=what,
                low=figure(low),
                high=figure(high),
                value=figure(value),
            )
        )
