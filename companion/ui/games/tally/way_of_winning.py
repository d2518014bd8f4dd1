"""Correcting whether the highest or the lowest score wins."""

from functools import partial

from companion.games.tally.entries import WayOfWinning
from companion.games.tally.state import Tally
from companion.open_play import OpenPlay
from companion.ui.toolkit import Choice
from language import _


def way_of_winning_keys(play: OpenPlay[Tally]) -> list[Choice]:
    """Returns the menu's key for the other way of winning, in a game that is won by its scores."""
    if not play.state.is_won_by_score:
        return []
    if play.state.sheet.winning == "lowest":
        label = _("Let highest win")
        entry = WayOfWinning(lowest_wins=False)
    else:
        label = _("Let lowest win")
        entry = WayOfWinning(lowest_wins=True)
    return [Choice("way of winning", label, partial(play.enter, entry))]
