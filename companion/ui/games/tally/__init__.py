"""The plain tally on the screen."""

from companion.open_play import STANDINGS
from companion.ui.games.tally.board import TallyBoard, way_of_winning
from companion.ui.games.tally.setup import TallySetupSheet
from companion.ui.screens.game_view import GameView
from companion.ui.screens.numbers import correction
from language import N_

VIEW = GameView(
    accent="#B9C8F5",
    board=TallyBoard,
    corrections=lambda play, seat: correction(play, "score", seat),
    details=(STANDINGS,),
    menu=way_of_winning,
    setup_sheet=TallySetupSheet,
    reference={
        N_("The tally"): (
            N_("+1 adds a point. Add… opens a number pad that does sums; − takes points away."),
            N_("Tap a score to set it. The menu changes whether the highest or the lowest wins."),
            N_(
                "Reaching the target is announced, and never stops play. End game "
                "ranks the players."
            ),
            N_("Equal scores share a place."),
        )
    },
)
