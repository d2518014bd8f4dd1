"""The plays as the screen sees them: what is on disk, and what is still on its way there."""

import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import msgspec

from companion.play import Play
from companion.storage import database
from companion.storage.card import Card
from companion.storage.database import StorageError, Write
from companion.storage.folder import Folder
from companion.storage.preferences import Preferences
from companion.storage.writer import Writer

T = TypeVar("T")


class Shelf:
    def __init__(self, path: Path) -> None:
        self.folder = Folder(path)
        self.folder.lock()
        self.news: list[str] = []  # for the table; added to from the saving thread too
        self.on_news: Callable[[], None] = lambda: None
        self.writer = Writer(self.folder, self._tell)
        self.unreadable = 0
        self.latest_filing = 0
        self._cards: dict[str, Card] | None = None
        try:
            self.writer.open()
        except StorageError:
            self.folder.unlock()
            raise
        self.preferences = Preferences()
        self._has_preferences = False  # until they are read, defaults must not replace them
        self.last: tuple[Card, Play] | None = None  # the play last touched
        if not self._read_start():
            self.writer.open(suspect=True)
            self._read_start()
        self.writer.start()

    def _read_start(self) -> bool:
        """False if the database is damaged."""
        try:
            if not database.version_of(self.folder.file):  # a first start, on a disk that refuses
                self._has_preferences = not self.folder.backups()
                return True
            with database.reading(self.folder.file) as db:
                self.preferences = _preferences(database.read_preferences(db))
                self._has_preferences = True
                self.latest_filing = database.read_latest_filing(db)
                card = database.read_last_touched(db)
                if card and not card.deleted:
                    self.last = card, database.read_play(db, card)
        except StorageError as error:
            self._tell(str(error))
        except sqlite3.Error as error:
            if database.is_damage(error):
                return False
            self._tell(f"The saved games cannot be opened: {error}")
        return True

    def _tell(self, news: str) -> None:
        self._cards = None
        self.news.append(news)
        self.on_news()

    def _read(self, query: Callable[[sqlite3.Connection], T]) -> T:
        try:
            with database.reading(self.folder.file) as db:
                return query(db)
        except sqlite3.Error as error:
            if database.is_damage(error):
                self.writer.report_damage()
            raise StorageError(f"The saved games cannot be read: {error}") from None

    def cards(self) -> list[Card]:
        """Every play that is not deleted, the latest first."""
        cards = self._cards
        if cards is None:
            stored = self._read(database.read_cards)
            cards = {id_: card for id_, card in stored.items() if card}
            self.unreadable = len(stored) - len(cards)
            cards.update((id_, play.card) for id_, play in self.writer.plays.items())
            self._cards = cards
        return sorted((c for c in cards.values() if not c.deleted), key=lambda c: c.filed)[::-1]

    def play(self, card: Card) -> Play:
        held = self.writer.plays.get(card.id)
        if held and held.journal is not None:
            return Play(card.setup, held.journal)
        return self._read(lambda db: database.read_play(db, card))

    def save(self, card: Card, play: Play) -> None:
        """Save a play as the one last touched."""
        self.last = card, play
        self._write(Write(card, play.journal, len(play.journal)))

    def refile(self, card: Card) -> None:
        """Save a change to a card alone: a date, a name, a deletion."""
        if self.last and self.last[0].id == card.id:
            self.last = None if card.deleted else (card, Play(card.setup, self.last[1].journal))
        self._write(Write(card))

    def _write(self, play: Write) -> None:
        self.latest_filing = max(self.latest_filing, play.card.filed)
        if (cards := self._cards) is not None:
            cards[play.card.id] = play.card
        self.writer.write(play)

    def remember(self, preferences: Preferences) -> None:
        self.preferences = preferences
        if self._has_preferences:
            self.writer.write_preferences(msgspec.json.encode(preferences))

    def close(self, seconds: float = 1.5) -> bool:
        """False if something could not be saved in time."""
        saved = self.writer.close(seconds)
        self.folder.unlock()
        return saved


def _preferences(stored: bytes | None) -> Preferences:
    try:
        return msgspec.json.decode(stored or b"{}", type=Preferences)
    except (ValueError, TypeError):
        return Preferences()
