"""One SQLite file of plays: the device's own, or a backup. Nothing read from it is trusted.

It has a rollback journal, not a write-ahead log, so that the one file is the whole database.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from math import inf
from pathlib import Path
from typing import Any, Self
from zlib import crc32

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from companion.basics.refusal import Refused
from companion.storage.preferences import Preferences
from companion.storage.stored import Copy, Deletion, PlayInfo, Stored

VERSION = 3
# A later version must differ in its tables, or it would be taken for a damaged header.
TABLES = """
    CREATE TABLE cards (
        id BLOB PRIMARY KEY, info BLOB, journal_checksum INTEGER, checksum INTEGER
    ) WITHOUT ROWID;
    CREATE TABLE journals (id BLOB, part INTEGER, text BLOB, PRIMARY KEY (id, part)) WITHOUT ROWID;
    CREATE TABLE notes (name BLOB PRIMARY KEY, note BLOB, checksum INTEGER) WITHOUT ROWID;
"""
VERSION_2_TABLES = """
    CREATE TABLE cards (
        id BLOB PRIMARY KEY, card BLOB, journal_checksum INTEGER, checksum INTEGER
    ) WITHOUT ROWID;
    CREATE TABLE journals (id BLOB, part INTEGER, text BLOB, PRIMARY KEY (id, part)) WITHOUT ROWID;
    CREATE TABLE notes (name BLOB PRIMARY KEY, note BLOB, checksum INTEGER) WITHOUT ROWID;
