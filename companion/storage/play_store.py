"""The stored plays as the screen sees them: what is on disk, and what is still on its way there."""

import logging
from collections.abc import Callable
from contextlib import suppress
from operator import attrgetter
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from companion.games.setups import title_of
from companion.play import Play
from companion.storage.database import (
    DISK_ERRORS,
    Damaged,
    Database,
    FromNewerRelease,
    StorageError,
)
from companion.storage.folder import Folder
from companion.storage.own_notes import OwnNotes
from companion.storage.preferences import Preferences
from companion.storage.repair.mending import best_games
from companion.storage.stored import Copy, PlayInfo
from companion.storage.writer import Write, Writer
from language import _

T = TypeVar("T")
PATIENCE = 0.25  # The screen will wait this many seconds for a write to finish.

log = logging.getLogger(__name__)


class PlayStore:
    def __init__(self, path: Path) -> None:
        self.folder = Folder(path)
        self.own_notes = OwnNotes.read(self.folder)
        self.messages: list[
            str
        ] = []  # These are for the table. The saving thread adds to them too.
        self.on_message: Callable[[], None] = lambda: None
        self.on_write: Callable[[], None] = lambda: None
        self.on_correction: Callable[[PlayInfo], None] = lambda info: None
        self.on_sheet_change: Callable[[], None] = lambda: None
        self.open()

    def open(self) -> None:
        """Locks and reads the games. It may follow `close`, if another process changes them."""
        self.folder.lock()
        self.writer = Writer(self.folder, self._tell)
        self.latest_filing = 0
        self._infos: dict[str, PlayInfo] | None = None
        self._listed: list[PlayInfo] | None = None
        self._is_stale = False  # Mending may have changed the plays since they were listed.
        self.preferences = Preferences()
        self._has_preferences = False  # Until they are read, defaults must not replace them.
        self._deleted: list[PlayInfo] = []
        self.current: tuple[PlayInfo, Play] | None = None  # It may have been deleted since.
        try:
            self._start()
        except FromNewerRelease:
            self.folder.unlock()
            raise
        self.writer.start()

    def _start(self) -> None:
        """Reads one play, however many there are. The rest are checked afterwards."""
        try:
            self._start_to_write()
        except (*DISK_ERRORS, Damaged):  # The disk takes nothing, but play can go on.
            self._start_without_writing()

    def _start_to_write(self) -> None:
        try:
            self._read_start(self.writer.connect().db)
        except Damaged:
            self._read_start(self.writer.connect(is_damaged=True).db)

    def _start_without_writing(self) -> None:
        try:
            with best_games(self.folder) as (db, report):
                self._read_start(db)
            if not report.is_whole:
                self._tell(report.text)
        except (*DISK_ERRORS, Damaged) as error:
            self._tell(_("The saved games cannot be opened: {error}", error=error))

    def _read_start(self, db: Database) -> None:
        self.preferences = db.preferences() or Preferences()
        self._has_preferences = True
        self.latest_filing = db.summary.latest_filing
        if not db.summary.current:
            return
        last = db.read(db.summary.current.encode())
        if not isinstance(last, Copy):
            return
        if play := last.replayed():
            self.current = last.info, play
        elif not last.info.deleted:
            game = title_of(last.info.setup)
            self._tell(_("The last game, {game}, cannot be opened", game=game))

    @property
    def last(self) -> tuple[PlayInfo, Play] | None:
        """This is the play that Home offers: the last one to be started or continued."""
        if self.current is None:
            return None
        info, _play = self.current
        return None if info.deleted else self.current

    @property
    def has_game_in_progress(self) -> bool:
        if self.last is None:
            return False
        info, _play = self.last
        return not info.finished

    def _tell(self, message: str) -> None:
        log.warning("%s", message)
        self._is_stale = True
        self.messages.append(message)
        self.on_message()

    def _read(self, query: Callable[[Database], T]) -> T:
        try:
            with Database.open(self.folder.database, patience=PATIENCE) as db:
                return query(db)
        except Damaged:
            self.writer.report_damage()
            raise StorageError(_("The saved games are being repaired. Try again shortly")) from None
        except DISK_ERRORS as error:
            if getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY":
                raise StorageError(_("The card is busy saving. Try again shortly")) from None
            raise StorageError(_("The saved games cannot be read: {error}", error=error)) from None

    def infos(self) -> list[PlayInfo]:
        """Lists every play that is not deleted, the latest first."""
        if self._infos is None:
            self._infos = self._read_infos()
        elif self._is_stale:
            with suppress(StorageError):  # Until then, the old list is better than none.
                self._infos = self._read_infos()
        if self._listed is None:
            every = sorted(self._infos.values(), key=attrgetter("filed", "id"), reverse=True)
            self._listed = [info for info in every if not info.deleted]
            self._deleted = [info for info in every if info.deleted]
        return self._listed

    def deleted_infos(self) -> list[PlayInfo]:
        self.infos()  # This brings both lists up to date.
        return self._deleted

    def _read_infos(self) -> dict[str, PlayInfo]:
        self._is_stale = False  # This goes first, as more messages may come during the reading.
        unsaved = self.writer.unsaved()
        try:
            infos = {info.id: info for info in self._read(Database.infos)}
        except StorageError:
            self._is_stale = True
            raise
        self._listed = None
        return infos | {id_: write.info for id_, write in unsaved.items()}

    def play(self, info: PlayInfo) -> Play | None:
        """Returns the play, or None if it cannot be replayed."""
        unsaved = self.writer.unsaved().get(info.id)
        if unsaved and unsaved.journal is not None:
            return Play(info.setup, unsaved.journal)
        stored = self._read(lambda db: db.find(info.id))
        if stored is None:
            return None
        return Copy(info, stored.journal).replayed()

    def save(self, info: PlayInfo, play: Play, is_current: bool = True) -> None:
        """Saves a play. The current one is the one that Home offers, and that the app starts in."""
        if is_current or self._is_current(info):
            self.current = info, play
        self._write(Write(info, play.journal), is_current)

    def revise(self, info: PlayInfo) -> None:
        """Saves a play whose labels have been corrected."""
        if self.current and self._is_current(info):
            _old_info, play = self.current
            self.current = info, Play(info.setup, play.journal)
        self._write(Write(info))
        self.on_correction(info)

    def _is_current(self, info: PlayInfo) -> bool:
        if self.current is None:
            return False
        current_info, _play = self.current
        return current_info.id == info.id

    def _write(self, write: Write, is_current: bool = False) -> None:
        self.latest_filing = max(self.latest_filing, write.info.filed)
        if self._infos is not None:
            self._infos[write.info.id] = write.info
        self._listed = None
        self.writer.write(write, is_current)
        self.on_write()

    def remember(self, preferences: Preferences) -> None:
        self.preferences = preferences
        if self._has_preferences:
            self.writer.write_preferences(preferences)
            self.on_write()

    def prefer(self, **changes: object) -> None:
        self.remember(replace(self.preferences, **changes))

    def note(self, **changes: object) -> None:
        """Changes the notes that belong to this card alone, and saves them."""
        self.own_notes = replace(self.own_notes, **changes)
        with suppress(OSError):  # A card in trouble says so elsewhere.
            self.own_notes.write(self.folder)

    def close(self, seconds: float = 1.5) -> bool:
        """Lets go of the games, and says whether everything was saved in time."""
        saved = self.writer.close(seconds)
        self.folder.unlock()
        return saved
