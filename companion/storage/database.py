"""The SQLite file: its tables, and each statement that reads or writes them."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from functools import cache, partial, reduce
from operator import or_
from pathlib import Path

import msgspec
from msgspec import Struct

from companion.games import GAMES, entry_types
from companion.games.base import Refused
from companion.play import Operation, Play, Redo, Strike, Undo
from companion.storage.card import Card

FILE = "games.db"
DISK_ERRORS = (sqlite3.Error, OSError)
SMALL_CACHE = "PRAGMA cache_size = 32"  # pages; the system caches the file already

# Script n takes a database from version n to n + 1. A released script never changes.
MIGRATIONS = (
    """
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
    """,
)


class StorageError(Exception):
    """The stored games cannot be used as asked. The message says why."""


class Write(Struct, frozen=True):
    """A play as it should stand on disk. Writing it twice does no harm."""

    card: Card
    journal: Sequence[Operation] | None = None  # None changes the card alone
    length: int = 0  # how much of the journal the card sums up; the screen goes on appending


def is_damage(error: Exception) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    # Our statements are fixed, so one that SQLite cannot follow means a mangled schema.
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


def reading(path: Path) -> closing[sqlite3.Connection]:
    try:
        return closing(_open(path, "mode=ro"))
    except sqlite3.OperationalError as error:
        # On a full or read-only disk SQLite cannot make its index of the log.
        # With nothing in the log, the file alone is the whole database.
        log = path.with_name(f"{path.name}-wal")
        if is_damage(error) or (log.exists() and log.stat().st_size):
            raise
        return closing(_open(path, "mode=ro&immutable=1"))


def _open(path: Path, options: str) -> sqlite3.Connection:
    uri = f"{path.absolute().as_uri()}?{options}"
    db = sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False, timeout=2)
    db.text_factory = partial(str, encoding="utf-8", errors="replace")
    try:
        db.execute(SMALL_CACHE)  # which is also the first look at the file
    except sqlite3.Error:
        db.close()
        raise
    except UnicodeDecodeError:  # in SQLite's own complaint, which quotes the mangled schema
        db.close()
        damage = sqlite3.DatabaseError("malformed database schema")
        damage.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
        raise damage from None
    return db


def version_of(path: Path) -> int:
    """0 for a missing or empty file. A file from a newer release is refused, untouched."""
    if not path.exists():
        return 0
    with reading(path) as db:
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        raise StorageError(f"{path} is from a newer release of Table Companion; upgrade to open it")
    return version


def is_whole(db: sqlite3.Connection) -> bool:
    """Every page is in order, and the tables are those of the version that it claims."""
    (version,) = db.execute("PRAGMA user_version").fetchone()
    schema = "SELECT type, name, tbl_name, sql FROM sqlite_master ORDER BY name"
    with closing(sqlite3.connect(":memory:")) as model:
        model.executescript("".join(MIGRATIONS[:version]))
        expected = model.execute(schema).fetchall()
    checked = db.execute("PRAGMA integrity_check(1)").fetchall()
    return db.execute(schema).fetchall() == expected and checked == [("ok",)]


def connect(path: Path) -> sqlite3.Connection:
    """Open for writing, creating or migrating the tables as needed."""
    version = version_of(path)
    db = _open(path, "mode=rwc")
    try:
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")  # anything less can lose a commit to a power cut
        for number, script in enumerate(MIGRATIONS[version:], start=version + 1):
            db.executescript(f"BEGIN; {script} PRAGMA user_version = {number}; COMMIT;")
    except sqlite3.Error:
        db.close()
        raise
    return db


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def write(db: sqlite3.Connection, play: Write) -> None:
    row = {"id": play.card.id, "card": msgspec.json.encode(play.card), "filed": play.card.filed}
    if play.journal is None:
        db.execute("UPDATE plays SET card = :card, filed = :filed WHERE id = :id", row)
        return
    [(number,)] = db.execute(
        """
        INSERT INTO plays (id, card, filed, touched)
        VALUES (:id, :card, :filed, (SELECT 1 + coalesce(max(touched), 0) FROM plays))
        ON CONFLICT (id) DO UPDATE SET card = :card, filed = :filed, touched = excluded.touched
        RETURNING number
        """,
        row,
    ).fetchall()
    (stored,) = db.execute(
        "SELECT coalesce(max(position) + 1, 0) FROM journal WHERE play = ?", (number,)
    ).fetchone()
    db.executemany(
        "INSERT INTO journal VALUES (?, ?, ?)",
        ((number, at, msgspec.json.encode(play.journal[at])) for at in range(stored, play.length)),
    )


def erase_journal(db: sqlite3.Connection, id_: str) -> None:
    db.execute("DELETE FROM journal WHERE play = (SELECT number FROM plays WHERE id = ?)", (id_,))


def write_preferences(db: sqlite3.Connection, value: bytes) -> None:
    db.execute("REPLACE INTO preferences VALUES (1, ?)", (value,))


def read_preferences(db: sqlite3.Connection) -> bytes | None:
    row = db.execute("SELECT value FROM preferences").fetchone()
    return row[0] if row else None


_CARD = msgspec.json.Decoder(Card)


def _card(stored: bytes) -> Card | None:
    try:
        card = _CARD.decode(stored)
    except (ValueError, TypeError):
        return None
    whole = not card.finished or len(card.places) == len(card.totals) == len(card.setup.players)
    return card if whole and card.setup.game in GAMES else None


def read_cards(db: sqlite3.Connection) -> Mapping[str, Card | None]:
    """Every play's card by id, oldest first. None stands for one that cannot be read."""
    rows = db.execute("SELECT id, card FROM plays ORDER BY number")
    return {id_: _card(stored) for id_, stored in rows}


def read_last_touched(db: sqlite3.Connection) -> Card | None:
    for id_, stored in db.execute("SELECT id, card FROM plays ORDER BY touched DESC LIMIT 1"):
        if card := _card(stored):
            return card
        raise StorageError(f"The play {id_} cannot be read")
    return None


def read_latest_filing(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT coalesce(max(filed), 0) FROM plays").fetchone()[0])


@cache
def _operations(game: str) -> msgspec.json.Decoder[Operation]:
    return msgspec.json.Decoder(reduce(or_, (*entry_types(game), Undo, Redo, Strike)))


def read_journal(db: sqlite3.Connection, card: Card) -> list[Operation]:
    rows = db.execute(
        """
        SELECT position, operation FROM journal
        WHERE play = (SELECT number FROM plays WHERE id = ?) ORDER BY position
        """,
        (card.id,),
    ).fetchall()
    if rows and rows[-1][0] != len(rows) - 1:
        raise ValueError("part of its journal is missing")
    decode = _operations(card.setup.game).decode
    return [decode(operation) for _, operation in rows]


def read_play(db: sqlite3.Connection, card: Card) -> Play:
    try:
        return Play(card.setup, read_journal(db, card))
    except (ValueError, TypeError, Refused) as cause:
        raise StorageError(f"The play {card.id} cannot be read: {cause}") from None
