"""The plays as the screen sees them: what is on disk, and what is still on its way there."""

import logging
from collections.abc import Callable
from contextlib import suppress
from operator import attrgetter
from pathlib import Path
from typing import TypeVar

from companion.games.setups import title_of
from companion.play import Play
from companion.storage.card import Card, Copy
from companion.storage.database import (
    DISK_ERRORS,
    Damaged,
    Database,
    FromNewerRelease,
    StorageError,
)
from companion.storage.folder import Folder
from companion.storage.mending import best_games
from companion.storage.preferences import Preferences
from companion.storage.writer import Write, Writer

T = TypeVar("T")
PATIENCE = 0.25  # seconds that the screen will wait for a write to finish

log = logging.getLogger(__name__)


class Shelf:
    def __init__(self, path: Path) -> None:
        self.folder = Folder(path)
        self.folder.lock()
        self.news: list[str] = []  # for the table; added to from the saving thread too
        self.on_news: Callable[[], None] = lambda: None
        self.writer = Writer(self.folder, self._tell)
        self.latest_filing = 0
        self._cards: dict[str, Card] | None = None
        self._listed: list[Card] | None = None
        self._is_stale = False  # mending may have changed the plays since they were listed
        self.preferences = Preferences()
        self._has_preferences = False  # until they are read, defaults must not replace them
        self.last: tuple[Card, Play] | None = None  # the play last touched
        try:
            self._start()
        except FromNewerRelease:
            self.folder.unlock()
            raise
        self.writer.start()

    def _start(self) -> None:
        """This reads one play, however many there are. The rest are checked afterwards."""
        try:
            try:
                self._read_start(self.writer.connect()[0])
            except Damaged:
                self._read_start(self.writer.connect(is_damaged=True)[0])
        except (*DISK_ERRORS, Damaged):  # The disk takes nothing, but play can go on.
            try:
                with best_games(self.folder) as (db, report):
                    self._read_start(db)
                if not report.is_whole:
                    self._tell(report.text)
            except (*DISK_ERRORS, Damaged) as error:
                self._tell(f"The saved games cannot be opened: {error}")

    def _read_start(self, db: Database) -> None:
        self.preferences = db.preferences() or Preferences()
        self._has_preferences = True
        self.latest_filing = db.summary.latest_filing
        last = db.read(db.summary.current.encode()) if db.summary.current else None
        if isinstance(last, Copy) and not last.card.deleted:
            if play := last.replayed():
                self.last = last.card, play
            else:
                self._tell(f"The last game, {title_of(last.card.setup)}, cannot be replayed")

    def _tell(self, news: str) -> None:
        log.warning("%s", news)
        self._is_stale = True
        self.news.append(news)
        self.on_news()

    def _read(self, query: Callable[[Database], T]) -> T:
        try:
            with Database.open(self.folder.file, patience=PATIENCE) as db:
                return query(db)
        except Damaged:
            self.writer.report_damage()
            raise StorageError("The saved games are being mended. Try again shortly") from None
        except DISK_ERRORS as error:
            if getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY":
                raise StorageError("The card is busy saving. Try again shortly") from None
            raise StorageError(f"The saved games cannot be read: {error}") from None

    def cards(self) -> list[Card]:
        """Every play that is not deleted, the latest first."""
        if self._cards is None:
            self._cards = self._read_cards()
        elif self._is_stale:
            with suppress(StorageError):  # Until then, the old list is better than none.
                self._cards = self._read_cards()
        if self._listed is None:
            kept = [card for card in self._cards.values() if not card.deleted]
            self._listed = sorted(kept, key=attrgetter("filed"), reverse=True)
        return self._listed

    def _read_cards(self) -> dict[str, Card]:
        self._is_stale = False  # first, as more news may come during the reading
        unsaved = self.writer.unsaved()
        try:
            cards = {card.id: card for card in self._read(Database.cards)}
        except StorageError:
            self._is_stale = True
            raise
        self._listed = None
        return cards | {id_: play.card for id_, play in unsaved.items()}

    def play(self, card: Card) -> Play | None:
        """None if it cannot be replayed."""
        held = self.writer.unsaved().get(card.id)
        if held and held.journal is not None:
            return Play(card.setup, held.journal)
        stored = self._read(lambda db: db.between(card.id, card.id))
        journals = (copy.journal for copy in stored if isinstance(copy, Copy))
        return Copy(card, next(journals, None)).replayed()

    def save(self, card: Card, play: Play) -> None:
        """Save a play as the one last touched."""
        self.last = card, play
        self._write(Write(card, play.journal))

    def revise(self, card: Card) -> None:
        """Save a card that `Card.revised` has made."""
        if self.last and self.last[0].id == card.id:
            self.last = None if card.deleted else (card, Play(card.setup, self.last[1].journal))
        self._write(Write(card))

    def _write(self, play: Write) -> None:
        self.latest_filing = max(self.latest_filing, play.card.filed)
        if self._cards is not None:
            self._cards[play.card.id] = play.card
        self._listed = None
        self.writer.write(play)

    def remember(self, preferences: Preferences) -> None:
        self.preferences = preferences
        if self._has_preferences:
            self.writer.write_preferences(preferences)

    def close(self, seconds: float = 1.5) -> bool:
        """False if something could not be saved in time."""
        saved = self.writer.close(seconds)
        self.folder.unlock()
        return saved
