"""Holds the words that the board and Table view share."""

from companion.games.ragami.state import Ragami
from companion.open_play import OpenPlay
from companion.ui.games.ragami.details import ROUNDS
from language import _, ngettext, side_by_side


def tags_in_words(play: OpenPlay[Ragami], seat: int) -> str:
    state = play.state
    if seat in state.left:
        return _("has left")
    tags = []
    if play.shows(ROUNDS) and seat == state.first_player:
        tags.append(_("starts"))
    if state.has_trailing_card and seat in state.trailing and any(state.vp):
        is_alone = len(state.trailing) == 1
        tags.append(_("fewest VP") if is_alone else _("tied fewest VP"))
    return side_by_side(*tags)


def chips_in_words(state: Ragami) -> str:
    return ngettext("{n} chip left", "{n} chips left", state.chips)


def ending_in_words(state: Ragami) -> str:
    if state.last_round:
        return _("Last round: play to its end")
    return _("The round in which someone reaches {n} VP is the last", n=state.target)
