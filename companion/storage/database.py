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
PART = 900  # bytes of a journal to a row, so that an entry rewrites a page and not the play
PATIENCE = 2.0  # seconds to wait for another connection
DISK_ERRORS = (sqlite3.Error, OSError)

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
    """What a file says of itself. It is written with every change."""

    changes: int = 0  # counted on the device; a backup has the count that it is complete up to
    digest: int = 0  # the sum of every other checksum, which shows whether any row is missing
    latest_filing: int = 0
    current: str = ""  # the play last touched
    is_played_here: bool = False  # and not merely imported
    taken: int | None = None  # when a backup was last brought up to date


class Connection:
    """Statements on a file that may be damaged in any way."""

    def __init__(self, path: Path, options: str = "mode=rw", patience: float = PATIENCE) -> None:
        self.path = path
        uri = f"{path.absolute().as_uri()}?{options}"
        with self._watching():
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
    def _watching(self) -> Iterator[None]:
        try:
            yield
        except (UnicodeError, MemoryError, sqlite3.Error) as error:
            if self._is_damage(error):
                raise Damaged(self.path, error) from None
            raise

    def _is_damage(self, error: Exception) -> bool:
        """As against a disk that is full, busy or read-only, which may come right again."""
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
        match code & 0xFF:
            case sqlite3.SQLITE_READONLY:  # A flipped header bit can say so too.
                return code != sqlite3.SQLITE_READONLY_ROLLBACK and self._may_write()
            case sqlite3.SQLITE_CANTOPEN:
                return not self.path.exists()  # which raises if the folder is not ours to see
            case sqlite3.SQLITE_IOERR:
                return code in (sqlite3.SQLITE_IOERR_READ, sqlite3.SQLITE_IOERR_CORRUPTFS)
        return code & 0xFF not in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL)

    def _may_write(self) -> bool:
        paths = [self.path.parent, *self.path.parent.glob(f"{self.path.name}*")]
        return all(os.access(path, os.W_OK) for path in paths)

    def rows(self, statement: str, *values: object) -> list[Any]:
        with self._watching():
            return self._db.execute(statement, values).fetchall()

    def reachable(self, table: str, column: str) -> list[Any]:
        """Whatever can be read from either end, up to a damaged page."""
        found = {}
        with suppress(Damaged):
            self.rows("PRAGMA writable_schema = ON")  # which also reads a file that is cut short
        for direction in ("ASC", "DESC"):
            with suppress(Damaged), self._watching():
                query = f"SELECT {column} FROM {table} ORDER BY {column} {direction}"
                for (value,) in self._db.execute(query):
                    found[value] = True
        return list(found)

    def has_tables(self, script: str) -> bool:
        return self.rows(_SCHEMA) == _schema_of(script)


_SCHEMA = "SELECT type, name, tbl_name, sql FROM sqlite_master ORDER BY name"


@cache
def _schema_of(script: str) -> list[Any]:
    with closing(sqlite3.connect(":memory:")) as model:
        model.text_factory = bytes
        model.executescript(script)
        return model.execute(_SCHEMA).fetchall()


