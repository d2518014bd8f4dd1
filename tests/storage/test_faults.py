"""No way to lose a game: kills, slow and full disks, damage, and a clock that jumps."""

import contextlib
import random
import re
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
import threading
import time

import pytest

from companion.games.ragami.entries import Vp
from companion.storage import backups, database, writer
from companion.storage.database import StorageError
from companion.storage.folder import BACKUPS_KEPT, Folder, is_sound
from companion.storage.shelf import Shelf
from companion.storage.transfer import stored_plays
from tests.plays import carded, play_of, store, stored
from tests.table import Table
from tests.xvfb import wait_for

# Plays on from whatever is stored, and prints each score as it is shown.
PLAYER = """
import pathlib, sys, time
from tests.table import Table
table = Table(pathlib.Path(sys.argv[1]))
for _ in range(int(sys.argv[2])):
    table.press("seat1")
    print(table.reads("vp 0"), time.monotonic(), flush=True)
    table.saved() if sys.argv[3] == "wait" else time.sleep(0.003)
table.close()
"""


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(writer, "RETRY", 0.02)
    monkeypatch.setattr(backups, "DELAY", 0.02)


def on_disk(data):
    return [play.state.vp[0] for _, play in stored(data)]


def sql(data, statement):
    with contextlib.closing(sqlite3.connect(data / "games.db")) as db, db:
        db.execute(statement)


