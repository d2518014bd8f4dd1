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

_LOCK = struct.Struct("hhqqi4x")  # struct flock
SIDE_FILES = ("-journal", "-wal", "-shm")


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.file = path / "games.db"
        self.latest_backup = path / "backups" / "latest.db"
        self.sheets = path / "sheets"  # the owner's own score sheets
        self.own_notes = path / "device.json"
        self.language = path / "language"
        self.phones = path / "phones.json"  # there only while phones are on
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
        handle, self._lock = self._lock, None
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
        """Tell other processes, by a second kind of lock, since the disk may be taking nothing."""
        if self._lock is not None:
            kind = fcntl.F_RDLCK if is_unsaved else fcntl.F_UNLCK
            fcntl.fcntl(self._lock, fcntl.F_OFD_SETLK, _LOCK.pack(kind, 0, 0, 0, 0))

    def has_unsaved(self) -> bool:
        handle = os.open(self.path, os.O_RDONLY)
        try:
            answer = fcntl.fcntl(handle, fcntl.F_OFD_GETLK, _LOCK.pack(fcntl.F_WRLCK, 0, 0, 0, 0))
        finally:
            os.close(handle)
        return bool(_LOCK.unpack(answer)[0] != fcntl.F_UNLCK)

    def monthly_backups(self) -> list[Path]:
        """Newest first, by number, since the clock may be wrong."""
        return sorted(self.path.glob(f"backups/games-{'[0-9]' * 8}.db"), reverse=True)

    def backups(self) -> list[Path]:
        """The likeliest to help come first. One that was set aside may have sound plays left."""
        set_aside = sorted(self.path.glob(f"damaged-*/{self.latest_backup.name}"), reverse=True)
        files = (self.latest_backup, *self.replacements(), *self.monthly_backups(), *set_aside)
        return [file for file in files if file.exists()]

    def is_new(self) -> bool:
        """Nothing has ever been saved here."""
        is_empty = not self.file.exists() or not self.file.stat().st_size
        return is_empty and not self.backups()

    def new_aside(self, name: str) -> Path:
        """A folder for files that are taken out of use, and never deleted."""
        asides = (self.path / f"{name}-{number}" for number in count(1))
        aside = next(path for path in asides if not any(path.glob("*.db")))
        aside.mkdir(exist_ok=True)
        sync(self.path)
        return aside

    def replacements(self) -> list[Path]:
        return list(self.path.glob("*/replacement.db"))

    def finish_replacing(self) -> None:
        """Once a replacement is whole it must go in, even if a power cut comes between."""
        for replacement in self.replacements():
            move_aside(self.file, replacement.parent)
            rename_durably(replacement, self.file)
            sync(replacement.parent)


def move_aside(file: Path, aside: Path) -> None:
    for suffix in ("", *SIDE_FILES):
        part = file.with_name(file.name + suffix)
        if os.path.lexists(part):
            part.rename(aside / part.name)
    sync(aside)
    sync(file.parent)