class Database(Connection):
    version = VERSION
    tables = TABLES

    def __init__(self, path: Path, options: str = "mode=rw", patience: float = PATIENCE) -> None:
        super().__init__(path, options, patience)
        self.summary = FileSummary()  # as of the transaction that is open, or the last one
        self.touched: set[bytes] = set()  # the ids written, until a backup takes them

    @classmethod
    def open(cls, path: Path, create: bool = False, patience: float = PATIENCE) -> Self:
        """Raises Damaged for all but a file of this version or a newer one."""
        db = cls(path, "mode=rwc" if create else "mode=rw", patience)
        try:
            db.rows("PRAGMA cache_size = 32")  # pages; the system caches the file already
            db.rows("PRAGMA cell_size_check = ON")
            db.rows("PRAGMA synchronous = FULL")  # anything less can lose a commit to a power cut
            [(version,)] = db.rows("PRAGMA user_version")
            if create and db.has_tables(""):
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

    def _create(self) -> None:
        with self._watching():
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
        """As of one moment. Keep it short: the app cannot save meanwhile."""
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
        self.rows("BEGIN IMMEDIATE")
        try:
            before = self.summary = self._read_summary()
            yield
            if self.summary != before:  # Every write shows in its digest.
                self.note(changes=self.summary.changes + is_a_change)
                self._write_note(b"summary", self.summary)
                self.rows("COMMIT")
        finally:
            with suppress(sqlite3.Error):
                self._db.rollback()

    def try_writing(self) -> None:
        self.rows("DELETE FROM notes WHERE 0")

    # Notes

    def note(self, **changes: Any) -> None:
        self.summary = replace(self.summary, **changes)

    def _read_note(self, name: bytes) -> tuple[bytes, int] | None:
        for note, checksum in self.rows("SELECT note, checksum FROM notes WHERE name = ?", name):
            if not isinstance(note, bytes) or crc32(name + note) != checksum:
                raise Damaged(self.path, f"the {name.decode()} checksum is wrong")
            return note, checksum
        return None

    def _write_note(self, name: bytes, value: Struct) -> int:
        note = msgspec.json.encode(value)
        self.rows("REPLACE INTO notes VALUES (?, ?, ?)", name, note, crc32(name + note))
        return crc32(name + note)

    def _read_summary(self) -> FileSummary:
        if found := self._read_note(b"summary"):
            return msgspec.json.decode(found[0], type=FileSummary)
        raise Damaged(self.path, "its summary is missing")

    def salvaged_summary(self) -> FileSummary | None:
        with suppress(Damaged):
            return self._read_summary()
        return None

    def preferences(self) -> Preferences | None:
        found = self._read_note(b"preferences")
        return msgspec.json.decode(found[0], type=Preferences) if found else None

    def put_preferences(self, preferences: Preferences) -> None:
        _, old = self._read_note(b"preferences") or (b"", 0)
        self.note(digest=self.summary.digest - old + self._write_note(b"preferences", preferences))

    # Plays

    def checksums(self) -> dict[bytes, int]:
        """Of every play, by its id. Raises Damaged unless they are all there."""
        with self.reading():
            checksums = dict(self.rows("SELECT id, checksum FROM cards"))
            _, of_preferences = self._read_note(b"preferences") or (b"", 0)
            digest = self._read_summary().digest
        kinds = {(type(id_), type(checksum)) for id_, checksum in checksums.items()}
        if kinds - {(bytes, int)} or sum(checksums.values()) + of_preferences != digest:
            raise Damaged(self.path, "a row is missing or changed")
        return checksums

    def _info(
        self, id_: Any, info: Any, journal_checksum: Any, checksum: Any
    ) -> PlayInfo | Deletion:
        is_typed = isinstance(id_, bytes) and isinstance(info, bytes)
        if not is_typed or _checksum(id_, info, journal_checksum) != checksum:
            raise Damaged(self.path, "a play’s checksum is wrong")
        return self.decode(info)

    def decode(self, text: bytes) -> PlayInfo | Deletion:
        return _INFO.decode(text)

    def infos(self) -> list[PlayInfo]:
        infos = (self._info(*row) for row in self.rows("SELECT * FROM cards"))
        return [info for info in infos if isinstance(info, PlayInfo)]

    def ids_in_order(self) -> list[bytes]:
        def place(row: Any) -> tuple[float, bytes]:
            info = self._info(*row)
            return info.filed if isinstance(info, PlayInfo) and not info.deleted else inf, row[0]

        with self._watching():
            return [id_ for _, id_ in sorted(map(place, self._db.execute("SELECT * FROM cards")))]

    def _stored(self, row: Any, salvaging: bool = False) -> Stored:
        info, (id_, _, journal_checksum, _) = self._info(*row), row
        if isinstance(info, Deletion):
            return info
        try:
            return Copy(
                info, None if journal_checksum is None else self._journal(id_, journal_checksum)
            )
        except Damaged:
            if salvaging:
                return Copy(info, None)
            raise

    def _journal(self, id_: bytes, checksum: int) -> bytes:
        parts = self.rows("SELECT text FROM journals WHERE id = ? ORDER BY part", id_)
        journal = b"".join(text for (text,) in parts if isinstance(text, bytes))
        if crc32(journal) != checksum:
            raise Damaged(self.path, "a journal’s checksum is wrong")
        return journal

    def read(self, id_: bytes, salvaging: bool = False) -> Stored:
        """A play that should be there. Salvaging settles for its info alone."""
        with self.reading():
            for row in self.rows("SELECT * FROM cards WHERE id = ?", id_):
                return self._stored(row, salvaging)
        raise Damaged(self.path, "a play is missing")

    def between(self, first: str, last: str) -> list[Stored]:
        query = "SELECT * FROM cards WHERE id BETWEEN ? AND ?"
        return [self._stored(row) for row in self.rows(query, first.encode(), last.encode())]

    def put(self, play: Stored) -> None:
        id_ = play.id.encode()
        info, journal = (play.info, play.journal) if isinstance(play, Copy) else (play, None)
        text, journal_checksum = msgspec.json.encode(info), None
        if journal is not None:
            journal_checksum = crc32(journal)
            self._put_journal(id_, journal)
        checksum = _checksum(id_, text, journal_checksum)
        self._remove_info(id_)
        self.rows("INSERT INTO cards VALUES (?, ?, ?, ?)", id_, text, journal_checksum, checksum)
        filed = max(self.summary.latest_filing, info.filed if isinstance(info, PlayInfo) else 0)
        self.note(digest=self.summary.digest + checksum, latest_filing=filed)
        self.touched.add(id_)

    def _put_journal(self, id_: bytes, journal: bytes) -> None:
        parts = ((id_, at // PART, journal[at : at + PART]) for at in range(0, len(journal), PART))
        with self._watching():
            self._db.executemany(
                "INSERT INTO journals VALUES (?, ?, ?)"
                " ON CONFLICT DO UPDATE SET text = excluded.text WHERE text != excluded.text",
                parts,
            )

    def _remove_info(self, id_: bytes) -> None:
        for (checksum,) in self.rows("DELETE FROM cards WHERE id = ? RETURNING checksum", id_):
            self.note(digest=self.summary.digest - checksum)

    def vacate(self, old: str, new: str) -> None:
        """Forget an id, whose play goes under the new one."""
        self._remove_info(old.encode())
        self.rows("DELETE FROM journals WHERE id = ?", old.encode())
        self.touched.discard(old.encode())
        if self.summary.current == old:
            self.note(current=new)


def _checksum(id_: bytes, info: bytes, journal_checksum: object) -> int:
    """Of a play's id, its info, and the journal that this sums up."""
    return crc32(b"%b %b %r" % (id_, info, journal_checksum))
