"""Saving, on threads of its own, because an SD card can stall for seconds."""

import logging
import sqlite3
import threading
import time
from collections.abc import Callable

from msgspec.structs import replace

from companion.storage import database
from companion.storage.database import Write
from companion.storage.folder import Folder, is_sound

log = logging.getLogger(__name__)

GATHER = 0.015  # lets the frame that shows an entry go first
RETRY = 0.5
BACKUP_EVERY = 300
BACKUP_DELAY = 1.0  # keeps backups clear of start-up and of the finale's first frames
DISK_ERRORS = (sqlite3.Error, OSError)


class Writer:
    """Keeps every play written since start-up, so that it can write them all again."""

    def __init__(self, folder: Folder, tell: Callable[[str], None]) -> None:
        self.folder = folder
        self.tell = tell
        self.plays: dict[str, Write] = {}  # in the order touched
        self.preferences: bytes | None = None
        self.trouble = ""  # why the last attempt failed
        self._db: sqlite3.Connection | None = None
        self._changed = threading.Condition()
        self._queue: dict[str, Write] = {}
        self.asked = self.written = 0  # changes, counted
        self._damaged = self._closing = False
        self._backup_wanted = threading.Event()
        self._backed_up = float("-inf")

    def open(self) -> None:
        """Connect, mending damage. A disk that refuses is tried again at each write."""
        try:
            self._connect()
        except DISK_ERRORS as error:
            self._failed(error)
            if self._damaged:
                self.mend()

    def start(self) -> None:
        threading.Thread(target=self._write_for_ever, name="saving", daemon=True).start()
        threading.Thread(target=self._back_up_for_ever, name="backups", daemon=True).start()

    def write(self, play: Write) -> None:
        id_ = play.card.id
        with self._changed:
            for plays in (self.plays, self._queue):
                if play.journal is None and id_ in plays:
                    plays[id_] = replace(plays[id_], card=play.card)
                else:
                    plays.pop(id_, None)
                    plays[id_] = play
            self._ask()

    def write_preferences(self, value: bytes) -> None:
        with self._changed:
            self.preferences = value
            self._ask()

    def flush(self, seconds: float) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: self.written == self.asked, seconds)

    def close(self, seconds: float) -> bool:
        saved = self.flush(seconds)
        with self._changed:
            self._closing = True
            self._changed.notify_all()
        self._backup_wanted.set()
        if saved and self._db:
            self._db.close()
        return saved

    def report_damage(self) -> None:
        """Have the saving thread mend the database."""
        with self._changed:
            self._damaged = True
            self._ask()

    def mend(self) -> None:
        """Mend the database here and now. Only before `start`."""
        self._damaged = True
        self._attempt({})

    def _ask(self) -> None:
        self.asked += 1
        self._changed.notify_all()

    def _connect(self) -> sqlite3.Connection:
        if self._db is None:
            if self._damaged or self.folder.is_lost():
                self.tell(self.folder.recover())
                with self._changed:
                    self._damaged = False
                    self._queue = dict(self.plays)
                    if self._queue:
                        self._ask()
            self._db = database.connect(self.folder.file)
        return self._db

    def _disconnect(self) -> None:
        db, self._db = self._db, None
        if db:
            db.close()

    def _failed(self, error: Exception) -> None:
        if str(error) != self.trouble:
            log.warning("Cannot save to %s: %s", self.folder.file, error)
        self.trouble = str(error)
        self._damaged |= database.is_damage(error)
        self._disconnect()

    def _attempt(self, batch: dict[str, Write]) -> bool:
        try:
            if self._damaged or not self.folder.file.exists():
                self._disconnect()
            db = self._connect()
            with database.transaction(db):
                for play in batch.values():
                    database.write(db, play)
                if self.preferences:
                    database.write_preferences(db, self.preferences)
        except DISK_ERRORS as error:
            self._failed(error)
            return False
        self.trouble = ""
        return True

    def _write_for_ever(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._closing or self.written < self.asked)
                if self._closing:
                    return
            time.sleep(GATHER)
            with self._changed:
                ticket, batch = self.asked, dict(self._queue)
            if not self._attempt(batch):
                time.sleep(RETRY)
                continue
            with self._changed:
                if ticket == self.asked:  # otherwise the batch goes again, with what is new
                    self._queue.clear()
                self.written = ticket
                self._changed.notify_all()
            ended = any(play.journal and play.card.finished for play in batch.values())
            if ended or (batch and time.monotonic() - self._backed_up > BACKUP_EVERY):
                self._backup_wanted.set()

    def _back_up_for_ever(self) -> None:
        # Reading the whole file takes too long for start-up, so the first check is here.
        check: Callable[[], bool] = lambda: is_sound(self.folder.file)  # noqa: E731
        while True:
            time.sleep(BACKUP_DELAY)
            if self._closing:
                return
            try:
                if not check():
                    self.report_damage()
            except DISK_ERRORS as error:
                log.warning("Cannot check or back up %s: %s", self.folder.file, error)
            check = self.folder.back_up
            self._backup_wanted.wait()
            self._backup_wanted.clear()
            self._backed_up = time.monotonic()
