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

LONGEST_FRAME = 0.5  # seconds that saving will wait for the screen
RETRY = 0.5
LAST_BACKUP = 0.6  # seconds that closing may spend on one
MOST_MENDS = 5  # in one run; a card that needs more is failing, and would fill with copies


class Write(NamedTuple):
    """A play as it should stand on disk. Writing it twice does no harm."""

    info: PlayInfo
    journal: Sequence[Operation] | None = None  # None changes the info alone

    def copy(self) -> Copy:
        """As far as the info sums it up, for the screen goes on adding to the journal."""
        if self.journal is None:
            return Copy(self.info, None)
        return Copy(self.info, encode_journal(self.journal[: self.info.length]))


class Writer:
    """Keeps each play played since start-up, so that mending can lose none of them."""

    def __init__(self, folder: Folder, tell: Callable[[str], None]) -> None:
        self.folder, self.tell = folder, tell
        self.asked = self.written = 0  # changes, counted
        self.trouble = ""  # why the last attempt failed
        self.screen_is_idle = threading.Event()  # so the frame that shows an entry goes first
        self.screen_is_idle.set()
        self._played: dict[str, Write] = {}  # in the order touched
        self._queue: dict[str, Write] = {}
        self._current = ""  # The id of the play to start in, once one has been played.
        self._preferences: Preferences | None = None
        self._open: tuple[Database, Backups] | None = None
        self._changed = threading.Condition()
        self._is_damaged = self._closing = False
        self._mends = 0
        self._backup_trouble = ""
        self._thread = threading.Thread(target=self._run, name="saving", daemon=True)

    def connect(self, is_damaged: bool = False) -> tuple[Database, Backups]:
        """Mends or upgrades the games if need be. Once started, only the saving thread may call."""
        self._is_damaged |= is_damaged
        if self._is_damaged:
            self._disconnect()
        if self._open is None:
            self.folder.finish_replacing()
            try:
                db = self._mend() if self._is_damaged else mending.open_games(self.folder)
            except Damaged:
                db = self._mend()
            self._open = db, Backups(self.folder, db, self.tell)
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

    def write(self, play: Write, is_current: bool = False) -> None:
        id_ = play.info.id
        with self._changed:
            if is_current:
                self._current = id_
            for plays in (self._played, self._queue):
                if play.journal is None and id_ in plays:
                    plays[id_] = plays[id_]._replace(info=play.info)
                else:
                    plays.pop(id_, None)
                    plays[id_] = play
            self._ask()

    def write_preferences(self, preferences: Preferences) -> None:
        with self._changed:
            self._preferences = preferences
            self._ask()

    def unsaved(self) -> dict[str, Write]:
        with self._changed:
            return dict(self._queue)

    def report_damage(self) -> None:
        """Have the saving thread mend the games."""
        with self._changed:
            self._is_damaged = True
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
        self._thread.join(min(LAST_BACKUP, deadline - time.monotonic()))
        return saved

    def _ask(self) -> None:
        if self.written == self.asked:
            self.folder.mark_unsaved(True)
        self.asked += 1
        self._changed.notify_all()

    def _disconnect(self) -> None:
        was_open, self._open = self._open, None
        if was_open:
            was_open[0].close()

    def _save(self) -> None:
        db, backups = self.connect()
        with self._changed:
            asked = self.asked
            plays = list(self._queue.values())
            current = self._current
        effects = []
        with db.writing():
            for play in plays:
                effect, id_ = merge(db, play.copy(), is_newer=True)
                effects.append(effect)
                if play.info.id == current:
                    db.note(current=id_, is_played_here=True)
            if self._preferences and self._preferences != db.preferences():
                db.put_preferences(self._preferences)
        self.trouble = ""
        backups.note_change(any(play.journal and play.info.finished for play in plays))
        with self._changed:
            if asked == self.asked:  # otherwise these go again, with what is new
                self._queue.clear()
                self.folder.mark_unsaved(False)
            # A report of damage that came meanwhile is still to be seen to.
            self.written = asked - 1 if self._is_damaged else asked
            self._changed.notify_all()
        if Effect.KEPT_BOTH in effects:
            self.tell(_("This game differs from its saved copy, so both are kept in Past games"))

    def _back_up(self, backups: Backups) -> None:
        try:
            backups.step()
        except (*DISK_ERRORS, StorageError) as error:
            if isinstance(error, Damaged) and error.path == self.folder.file:
                raise
            backups.due = time.monotonic() + 10 * EVERY
            cause = getattr(error, "strerror", None) or str(error)
            if cause != self._backup_trouble:
                self._backup_trouble = cause
                self.tell(_("The games are saved, but no backup can be made: {cause}", cause=cause))

    def _wait(self) -> bool:
        """For something to do. False once closing."""
        seconds = min(self._open[1].wait, threading.TIMEOUT_MAX) if self._open else 10 * RETRY
        with self._changed:
            self._changed.wait_for(lambda: self._closing or self.written < self.asked, seconds)
            return not self._closing

    def _run(self) -> None:
        while self._wait():
            try:
                if self.written < self.asked:
                    self.screen_is_idle.wait(LONGEST_FRAME)
                    self._save()
                if (backups := self.connect()[1]).wait <= 0:
                    self._back_up(backups)
            except Damaged as error:
                log.warning("%s", error)
                self.report_damage()
            except (*DISK_ERRORS, StorageError) as error:
                if str(error) != self.trouble:
                    log.warning("Cannot save to %s: %s", self.folder.file, error)
                self.trouble = str(error)
                self._disconnect()
                time.sleep(RETRY)
        if self._open:  # The next start sees to whatever goes wrong here.
            with suppress(*DISK_ERRORS, StorageError):
                list(self._open[1].updating())
        self._disconnect()
