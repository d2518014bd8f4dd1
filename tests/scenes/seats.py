"""Moving seats at set-up."""

from tests.scenes.common import everyone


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
