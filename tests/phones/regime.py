"""Does the device's part of a round of Regime."""

from companion.games.regime.track import FACTIONS


def fill_track(table):
    """Taps each faction that is still to be placed, in the order in which they are listed."""
    for row in FACTIONS:
        for faction in row:
            if table.screen == "RegimeBoard" and faction in table.page.controls:
                table.touch(faction)
