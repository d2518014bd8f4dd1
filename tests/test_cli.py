import csv
import io
import json
import os
import re
import resource
import subprocess
import sys

import pytest

from companion.exchange.record import LARGEST_PLAY
from companion.exchange.spreadsheet import as_text
from companion.storage.folder import Folder
from companion.storage.play_store import PlayStore

RAGAMI = {
    "id": "a",
    "game": "ragami",
    "players": ["=1+1", "Zoë"],
    "entries": [
        {"type": "resolve", "seat": 0, "die": 4, "saints": [1]},
        {"type": "vp", "seat": 1, "amount": 1},
        {"type": "next_round", "chips": 2},
        {"type": "finish", "cubes": [3, 0]},
    ],
}
REIGN = {
    "id": "b",
    "game": "reign",
    "players": ["Ana", "Ben", "007"],
    "entries": [
        {"type": "battle", "attacker": 0, "defender": 1,
         "levels": [2, 1], "dice": [5, 1], "power": [2, 0]},
        {"type": "lose", "seat": 0},
        {"type": "casualties", "lost": [1, 1, 0]},
        {"type": "out", "seats": [2]},
        {"type": "end_turn"},
    ],
}  # fmt: skip
REGIME = {
    "id": "c",
    "game": "regime",
    "players": ["Ana", "Ben"],
    "entries": [
        {"type": "totals", "seat": 0, "unrest": 2, "calm": 6, "points": 7},
        {"type": "totals", "seat": 1, "unrest": 3, "calm": 7, "points": 5},
        {"type": "end_round"},
        {"type": "oust", "faction": "3"},
    ],
}


@pytest.fixture
def cli(tmp_path):
    def run(*arguments, plays=None, before=("-m", "companion"), **options):
        if plays is not None:
            (tmp_path / "plays.json").write_text(json.dumps({"format": 1, "plays": plays}))
            arguments = (*arguments, tmp_path / "plays.json")
        command = [sys.executable, *before, "--data", tmp_path / "data", *arguments]
        return subprocess.run(command, capture_output=True, encoding="utf-8", **options)

    return run


def assert_refused(result, words):
    assert result.returncode != 0
    assert result.stdout == ""
    assert len(result.stderr.splitlines()) == 1
    assert words in result.stderr


def test_score_prints_each_games_own_figures_and_stores_nothing(cli, tmp_path):
    assert json.loads(cli("score", "--json", plays=[RAGAMI, REIGN, REGIME]).stdout) == [
        {
            "id": "a", "game": "ragami", "finished": True,
            "round": 2, "chips": 16, "last_round": False,
            "seats": [
                {"name": "=1+1", "vp": 4, "conflicts": 1, "bonus": 7, "total": 12, "place": 1},
                {"name": "Zoë", "vp": 2, "conflicts": 0, "bonus": 0, "total": 2, "place": 2},
            ],
        },
        {
            "id": "b", "game": "reign", "finished": False,
            "turn": 1, "countdown": 10, "zones_fallen": 0,
            "seats": [
                {"name": "Ana", "pieces": 10, "out": False, "moves_left": 5},
                {"name": "Ben", "pieces": 10, "out": False, "moves_left": 5},
                {"name": "007", "pieces": 0, "out": True, "moves_left": 0},
            ],
        },
        {
            "id": "c", "game": "regime", "finished": False,
            "round": 2, "track": {"colour": [], "title": [], "rank": ["3"]},
            "seats": [
                {"name": "Ana", "unrest": 2, "calm": 6, "points": 7, "bonus": 8, "total": 15},
                {"name": "Ben", "unrest": 3, "calm": 7, "points": 5, "bonus": 8, "total": 13},
            ],
        },
    ]  # fmt: skip
    assert not (tmp_path / "data").exists()


def test_score_shows_the_working(cli):
    lines = cli("score", plays=[RAGAMI]).stdout.splitlines()
    assert lines[1].split(None, 3) == ["1", "=1+1", "12", "4 VP + 1 from cubes + 7 most conflicts"]


