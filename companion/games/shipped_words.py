"""The words of the shipped score sheets. They are translated, and an owner's own words are not.

A play has its own copy of its sheet, which does not say where it came from, and the game may have
been given another title. So a shipped sheet is known by its rows.
"""

from collections.abc import Iterable

from language import N_

ROWS_OF_EACH_SHEET = (
    {"Military", "Coins", "Wonder", "Civilian", "Science", "Commerce", "Guilds"},
    {
        "Bears", "Elk", "Salmon", "Hawks", "Foxes", "Mountains", "Forests", "Prairies",
        "Wetlands", "Rivers", "Habitat bonus", "Nature tokens",
    },
    {"Red points", "Yellow points", "Green points", "Blue points", "Misthrows"},
    {"Routes", "Tickets", "Failed tickets", "Longest path"},
    {"Birds", "Bonus cards", "Round goals", "Eggs", "Cached food", "Tucked cards"},
    {
        "Ones", "Twos", "Threes", "Fours", "Fives", "Sixes", "3 of a kind", "4 of a kind",
        "Full house", "Small straight", "Large straight", "Yahtzee", "Chance", "Extra Yahtzees",
        "Upper bonus",
    },
)  # fmt: skip

TIE_RULES = (
    N_("Whoever had enough points on their own turn wins"),
    N_("Most completed tickets wins, and then the longest path"),
    N_("Most unused food tokens wins"),
)


def shipped_among(names: Iterable[str]) -> set[str]:
    """Returns the rows that come from a shipped sheet, if most of that sheet's are there."""
    own_rows = set(names)
    for shipped_rows in ROWS_OF_EACH_SHEET:
        in_both = own_rows & shipped_rows
        if len(in_both) > len(shipped_rows) / 2:
            return in_both
    return set()
