"""Ties on the score pad, deleting a round, and counting down."""

from companion.games.base import Setup
from companion.games.score_sheet import ScoreSheet
from companion.games.tally.entries import Finish, Score
from companion.sheets.sheet_files import shipped
from tests.scenes.common import everyone, touch_first
from tests.scenes.endings import pad_setup, regime_rounds


def ties(table, names, seats):
    names, most = everyone(names, seats)
    table.start_with(pad_setup(names[:seats], shipped()["7wonders"].sheet, "7 Wonders"))
    for seat in range(seats):
        military = 54 if seat < 2 else -3
        table.enter(Score(seat, 0, military), Score(seat, 1, 12 + seat % 3))
    table.enter(Finish())
    yield "tie-broken-by-a-row"

    table.watch_finale()
    table.touch("Menu", "correct")
    yield "whose-score"
    table.touch("Back")
    table.start_with(pad_setup(names[:seats], shipped()["7wonders"].sheet, "7 Wonders"))
    table.enter(Score(0, 0, 40), Score(1, 0, 40), Finish())
    yield "tie-level-on-a-row"

    sheet = shipped()["tickettoride"].sheet
    table.start_with(pad_setup(names[:most], sheet, "Ticket to Ride"))
    table.enter(*(Score(seat, 0, 70) for seat in range(most)))
    table.touch("End game")
    yield "tie-rule"
    table.touch("winner 1", "won")
    yield "tie-broken-by-the-rule"
    table.start_with(pad_setup(names[:seats], sheet, "Ticket to Ride"))
    table.enter(*(Score(seat, 0, 70 - seat // 2) for seat in range(seats)), Finish())
    yield "tie-awaiting-the-rule"


def lower_ties(table, names, seats):
    counts = [(0, 6), (1, 5), (3, 3), (2, 4), (2, 4)][:seats]
    table.start_with(Setup("regime", names[:seats]), *regime_rounds(counts, counts, counts))
    table.watch_finale()
    yield "regime-lower-tie"
    table.go_home()
    table.touch("Past games")
    touch_first(table, "play")
    table.touch("Results")
    yield "past-results"
    table.go_home()


def editing_ties(table, names, seats):
    table.set_up("Cascadia", 2, names)
    table.touch("scoring")
    yield "editor-with-a-tie-break"
    table.touch("ties", "row Bears")
    yield "ties-editor"
    table.touch("Done", "Back", "discard")
    table.go_home()
    table.set_up("Catan", 2, names)
    table.touch("scoring", "ties")
    yield "tie-rule-editor"
    table.touch("Done", "target", "0", "Set")
    yield "target-of-0"
    table.touch("Back", "together", "target", "0", "Set")
    yield "target-of-0-together"
    table.touch("Back", "Back", "discard")


def deleting_a_round(table, names, seats):
    names, most = everyone(names, seats)
    table.start_with(pad_setup(names[:most], ScoreSheet("rounds"), "Hearts"))
    for row in (0, 2):
        table.enter(*(Score(seat, row, 37 * seat + row) for seat in range(most)))
    yield "emptied-round"
    table.touch("End game")
    yield "ending-with-an-emptied-round"
    table.touch("Back", "Menu")
    yield "rounds-menu"
    table.touch("delete round")
    yield "rounds-to-delete"
    table.touch("round 2")
    yield "delete-round"