def test_an_export_is_what_was_imported_and_importing_it_again_adds_nothing(cli):
    plays = [RAGAMI, REIGN, REGIME]
    assert_refused(cli("export"), "there are no saved games in")
    assert cli("import", plays=plays).stdout == "Imported 3 plays\n"
    assert cli("import", plays=plays).stdout == "Imported 0 plays; 3 already here\n"
    record = cli("export").stdout
    assert outlines(record) == plays
    assert cli("import", "-", input=record).stdout == "Imported 0 plays; 3 already here\n"
    assert cli("export").stdout == record


def outlines(record):
    return [{key: play[key] for key in RAGAMI} for play in json.loads(record)["plays"]]


def test_an_import_says_what_became_of_each_play(cli):
    cli("import", plays=[RAGAMI, REIGN, REGIME])
    longer = {**REIGN, "entries": [*REIGN["entries"], {"type": "end_turn"}]}
    other = {**REGIME, "entries": [{"type": "oust", "faction": "red"}]}
    done = cli("import", plays=[{"id": "a", "deleted": True}, longer, other, {**REIGN, "id": "d"}])
    assert done.stdout == (
        "Imported 1 play; 1 brought up to date; 1 kept beside a differing copy; 1 deleted\n"
    )
    assert "play 'c' differs from the copy here, so both are kept" in done.stderr


def test_export_fails_while_the_app_has_entries_that_it_cannot_save(cli, tmp_path):
    cli("import", plays=[RAGAMI])
    folder = Folder(tmp_path / "data")
    with folder.locked():
        folder.mark_unsaved(True)
        done = cli("export")
    assert (done.returncode, outlines(done.stdout)) == (1, [RAGAMI])
    assert "cannot save yet" in done.stderr


def test_control_characters_reach_neither_the_terminal_nor_the_table(cli):
    play = {**REIGN, "id": "\x1b[2J\x9b\x7f\n", "players": ["A\u202ena", "Ben", "Cy"]}
    outputs = [cli(*words, plays=[play]).stdout for words in (["score"], ["import"])]
    outputs += [cli("export", *words).stdout for words in ([], ["--csv"])]
    assert not set("".join(outputs)) & set("\x1b\x9b\x7f\u202e")
    assert outlines(outputs[2]) == [play]


def test_a_play_that_cannot_be_replayed_keeps_its_result_through_every_command(cli):
    result = {"length": 4, "finished": True, "places": [2, 1], "totals": [7, 12]}
    play = {"id": "a", "game": "ragami", "players": ["Ana", "Zoë"], "stored_result": result}
    assert re.search("cannot be replayed.*\n +1 +Zoë +12", cli("score", plays=[play]).stdout)
    assert json.loads(cli("score", "--json", plays=[play]).stdout)[0]["replayed"] is False
    cli("import", plays=[play])
    assert json.loads(cli("export").stdout)["plays"][0]["stored_result"] == result
    assert cli("export", "--csv").stdout.endswith("Zoë,,1,yes,12,\n")


def test_a_refused_import_changes_nothing(cli):
    cli("import", plays=[RAGAMI])
    before = cli("export").stdout
    bad = {**REGIME, "entries": [{"type": "end_round"}]}
    assert_refused(cli("import", plays=[REIGN, bad]), "play 'c', entry 1 (end_round): Still to be")
    assert cli("export").stdout == before


def test_while_the_app_runs_export_works_and_import_and_a_second_app_do_not(cli, tmp_path):
    cli("import", plays=[RAGAMI])
    saved = PlayStore(tmp_path / "data")
    assert outlines(cli("export").stdout) == [RAGAMI]
    assert_refused(cli("import", plays=[REIGN]), "already running")
    assert_refused(
        cli("run", env={**os.environ, "SDL_VIDEODRIVER": "offscreen"}), "already running"
    )
    saved.close()


