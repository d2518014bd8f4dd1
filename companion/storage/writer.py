"""Saving, on a thread of its own, because an SD card can stall for seconds."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from companion.play import Operation
from companion.storage.backups import EVERY, Backups
from companion.storage.database import DISK_ERRORS, Damaged, Database, StorageError
from companion.storage.folder import Folder
from companion.storage.merge import Effect, merge
from companion.storage.preferences import Preferences
from companion.storage.repair import mending
from companion.storage.stored import Copy, PlayInfo, encode_journal
from language import _

log = logging.getLogger(__name__)

LONGEST_FRAME = 0.5  # Saving will wait this many seconds for the screen.
RETRY = 0.5  # A save that fails is tried again after this many seconds.
LAST_BACKUP = 0.6  # Closing may spend this many seconds on a backup.
MOST_MENDS = 5  # A card that needs more in one run is failing, and would fill with copies.


class Write(NamedTuple):
    """Holds a play as it should stand on disk. Writing it twice does no harm."""

    info: PlayInfo
    journal: Sequence[Operation] | None = None  # With None, the info alone is changed.

    def copy(self) -> Copy:
        """Takes the journal as far as the info sums it up, for the screen goes on adding to it."""
        if self.journal is None:
            return Copy(self.info, None)
        return Copy(self.info, encode_journal(self.journal[: self.info.length]))


class OpenGames(NamedTuple):
    db: Database
    backups: Backups


class Writer:
    """Saves what it is given. It keeps each play since start-up, so that mending loses none."""

    def __init__(self, folder: Folder, tell: Callable[[str], None]) -> None:
        self.folder = folder
        self.tell = tell
        self.asked = 0  # This many changes have been asked for.
        self.written = 0  # This many of them are on the disk.
        self.trouble = ""  # This is why the last attempt failed.
        self.screen_is_idle = threading.Event()  # The frame that shows an entry goes first.
        self.screen_is_idle.set()
        self._played: dict[str, Write] = {}  # These are in the order touched.
        self._queue: dict[str, Write] = {}
        self._current = ""  # This is the id of the play to start in, once one has been played.
        self._preferences: Preferences | None = None
        self._open: OpenGames | None = None
        self._changed = threading.Condition()
        self._is_damaged = False
        self._is_closing = False
        self._mends = 0
        self._backup_trouble = ""
        self._thread = threading.Thread(target=self._run, name="saving", daemon=True)

    def connect(self, is_damaged: bool = False) -> OpenGames:
        """Mends or upgrades the games if need be. Once started, only the saving thread may call."""
        if is_damaged:
            self._is_damaged = True
        if self._is_damaged:
            self._disconnect()
        if self._open is None:
            self.folder.finish_replacing()
            try:
                db = self._mend() if self._is_damaged else mending.open_games(self.folder)
            except Damaged:
                db = self._mend()
            self._open = OpenGames(db, Backups(self.folder, db, self.tell))
        return self._open

    def _mend(self) -> Database:
        if self._mends == MOST_MENDS:
            raise StorageError(_("the card keeps damaging the saved games"))
        with self._changed:
            played = list(self._played.values())
            current = self._current
        report = mending.mend(self.folder, map(Write.copy, played), current)
        self._mends += 1
        self._is_damaged = False
        if report.text:
            self.tell(report.text)
        return mending.open_games(self.folder)

    def start(self) -> None:
        self._thread.start()

    def write(self, write: Write, is_current: bool = False) -> None:
        with self._changed:
            if is_current:
                self._current = write.info.id
            _add(write, self._played)
            _add(write, self._queue)
            self._ask()

    def write_preferences(self, preferences: Preferences) -> None:
        with self._changed:
            self._preferences = preferences
            self._ask()

    def unsaved(self) -> dict[str, Write]:
        with self._changed:
            return dict(self._queue)

    def report_damage(self) -> None:
        """Has the saving thread mend the games."""
        with self._changed:
            self._is_damaged = True
            self._ask()

    def flush(self, seconds: float) -> bool:
        """Waits for everything to be saved, and says whether it was in time."""
        with self._changed:
            return self._changed.wait_for(lambda: self.written == self.asked, seconds)

    def close(self, seconds: float) -> bool:
        """Ends the saving thread, and says whether everything was saved in time."""
        deadline = time.monotonic() + seconds
        saved = self.flush(seconds)
        with self._changed:
            self._is_closing = True
            self._changed.notify_all()
        self._thread.join(min(LAST_BACKUP, deadline - time.monotonic()))
        return saved

    def _ask(self) -> None:
        if self.written == self.asked:
            self.folder.mark_unsaved(True)
        self.asked += 1
        self._changed.notify_all()

    def _disconnect(self) -> None:
        was_open = self._open
        self._open = None
        if was_open:
            was_open.db.close()

    # The saving thread

    def _run(self) -> None:
        while self._wait_for_work():
            try:
                self._work()
            except Damaged as error:
                log.warning("%s", error)
                self.report_damage()
            except (*DISK_ERRORS, StorageError) as error:
                if str(error) != self.trouble:
                    log.warning("Cannot save to %s: %s", self.folder.database, error)
                self.trouble = str(error)
                self._disconnect()
                time.sleep(RETRY)
        self._back_up_on_closing()
        self._disconnect()

    def _wait_for_work(self) -> bool:
        """Sleeps until a save or a backup is due, and says whether the thread should go on."""
        if self._open:
            seconds = min(self._open.backups.seconds_to_next_step, threading.TIMEOUT_MAX)
        else:
            seconds = 10 * RETRY
        with self._changed:
            self._changed.wait_for(lambda: self._is_closing or self.written < self.asked, seconds)
            return not self._is_closing

    def _work(self) -> None:
        if self.written < self.asked:
            self.screen_is_idle.wait(LONGEST_FRAME)
            self._save()
        backups = self.connect().backups
        if backups.seconds_to_next_step <= 0:
            self._back_up(backups)

    def _save(self) -> None:
        db, backups = self.connect()
        with self._changed:
            asked = self.asked
            writes = list(self._queue.values())
            current = self._current
        effects = self._commit(db, writes, current)
        self.trouble = ""
        game_ended = any(write.journal and write.info.finished for write in writes)
        backups.note_change(game_ended)
        self._mark_written(asked)
        if Effect.KEPT_BOTH in effects:
            self.tell(_("This game differs from its saved copy, so both are kept in Past games"))

    def _commit(self, db: Database, writes: list[Write], current: str) -> list[Effect]:
        effects = []
        with db.writing():
            for write in writes:
                merged = merge(db, write.copy(), is_newer=True)
                effects.append(merged.effect)
                if write.info.id == current:
                    db.amend_summary(current=merged.id, is_played_here=True)
            if self._preferences and self._preferences != db.preferences():
                db.put_preferences(self._preferences)
        return effects

    def _mark_written(self, asked: int) -> None:
        with self._changed:
            if asked == self.asked:  # Otherwise the same plays go again, with what is new.
                self._queue.clear()
                self.folder.mark_unsaved(False)
            # A report of damage that came meanwhile is still to be seen to.
            self.written = asked - 1 if self._is_damaged else asked
            self._changed.notify_all()

    def _back_up(self, backups: Backups) -> None:
        try:
            backups.step()
        except (*DISK_ERRORS, StorageError) as error:
            if isinstance(error, Damaged) and error.path == self.folder.database:
                raise
            backups.due = time.monotonic() + 10 * EVERY
            cause = getattr(error, "strerror", None) or str(error)
            if cause != self._backup_trouble:
                self._backup_trouble = cause
                self.tell(_("The games are saved, but no backup can be made: {cause}", cause=cause))

    def _back_up_on_closing(self) -> None:
        if self._open:
            # The next start sees to whatever goes wrong here.
            with suppress(*DISK_ERRORS, StorageError):
                mending.run_to_the_end(self._open.backups.updating())


def _add(write: Write, writes: dict[str, Write]) -> None:
    """Puts the play last, unless only its info has changed. Then it keeps its place and journal."""
    id_ = write.info.id
    if write.journal is None and id_ in writes:
        writes[id_] = Write(write.info, writes[id_].journal)
    else:
        writes.pop(id_, None)
        writes[id_] = write
