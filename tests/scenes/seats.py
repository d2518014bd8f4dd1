"""Moving seats at set-up."""

from companion.games.score_sheet import ScoreSheet
from companion.games.tally.entries import Finish
from tests.plays import TWELVE
from tests.scenes.common import everyone
from tests.scenes.endings import pad_setup


def moving_seats(table, names, seats):
    table.set_up("Ragami", min(seats, 4), names)
    yield "setup-before-moving"
    table.touch("move seats")
    yield "moving-seats"
    table.go_home()
    names, seats = everyone(names, seats)
    table.set_up("tally", seats, names)
    table.touch("move seats", "seat 1")
    yield "moving-a-seat"
    table.touch("seat 0", "done", "random first")
    table.wait(10)
    yield "tally-setup-with-a-starter"
    table.touch("starter")
    yield "who-goes-first"
    table.go_home()
    table.start_with(pad_setup(TWELVE[:10], ScoreSheet("rounds"), "Spades"), Finish())
    table.touch("Play again")
    yield "setup-of-a-crowd-in-teams"
    table.touch("starter")
    yield "who-deals-first"