def test_the_table_has_a_row_for_each_player_and_names_stay_text(cli):
    cli("import", plays=[RAGAMI, REIGN])
    text = cli("export", "--csv").stdout
    assert text.startswith("\ufeffplay,")
    rows = list(csv.DictReader(io.StringIO(text[1:])))
    assert [(row["game"], row["player"], row["place"], row["score"]) for row in rows] == [
        ("Ragami", "'=1+1", "1", "12"),
        ("Ragami", "Zoë", "2", "2"),
        ("Reign", "Ana", "", ""),
        ("Reign", "Ben", "", ""),
        ("Reign", "'007", "", ""),
    ]


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("a;=1+1", "a;'=1+1"),
        ("a; +1;-2;@b", "a;' +1;'-2;'@b"),
        ('a;"=1+1', "a;'\"=1+1"),
        ("=1;=2", "'=1;'=2"),
        ("a;007;true;b", "a;'007;'true;b"),
        ("＝1+1", "'＝1+1"),
        ("a\t=1+1", "a?=1+1"),
        ("a\r\n=1+1", "a??=1+1"),
    ],
)
def test_no_piece_of_a_name_is_left_for_a_spreadsheet_to_run(name, written):
    assert as_text(name) == written


@pytest.mark.parametrize(
    "name",
    ["Ana; Ben", "Steins;Gate", "a;", ";)", "Mary-Jo", '"Ace"', "7 Wonders", "a,=1", "O'Neil"],
)
def test_an_ordinary_name_is_written_as_it_is(name):
    assert as_text(name) == name


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_names_titles_and_ids_stay_text_whatever_a_spreadsheet_splits_on(cli, separator):
    play = {
        "id": "x;=1+1;\t=2",
        "game": "tally",
        "title": "t;@SUM(1)",
        "players": ["a;=1+1", 'b;"=1+1', "c,;-1+1"],
        "entries": [],
    }
    assert cli("import", plays=[play]).stdout == "Imported 1 play\n"
    rows = list(csv.reader(io.StringIO(cli("export", "--csv").stdout), delimiter=separator))
    cells = [cell for row in rows for cell in row]
    assert len(rows) == 4
    assert "@SUM(1)" in "".join(cells)
    assert [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))] == []


def test_a_command_without_a_user_site_starts_its_helpers_without_one(cli):
    program = "import os; from companion.commands.cli import main; main();"
    program += "print(os.getenv('PYTHONNOUSERSITE'))"
    environment = {name: text for name, text in os.environ.items() if name != "PYTHONNOUSERSITE"}
    assert cli("export", before=("-s", "-c", program), env=environment).stdout == "1\n"


def test_only_run_loads_kivy(cli):
    for command in (["score"], ["import"]):
        imports = cli(
            *command, plays=[REIGN], before=("-X", "importtime", "-m", "companion")
        ).stderr
        assert "companion.play" in imports
        assert "kivy" not in imports


def test_mistakes_get_one_line(cli, tmp_path):
    assert_refused(cli("score", "missing.json"), "missing.json: No such file")
    assert_refused(cli("score", tmp_path), "Is a directory")
    assert_refused(cli("run", "--size", "big"), "is not like 800x480")
    assert_refused(cli("dance"), "invalid choice")


def test_without_a_display_it_says_so_and_exits(cli):
    environment = {name: text for name, text in os.environ.items() if name != "SDL_VIDEODRIVER"}
    assert_refused(cli(env={**environment, "DISPLAY": ":64999"}), "cannot open the display")


def test_what_is_past_the_limits_is_refused_under_a_memory_cap(cli, tmp_path):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (400 * 2**20,) * 2)

    huge = tmp_path / "huge.json"
    deep = tmp_path / "deep.json"
    with huge.open("wb") as file:
        file.write(b'{"plays": ["' + b"x" * (LARGEST_PLAY + 99))
    deep.write_text('{"plays": ' + "[" * 1_000_000)
    assert_refused(cli("score", huge, preexec_fn=cap), "at most 80 MB")
    assert_refused(cli("import", deep, preexec_fn=cap), "nested")
