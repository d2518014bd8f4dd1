"""Correcting whether the highest or the lowest score wins, in the play and in its saved game."""

from functools import partial

from companion.games.tally.entries import WayOfWinning
from companion.games.tally.state import Tally
from companion.open_play import OpenPlay
from companion.play import Operation
from companion.sheets.game_list import GameList
from companion.storage.play_store import PlayStore
from companion.ui.toolkit import Choice
from language import N_, _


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


def keep_saved_game_in_step(play: OpenPlay[Tally], store: PlayStore) -> None:
    """From now on, any change to the play's way of winning is made to its saved game too.

    That includes undoing, redoing or removing the correction.
    """

    def hear(operation: Operation, before: Tally) -> None:
        winning = play.state.sheet.winning
        if winning == before.sheet.winning:
            return
        title = play.state.setup.title
        games = GameList(store)
        was = games.find(title)
        games.correct_winning(title, winning)
        if games.find(title) != was:
            play.remark = N_("The saved game is changed too")

    play.listeners.append(hear)
