"""Any one damaged or missing file costs at most the entries since the last backup."""

import contextlib
import json
import random
import shutil
import sqlite3
import time

import pytest
from msgspec.structs import replace

from companion.games.ragami.entries import Finish, Vp
from companion.storage import backups
from companion.storage.database import Database, StorageError
from companion.storage.folder import Folder
from companion.storage.play_store import PlayStore
from companion.storage.repair.mending import checking, open_games
from tests.plays import (
    exported,
    imported,
    play_of,
    random_play,
    record_of,
    store,
    stored,
    stored_vp,
    with_info,
)
from tests.table import Table
from tests.xvfb import wait_for

WHOLE = "Nothing is missing"


def sql(file, script):
    with contextlib.closing(sqlite3.connect(file)) as db:
        db.executescript(script)


def journals(data):
    return {info.id: (info.setup, play.journal) for info, play in stored(data)}


def run_once(data, *touches):
    """Starts, plays, and lets the checks after start-up finish. Returns what the table hears."""
    table = Table(data)
    table.touch(*touches)
    writer = table.app.store.writer
    wait_for(
        lambda: writer.flush(0) and writer._open and writer._open.backups._check_due, poll=0.002
    )
    table.settle()
    table.close()
    return table.app.health.problems


def without_backing_up(data, *touches):
    """Makes these touches as if the power were cut a moment after them."""
    before = shutil.copytree(data / "backups", data.with_name(f"{data.name}-backups"))
    run_once(data, *touches)
    shutil.rmtree(data / "backups")
    before.rename(data / "backups")


HARMS = ["flip"] * 6 + ["flip in the header", "cut", "zero", "lose"]