"""
VERSION_1_TABLES = """
    CREATE TABLE plays (
        number INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        touched INTEGER NOT NULL,
        filed INTEGER NOT NULL,
        card BLOB NOT NULL
    );
    CREATE INDEX plays_by_touch ON plays (touched);
    CREATE INDEX plays_by_filing ON plays (filed);
    CREATE TABLE journal (
        play INTEGER NOT NULL REFERENCES plays,
        position INTEGER NOT NULL,
        operation BLOB NOT NULL,
        PRIMARY KEY (play, position)
    ) WITHOUT ROWID;
    CREATE TABLE preferences (id INTEGER PRIMARY KEY CHECK (id = 1), value BLOB NOT NULL);
    """
# A journal is cut into rows, so that an entry rewrites a page and not the whole play.
BYTES_TO_A_ROW = 900
PATIENCE = 2.0  # A statement waits this many seconds for another connection.
DISK_ERRORS = (sqlite3.Error, OSError)

_SCHEMA = "SELECT type, name, tbl_name, sql FROM sqlite_master ORDER BY name"
_INFO: msgspec.json.Decoder[PlayInfo | Deletion] = msgspec.json.Decoder(PlayInfo | Deletion)


class StorageError(Refused):
    """The stored games cannot be used as asked. The message says why."""


class Damaged(StorageError):
    """A file is missing, or is not as this release wrote it."""

    def __init__(self, path: Path, cause: object) -> None:
        super().__init__(f"{path} is damaged ({cause})")
        self.path = path


class FromNewerRelease(StorageError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is from a newer release of Table Companion; upgrade to open it")
        self.path = path


class FileSummary(Struct, frozen=True, omit_defaults=True):
    """Holds what a file says of itself. It is written with every change."""

    changes: int = 0  # The device counts them. A backup has the count that it is complete up to.
    digest: int = 0  # This is the sum of every other checksum, so it shows a missing row.
    latest_filing: int = 0
    current: str = ""  # This is the id of the play that was last touched.
    is_played_here: bool = False  # Otherwise the current play was merely imported.
    taken: int | None = None  # A backup was last brought up to date at this time.


class Connection:
    """Runs statements on a file that may be damaged in any way."""

    def __init__(self, path: Path, options: str = "mode=rw", patience: float = PATIENCE) -> None:
        self.path = path
        uri = f"{path.absolute().as_uri()}?{options}"
        with self._noticing_damage():
            self._db = sqlite3.connect(
                uri, uri=True, isolation_level=None, check_same_thread=False, timeout=patience
            )
        self._db.text_factory = bytes

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def _noticing_damage(self) -> Iterator[None]:
        try:
            yield
        except (UnicodeError, MemoryError, sqlite3.Error) as error:
            if self._is_damage(error):
                raise Damaged(self.path, error) from None
            raise

    def _is_damage(self, error: Exception) -> bool:
        """Tells damage from a disk that is full, busy or read-only, which may come right again."""
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
        primary_code = code & 0xFF
        match primary_code:
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_FULL:
                return False
            case sqlite3.SQLITE_READONLY:  # A flipped header bit can say so too.
                return code != sqlite3.SQLITE_READONLY_ROLLBACK and self._may_write()
            case sqlite3.SQLITE_CANTOPEN:
                return not self.path.exists()  # This raises if the folder is not ours to see.
            case sqlite3.SQLITE_IOERR:
                return code in (sqlite3.SQLITE_IOERR_READ, sqlite3.SQLITE_IOERR_CORRUPTFS)
        return True

    def _may_write(self) -> bool:
        paths = [self.path.parent, *self.path.parent.glob(f"{self.path.name}*")]
        return all(os.access(path, os.W_OK) for path in paths)

    def rows(self, statement: str, *values: object) -> list[Any]:
        with self._noticing_damage():
            return self._db.execute(statement, values).fetchall()

    def reachable(self, table: str, column: str) -> list[Any]:
        """Returns the values that can be read from either end, up to a damaged page."""
        found = {}
        with suppress(Damaged):
            self.rows("PRAGMA writable_schema = ON")  # This lets a file that is cut short be read.
        for direction in ("ASC", "DESC"):
            with suppress(Damaged), self._noticing_damage():
                query = f"SELECT {column} FROM {table} ORDER BY {column} {direction}"
                for (value,) in self._db.execute(query):
                    found[value] = True
        return list(found)

    def has_tables(self, script: str) -> bool:
        return self.rows(_SCHEMA) == _schema_of(script)


@cache
def _schema_of(script: str) -> list[Any]:
    with closing(sqlite3.connect(":memory:")) as model:
        model.text_factory = bytes
        model.executescript(script)
        return model.execute(_SCHEMA).fetchall()


class Database(Connection):
    """Reads and writes the plays and the preferences in one file, and checks all that it reads."""

    version = VERSION
    tables = TABLES

    def __init__(self, path: Path, options: str = "mode=rw", patience: float = PATIENCE) -> None:
        super().__init__(path, options, patience)
        self.summary = FileSummary()  # It is as of the open transaction, or the last one.
        self.touched: set[bytes] = set()  # These ids are written, but not yet backed up.

    @classmethod
    def open(cls, path: Path, create: bool = False, patience: float = PATIENCE) -> Self:
        """Raises Damaged for all but a file of this version or a newer one."""
        db = cls(path, "mode=rwc" if create else "mode=rw", patience)
        try:
            db.rows("PRAGMA cache_size = 32")  # The system caches the file already.
            db.rows("PRAGMA cell_size_check = ON")
            db.rows("PRAGMA synchronous = FULL")  # With less, a power cut can lose a commit.
            [(version,)] = db.rows("PRAGMA user_version")
            if create and db._is_blank():
                db._create()
            elif version != cls.version or not db.has_tables(cls.tables):
                db._refuse(version)
            # Rewriting the journal in place is the cheapest for an SD card to sync.
            db.rows("PRAGMA journal_mode = PERSIST")
            db.rows("PRAGMA journal_size_limit = 262144")
            db.summary = db._read_summary()
        except BaseException:
            db.close()
            raise
        return db

    def _is_blank(self) -> bool:
        return not self.rows(_SCHEMA)

    def _create(self) -> None:
        with self._noticing_damage():
            self._db.executescript(f"BEGIN; {TABLES} PRAGMA user_version = {VERSION};")
        self._write_note(b"summary", FileSummary())
        self.rows("COMMIT")

    def _refuse(self, version: int) -> None:
        known = (TABLES, VERSION_2_TABLES, VERSION_1_TABLES)
        if version > VERSION and not any(map(self.has_tables, known)):
            raise FromNewerRelease(self.path)
        raise Damaged(self.path, "its tables are not this release’s")

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Shows the file as of one moment. Keep it short: the app cannot save meanwhile."""
        if self._db.in_transaction:
            yield
            return
        self.rows("BEGIN")
        try:
            yield
        finally:
            self._db.rollback()

    @contextmanager
    def writing(self, is_a_change: bool = True) -> Iterator[None]:
        """Commits all that is written inside, or none of it if something is raised."""
        self.rows("BEGIN IMMEDIATE")
        try:
            self.summary = self._read_summary()
            before = self.summary
            yield
            if self.summary != before:  # Every write shows in its digest.
                if is_a_change:
                    self.amend_summary(changes=self.summary.changes + 1)
                self._write_note(b"summary", self.summary)
                self.rows("COMMIT")
        finally:
            with suppress(sqlite3.Error):
                self._db.rollback()

    def try_writing(self) -> None:
        """Changes nothing, but raises if the file cannot be written."""
        self.rows("DELETE FROM notes WHERE 0")

    # Notes: the summary and the preferences

    def amend_summary(self, **fields: Any) -> None:
        self.summary = replace(self.summary, **fields)

    def _read_note(self, name: bytes) -> bytes | None:
        for note, checksum in self.rows("SELECT note, checksum FROM notes WHERE name = ?", name):
            if not isinstance(note, bytes) or _note_checksum(name, note) != checksum:
                raise Damaged(self.path, f"the {name.decode()} checksum is wrong")
            return note
        return None

    def _write_note(self, name: bytes, value: Struct) -> int:
        """Returns the note's new checksum."""
        note = msgspec.json.encode(value)
        checksum = _note_checksum(name, note)
        self.rows("REPLACE INTO notes VALUES (?, ?, ?)", name, note, checksum)
        return checksum

    def _read_summary(self) -> FileSummary:
        note = self._read_note(b"summary")
        if note is None:
            raise Damaged(self.path, "its summary is missing")
        return msgspec.json.decode(note, type=FileSummary)

    def salvaged_summary(self) -> FileSummary | None:
        with suppress(Damaged):
            return self._read_summary()
        return None

    def preferences(self) -> Preferences | None:
        note = self._read_note(b"preferences")
        if note is None:
            return None
        return msgspec.json.decode(note, type=Preferences)

    def put_preferences(self, preferences: Preferences) -> None:
        old_checksum = self._preferences_checksum()
        new_checksum = self._write_note(b"preferences", preferences)
        self.amend_summary(digest=self.summary.digest - old_checksum + new_checksum)

    def _preferences_checksum(self) -> int:
        note = self._read_note(b"preferences")
        if note is None:
            return 0
        return _note_checksum(b"preferences", note)

    # Reading plays

    def checksums(self) -> dict[bytes, int]:
        """Returns each play's checksum by its id. Raises Damaged unless they are all there."""
        with self.reading():
            checksums = dict(self.rows("SELECT id, checksum FROM cards"))
            of_preferences = self._preferences_checksum()
            digest = self._read_summary().digest
        are_types_right = all(
            isinstance(id_, bytes) and isinstance(checksum, int)
            for id_, checksum in checksums.items()
        )
        if not are_types_right or sum(checksums.values()) + of_preferences != digest:
            raise Damaged(self.path, "a row is missing or changed")
        return checksums

    def infos(self) -> list[PlayInfo]:
        infos = (self._checked_info(row) for row in self.rows("SELECT * FROM cards"))
        return [info for info in infos if isinstance(info, PlayInfo)]

    def ids_in_order(self) -> list[bytes]:
        """Returns the ids of the oldest plays first, and of the deleted ones last."""
        with self._noticing_damage():
            rows = self._db.execute("SELECT * FROM cards")
            filings_and_ids = sorted(map(self._filing_and_id, rows))
        return [id_ for _filing, id_ in filings_and_ids]

    def _filing_and_id(self, row: Any) -> tuple[float, bytes]:
        id_ = row[0]
        info = self._checked_info(row)
        if isinstance(info, Deletion) or info.deleted:
            return inf, id_
        return info.filed, id_

    def read(self, id_: bytes, salvaging: bool = False) -> Stored:
        """Returns a play that should be there. Salvaging settles for its info alone."""
        with self.reading():
            for row in self.rows("SELECT * FROM cards WHERE id = ?", id_):
                return self._stored(row, salvaging)
        raise Damaged(self.path, "a play is missing")

    def between(self, first: str, last: str) -> list[Stored]:
        """Returns all that is stored under the ids from the first to the last."""
        query = "SELECT * FROM cards WHERE id BETWEEN ? AND ?"
        return [self._stored(row) for row in self.rows(query, first.encode(), last.encode())]

    def find(self, id_: str) -> Copy | None:
        """Returns the play that has just this id, if there is one."""
        for play in self.between(id_, id_):
            if isinstance(play, Copy):
                return play
        return None

    def decode(self, text: bytes) -> PlayInfo | Deletion:
        return _INFO.decode(text)

    def _checked_info(self, row: Any) -> PlayInfo | Deletion:
        id_, text, journal_checksum, checksum = row
        are_types_right = isinstance(id_, bytes) and isinstance(text, bytes)
        if not are_types_right or _play_checksum(id_, text, journal_checksum) != checksum:
            raise Damaged(self.path, "a play’s checksum is wrong")
        return self.decode(text)

    def _stored(self, row: Any, salvaging: bool = False) -> Stored:
        id_, _text, journal_checksum, _checksum = row
        info = self._checked_info(row)
        if isinstance(info, Deletion):
            return info
        if journal_checksum is None:
            return Copy(info, None)
        try:
            return Copy(info, self._checked_journal(id_, journal_checksum))
        except Damaged:
            if salvaging:
                return Copy(info, None)
            raise

    def _checked_journal(self, id_: bytes, checksum: int) -> bytes:
        parts = self.rows("SELECT text FROM journals WHERE id = ? ORDER BY part", id_)
        journal = b"".join(text for (text,) in parts if isinstance(text, bytes))
        if crc32(journal) != checksum:
            raise Damaged(self.path, "a journal’s checksum is wrong")
        return journal

    # Writing plays

    def put(self, play: Stored) -> None:
        id_ = play.id.encode()
        if isinstance(play, Deletion):
            self._put_info(id_, play, None)
        else:
            journal_checksum = None
            if play.journal is not None:
                journal_checksum = crc32(play.journal)
                self._put_journal(id_, play.journal)
            self._put_info(id_, play.info, journal_checksum)
            self.amend_summary(latest_filing=max(self.summary.latest_filing, play.info.filed))
        self.touched.add(id_)

    def _put_journal(self, id_: bytes, journal: bytes) -> None:
        starts = range(0, len(journal), BYTES_TO_A_ROW)
        parts = (
            (id_, number, journal[start : start + BYTES_TO_A_ROW])
            for number, start in enumerate(starts)
        )
        with self._noticing_damage():
            self._db.executemany(
                "INSERT INTO journals VALUES (?, ?, ?)"
                " ON CONFLICT DO UPDATE SET text = excluded.text WHERE text != excluded.text",
                parts,
            )

    def _put_info(
        self, id_: bytes, info: PlayInfo | Deletion, journal_checksum: int | None
    ) -> None:
        text = msgspec.json.encode(info)
        checksum = _play_checksum(id_, text, journal_checksum)
        self._remove_info(id_)
        self.rows("INSERT INTO cards VALUES (?, ?, ?, ?)", id_, text, journal_checksum, checksum)
        self.amend_summary(digest=self.summary.digest + checksum)

    def _remove_info(self, id_: bytes) -> None:
        for (checksum,) in self.rows("DELETE FROM cards WHERE id = ? RETURNING checksum", id_):
            self.amend_summary(digest=self.summary.digest - checksum)

    def vacate(self, old_id: str, new_id: str) -> None:
        """Forgets the old id of a play that is about to be put under a new one."""
        self._remove_info(old_id.encode())
        self.rows("DELETE FROM journals WHERE id = ?", old_id.encode())
        self.touched.discard(old_id.encode())
        if self.summary.current == old_id:
            self.amend_summary(current=new_id)


def _note_checksum(name: bytes, note: bytes) -> int:
    return crc32(name + note)


def _play_checksum(id_: bytes, info: bytes, journal_checksum: object) -> int:
    """Returns a checksum that covers a play's id, its info and its journal."""
    return crc32(b"%b %b %r" % (id_, info, journal_checksum))
