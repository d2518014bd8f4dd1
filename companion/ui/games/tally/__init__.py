"""The score pad on the screen."""

from companion.games.tally.state import Tally
from companion.open_play import OpenPlay
from companion.ui.games.tally.board import NoScoresBoard, menu
from companion.ui.games.tally.counter import CounterBoard
from companion.ui.games.tally.ending import results_hint, settling, winning_side
from companion.ui.games.tally.grid import GridBoard
from companion.ui.games.tally.own_boxes import OwnBoxes
from companion.ui.games.tally.setup import SavedGameList, TallySetupForm
from companion.ui.screens.game_view import GameView, Routes
from companion.ui.screens.log import Log
from companion.ui.screens.numbers import CorrectionPad
from companion.ui.toolkit import Screen
from language import N_


def board(play: OpenPlay[Tally], routes: Routes) -> Screen:
    boards = {"counter": CounterBoard, "none": NoScoresBoard}
    return boards.get(play.state.sheet.scoring, GridBoard)(play, routes)


def corrections(play: OpenPlay[Tally], seat: int) -> Screen:
    if (scoring := play.state.sheet.scoring) == "counter":
        return CorrectionPad(play, "score", seat)
    return Log(play) if scoring == "none" else OwnBoxes(play, play.state.side_of(seat))


VIEW = GameView(
    accent="#B9C8F5",
    board=board,
    corrections=corrections,
    menu=menu,
    settling=settling,
    winning_side=winning_side,
    results_hint=results_hint,
    first_screen=SavedGameList,
    setup_form=TallySetupForm,
    reference={
        N_("the score pad"): (
            N_("Tap any box or score to change it. The pad does sums, and − takes points away."),
            N_("A blank is not a zero: delete every digit to make a box blank again."),
            N_("Tap a player’s total to see all of their boxes."),
            N_("Play goes on after the target is reached. To add a player, tap Menu."),
            N_("Equal scores share a place, unless the table breaks the tie afterwards."),
        )
    },
)
