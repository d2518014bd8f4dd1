"""The data folder: where each file is, and who may write."""

import fcntl
import os
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from companion.basics.files import rename_durably, sync
from companion.storage.database import StorageError

_FLOCK = struct.Struct("hhqqi4x")  # This is the C library's `struct flock`.
SIDE_FILES = ("-journal", "-wal", "-shm")


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.database = path / "games.db"
        self.latest_backup = path / "backups" / "latest.db"
        self.sheets = path / "sheets"  # The owner's own score sheets are here.
        self.own_notes = path / "device.json"
        self.language = path / "language"
        self.phones = path / "phones.json"  # It is there only while phones are on.
        self.hotspot = path / "hotspot.json"
        self._lock: int | None = None

    def lock(self) -> None:
        """Keeps other writers out. It locks the folder itself, which a full disk cannot prevent."""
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
        handle = self._lock
        self._lock = None
        if handle is not None:
            os.close(handle)

    @contextmanager
    def locked(self) -> Iterator[None]:
        self.lock()
        try:
            yield
        finally:
            self.unlock()

    def mark_unsaved(self, is_unsaved: bool) -> None:
        """Tells other processes by an fcntl lock, which works even on a full or failing disk."""
        if self._lock is not None:
            kind = fcntl.F_RDLCK if is_unsaved else fcntl.F_UNLCK
            fcntl.fcntl(self._lock, fcntl.F_OFD_SETLK, _whole_file_lock(kind))

    def has_unsaved(self) -> bool:
        """Says whether a running app has entries that are not on the disk yet."""
        handle = os.open(self.path, os.O_RDONLY)
        try:
            answer = fcntl.fcntl(handle, fcntl.F_OFD_GETLK, _whole_file_lock(fcntl.F_WRLCK))
        finally:
            os.close(handle)
        kind_in_the_way, *_where = _FLOCK.unpack(answer)
        return bool(kind_in_the_way != fcntl.F_UNLCK)

    def monthly_backups(self) -> list[Path]:
        """Lists the newest first. They go by number, since the clock may be wrong."""
        eight_digits = "[0-9]" * 8
        return sorted(self.path.glob(f"backups/games-{eight_digits}.db"), reverse=True)

    def next_monthly_backup(self) -> Path:
        months = self.monthly_backups()
        number = 1
        if months:
            number += int(months[0].stem.removeprefix("games-"))
        return self.latest_backup.with_name(f"games-{number:08}.db")

    def backups(self) -> list[Path]:
        """Lists the likeliest to help first. One that was set aside may have sound plays left."""
        set_aside = sorted(self.path.glob(f"damaged-*/{self.latest_backup.name}"), reverse=True)
        files = (self.latest_backup, *self.replacements(), *self.monthly_backups(), *set_aside)
        return [file for file in files if file.exists()]

    def is_new(self) -> bool:
        """Says whether nothing has ever been saved here."""
        return is_missing_or_empty(self.database) and not self.backups()

    def make_aside_folder(self, name: str) -> Path:
        """Makes a folder for files that are taken out of use, and never deleted."""
        asides = (self.path / f"{name}-{number}" for number in count(1))
        aside = next(path for path in asides if not any(path.glob("*.db")))
        aside.mkdir(exist_ok=True)
        sync(self.path)
        return aside

    def replacements(self) -> list[Path]:
        """Lists the mended files that are whole, but have not yet taken the games' place."""
        return list(self.path.glob("*/replacement.db"))

    def finish_replacing(self) -> None:
        """Puts in any replacement that is whole, even if a power cut has come between."""
        for replacement in self.replacements():
            move_aside(self.database, replacement.parent)
            rename_durably(replacement, self.database)
            sync(replacement.parent)


def _whole_file_lock(kind: int) -> bytes:
    return _FLOCK.pack(kind, 0, 0, 0, 0)


def is_missing_or_empty(file: Path) -> bool:
    return not file.exists() or file.stat().st_size == 0


def move_aside(file: Path, aside: Path) -> None:
    """Moves a database, with the files that SQLite keeps beside it."""
    side_files = [file.with_name(file.name + suffix) for suffix in SIDE_FILES]
    for part in (file, *side_files):
        if os.path.lexists(part):
            part.rename(aside / part.name)
    sync(aside)
    sync(file.parent)