def test_kills_at_random_moments_lose_nothing_older_than_a_quarter_second(tmp_path, long_run):
    rng = random.Random(1)
    store(tmp_path, carded(play_of("ragami", 2)))
    for _ in range(200 if long_run else 6):
        [before] = on_disk(tmp_path)
        command = [sys.executable, "-c", PLAYER, tmp_path, "100000", "rush"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as player:
            first = player.stdout.readline()
            time.sleep(rng.uniform(0, 1.3 if long_run else 0.6))
            killed = time.monotonic()
            player.kill()
            shown = [line.split() for line in (first, *player.stdout) if line.endswith("\n")]
        assert int(shown[0][0]) == before + 1
        promised = max((int(vp) for vp, at in shown if float(at) < killed - 0.25), default=before)
        [after] = on_disk(tmp_path)
        assert promised <= after <= int(shown[-1][0]) + 1
        assert is_sound(tmp_path / "games.db")


def test_each_commit_is_synced(tmp_path):
    store(tmp_path, carded(play_of("ragami", 2)))
    trace = tmp_path / "trace"
    strace = ["strace", "-f", "-y", "-e", "trace=fsync,fdatasync", "-o", trace]
    subprocess.run([*strace, sys.executable, "-c", PLAYER, tmp_path, "20", "wait"], check=True)
    assert len(re.findall(r"sync\(\d+<.*games\.db-wal>", trace.read_text())) >= 20


@contextlib.contextmanager
def stalled(table, monkeypatch):
    write = database.write
    back = threading.Event()
    monkeypatch.setattr(database, "write", lambda *play: back.wait() and write(*play))
    yield
    time.sleep(2)
    back.set()


@contextlib.contextmanager
def full(table, monkeypatch):
    """The kernel itself refuses the writes."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    with contextlib.ExitStack() as undo:
        monkeypatch.setattr(writer.log, "disabled", True)  # pytest's log is a file too
        undo.callback(signal.signal, signal.SIGXFSZ, handler)
        undo.callback(resource.setrlimit, resource.RLIMIT_FSIZE, limits)
        resource.setrlimit(resource.RLIMIT_FSIZE, (1, limits[1]))
        yield
        wait_for(lambda: table.shell.shelf.writer.trouble)


@contextlib.contextmanager
def read_only(table, monkeypatch):
    write = database.write

    def refused(db, play):
        db.execute("PRAGMA query_only = ON")
        write(db, play)

    with monkeypatch.context() as patch:
        patch.setattr(database, "write", refused)
        yield
        wait_for(lambda: "readonly" in table.shell.shelf.writer.trouble)


@pytest.mark.parametrize("fault", [stalled, full, read_only])
def test_play_goes_on_while_the_disk_does_not_and_all_is_written_after(table, monkeypatch, fault):
    table.start("Ragami")
    table.saved()
    with fault(table, monkeypatch):
        table.touch("+1 0")
        table.wait(0.25)
        assert table.says("Saving is behind")
        table.touch("+1 0", "+1 0", "Undo", "+1 0")
        assert table.reads("vp 0") == "3"
    table.saved()
    assert not table.says("Saving is behind")
    assert on_disk(table.data) == [3]


def test_a_game_resumes_on_a_disk_that_takes_no_new_file(tmp_path):
    store(tmp_path, carded(play_of("ragami", 2, Vp(0, 7))))
    obstacle = tmp_path / "games.db-shm"
    obstacle.unlink(missing_ok=True)
    obstacle.symlink_to("nowhere/at/all")
    table = Table(tmp_path)
    table.touch("+1 0")
    wait_for(lambda: table.shell.shelf.writer.trouble)
    assert table.reads("vp 0") == "8"
    obstacle.unlink()
    table.close()
    assert on_disk(tmp_path) == [8]


def test_what_is_still_queued_is_read_back(table, monkeypatch):
    with read_only(table, monkeypatch):
        table.start("Ragami")
        table.touch("+1 1")
        first = table.shell.sitting.card.id
        table.go_home()
        table.start("Reign")
        table.go_home()
        table.touch("Past games", f"play {first}", "Resume")
        assert table.each("vp") == ["0", "1"]


def test_it_will_not_switch_off_with_entries_unsaved(table, monkeypatch):
    with read_only(table, monkeypatch):
        table.start("Ragami")
        table.touch("Menu", "Shut down", "Switch off")
        table.wait(6)
        assert not table.switched_off
        assert table.says("not saved yet")


def test_backups_are_taken_in_play_and_at_the_end_and_a_few_are_kept(table):
    folder = Folder(table.data)
    table.start("Ragami")
    wait_for(folder.backups)
    for _ in range(BACKUPS_KEPT + 1):
        newest = folder.backups()[0]
        table.touch("End game", "Final scores")
        wait_for(lambda newest=newest: folder.backups()[0] != newest)
        table.touch("Undo")
    wait_for(lambda: len(folder.backups()) == BACKUPS_KEPT)
    assert all(map(is_sound, folder.backups()))


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database" * 500,
        lambda data: b"",
        lambda data: data[:5000],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
    ],
)
def test_a_damaged_database_is_set_aside_and_the_backup_restored(tmp_path, damage):
    store(tmp_path, carded(play_of("ragami", 2, Vp(0, 7))))
    damaged = damage((tmp_path / "games.db").read_bytes())
    (tmp_path / "games.db").write_bytes(damaged)
    table = Table(tmp_path)
    assert table.reads("vp 0") == "7"
    assert "the latest backup is restored" in table.reads("header")
    table.touch("+1 0")
    table.close()
    assert on_disk(tmp_path) == [8]
    assert (tmp_path / "damaged-1" / "games.db").read_bytes() == damaged


def test_damage_deep_in_the_file_is_found_during_play_and_the_open_game_loses_nothing(tmp_path):
    store(tmp_path, *(carded(play_of("ragami", 2, *[Vp(0, 1)] * 99), f"p{n}") for n in range(40)))
    with (tmp_path / "games.db").open("r+b") as file:
        file.seek(20 * 4096)
        file.write(b"\xff" * 4096)
    table = Table(tmp_path)
    table.touch("+1 0")
    wait_for(lambda: table.shell.shelf.news or table.shell.problems)
    table.touch("+1 0")
    assert "restored" in table.shell.problems[0]
    table.close()
    assert on_disk(tmp_path) == [99] * 39 + [101]


def test_one_flipped_bit_in_the_schema_never_stops_a_start_or_a_save(tmp_path):
    store(tmp_path / "sound", carded(play_of("ragami", 2, Vp(0, 7))))
    sound = (tmp_path / "sound" / "games.db").read_bytes()
    rng = random.Random(3)
    for at in rng.sample(range(sound.index(b"CREATE TABLE pref"), 4096), 40):
        data = shutil.copytree(tmp_path / "sound", tmp_path / str(at))
        flipped = sound[at] ^ rng.choice([0x01, 0x80])
        (data / "games.db").write_bytes(sound[:at] + bytes([flipped]) + sound[at + 1 :])
        table = Table(data)
        table.touch("+1 0")
        table.close()
        Shelf(data).close()
        assert on_disk(data) == [8]


def test_closing_backs_up_the_end_of_the_evening_whatever_else_is_in_the_folder(table, monkeypatch):
    monkeypatch.setattr(writer, "LAST_BACKUP", 10)
    table.start("Ragami")
    wait_for(Folder(table.data).backups)
    (table.data / "backups" / "games-2027-01-02.db").write_text("someone’s own copy")
    table.touch("+1 0", "+1 0")
    table.close()
    (table.data / "games.db").write_bytes(b"junk" * 999)
    table.switch_on()
    assert table.reads("vp 0") == "2"


def test_preferences_that_could_not_be_read_are_not_overwritten(table, monkeypatch):
    table.touch("Settings", "Sound")
    table.close()

    def unreadable(db):
        raise sqlite3.OperationalError("disk I/O error")

    with monkeypatch.context() as patch:
        patch.setattr(database, "read_preferences", unreadable)
        table.switch_on()
    table.start("Reign")
    table.restart()
    assert not table.shell.shelf.preferences.sound


def test_a_damaged_backup_is_passed_over_for_an_older_one(tmp_path):
    store(tmp_path, carded(play_of("ragami", 2, Vp(0, 7))))
    (tmp_path / "backups" / "games-00000009.db").write_bytes(b"junk" * 999)
    (tmp_path / "games.db").write_bytes(b"junk" * 999)
    Shelf(tmp_path).close()
    assert on_disk(tmp_path) == [7]


def test_a_database_from_a_newer_release_is_refused_untouched(tmp_path):
    store(tmp_path, carded(play_of("ragami", 2)))
    sql(tmp_path, "PRAGMA user_version = 99")
    before = (tmp_path / "games.db").read_bytes()
    for use in (Shelf, stored, lambda data: store(data, carded(play_of("reign", 2), "new"))):
        with pytest.raises(StorageError, match="newer release"):
            use(tmp_path)
    assert (tmp_path / "games.db").read_bytes() == before


@pytest.mark.parametrize(
    "harm",
    [
        "UPDATE journal SET operation = 'junk' WHERE play = 2",
        'UPDATE journal SET operation = \'{"type": "vp", "seat": 9, "amount": 1}\' WHERE play = 2',
        "DELETE FROM journal WHERE play = 2 AND position = 0",
        "UPDATE plays SET card = 5 WHERE number = 2",
        "UPDATE plays SET card = replace(card, 'ragami', 'chess') WHERE number = 2",
    ],
)
def test_one_unreadable_play_hides_no_other_and_stops_nothing(tmp_path, harm, no_screen_fails):
    play = play_of("ragami", 2, Vp(0, 1), Vp(0, 1))
    store(tmp_path, carded(play, "good"), carded(play, "bad"))
    sql(tmp_path, harm)
    skipped = []
    assert [card.id for card, _ in stored_plays(Folder(tmp_path), skipped.append)] == ["good"]
    assert "bad cannot be read" in skipped[0]
    table = Table(tmp_path)
    assert table.says("bad cannot be read")
    table.touch("Past games", "play good", "Resume")
    assert table.reads("vp 0") == "2"
    table.close()


@pytest.mark.parametrize("jump", [-(10**9), 10**9])
def test_a_clock_that_jumps_changes_no_order_and_no_length(table, jump):
    played = []
    for step in (0, jump, -2 * jump, jump):
        table.date += step
        table.start("Ragami")
        table.date += step
        table.touch("+1 0", after=120)
        table.date -= step
        played.insert(0, table.shell.sitting.card.id)
        table.restart()
        assert table.shell.sitting.card.id == played[0]
        table.go_home()
    assert [(card.id, card.minutes) for card in table.shell.shelf.cards()] == [
        (p, 2) for p in played
    ]
