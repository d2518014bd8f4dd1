"""Ragami's screens."""

from companion.games.base import Setup
from companion.games.common import Correct, Leave
from companion.games.ragami.entries import PlaceDice, Resolve, Vp


def ragami(table, names, seats):
    seats = min(seats, 4)
    table.set_up("Ragami", seats, names)
    table.touch("lay out")
    yield "ragami-layout"
    table.touch("Back", "Start")
    table.touch("+1 0", "Resolve 1", "saint 0")
    yield "ragami-resolve"
    table.touch("die 4")
    yield "ragami-light"
    table.touch("Menu", "Details", "Rounds and chips")
    yield "ragami-so-far"
    table.touch("Set", "Back", "Next round")
    yield from every_step(table, "ragami-step")
    table.touch("virtue to vp", "+1 0", "+1 1", "+1 1")
    yield "ragami-virtue-to-vp"
    table.touch("Back")
    yield "ragami-pending"
    table.touch("Menu", "End game")
    yield "ragami-cubes-with-pending"
    table.touch("Back", "Next round")
    table.touch("start round")
    yield "ragami-chips"
    table.touch("chips 2")
    yield "ragami-round-begun"
    table.touch("Menu", "Details", "The six conflict dice")
    table.roll(1, 2, 5, 4)
    yield "ragami-place"
    table.roll(4, 3)
    table.touch("Place", "Back", "Resolve 0", "Calculator")
    yield "ragami-calculator-0"
    table.touch("die 6")
    yield "ragami-calculator-1"
    table.touch("demons 2", "saint 1")
    yield "ragami-calculator"
    table.touch("pay", "I pay −")
    yield "ragami-calculator-3"
    table.touch("to power die")
    yield "ragami-power-die"
    table.app.device.change("dice", six_sided=False)
    table.roll(5)
    yield "six-sided-offer"
    table.touch("six-sided")
    table.touch("face 1", "Resolve", "Resolve 1", "Calculator", "die 2", "pay", "I pay −")
    table.touch("power", "twice", "face 0", "face 0", "Failed")
    yield "ragami-failed"
    table.touch("Next round")
    table.touch("new conflicts")
    yield "ragami-new-dice"
    table.touch("face 1")
    yield "ragami-new-dice-given"
    table.touch("start round")
    vp_and_conflicts = [(17, 4), (17, 4), (23, 3), (12, 2)]
    for seat in range(seats):
        vp, conflicts = vp_and_conflicts[seat]
        table.touch(f"vp {seat}", *str(vp), "Set", f"conflicts {seat}", str(conflicts), "Set")
    table.touch("Resolve 0", "saint 1", "die 5")
    yield "ragami"
    table.touch("die 1")
    yield "ragami-die"
    table.touch("Back", "Next round", "next step")
    yield "ragami-next-round"
    table.touch("Back", "round")
    yield "ragami-round"
    table.touch("Back")
    yield from in_table_view(table, "ragami-table-view")
    table.touch("Menu", "If it ended now")
    yield "if-it-ended-now"
    table.go_home()
    yield "home"
    table.touch("Resume", "vp 1", "3", "0", "Set")
    table.wait(1.2)
    yield "ragami-sunset"
    table.wait(1)
    table.touch("vp 0", "2", "6", "Set")
    yield "ragami-last-round"
    yield from in_table_view(table, "ragami-table-view-last-round")
    table.touch("End game", "count 0 +", "count 0 +")
    yield "ragami-cubes"
    table.touch("Final scores")
    table.wait(20)
    yield "results"
    table.touch("Chart")
    yield "chart"
    table.touch("Back", "Share")
    yield "share"
    table.go_home()
    for part in (tags, extremes, out_of_chips):
        yield from part(table, names, seats)
        table.go_home()
    table.set_up("Ragami", 3, names)
    table.touch("lay out")
    yield "ragami-layout-for-three"


def begin(table, names, *details, **rules):
    """Starts a play without set-up, whatever the last table chose."""
    setup = Setup("ragami", tuple(names), house_rules=rules)
    switches = {"rounds": "rounds" in details, "dice": "dice" in details}
    table.app.view.act(lambda: table.app.start(setup, switches))
    table.settle()


def enter(table, *entries):
    for entry in entries:
        table.app.view.act(lambda entry=entry: table.app.open_play.enter(entry))
    table.settle()


def every_step(table, scene):
    for step in table.page.groups["steps"].members:
        table.touch(step)
        yield f"{scene}-{step}".replace(" ", "-")


def in_table_view(table, scene):
    table.touch("Menu", "lock")
    table.wait(5)
    yield scene
    table.touch("unlock", hold=1)


def tags(table, names, seats):
    """Gives a seat every tag that it can have, alone and together."""
    begin(table, names[:seats], "rounds")
    yield from in_table_view(table, "ragami-table-view-at-the-start")
    table.touch(f"+1 {seats - 1}")
    yield "ragami-tags-tied"
    table.touch("Next round", "virtue to vp", "+1 0", "Back")
    yield "ragami-tags-and-pending"
    yield from in_table_view(table, "ragami-table-view-tags")
    table.touch(*(f"+1 {seat}" for seat in range(1, seats - 1)))
    yield "ragami-tags-alone"
    if seats > 2:
        enter(table, Vp(0, 9), Vp(1, 14), Leave(2))
        yield "ragami-left"
        yield from in_table_view(table, "ragami-table-view-left")
        table.touch("Next round")
        yield "ragami-step-left"


def extremes(table, names, seats):
    """Plays to the highest target with the largest bonuses, and two seats reach it at once."""
    begin(table, names[:seats], target=99, first_bonus=20, second_bonus=20)
    enter(table, Vp(0, 98), Vp(1, 98), Correct("conflicts", 98, seat=0))
    yield "ragami-highest-target"
    yield from in_table_view(table, "ragami-table-view-light")
    table.touch("Menu", "lock")
    enter(table, Resolve(0, 6, saints=(1,)))
    table.wait(1.2)
    yield "ragami-table-view-sunset"
    table.wait(5)
    yield "ragami-table-view-past-the-target"
    table.touch("unlock", hold=1)
    yield "ragami-past-the-target"


def out_of_chips(table, names, seats):
    """Every die leaves at once, and their successors take the last chips."""
    begin(table, names[:seats], "rounds", "dice")
    table.roll(6, 6, 6, 6, 6, 6)
    table.touch("place")
    enter(table, Correct("chips", 6), Correct("round", 98))
    table.touch("Next round", "conflicts grow")
    yield "ragami-six-leave"
    table.touch("start round", "face 2", "face 6")
    yield "ragami-six-new-dice"
    table.touch("face 1", "face 3", "face 4", "face 5")
    table.wait(1.2)
    yield "ragami-sunset-without-chips"
    table.wait(1)
    enter(table, PlaceDice((1, 2)))
    table.touch("Menu", "next round", "conflicts grow")
    yield "ragami-none-leaves"
