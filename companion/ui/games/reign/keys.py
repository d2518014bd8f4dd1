"""The words of a key that more than one of Reign's screens has."""

from companion.games.reign.state import Reign
from language import _


def end_turn_label(state: Reign) -> str:
    return _("End {name}’s turn", name=state.short_name(state.turn, 16))
