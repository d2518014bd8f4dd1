"""Reign's screens."""


def reign(table, names, seats):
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
    table.touch("Done", "Start", "seat 0", "Collected a stone", "seat 1", "Collected a stone")
    table.touch(*["End turn"] * 11)
    yield "reign-disaster"
    table.touch("countdown", "1", "Set")
    yield "reign-fall-back"
    table.touch("Back", "lose 1", "count 0 +", "count 0 +")
    yield "reign-casualties"
    table.touch("Remove them", *["End turn"] * 9, "End turn", "lose 0", "End turn")
    yield "reign"
    table.touch("seat 1")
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
    yield "reign-last-zone"
    table.touch("Casualties", "out 0")
    yield "reign-wiped-out"
    table.touch("Back", "End turn")
    yield "reign-final-uncounted"
    table.touch("Count armies", "Set armies")
    yield "reign-final"
    for seat in table.play.state.standing[1:]:
        table.touch("End turn", f"seat {seat}")
        yield "reign-seat-going-out"
        table.touch("Out" if table.find("Out") else "Out in this turn")
    yield "reign-results"
    table.touch("Chart")
    yield "reign-chart"
