"""Reign's screens."""

from functools import partial

from companion.games.common import Leave

FALL = 2  # A zone takes so many seconds to fall.


def reign(table, names, seats):
    yield from counted(table, names, seats)
    for part in (uncounted, extremes):
        table.go_home()
        yield from part(table, names, seats)


def in_table_view(table, scene):
    table.touch("Menu", "Table view")
    table.wait(5)
    yield scene
    table.touch("Unlock", hold=0.8)


def end_turns_until(table, is_there):
    while not is_there(table.play.state):
        table.touch("End turn")


def counted(table, names, seats):
    table.set_up("Reign", min(seats, 4), names, ["Count armies", "Count Power Stones"])
    yield "setup"
    table.touch("name 0")
    if table.screen == "RecentNames":
        table.touch("Type a name")
    table.touch("z", "o", "àéñ", "ë")
    yield "keyboard"
    for layer in ("abc", "łšő", "абв", "123"):
        table.touch(layer)
        yield f"keyboard-{ord(layer[0])}"
    table.touch("Back", "colour 0")
    yield "colours"
    table.touch("Back", "House rules")
    yield "house-rules"
    table.touch("Done", "lay out")
    yield "reign-layout"
    table.touch("Back", "Start", "seat 0", "Collected a stone", "seat 1", "Collected a stone")
    table.touch(*["End turn"] * 11)
    table.wait(0.6)
    yield "reign-zone-falls"
    table.wait(FALL)
    yield "reign-disaster"
    yield from in_table_view(table, "reign-table-view-disaster")
    table.touch("countdown", "1", "Set")
    yield "reign-fall-back"
    table.touch("Back", "lose 1", "count 0 +", "count 0 +")
    yield "reign-casualties"
    table.touch("Remove them", *["End turn"] * 9, "End turn", "lose 0", "End turn")
    yield "reign"
    yield from in_table_view(table, "reign-table-view-armies")
    table.touch(*["End turn"] * 4)
    yield "reign-last-turn-armies"
    yield from in_table_view(table, "reign-table-view-last-turn")
    table.touch(*["Undo"] * 4, "seat 1")
    yield "reign-seat"
    table.touch("catch up", "Battle")
    yield "reign-battle-start"
    table.touch("defender 0", "level 0 2", "level 1 3", "stone 0", "face 2")
    yield "reign-battle"
    table.touch("face 5")
    yield "reign-battle-too-late-for-a-stone"
    table.touch("face 3")
    yield "reign-battle-won"
    table.touch("Confirm", "Log")
    yield "log"
    table.touch("Back", "countdown")
    yield "number"
    table.touch("Back", "Menu")
    yield "menu"
    table.touch("Details")
    yield "details"
    table.touch("Count armies", "Count Power Stones", "Back", "Menu", "Players")
    yield "players"
    table.touch("Back", "Menu", "Table view")
    yield "locked"
    table.touch("Unlock", hold=0.8)
    while not table.play.state.final_battle:
        table.touch("End turn")
    yield "reign-last-zone-falls"
    table.wait(FALL)
    yield "reign-last-zone"
    table.touch("Casualties", "out 0")
    yield "reign-wiped-out"
    table.touch("Back", "End turn")
    yield "reign-final-uncounted"
    table.touch(f"seat {table.play.state.next_seat(table.play.state.turn)}")
    yield "reign-final-seat"
    table.touch("Back")
    yield from in_table_view(table, "reign-table-view-final-uncounted")
    table.touch("Count armies", "Set armies")
    yield "reign-final"
    table.roll(6)
    yield "reign-final-roll"
    yield from in_table_view(table, "reign-table-view-final")
    for seat in table.play.state.standing[1:]:
        table.touch("End turn", f"seat {seat}")
        yield "reign-seat-going-out"
        table.touch("Out" if table.find("Out") else "Out in this turn")
    yield "reign-results"
    table.touch("Chart")
    yield "reign-chart"


def set_details(table, wanted):
    """Switches both details on or off in set-up, whatever the last table left."""
    for key, label in (("armies", "Count armies"), ("stones", "Count Power Stones")):
        if table.app.store.preferences.details["reign"].get(key, False) != wanted:
            table.touch(label)


def uncounted(table, names, seats):
    table.set_up("Reign", min(seats, 4), names)
    set_details(table, wanted=False)
    table.touch("Start")
    yield "reign-start"
    yield from in_table_view(table, "reign-table-view-start")
    table.touch(*["End turn"] * 5)
    yield "reign-dial"
    table.roll(4)
    yield "reign-roll"
    table.roll(5)
    yield "reign-rolled-battle"
    table.roll(2)
    yield "reign-spare-roll"
    table.touch(
        "stone 0",
        f"defender {table.play.state.next_seat(table.play.state.turn)}",
        "level 0 2",
        "level 1 1",
    )
    yield "reign-rolls-read-again"
    table.touch("Back")
    end_turns_until(table, lambda state: state.countdown == 2)
    yield from in_table_view(table, "reign-table-view")
    table.touch("End turn")
    yield "reign-last-turn"
    table.touch("Battle", "attacker")
    yield "reign-attacker"
    table.touch("Back", "Back", "Menu", "Table view")
    table.press("go")
    table.wait(0.6)
    yield "reign-table-view-zone-falls"
    table.wait(FALL)
    table.touch("Unlock", hold=0.8)
    table.roll(1)
    yield "reign-disaster-roll"
    table.touch("Battle", "attacker")
    yield "reign-attacker-after-a-fall"
    table.touch("Back", "Back", "End turn")
    if seats > 2:
        yield from going_out(table)


def going_out(table):
    state = table.play.state
    second = state.next_seat(state.turn)
    table.touch(f"seat {second}", "Out")
    yield "reign-seat-out"
    table.touch(f"seat {state.next_seat(second)}", "catch up")
    yield "reign-who-played"
    table.touch("Back", f"seat {state.turn}", "Out in this turn")
    yield "reign-mover-out"
    yield from in_table_view(table, "reign-table-view-mover-out")


def set_house_rules(table, **values):
    table.touch("House rules")
    for rule, value in values.items():
        table.touch(rule)
        table.type_number(value)
    table.touch("Done")


def extremes(table, names, seats):
    table.set_up("Reign", min(seats, 4), names)
    set_details(table, wanted=True)
    set_house_rules(table, first_countdown=1, second_countdown=30, army=30)
    table.touch("lay out")
    yield "reign-layout-largest"
    table.touch("Back", "Start")
    yield "reign-shortest"
    yield from in_table_view(table, "reign-table-view-shortest")
    table.touch("End turn")
    yield "reign-zone-falls-longest"
    table.wait(FALL)
    yield "reign-disaster-longest"
    table.touch("End turn")
    yield "reign-longest"
    yield from in_table_view(table, "reign-table-view-longest")
    if seats > 2:
        table.app.view.act(partial(table.app.open_play.enter, Leave(3)))
        yield "reign-seat-left"
    # The next table finds the rules as they were.
    table.go_home()
    table.set_up("Reign", min(seats, 4), names)
    set_details(table, wanted=False)
    set_house_rules(table, first_countdown=11, second_countdown=9, army=12)
    table.touch("Start")
