"""What a released version stored must open whole in every later one. Never remake these files."""

import contextlib
import json
import shutil
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import force_setattr

from companion.games import GAMES, game_called
from companion.reports.score import as_json
from companion.sheets.game_list import GameList
from companion.storage import backups
from companion.storage.repair.version2 import Version2
from companion.storage.stored import Copy, encode_journal
from tests.plays import exported, imported, items_of, read, stored
from tests.table import Table

RELEASED = Path(__file__).with_name("released")
VERSIONS = (1, 2, 3)
RESUMED = "Ana’s hand · round 1 · card 2 of 5"


def is_listed(item):
    return isinstance(item, Copy) and not item.info.deleted


def scores(copies):
    listed = [as_json(copy) for copy in copies if is_listed(copy)]
    return json.loads(json.dumps(listed, default=float))


def released_scores(version):
    return json.loads((RELEASED / f"{version}.scores.json").read_bytes())


def outlines(plays):
    return [(c.id, c.setup, c.started, c.seconds, c.details, play.entries) for c, play in plays]


@pytest.fixture(params=[False, True], ids=["today's defaults", "other defaults"])
def any_defaults(request):
    rules = []
    if request.param:
        for game in GAMES:
            rules += game_called(game).house_rules
    defaults = [rule.default for rule in rules]
    for rule in rules:
        force_setattr(rule, "default", rule.high)
    yield
    for rule, default in zip(rules, defaults, strict=True):
        force_setattr(rule, "default", default)


@pytest.mark.parametrize("version", VERSIONS)
def test_a_released_record_scores_as_it_did(version, any_defaults):
    assert scores(items_of((RELEASED / f"{version}.json").read_bytes())) == released_scores(version)


@pytest.mark.parametrize("version", VERSIONS)
def test_a_released_database_opens_whole(tmp_path, version, any_defaults):
    shutil.copyfile(RELEASED / f"{version}.db", tmp_path / "games.db")
    record = (RELEASED / f"{version}.json").read_bytes()
    assert scores(items_of(exported(tmp_path))) == released_scores(version)
    table = Table(tmp_path)
    assert (table.reads("header"), table.app.health.problems) == (RESUMED, [])
    assert not table.app.store.preferences.sound
    assert GameList(table.app.store).find("Carcassonne").sheet.target == 100
    table.close()
    assert outlines(stored(tmp_path)) == outlines(read(record))
    assert set(imported(tmp_path, record)) <= {"NONE", "STAYS_DELETED"}


def test_entries_are_written_as_they_were_for_the_merge_compares_their_bytes(tmp_path):
    with Version2.open(Path(shutil.copy(RELEASED / "2.db", tmp_path))) as db:
        copies = [play for play in map(db.read, db.checksums()) if isinstance(play, Copy)]
    encoded_again = [encode_journal(copy.replayed().journal) for copy in copies]
    assert encoded_again == [copy.journal for copy in copies]


@pytest.fixture
def version_1(tmp_path):
    """Makes a folder as a kill leaves it: a backup, and then more in the write-ahead log."""
    data = tmp_path / "data"
    (data / "backups").mkdir(parents=True)
    shutil.copyfile(RELEASED / "1.db", data / "backups/games-00000003.db")
    with contextlib.closing(sqlite3.connect(shutil.copy(RELEASED / "1.db", tmp_path))) as db:
        db.executescript("""PRAGMA journal_mode = WAL;
            UPDATE plays SET card = CAST(replace(CAST(card AS TEXT), 'Zoë', 'Zoe') AS BLOB)""")
        for suffix in ("", "-wal"):
            shutil.copy(tmp_path / f"1.db{suffix}", data / f"games.db{suffix}")
    return data


def names(data):
    return [info.setup.players[1] for info, _ in stored(data)]


@pytest.fixture
def version_2(tmp_path):
    """It has two kept copies of a play, a rename, two deletions and a renamed latecomer."""
    data = tmp_path / "data"
    (data / "backups").mkdir(parents=True)
    for name in ("games.db", "backups/latest.db"):
        shutil.copyfile(RELEASED / "2-corrected.db", data / name)
    return data


def tables(infos):
    return [(*info.final_setup.players, *info.totals) for info in infos]


CORRECTED = [
    ("Ana", "Ben", "Cy", "Dan"),
    ("Anna", "Ben", 3, 0),
    ("Ana", "Ben", 1, 0),
    ("Ana", "Ben", 2, 0),
]


def opens_as_corrected(data):
    table = Table(data)
    assert table.play.state.setup.players == CORRECTED[0]
    assert tables(table.app.store.infos()) == CORRECTED
    assert tables(table.app.store.deleted_infos()) == [("Ana", "Ben", 4, 0)]
    table.close()
    return table.app.health.problems + table.app.store.messages


