"""No way to lose a game: kills, slow and full disks, and a clock that jumps."""

import contextlib
import random
import re
import resource
import signal
import sqlite3
import subprocess
import sys
import threading
import time
from itertools import zip_longest

import pytest

from companion.games.ragami.entries import Vp
from companion.storage import writer
from companion.storage.database import Database
from companion.storage.folder import Folder
from companion.storage.repair.mending import open_games
from tests.plays import play_of, store, stored_vp, with_info
from tests.table import Table
from tests.xvfb import wait_for

# This plays on from whatever is stored, until it is killed. It says when each score is shown, and
# when each commit starts and ends. Each line is one write, so the two threads' lines do not mix.
RUSHING_PLAYER = """
import os, pathlib, sys, time
from companion.storage.database import Database
from tests.table import Table

def say(what):
    os.write(1, f"{time.monotonic()} {what}\\n".encode())

def timed_rows(db, statement, *values, rows=Database.rows):
    if statement != "COMMIT":
        return rows(db, statement, *values)
    say("committing")
    found = rows(db, statement)
    say("committed")
    return found

Database.rows = timed_rows
table = Table(pathlib.Path(sys.argv[1]))
while True:
    table.press("seat1")
    say(table.reads("vp 0"))
    time.sleep(0.003)
"""
PATIENT_PLAYER = """
import pathlib, sys
from tests.table import Table
table = Table(pathlib.Path(sys.argv[1]))
for _ in range(20):
    table.press("seat1")
    table.saved()
table.close()
"""
STALL = 0.05  # A commit takes a few milliseconds, unless other programs are flooding the disk.


def play_until_killed(data, seconds):
    """Kills the player that long after its first score. Returns when, and all that it said."""
    command = [sys.executable, "-c", RUSHING_PLAYER, data]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as player:
        lines = []
        for line in player.stdout:
            lines.append(line)
            if "commit" not in line:
                break
        time.sleep(seconds)
        killed = time.monotonic()
        player.kill()
        lines += player.stdout
    return killed, [(float(at), what) for at, what in map(str.split, lines)]


def disk_stalls(said, killed):
    """Returns the start and the end of each commit that the disk held up."""
    starts = [at for at, what in said if what == "committing"]
    ends = [at for at, what in said if what == "committed"]
    commits = zip_longest(starts, ends, fillvalue=killed)
    return [(start, end) for start, end in commits if end - start > STALL]


def test_kills_at_random_moments_lose_nothing_older_than_a_quarter_second(tmp_path, long_run):
    """Time in which the disk stalls does not count, for the header then says saving is behind."""
    rng = random.Random(1)
    store(tmp_path, with_info(play_of("ragami", 2)))
    for _ in range(200 if long_run else 6):
        [before] = stored_vp(tmp_path)
        killed, said = play_until_killed(tmp_path, rng.uniform(0, 1.3 if long_run else 0.6))
        shown_at = {int(what): at for at, what in said if what.isdigit()}
        assert next(iter(shown_at)) == before + 1
        stalls = disk_stalls(said, killed)
        promised = before
        for vp, at in shown_at.items():
            stalled = sum(end - max(start, at) for start, end in stalls if end > at)
            if killed - at - stalled > 0.25:
                promised = vp
        [after] = stored_vp(tmp_path)
        assert promised <= after <= max(shown_at) + 1
        open_games(Folder(tmp_path), thoroughly=True).close()


def test_each_commit_is_synced(tmp_path):
    store(tmp_path, with_info(play_of("ragami", 2)))
    trace = tmp_path / "trace"
    strace = ["strace", "-f", "-y", "-e", "trace=fsync,fdatasync", "-o", trace]
    subprocess.run([*strace, sys.executable, "-c", PATIENT_PLAYER, tmp_path], check=True)
    for file in ("games.db", "games.db-journal"):
        assert len(re.findall(rf"sync\(\d+<.*/{file}>", trace.read_text())) >= 20


def test_a_backup_is_synced_before_it_is_relied_on(tmp_path):
    program = "import sys, pathlib; from tests.plays import *;"
    program += "store(pathlib.Path(sys.argv[1]), with_info(play_of('ragami', 2)))"
    trace = tmp_path / "trace"
    strace = ["strace", "-y", "-e", "trace=fsync,fdatasync,/^rename,pwrite64,write", "-o", trace]
    subprocess.run([*strace, sys.executable, "-c", program, tmp_path], check=True)
    calls = re.findall(r"(sync|rename|write)\w*\(.*?/backups([^>\"]*)", trace.read_text())
    assert [call for call, file in calls if file == "/latest.db"][-1] == "sync"
    draft = "/.games-00000001.db.new"
    renamed = calls.index(("rename", draft))
    assert calls[renamed - 1] == ("sync", draft)
    assert calls[renamed + 1] == ("sync", "")  # This is the folder itself.