def harm(file, rng):
    data = bytearray(file.read_bytes())
    kind = rng.choice(HARMS) if data else "lose"
    reach = len(data) or 1
    if kind == "flip in the header":
        reach = min(reach, 100)
    at = rng.randrange(reach)
    if kind == "lose":
        file.unlink()
        return f"{file.name} lost"
    if kind == "cut":
        del data[at:]
    elif kind == "zero":
        sector = at // 512 * 512
        data[sector : sector + 512] = bytes(512)
    else:
        if rng.random() < 0.4:  # This aims at where each page says what it holds.
            at = min(len(data) - 1, at // 4096 * 4096 + rng.randrange(40))
        data[at] ^= 1 << rng.randrange(8)
    file.write_bytes(data)
    return f"{file.name}: {kind} at {at}"


@pytest.mark.parametrize("is_backed_up", [True, False], ids=["backed up", "entries since"])
def test_a_sweep_of_flips_cuts_and_losses_over_every_file(
    tmp_path, long_run, is_backed_up, no_screen_fails
):
    rng = random.Random(is_backed_up)
    sound = tmp_path / "sound"
    plays = [with_info(random_play(rng), f"p{n}", started=10**9 + n) for n in range(20)]
    store(sound, *plays, with_info(play_of("ragami", 2, Vp(0, 7)), "open", started=2 * 10**9))
    run_once(sound, "+1 0", "Menu", "Settings", "Sound")
    backed_up = journals(sound)
    if not is_backed_up:
        without_backing_up(sound, "+1 0", "+1 0")
    truth = journals(sound)
    lost = 0
    files = [file.relative_to(sound) for file in sorted(sound.rglob("*")) if file.is_file()]
    for _ in range(2500 if long_run else 60):
        data = shutil.copytree(sound, tmp_path / "harmed")
        what = harm(data / rng.choice([*files, *["games.db"] * 6]), rng)
        messages = " ".join(run_once(data, "+1 1"))
        after = journals(data)
        setup, (*journal, last) = after["open"]
        assert last == Vp(1, 1), what
        after["open"] = setup, journal
        if after != truth:
            assert (after, "may be missing" in messages) == (backed_up, True), what
            lost += 1
        assert not json.loads(exported(data))["preferences"]["sound"], what
        for file in (data / "games.db", data / "backups/latest.db"):
            with Database.open(file) as db:
                list(checking(db))
                assert len(db.infos()) == len(truth), what
        shutil.rmtree(data)
    print(f"{lost} runs lost the entries since the backup")


@pytest.mark.parametrize("at", range(100))
def test_no_byte_of_the_header_stops_a_start_or_a_save(tmp_path, at):
    store(tmp_path, with_info(play_of("ragami", 2, Vp(0, 7))))
    data = bytearray((tmp_path / "games.db").read_bytes())
    data[at] ^= 1 << (at + 7) % 8
    (tmp_path / "games.db").write_bytes(data)
    run_once(tmp_path, "+1 0")
    assert stored_vp(tmp_path) == [8]


def test_a_changed_score_is_never_shown_and_the_damaged_file_is_kept(tmp_path):
    store(tmp_path, with_info(play_of("ragami", 2, Vp(0, 1))))
    damaged = (tmp_path / "games.db").read_bytes().replace(b'"amount":1', b'"amount":9')
    (tmp_path / "games.db").write_bytes(damaged)
    table = Table(tmp_path)
    assert (table.reads("vp 0"), WHOLE in table.reads("header")) == ("1", True)
    table.close()
    assert (tmp_path / "damaged-1" / "games.db").read_bytes() == damaged


def test_journals_that_have_changed_places_are_found_out(tmp_path):
    store(tmp_path, *(with_info(play_of("ragami", 2, Vp(0, n)), f"p{n}") for n in (1, 2)))
    sql(
        tmp_path / "games.db",
        "UPDATE journals SET part = -1, id = CAST(iif(id = x'7031', 'p2', 'p1') AS BLOB)",
    )
    run_once(tmp_path)
    assert stored_vp(tmp_path) == [1, 2]


def test_mending_keeps_sound_plays_that_are_newer_than_the_backup(tmp_path):
    store(tmp_path, with_info(play_of("ragami", 2, Vp(0, 3)), "old"))
    without_backing_up(tmp_path, "Menu", "Home", "Ragami", "Start", "+1 0")
    sql(tmp_path / "games.db", "DELETE FROM journals WHERE id = CAST('old' AS BLOB)")
    [messages] = run_once(tmp_path)
    assert (stored_vp(tmp_path), WHOLE in messages) == ([3, 1], True)


def test_mending_keeps_time_played_since_the_backup_though_nothing_was_entered(tmp_path):
    play = play_of("ragami", 2, Vp(0, 3))
    store(tmp_path, with_info(play, "harmed"), with_info(play, "sound", seconds=60))
    with Database.open(tmp_path / "games.db") as db, db.writing():
        copy = db.read(b"sound")
        db.put(replace(copy, info=replace(copy.info, seconds=600)))
    sql(tmp_path / "games.db", "DELETE FROM journals WHERE id = CAST('harmed' AS BLOB)")
    notes = []
    imported(tmp_path, record_of([]), notes.append)
    assert {info.id: info.seconds for info, _ in stored(tmp_path)} == {"harmed": 0, "sound": 600}
    assert WHOLE in notes[0]


def test_damage_during_play_loses_nothing_of_the_open_game(tmp_path, monkeypatch):
    store(tmp_path, with_info(play_of("ragami", 2, Vp(0, 7))))
    monkeypatch.setattr(backups, "DELAY", 99)
    table = Table(tmp_path)
    table.touch("+1 0")
    table.saved()
    (tmp_path / "games.db").unlink()
    table.touch("+1 0")
    table.close()
    assert stored_vp(tmp_path) == [9]


def test_games_put_back_to_an_older_state_are_brought_up_to_date(tmp_path):
    store(tmp_path, with_info(play_of("ragami", 2, Vp(0, 7))))
    older = (tmp_path / "games.db").read_bytes()
    run_once(tmp_path, "+1 0")
    (tmp_path / "games.db").write_bytes(older)
    run_once(tmp_path, "+1 0")
    assert stored_vp(tmp_path) == [9]


def test_with_two_files_damaged_it_names_the_backup_that_it_really_used(tmp_path, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 1_800_000_000)
    store(tmp_path, with_info(play_of("ragami", 2, Vp(0, 7))))
    monkeypatch.setattr(time, "time", lambda: 1_801_000_000)
    run_once(tmp_path, "+1 0")
    for file in ("games.db", "backups/latest.db"):
        (tmp_path / file).write_bytes(b"junk" * 999)
    messages = run_once(tmp_path)
    assert (stored_vp(tmp_path), "15 Jan 2027 may be missing" in messages[0]) == ([7], True)


def test_without_a_backup_a_play_keeps_its_result_and_the_table_is_told(tmp_path, no_screen_fails):
    play = play_of("ragami", 2, Vp(1, 4), Finish((0, 0)))
    store(tmp_path, with_info(play, "good"), with_info(play, "bad"))
    shutil.rmtree(tmp_path / "backups")
    sql(tmp_path / "games.db", "DELETE FROM journals WHERE id = CAST('bad' AS BLOB)")
    assert "no good backup. 2 games rescued; more may be lost. 1 game lost" in run_once(tmp_path)[0]
    table = Table(tmp_path)
    table.touch("Past games", "play bad", "Results")
    assert (table.reads("total 1"), table.says("cannot be opened")) == ("4", True)
    table.close()
    assert "stored_result" in json.loads(exported(tmp_path))["plays"][1]
    assert imported(tmp_path, record_of([with_info(play, "bad")])) == {"UPDATED": 1}
    assert stored_vp(tmp_path) == [0, 0]


def test_an_import_mends_first_and_an_export_reads_round_damage(tmp_path):
    store(
        tmp_path, *(with_info(play_of("ragami", 2, *[Vp(0, 1)] * 99), f"p{n}") for n in range(10))
    )
    record = exported(tmp_path)
    with (tmp_path / "games.db").open("r+b") as file:
        file.seek(8 * 4096)
        file.write(bytes(4096))
    assert exported(tmp_path) == record
    notes = []
    imported(tmp_path, record_of([with_info(play_of("ragami", 2), "new", filed=99)]), notes.append)
    assert WHOLE in notes[0]
    assert run_once(tmp_path) == []
    assert stored_vp(tmp_path) == [99] * 10 + [0]


def test_a_database_from_a_newer_release_is_refused_untouched(tmp_path):
    store(tmp_path, with_info(play_of("ragami", 2)))
    sql(tmp_path / "games.db", "PRAGMA user_version = 99; CREATE TABLE more (things)")
    before = (tmp_path / "games.db").read_bytes()
    for use in (
        PlayStore,
        exported,
        lambda data: store(data, with_info(play_of("reign", 2), "new")),
    ):
        with pytest.raises(StorageError, match="newer release"):
            use(tmp_path)
    assert (tmp_path / "games.db").read_bytes() == before


def test_a_backup_that_cannot_be_made_is_told_to_the_table(table):
    table.saved()
    wait_for((table.data / "backups" / "latest.db").exists)
    table.close()
    shutil.rmtree(table.data / "backups")
    (table.data / "backups").touch()
    table.switch_on()
    wait_for(lambda: table.settle() or table.says("no backup can be made"))
    table.start("Ragami")
    table.saved()
    assert stored_vp(table.data) == [0]


def test_corrections_and_restarts_push_out_no_backup_and_write_little(tmp_path):
    rng = random.Random(1)
    store(tmp_path, *(with_info(random_play(rng), f"p{n}") for n in range(60)))
    store(tmp_path, with_info(play_of("ragami", 2, Finish((0, 0))), "last"))
    folder = Folder(tmp_path)
    [month] = folder.monthly_backups()
    before = folder.latest_backup.read_bytes()
    kept = month.read_bytes()
    for _ in range(7):
        run_once(tmp_path, "Ragami", "Start", "End game", "Final scores")
    after = folder.latest_backup.read_bytes()
    pages = sum(
        before[at : at + 4096] != after[at : at + 4096] for at in range(0, len(after), 4096)
    )
    assert folder.monthly_backups() == [month]
    assert month.read_bytes() == kept
    assert pages < 16


def test_backups_reach_back_months_and_the_last_sound_copy_is_never_rotated_away(
    tmp_path, monkeypatch
):
    folder = Folder(tmp_path)
    for month in range(backups.MONTHS_KEPT + 2):
        monkeypatch.setattr(time, "time", lambda month=month: 10**9 + month * backups.MONTH)
        store(tmp_path, with_info(play_of("ragami", 2, Vp(0, month)), f"p{month}", started=month))
        if month == 0:  # From now on, only the first month's backup has this play.
            for file in (folder.database, folder.latest_backup):
                with Database.open(file) as db, db.writing(is_a_change=False):
                    db.vacate("p0", "")
        if month == 3:
            assert stored_vp(tmp_path) == [1, 2, 3]
    assert len(folder.monthly_backups()) == backups.MONTHS_KEPT
    assert not (tmp_path / "backups/games-00000001.db").exists()
    assert stored_vp(tmp_path) == list(range(backups.MONTHS_KEPT + 2))
    open_games(folder, thoroughly=True).close()