def test_version_2s_corrections_survive_the_upgrade_and_its_backup_is_kept(version_2, monkeypatch):
    monkeypatch.setattr(backups, "DELAY", 0)
    assert opens_as_corrected(version_2) == []
    record = (RELEASED / "2-corrected.json").read_bytes()
    assert imported(version_2, record) == {"NONE": 4, "STAYS_DELETED": 2}
    assert tables(info for info, _ in reversed(read(record))) == CORRECTED
    for kept in ("before-upgrade-1/games.db", "backups/games-00000001.db"):
        assert Version2.open(version_2 / kept).checksums()
    assert not list(version_2.glob("damaged-*"))
    assert b'"elsewhere"' in exported(version_2)


def test_the_upgrade_mends_version_2_from_its_backup(version_2):
    with contextlib.closing(sqlite3.connect(version_2 / "games.db")) as db:
        db.executescript("DELETE FROM journals")
    [problem] = opens_as_corrected(version_2)
    assert "repaired" in problem


def killed_upgrades(data, tmp_path):
    """Yields the folder as a kill at each sync and each rename leaves it."""
    program = "import sys, pathlib; from companion.storage.play_store import PlayStore; import os;"
    program += "PlayStore(pathlib.Path(sys.argv[1])); os._exit(0)"
    for call in ("fsync", "/^rename"):
        for number in range(1, 99):
            copy = shutil.copytree(data, tmp_path / "killed")
            kill = ["strace", "-o", "/dev/null", "-e", f"inject={call}:signal=KILL:when={number}"]
            survived = subprocess.run([*kill, sys.executable, "-c", program, copy]).returncode == 0
            yield copy, exported(copy) if survived else exported_anyhow(copy)
            assert list(copy.glob("before-upgrade-*/games.db"))
            shutil.rmtree(copy)
            if survived:
                break
        assert 3 < number < 98


def test_the_upgrade_of_version_1_survives_a_kill_at_any_step(version_1, tmp_path):
    for data, record in killed_upgrades(version_1, tmp_path):
        assert len(read(record)) == 8
        table = Table(data)
        assert (table.reads("header"), table.app.health.problems) == (RESUMED, [])
        table.close()
        assert names(data) == ["Zoe"] * 8


def test_the_upgrade_of_version_2_survives_a_kill_at_any_step(version_2, tmp_path):
    for data, record in killed_upgrades(version_2, tmp_path):
        assert len(read(record)) == 4
        assert opens_as_corrected(data) == []


def exported_anyhow(data):
    command = [sys.executable, "-m", "companion", "--data", data, "export"]
    return subprocess.run(command, capture_output=True).stdout


@pytest.mark.parametrize(
    "harm",
    [
        "DELETE FROM plays WHERE number > 1",  # A lost log does this.
        "UPDATE journal SET operation = 'junk' WHERE position = 0",
        """UPDATE journal SET operation =
            CAST(replace(CAST(operation AS TEXT), '"amount":1}', '"amount":9}') AS BLOB)
            WHERE play = 7""",
    ],
)
def test_the_upgrade_mends_from_that_versions_backups(version_1, harm):
    with contextlib.closing(sqlite3.connect(version_1 / "games.db")) as db:
        db.executescript(harm)
    table = Table(version_1)
    assert "repaired from a backup" in table.app.health.problems[0]
    table.close()
    found = [score["seats"][0] for score in scores(items_of(exported(version_1)))]
    assert found == [score["seats"][0] for score in released_scores(1)]


def test_the_upgrade_keeps_both_copies_of_an_unfinished_play_that_differs_from_its_backup(
    version_1,
):
    with contextlib.closing(sqlite3.connect(version_1 / "games.db")) as db:
        db.executescript("""UPDATE journal SET operation =
            CAST(replace(CAST(operation AS TEXT), '"amount":42}', '"amount":46}') AS BLOB)""")
    table = Table(version_1)
    assert "1 game differed from a backup: both copies are in" in table.app.health.problems[0]
    table.close()
    tallies = [play for info, play in stored(version_1) if info.setup.game == "tally"]
    assert {play.entries[1].amount for play in tallies if not play.state.finished} == {42, 46}


def test_two_names_that_only_looked_alike_are_told_apart(tmp_path):
    file = shutil.copy(RELEASED / "1.db", tmp_path / "games.db")
    with contextlib.closing(sqlite3.connect(file)) as db:
        db.executescript(
            "UPDATE plays SET card = CAST(replace(CAST(card AS TEXT), 'Zoë', 'A\u200bna') AS BLOB)"
        )
    Table(tmp_path).close()
    assert names(tmp_path) == ["A\u200bna 2"] * 8
