"""Regime's screens."""

from companion.games.regime.track import FACTIONS
from tests.phones.regime import fill_track
from tests.scenes.common import HAND, TRACK


def regime(table, names, seats):
    yield from _on_the_track(table, names, seats)
    table.go_home()
    yield from _without_the_track(table, names, seats)
    table.go_home()
    yield from _with_the_highest_scores(table, names, seats)


def _table_view(table, scene):
    table.touch("Menu", "lock")
    table.wait(5)
    yield scene
    table.touch("unlock", hold=0.8)


def _count(table, unrest, calm):
    table.touch(*map(str, unrest), *map(str, calm))


def _on_the_track(table, names, seats):
    table.set_up("Regime", seats, names)
    yield "regime-setup"
    table.touch("lay out")
    yield "regime-layout"
    table.touch("Back", "Start")
    yield "regime-start"
    yield from _table_view(table, "regime-table-view-start")
    *all_but_two, last_title, last_rank = HAND
    table.touch(*TRACK)
    yield "regime-count-round-1"
    table.touch("By cards", *all_but_two)
    yield "regime-hand"
    table.touch(last_title, last_rank, "Done", "Back")
    yield "regime-full"
    yield from _table_view(table, "regime-table-view-full")
    table.touch("Score", "Count")
    _count(table, [4, 1, 2, 3][: seats - 1], [6, 5, 6, 7][: seats - 1])
    yield "regime-standings"
    table.touch("Next round")
    table.wait(0.8)
    yield "regime-revolution-sliding"
    table.wait(0.8)
    yield "regime-revolution-landing"
    table.wait(1)
    yield "regime-revolution"
    yield from _table_view(table, "regime-table-view-revolution")
    table.touch("red", "voice", "1", "purple", "4", "3")
    yield "regime"
    yield from _table_view(table, "regime-table-view")
    table.touch("track", "red")
    yield "regime-mend"
    table.touch("round 1")
    yield "regime-mend-past-round"
    table.touch("Done")
    fill_track(table)
    table.touch("3")
    yield "regime-count"
    table.touch(*["6"] * (seats - 1), "4")
    yield "regime-count-calm"
    table.touch(*["5"] * (seats - 1), "Next round")
    fill_track(table)
    table.press("seat1", "seat1", "go")
    yield "regime-count-round-3"
    table.touch("Back", "seat 0")
    yield "regime-rounds"
    table.touch("Back", "Score", "seat 0")
    _count(table, [7 - seat % 3 for seat in range(seats)], [6] * seats)
    table.wait(2.5)
    yield "finale"
    table.wait(20)
    yield "regime-results"
    table.touch("Chart")
    yield "regime-chart"


def _without_the_track(table, names, seats):
    table.start("Regime", seats, names, details=["standings"])
    table.touch("Score")
    _count(table, [5] * seats, [5] * seats)
    yield "regime-standings-tied-without-bonuses"
    table.touch("Next round")
    table.wait(3)
    yield "regime-revolution-without-track"
    yield from _table_view(table, "regime-table-view-without-track")
    table.touch(*FACTIONS[0][:2], "Score")
    _count(table, [5] * seats, [5] * seats)
    table.touch("Next round")
    table.wait(3)
    yield "regime-revolution-asking"
    table.touch("green")
    yield "regime-carry-over"
    yield from _table_view(table, "regime-table-view-carry-over")
    table.touch("Score")
    yield "regime-count-without-track"
    table.touch("Back", "Menu", "Details", "standings")


def _with_the_highest_scores(table, names, seats):
    """The last seat leaves, so there are at least three."""
    seats = max(3, seats)
    table.set_up("Regime", seats, names)
    table.touch("House rules")
    for rule in ("first_bonus", "second_bonus"):
        table.touch(rule)
        table.type_number(20)
    table.touch("Done", "Start", "Score")
    for _round in range(2):
        _count(table, [0, 15, 0, 0, 0][:seats], [0, 0, 15, 0, 0][:seats])
        yield "regime-standings-highest"
        table.touch("Next round", "Score")
    table.touch("Back", "Menu", "Players", f"leave {seats - 1}", "red", "voice", "1")
    yield "regime-seat-left"
    yield from _table_view(table, "regime-table-view-seat-left")
    table.touch("Score", *["15"] * (seats - 1))
    yield "regime-count-seat-left"
    table.press("seat1")
    yield "regime-count-too-many"
    table.touch(*["0"] * (seats - 1))
    table.wait(20)
    # The next set-up starts from these house rules, so they are put back.
    table.go_home()
    table.touch("Regime", "House rules", "reset", "Done", "Start")
