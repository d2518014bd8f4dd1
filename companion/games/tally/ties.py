"""What sides are ranked by, and which numbers parted those with equal totals."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.basics.decimals import Points
from companion.games.ranking import TieBreak
from language import _, figure


class Merit(NamedTuple):
    """Sides are ranked by these, in this order. More is always better."""

    is_playing: bool
    has_total: bool
    points: Points  # They are negated where the lowest score wins.
    tie_breaks: tuple[int, ...]


def level_with(side: int, merits: Mapping[int, Merit]) -> list[int]:
    """Lists the sides that only a tie-break could part from this one, and the side itself."""
    own = merits[side]
    return [
        other for other, merit in merits.items() if merit._replace(tie_breaks=own.tie_breaks) == own
    ]


def notes_on_lower_ties(
    merits: Mapping[int, Merit], tie_breaks: Sequence[TieBreak]
) -> dict[int, str]:
    """Gives the numbers that broke each tie below first place, of which no sentence tells."""
    best_side = max(merits, key=lambda side: merits[side])
    at_the_top = level_with(best_side, merits)
    notes = {}
    for side in merits:
        numbers = _deciding_numbers(side, level_with(side, merits), tie_breaks)
        if numbers and side not in at_the_top:
            notes[side] = _("tie-break: {numbers}", numbers=", ".join(numbers))
    return notes


def _deciding_numbers(side: int, level: list[int], tie_breaks: Sequence[TieBreak]) -> list[str]:
    """Lists the side's number in each tie-break that parted it from another."""
    numbers = []
    for tie_break in tie_breaks:
        own = tie_break.values[side]
        still_level = [other for other in level if tie_break.values[other] == own]
        if still_level != level:
            numbers.append(figure(own))
        level = still_level
    return numbers
