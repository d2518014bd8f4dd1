"""Regime's screens."""

from tests.scenes.common import HAND, TRACK


def regime(table, names, seats):
    table.set_up("Regime", seats, names)
    yield "regime-setup"
    *all_but_two, last_suit, last_number = HAND
    table.touch("Start", *TRACK, *all_but_two)
    yield "regime-hand"
    table.touch(last_suit, last_number, "Done", "Count", "4")
    yield "regime-count"
    table.touch("6")
    for seat in range(2, seats):
        table.touch(str(seat - 1), str(seat + 3))
    yield "regime-standings"
    table.touch("Next round", "red", "voice", "1", "purple")
    yield "regime"
    table.touch("track", "red")
    yield "regime-mend"
    table.touch("Done", "Score")
    yield "regime-count-without-track"
    for seat in range(seats):
        table.touch(str(7 + seat % 2), "5")
    table.touch("Next round")
    yield "regime-carry-over"
    table.touch("seat 0")
    yield "regime-rounds"
    table.touch("Back", "Score")
    for seat in range(seats):
        table.touch(str(7 - seat % 3), "6")
    table.wait(2.5)
    yield "finale"
    table.wait(20)
    yield "regime-results"
    table.touch("Chart")
    yield "regime-chart"
