"""Which sheet a title has, and where it is listed."""

import pytest

from companion.games.score_sheet import ScoreSheet
from companion.sheets.game_list import GameList
from companion.sheets.sheet_files import shipped
from tests.exchange.test_bg_stats import export, on_day
from tests.plays import exported, imported
from tests.table import Table

# The BG Stats export knows its games by these numbers.
HARBOUR = 0
GOLF = 1
WINGSPAN = 3


@pytest.fixture
def open_table():
    tables = []

    def open_one(data):
        table = Table(data)
        tables.append(table)
        return table

    yield open_one
    for table in tables:
        table.close()


def game_list(table):
    return GameList(table.app.store)


def write_sheet(data, title, target):
    (data / "sheets").mkdir(exist_ok=True)
    (data / "sheets" / f"{title}.toml").write_text(f'scoring = "rounds"\ntarget = {target}')


def pick(table, title, *keys):
    table.go_home()
    table.touch("Any game", f"game {title}", *keys)


def history(*games):
    """Returns a BG Stats export with a play of each game, on one day after another."""
    plays = [on_day(day, ["1", "2"], [1], game=game) for day, game in enumerate(games, 1)]
    return export(*plays)


def test_a_file_beats_a_game_that_was_imported_or_played_before_it(tmp_path, open_table):
    imported(tmp_path, history(HARBOUR, GOLF))
    table = open_table(tmp_path)
    pick(table, "Golf", "Start")
    game_list(table).keep("Hearts", ScoreSheet())
    for title in ("Harbour", "Golf", "Hearts"):
        write_sheet(tmp_path, title, 30)
        assert game_list(table).find(title).sheet == ScoreSheet("rounds", target=30)


def test_a_change_on_the_screen_beats_the_file_until_the_file_changes(tmp_path, open_table):
    table = open_table(tmp_path)
    write_sheet(tmp_path, "Golf", 30)
    game_list(table).keep("Golf", ScoreSheet("rounds", target=35))
    table.restart()
    pick(table, "Golf", "Start")
    assert table.play.setup.sheet.target == game_list(table).find("Golf").sheet.target == 35
    write_sheet(tmp_path, "Golf", 40)
    assert game_list(table).find("Golf").sheet.target == 40


def test_imported_plays_of_a_shipped_game_give_it_its_place(tmp_path, open_table):
    imported(tmp_path, history(HARBOUR, WINGSPAN, GOLF))
    games = game_list(open_table(tmp_path))
    assert games.titles()[:3] == ["Golf", "Wingspan", "Harbour"]
    assert games.find("Wingspan") == shipped()["wingspan"]


@pytest.mark.parametrize("title", ["Harbour", "Wingspan", "Hearts"])
def test_a_game_moves_up_when_it_is_played_and_not_when_it_is_changed(tmp_path, open_table, title):
    imported(tmp_path, history(HARBOUR, WINGSPAN, GOLF))
    table = open_table(tmp_path)
    before = game_list(table).titles()
    pick(table, title, "scoring", "counter", "Done")
    if title == "Wingspan":
        table.touch("delete rows")
    table.restart()
    assert game_list(table).find(title).sheet.scoring == "counter"
    assert game_list(table).titles() == before
    pick(table, title, "Start")
    assert game_list(table).titles() == [title, *(other for other in before if other != title)]


def test_a_renamed_game_keeps_its_place(tmp_path, open_table):
    imported(tmp_path, history(HARBOUR, WINGSPAN, GOLF))
    table = open_table(tmp_path)
    pick(table, "Harbour", "scoring", "Title")
    table.type_name("Port")
    table.touch("Done")
    assert game_list(table).titles()[:3] == ["Golf", "Wingspan", "Port"]


def test_an_import_moves_up_a_game_that_was_only_changed_and_keeps_the_change(tmp_path, open_table):
    table = Table(tmp_path / "a")
    game_list(table).keep("Wingspan", ScoreSheet("rounds"))
    table.close()
    imported(tmp_path / "a", history(HARBOUR, WINGSPAN, GOLF))
    imported(tmp_path / "b", exported(tmp_path / "a"))
    games = game_list(open_table(tmp_path / "b"))
    assert games.titles()[:3] == ["Golf", "Wingspan", "Harbour"]
    assert games.find("Wingspan").sheet == ScoreSheet("rounds")


def with_targets(data, title, *targets):
    """Each target is a change on the screen. None is the sheet as it ships."""
    table = Table(data)
    for target in targets:
        sheet = game_list(table).in_file(title) if target is None else ScoreSheet(target=target)
        game_list(table).keep(title, sheet)
    table.close()


def targets(data, title):
    table = Table(data)
    games = game_list(table)
    found = {each: games.find(each).sheet.target for each in games.titles() if title in each}
    table.close()
    return found


@pytest.mark.parametrize(
    ("ours", "theirs", "target"),
    [
        ([None], [7], 7),
        ([7], [7, 8], 8),
        ([7, 8], [7], 8),
        ([7, None], [7], 0),
        ([7], [None], 7),
        ([7], [7, None], 0),
        ([7, 8], [7, 8, 7], 7),
    ],
    ids=[
        "only played",
        "changed since",
        "an old copy",
        "put back",
        "they only played",
        "they put it back",
        "there and back",
    ],
)
def test_an_import_takes_a_sheet_that_is_later_than_ours(tmp_path, ours, theirs, target):
    with_targets(tmp_path / "a", "Wingspan", *ours)
    with_targets(tmp_path / "b", "Wingspan", *theirs)
    imported(tmp_path / "a", exported(tmp_path / "b"))
    assert targets(tmp_path / "a", "Wingspan") == {"Wingspan": target}


def test_sheets_changed_on_two_devices_are_both_kept_once(tmp_path):
    a = tmp_path / "a"
    b = tmp_path / "b"
    with_targets(a, "Harbour", 7)
    with_targets(b, "Harbour", 8)
    for _ in range(2):
        of_a = exported(a)
        of_b = exported(b)
        imported(a, of_b)
        imported(b, of_a)
    assert targets(a, "Harbour") == {"Harbour": 7, "Harbour 2": 8}
    assert targets(b, "Harbour") == {"Harbour": 8, "Harbour 2": 7}


def test_a_log_changes_no_sheet(tmp_path):
    with_targets(tmp_path, "Harbour", 7)
    imported(tmp_path, history(HARBOUR))
    assert targets(tmp_path, "Harbour") == {"Harbour": 7}


@pytest.mark.parametrize("new", ["Port", "Golf", "Hearts"])
def test_an_old_export_does_not_bring_back_a_title_that_was_corrected(tmp_path, new):
    with_targets(tmp_path, "Harbor", 7)
    with_targets(tmp_path, "Golf", 8)
    old = exported(tmp_path)
    table = Table(tmp_path)
    game_list(table).retitle("Harbor", new)
    table.close()
    imported(tmp_path, old)
    assert targets(tmp_path, "Harbor") == {}
    assert targets(tmp_path, new) == {new: {"Port": 7, "Golf": 8, "Hearts": 100}[new]}
