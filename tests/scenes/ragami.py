"""Ragami's screens."""


def ragami(table, names, seats):
    seats = min(seats, 4)
    table.start("Ragami", seats, names)
    table.touch("+1 0", "Resolve 1", "saint 0")
    yield "ragami-resolve"
    table.touch("die 4")
    yield "ragami-light"
    table.touch("Menu", "Details", "Rounds and chips")
    yield "ragami-so-far"
    table.touch("Set", "Back", "Next round")
    yield "ragami-chips"
    table.touch("+1 0", "+1 1", "+1 1")
    yield "ragami-chips-with-vp"
    table.touch("Back")
    yield "ragami-pending"
    table.touch("Menu", "End game")
    yield "ragami-cubes-with-pending"
    table.touch("Back", "Next round")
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
    yield "ragami-next-round"
    table.touch("face 1", "Start round")
    vp_and_conflicts = [(17, 4), (17, 4), (23, 3), (12, 2)]
    for seat in range(seats):
        vp, conflicts = vp_and_conflicts[seat]
        table.touch(f"vp {seat}", *str(vp), "Set", f"conflicts {seat}", str(conflicts), "Set")
    table.touch("Resolve 0", "saint 1", "die 5")
    yield "ragami"
    table.touch("die 1")
    yield "ragami-die"
    table.touch("Back", "Next round")
    yield "ragami-next-round-with-a-six"
    table.touch("Back", "round")
    yield "ragami-round"
    table.touch("Back", "Menu", "If it ended now")
    yield "if-it-ended-now"
    table.go_home()
    yield "home"
    table.touch("Resume", "vp 1", "3", "0", "Set", "vp 0", "2", "6", "Set")
    yield "ragami-last-round"
    table.touch("End game", "count 0 +", "count 0 +")
    yield "ragami-cubes"
    table.touch("Final scores")
    table.wait(20)
    yield "results"
    table.touch("Chart")
    yield "chart"
    table.touch("Back", "Share")
    yield "share"
