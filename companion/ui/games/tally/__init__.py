"""The score pad on the screen."""

from typing import Any

from companion.games.tally.categories import CategoriesTally
from companion.games.tally.counter import CounterTally
from companion.games.tally.no_scores import NoScoresTally
from companion.games.tally.rounds import RoundsTally
from companion.games.tally.state import Tally
from companion.open_play import OpenPlay
from companion.ui.games.tally.board import TallyBoard
from companion.ui.games.tally.counter import CounterBoard
from companion.ui.games.tally.deleting import delete_round_keys
from companion.ui.games.tally.ending import results_hint, winners_key, winning_side
from companion.ui.games.tally.grid import GridBoard
from companion.ui.games.tally.no_scores import NoScoresBoard
from companion.ui.games.tally.saved_game_list import SavedGameList
from companion.ui.games.tally.setup import TallySetupForm
from companion.ui.games.tally.way_of_winning import keep_saved_game_in_step, way_of_winning_keys
from companion.ui.screens.game_view import GameView, Routes
from companion.ui.toolkit import Choice, Screen
from language import N_

BOARDS: dict[type[Tally], type[TallyBoard[Any]]] = {
    CounterTally: CounterBoard,
    RoundsTally: GridBoard,
    CategoriesTally: GridBoard,
    NoScoresTally: NoScoresBoard,
}


def board(play: OpenPlay[Tally], routes: Routes) -> Screen:
    return BOARDS[type(play.state)](play, routes)


def corrections(play: OpenPlay[Tally], seat: int) -> Screen:
    return BOARDS[type(play.state)].corrections(play, seat)


def menu(screen: Screen, play: OpenPlay[Tally]) -> list[Choice]:
    return [*delete_round_keys(screen, play), *way_of_winning_keys(play)]


VIEW = GameView(
    accent="#B9C8F5",
    board=board,
    corrections=corrections,
    menu=menu,
    winners_key=winners_key,
    winning_side=winning_side,
    results_hint=results_hint,
    first_screen=SavedGameList,
    setup_form=TallySetupForm,
    on_open=keep_saved_game_in_step,
    reference={
        N_("the score pad"): (
            N_("Tap any box or score to change it. The pad does sums, and − takes points away."),
            N_("A blank is not a zero: delete every digit to make a box blank again."),
            N_("Tap a player’s total to see all of their boxes."),
            N_("Play goes on after the target is reached. To add a player, tap Menu."),
            N_("Equal scores share a place, unless the sheet or the table breaks the tie."),
        )
    },
)
