"""The data folder: its lock, its backups, and what happens to a damaged database."""

import fcntl
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from companion.storage import database
from companion.storage.database import StorageError

BACKUPS_KEPT = 5


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.file = path / database.FILE
        self._lock: int | None = None

    def lock(self) -> None:
        """One writer at a time. The folder itself is locked, which a full disk cannot prevent."""
        self.path.mkdir(parents=True, exist_ok=True)
        handle = os.open(self.path, os.O_RDONLY)
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            os.close(handle)
            raise StorageError(
                f"Table Companion is already running on the games in {self.path}; stop it first"
            ) from None
        self._lock = handle

    def unlock(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

    def backups(self) -> list[Path]:
        """Newest first, by number, since the clock may be wrong."""
        return sorted(self.path.glob(f"backups/games-{'[0-9]' * 8}.db"), reverse=True)

    def back_up(self) -> bool:
        """False if the database proves damaged, in which case the older backups all stay."""
        backups = self.backups()
        number = int(backups[0].stem.removeprefix("games-")) + 1 if backups else 1
        partial = self.path / "backups" / "partial"
        partial.parent.mkdir(exist_ok=True)
        partial.unlink(missing_ok=True)
        try:
            if not is_sound(self.file):
                return False
            with database.reading(self.file) as db, closing(sqlite3.connect(partial)) as copy:
                copy.execute(database.SMALL_CACHE)
                db.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")  # a backup is one whole file
            _settle(partial, partial.with_name(f"games-{number:08}.db"))
        finally:
            partial.unlink(missing_ok=True)
        for old in backups[BACKUPS_KEPT - 1 :]:
            old.unlink()
        return True

    def is_lost(self) -> bool:
        """The database is missing or empty, though there was one to back up."""
        return database.version_of(self.file) == 0 and bool(self.backups())

    def recover(self) -> str:
        """Set the database aside, restore the newest sound backup, and say what was done."""
        number = 1
        while (aside := self.path / f"damaged-{number}").exists():
            number += 1
        backup = next((b for b in self.backups() if is_sound(b) and database.version_of(b)), None)
        if backup:  # first, so that a full disk refuses before anything has moved
            shutil.copyfile(backup, self.path / "restoring")
        aside.mkdir()
        for part in self.path.glob(f"{database.FILE}*"):  # with its -wal and -shm
            part.rename(aside / part.name)
        if backup:
            _settle(self.path / "restoring", self.file)
        outcome = "the latest backup is restored" if backup else "there was no backup to restore"
        return f"The saved games were damaged; {outcome}. The damaged file is kept in {aside.name}"


def is_sound(path: Path) -> bool:
    try:
        with database.reading(path) as db:
            return database.is_whole(db)
    except sqlite3.Error as error:
        if database.is_damage(error):
            return False
        raise


def _settle(written: Path, final: Path) -> None:
    """Rename so that a power cut leaves either no file or the whole of it."""
    _sync(written)
    written.rename(final)
    _sync(final.parent)


def _sync(path: Path) -> None:
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
