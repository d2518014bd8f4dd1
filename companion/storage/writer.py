"""Saving, on a thread of its own, because an SD card can stall for seconds."""

import logging
import sqlite3
import threading
import time
from collections.abc import Callable

from msgspec.structs import replace

from companion.storage import database
from companion.storage.backups import Backups
from companion.storage.database import DISK_ERRORS, StorageError, Write
from companion.storage.folder import Folder, is_sound

log = logging.getLogger(__name__)

GATHER = 0.015  # lets the frame that shows an entry go first
RETRY = 0.5
LAST_BACKUP = 0.4  # seconds that closing may spend on one


class Writer:
    """Keeps each play played since start-up, so that it can write them again after a restore."""

    def __init__(self, folder: Folder, tell: Callable[[str], None]) -> None:
        self.folder, self.tell = folder, tell
        self.plays: dict[str, Write] = {}  # in the order touched
        self.asked = self.written = 0  # changes, counted
        self.trouble = ""  # why the last attempt failed
        self._preferences: bytes | None = None
        self._db: sqlite3.Connection | None = None
        self._changed = threading.Condition()
        self._queue: dict[str, Write] = {}
        self._suspect = self._closing = False
        self._backups = Backups(folder, self.report_damage)

    def open(self, suspect: bool = False) -> None:
        """Connect, mending any damage that is met. A disk that refuses is tried at each write."""
        self._suspect = suspect
        try:
            self._connect()
        except DISK_ERRORS as error:
            self._failed(error)
            if self._suspect and not suspect:
                self.open(suspect=True)

    def start(self) -> None:
        threading.Thread(target=self._run, name="saving", daemon=True).start()
        self._backups.start()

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
            self._preferences = value
            self._ask()

    def report_damage(self) -> None:
        """Have the saving thread check the database, and mend it if need be."""
        with self._changed:
            self._suspect = True
            self._ask()

    def flush(self, seconds: float) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: self.written == self.asked, seconds)

    def close(self, seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        saved = self.flush(seconds)
        with self._changed:
            self._closing = True
            self._changed.notify_all()
        self._backups.close(min(LAST_BACKUP, deadline - time.monotonic()))
        if saved:
            self._disconnect()
        return saved

    def _ask(self) -> None:
        self.asked += 1
        self._changed.notify_all()

    def _connect(self) -> sqlite3.Connection:
        if self._suspect or not self.folder.file.exists():
            self._disconnect()
        if self._db is None:
            if (self._suspect and not is_sound(self.folder.file)) or self.folder.is_lost():
                self._recover()
            self._suspect = False
            self._db = database.connect(self.folder.file)
        return self._db

    def _recover(self) -> None:
        news = self.folder.recover()
        with self._changed:
            # A card without its journal may no longer describe the play that was restored.
            self.plays = {i: play for i, play in self.plays.items() if play.journal is not None}
            self._queue = dict(self.plays)
            self._ask()
        self.tell(news)

    def _disconnect(self) -> None:
        db, self._db = self._db, None
        if db:
            db.close()

    def _failed(self, error: Exception) -> None:
        if str(error) != self.trouble:
            log.warning("Cannot save to %s: %s", self.folder.file, error)
        self.trouble = str(error)
        self._suspect |= database.is_damage(error)
        self._disconnect()

    def _write_queue(self) -> None:
        db = self._connect()
        with self._changed:
            asked, plays = self.asked, list(self._queue.values())
        with database.transaction(db):
            for play in plays:
                database.write(db, play)
            if self._preferences:
                database.write_preferences(db, self._preferences)
        self.trouble = ""
        if plays:
            self._backups.note_change(any(play.journal and play.card.finished for play in plays))
        with self._changed:
            if asked == self.asked:  # otherwise these go again, with what is new
                self._queue.clear()
            self.written = asked - self._suspect  # a report of damage is still to be seen to
            self._changed.notify_all()

    def _run(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._closing or self.written < self.asked)
                if self._closing:
                    return
            time.sleep(GATHER)
            try:
                self._write_queue()
            except (*DISK_ERRORS, StorageError) as error:
                self._failed(error)
                time.sleep(RETRY)