def test_an_entry_made_while_a_write_is_blocked_is_written_too(table, monkeypatch):
    table.start("Ragami")
    table.saved()
    put = Database.put
    blocked = threading.Event()
    back = threading.Event()

    def blocked_put(db, play):
        blocked.set()
        back.wait()
        put(db, play)

    monkeypatch.setattr(Database, "put", blocked_put)
    table.touch("+1 0")
    assert blocked.wait(10)
    table.touch("+1 0")
    assert Folder(table.data).has_unsaved()
    back.set()
    table.saved()
    assert (stored_vp(table.data), Folder(table.data).has_unsaved()) == ([2], False)


@contextlib.contextmanager
def stalled(table, monkeypatch):
    put = Database.put
    back = threading.Event()

    def stalled_put(db, play):
        back.wait()
        put(db, play)

    monkeypatch.setattr(Database, "put", stalled_put)
    yield
    time.sleep(2)
    back.set()


@contextlib.contextmanager
def full(table, monkeypatch):
    """The kernel itself refuses the writes."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    with contextlib.ExitStack() as undo:
        monkeypatch.setattr(writer.log, "disabled", True)  # pytest's log is a file too.
        undo.callback(signal.signal, signal.SIGXFSZ, handler)
        undo.callback(resource.setrlimit, resource.RLIMIT_FSIZE, limits)
        resource.setrlimit(resource.RLIMIT_FSIZE, (1, limits[1]))
        yield
        wait_for(lambda: table.app.store.writer.trouble)


@contextlib.contextmanager
def read_only(table, monkeypatch):
    put = Database.put

    def refused(db, play):
        db.rows("PRAGMA query_only = ON")
        put(db, play)

    with monkeypatch.context() as patch:
        patch.setattr(Database, "put", refused)
        patch.setattr("os.access", lambda path, mode: False)
        yield
        wait_for(lambda: "readonly" in table.app.store.writer.trouble)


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
    assert stored_vp(table.data) == [3]


def test_a_game_resumes_on_a_disk_that_takes_no_new_file(tmp_path):
    store(tmp_path, with_info(play_of("ragami", 2, Vp(0, 7))))
    obstacle = tmp_path / "games.db-journal"
    obstacle.unlink(missing_ok=True)
    obstacle.symlink_to("nowhere/at/all")
    table = Table(tmp_path)
    table.touch("+1 0")
    wait_for(lambda: table.app.store.writer.trouble)
    assert table.reads("vp 0") == "8"
    obstacle.unlink()
    table.close()
    assert stored_vp(tmp_path) == [8]


def test_what_is_still_queued_is_read_back(table, monkeypatch):
    with read_only(table, monkeypatch):
        table.start("Ragami")
        table.touch("+1 1")
        first = table.app.open_play.info.id
        table.go_home()
        table.start("Reign")
        table.go_home()
        table.touch("Past games", f"play {first}", "Resume")
        assert table.each("vp") == ["0", "1"]


def test_it_will_not_switch_off_with_entries_unsaved(table, monkeypatch):
    with read_only(table, monkeypatch):
        table.start("Ragami")
        table.touch("Menu", "Settings", "Shut down", "Switch off")
        table.wait(6)
        assert not table.switched_off
        assert table.says("not saved yet")


def test_preferences_that_could_not_be_read_are_not_overwritten(table, monkeypatch):
    table.touch("Settings", "Sound")
    table.close()

    def unreadable(db):
        raise sqlite3.OperationalError("disk I/O error")

    with monkeypatch.context() as patch:
        patch.setattr(Database, "preferences", unreadable)
        table.switch_on()
    table.start("Reign")
    table.restart()
    assert not table.app.store.preferences.sound


@pytest.mark.parametrize("jump", [-(10**9), 10**9])
def test_a_clock_that_jumps_changes_no_order_and_no_length(table, jump):
    played = []
    for step in (0, jump, -2 * jump, jump):
        table.date += step
        table.start("Ragami")
        table.date += step
        table.touch("+1 0", after=120)
        table.date -= step
        played.insert(0, table.app.open_play.info.id)
        table.restart()
        assert table.app.open_play.info.id == played[0]
        table.go_home()
    assert [(info.id, info.minutes) for info in table.app.store.infos()] == [(p, 2) for p in played]


def test_a_reader_waits_for_a_short_write_to_finish(tmp_path):
    store(tmp_path, with_info(play_of("ragami", 2, Vp(0, 7))))
    other = sqlite3.connect(Folder(tmp_path).database, check_same_thread=False)
    other.execute("BEGIN EXCLUSIVE")
    threading.Timer(0.2, other.close).start()
    assert stored_vp(tmp_path) == [7]


def test_past_games_are_still_listed_while_a_write_holds_the_file(table):
    table.start("Ragami")
    table.saved()
    table.go_home()
    with contextlib.closing(sqlite3.connect(table.data / "games.db")) as stalled:
        stalled.execute("BEGIN EXCLUSIVE")
        table.touch("Past games")
        assert table.reads("header") == "The card is busy saving. Try again shortly"
        stalled.rollback()
        table.touch("Past games")
        stalled.execute("BEGIN EXCLUSIVE")
        table.app.store.writer.tell("A backup was damaged")
        assert len(table.app.store.infos()) == 1
