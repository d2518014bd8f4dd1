"""Checks the memory card or disk, and the games, backups and score sheets on it."""

import os
import shutil
import tempfile
import time
from pathlib import Path

from companion.commands.checks.finding import Finding, Findings
from companion.sheets.sheet_files import read_folder
from companion.storage.database import (
    DISK_ERRORS,
    Damaged,
    Database,
    FromNewerRelease,
    StorageError,
)
from companion.storage.folder import Folder
from companion.storage.repair.mending import checking, open_games
from companion.storage.repair.version1 import Version1
from hardware.mounts import is_in_memory

SLOW_SYNC = 0.25  # A card is slow if a sync takes more seconds than this.
LITTLE_ROOM = 20_000_000  # A card is nearly full with fewer bytes free than this.


def check_storage(data: Path) -> Findings:
    try:
        # Before the first game there is no folder, and a check should not make one.
        folder = next(path for path in (data, *data.absolute().parents) if path.exists())
        room = shutil.disk_usage(folder).free
        seconds = _slowest_sync(folder)
    except OSError as error:
        fix = "Run as the folder's owner, or choose another with --data. Check the card."
        yield Finding("FAIL", "storage", f"cannot write in {data}: {error.strerror}", fix)
        return
    yield _judge_room(data, room)
    yield _judge_sync(seconds)
    games = Folder(data)
    if games.is_new():
        yield Finding("ok", "games", "none saved yet")
    else:
        yield _judge_games(games)
        yield from _check_backups(games)


def _judge_room(data: Path, room: int) -> Finding:
    if is_in_memory(data):
        fix = "Switch the overlay file system off in raspi-config, or choose a folder on a disk."
        return Finding("FAIL", "storage", f"{data} is in memory: games are lost at switch-off", fix)
    text = f"{data}, {room // 1_000_000:,} MB free"
    if room < LITTLE_ROOM:
        return Finding("FAIL", "storage", text, "Make room on the card.")
    return Finding("ok", "storage", text)


def _judge_sync(seconds: float) -> Finding:
    text = f"{seconds * 1000:.0f} ms at worst"
    if seconds > SLOW_SYNC:
        return Finding("note", "sync", f"{text}, so saving will lag", "Use a faster card.")
    return Finding("ok", "sync", text)


def _slowest_sync(folder: Path) -> float:
    worst = 0.0
    with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
        for _ in range(5):
            began = time.monotonic()
            file.write(bytes(4096))
            os.fsync(file)
            worst = max(worst, time.monotonic() - began)
    return worst


def _judge_games(folder: Folder) -> Finding:
    try:
        with open_games(folder, thoroughly=True) as db:
            db.try_writing()
    except FromNewerRelease as error:
        return Finding("FAIL", "games", str(error), "Install the newer release.")
    except Damaged as error:
        if _is_version_1(folder.database):
            return Finding("note", "games", "they are upgraded when the app next starts")
        return Finding("FAIL", "games", str(error), "Restart the app, which mends it.")
    except DISK_ERRORS as error:
        return Finding(
            "FAIL", "games", f"cannot use {folder.database}: {error}", "Run as its owner."
        )
    return Finding("ok", "games", f"{folder.database} is sound")


def _check_backups(folder: Folder) -> Findings:
    files = [file for file in folder.backups() if file.parent == folder.latest_backup.parent]
    sound = 0
    for file in files:
        fault = _fault_in(file)
        if fault:
            yield Finding("note", "backups", fault, "Nothing: the others cover for it.")
        else:
            sound += 1
    if sound:
        yield Finding("ok", "backups", f"{sound} sound")
    else:
        yield Finding("note", "backups", "there is no sound one", "Start the app, which makes one.")


def _is_version_1(file: Path) -> bool:
    old = Version1.open(file)
    if old is None:
        return False
    old.close()
    return True


def _fault_in(backup: Path) -> str | None:
    try:
        if not _is_version_1(backup):
            with Database.open(backup) as db:
                list(checking(db))  # The check goes only as far as it is read.
    except (StorageError, *DISK_ERRORS) as error:
        return str(error)
    return None


def check_sheets(folder: Folder) -> Findings:
    try:
        games, problems = read_folder(folder.sheets)
    except OSError as error:
        text = f"cannot read {folder.sheets}: {error.strerror}"
        yield Finding("FAIL", "sheets", text, "Run as the folder's owner.")
        return
    for problem in problems:
        yield Finding("FAIL", "sheets", problem, f"Correct the file in {folder.sheets}.")
    if games:
        yield Finding("ok", "sheets", f"{len(games)} of your own")
