"""The score pad's screens."""

from companion.games.common import Leave
from companion.games.score_sheet import Category, ScoreSheet
from companion.games.tally.entries import Add, Score
from tests.scenes.common import LONG_NAMES, LONG_TITLE, everyone
from tests.scenes.endings import in_table_view, pad_setup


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


def from_afar(table, names, seats):
    """Visits the Table view of each way of scoring."""
    names, most = everyone(names, seats)
    for players in sorted({1, 3, seats, most // 2 + 1, most}):
        setup = pad_setup(names[:players], ScoreSheet(target=50))
        table.start_with(setup, *(Add(seat, 6 + 7 * seat % 23) for seat in range(players)))
        yield from in_table_view(table, f"counter-table-view-{players}")
    table.enter(Add(0, 99_000), Add(1, -99_000), Leave(most - 1))
    yield from in_table_view(table, "counter-table-view-at-the-target")

    hearts = ScoreSheet("rounds", "lowest", target=100)
    table.start_with(pad_setup(names[:most], hearts, "Hearts"))
    yield from in_table_view(table, "rounds-table-view-at-the-start")
    for row in range(3):
        table.enter(*(Score(seat, row, (7 * seat + 5 * row) % 26) for seat in range(most)))
    yield from in_table_view(table, "rounds-table-view")
    table.enter(Score(0, 1, None), Score(1, 3, 99_999))
    yield from in_table_view(table, "rounds-table-view-with-a-gap")

    in_teams = ScoreSheet("rounds", teams=True)
    for teams in (2, 4):
        table.start_with(pad_setup(names[:most], in_teams, "Spades", teams), Score(0, 0, 130))
        yield from in_table_view(table, f"teams-table-view-{teams}")

    harbour = ScoreSheet("categories", categories=(Category("Gold"), Category("Ships")))
    title = LONG_TITLE if names[0] in LONG_NAMES else "Harbour"
    table.start_with(pad_setup(names[:most], harbour, title), Score(0, 0, 9), Score(1, 1, 14))
    yield from in_table_view(table, "categories-table-view")

    no_scores_sheet = ScoreSheet("none", "picked", teams=True)
    table.start_with(pad_setup(names[:most], no_scores_sheet, "Codenames", teams=2), Leave(1))
    yield from in_table_view(table, "no-scores-table-view")
