"""The score pad's screens."""

from tests.scenes.common import LONG_NAMES, LONG_TITLE, everyone


def counter(table, names, seats):
    table.touch("Any game")
    yield "saved-games"
    table.go_home()
    names, most = everyone(names, seats)
    for players in (min(seats, 5), most):
        table.start("Catan", players, names)
        table.touch("+1 0", "Add 1", "4", "Add", "Add 0", "−", "1", "2", "3")
        yield "adding"
        table.touch("Add")
        yield "tally" if players == seats else "tally-crowded"
        table.go_home()


def rounds(table, names, seats):
    names, seats = everyone(names, seats)
    table.set_up("Hearts", seats, names)
    yield "tally-setup"
    table.touch("Start")
    for hand in range(3):
        table.touch("score")
        for seat in range(seats if hand < 2 else seats // 2):
            table.touch(*str((7 * seat + 5 * hand) % 14), "confirm")
    yield "score-pad"
    table.touch("Back")
    yield "rounds"
    table.touch("sheet 0")
    yield "own-rounds"
    table.touch("box 0 0", "Delete", "Done", "Back")
    yield "rounds-with-a-gap"
    table.touch("Menu", "Players")
    yield "many-players"
    table.touch("Back", "End game")
    if table.find("End anyway"):
        yield "scores-missing"
        table.touch("End anyway")
    yield "tally-results"
    table.touch("Chart")
    yield "tally-chart"
    table.go_home()
    table.start("Spades", seats, names)
    table.touch("score")
    table.touch("1", "3", "0", "confirm", "Back")
    yield "team-rounds"
    table.go_home()
    table.start("Hearts", 2, names)
    table.touch("score", "4", "confirm", "2", "2", "confirm", "Menu", "Add a player")
    if table.find("Type a name"):
        table.touch("Type a name")
    table.type_name(names[2])
    yield "starting-score"
    table.touch("last place")


def categories(table, names, seats):
    names, seats = everyone(names, seats)
    table.start("7 Wonders", seats, names)
    table.touch("score")
    for box in range(2 * seats + 1):
        table.touch(*str(5 + 3 * box % 17), "confirm")
    table.touch("1", "2", "+", "7")
    yield "category-pad"
    table.touch("Back")
    yield "categories"
    table.touch("End game")
    if table.find("End anyway"):
        table.touch("End anyway")
    yield "category-results"
    table.go_home()
    table.start("Yahtzee", seats, names)
    table.touch("score", "box 5 0", "2", "4", "Done", "sheet 0")
    yield "own-sheet"
    table.touch("Back")
    while table.find("down"):
        table.touch("down")
    yield "bonus-row"


def no_scores(table, names, seats):
    names, seats = everyone(names, seats)
    table.set_up("Codenames", seats, names)
    yield "teams"
    table.touch("Start")
    yield "no-scores"
    table.touch("End game", "winner 1")
    yield "who-won"
    table.touch("won")
    yield "team-results"
    table.go_home()
    table.start("Pandemic", seats, names)
    table.touch("End game", "Lost")
    yield "lost-together"


def editing(table, names, seats):
    table.touch("Any game", "Add a game")
    table.type_name(LONG_TITLE if names == LONG_NAMES else "Harbour")
    yield "editor"
    table.touch("steps")
    yield "steps-editor"
    table.touch("Done", "categories", "rows")
    for row in ("Gold", "Ships"):
        table.touch("Add a row")
        table.type_name(row)
    table.touch("row Gold", "per +", "per +")
    yield "category-editor"
    table.touch("Done", "Add a bonus")
    table.type_name("Fleet")
    yield "bonus-editor"
    table.touch("Done")
    yield "rows-editor"
    table.touch("Done")
    yield "editor-with-rows"
    table.touch("Rounds", "Back")
    yield "keep-or-discard"
    table.touch("Keep")
    yield "delete-rows"
    table.touch("keep rows")
    table.touch("Done", "Start", "End game")
    yield "discard-or-end"
    table.touch("End anyway")
    yield "nothing-scored"
