"""Reads database version 1, which had a write-ahead log and no checksums."""

import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

import msgspec
from msgspec.structs import replace

from companion.basics.refusal import Refused
from companion.games.base import Setup
from companion.games.names import told_apart
from companion.games.setups import check_setup, with_every_rule
from companion.storage.database import VERSION_1_TABLES, Connection, Damaged, FileSummary
from companion.storage.preferences import Preferences
from companion.storage.stored import LATEST_START, Copy, PlayInfo


class Version1(Connection):
    is_whole = True  # It is taken to be, until reading it shows otherwise.

    @classmethod
    def open(cls, path: Path) -> "Version1 | None":
        """Returns None if the file is not of this version, as far as can be seen."""
        with suppress(Damaged), ExitStack() as to_close:
            db = to_close.enter_context(cls(path, "mode=ro"))
            try:
                db.rows("PRAGMA user_version")
            except sqlite3.Error:
                # On a full or read-only disk SQLite cannot make its index of the log.
                # With nothing in the log, the file alone is the whole database.
                log = path.with_name(f"{path.name}-wal")
                if log.exists() and log.stat().st_size:
                    raise
                db = to_close.enter_context(cls(path, "mode=ro&immutable=1"))
            if db.reachable("plays", "number") or db.has_tables(VERSION_1_TABLES):
                to_close.pop_all()  # The caller closes it now.
                return db
        return None

    def plays(self, is_wanted: Callable[[PlayInfo, Callable[[], bytes]], bool]) -> Iterator[Copy]:
        """Yields the oldest first.

        Only replaying can show damage, so the caller says which plays are worth that.
        """
        try:
            self.is_whole = self.rows("PRAGMA integrity_check(1)") == [(b"ok",)]
        except Damaged:
            self.is_whole = False
        filings: Counter[int] = Counter()
        for number in sorted(self.reachable("plays", "number")):
            try:
                info = self._info(number)
                # Plays that were filed together were listed by number, and keep that order.
                filed = info.filed + filings[info.filed]
                filings[info.filed] += 1
                if is_wanted(info, partial(self._journal, number)):
                    yield self._copy(number, replace(info, filed=filed))
            except (Damaged, ValueError, TypeError, Refused):
                self.is_whole = False

    def _info(self, number: int) -> PlayInfo:
        query = (
            "SELECT id, card, (SELECT count(*) FROM journal WHERE play = ?1)"
            " FROM plays WHERE number = ?1"
        )
        [(id_, text, length)] = self.rows(query, number)
        info = msgspec.json.decode(text, type=PlayInfo)
        setup = with_every_rule(_told_apart(info.setup), is_new=False)
        check_setup(setup)
        is_dated = 0 <= (info.started or 0) <= LATEST_START
        if not (info.id.encode() == id_ and info.result_fits(len(setup.players)) and is_dated):
            raise ValueError("its info is damaged")
        revision = 1 if info.deleted else 0
        return replace(info, setup=setup, revision=revision, length=length)

    def _journal(self, number: int) -> bytes:
        query = "SELECT operation FROM journal WHERE play = ? ORDER BY position"
        return b"".join(operation + b"\n" for (operation,) in self.rows(query, number))

    def _copy(self, number: int, info: PlayInfo) -> Copy:
        """Returns the play, with its journal only if that leads to the stored totals."""
        with suppress(Damaged, TypeError):
            if play := Copy(info, self._journal(number)).replayed():
                copy = Copy.of(info, play)
                if (copy.info.finished, copy.info.totals) == (info.finished, info.totals):
                    return copy
        self.is_whole = False
        return Copy(info, None)

    def preferences(self) -> Preferences | None:
        with suppress(Damaged, ValueError, TypeError):
            for (text,) in self.rows("SELECT value FROM preferences"):
                return msgspec.json.decode(text, type=Preferences).valid_part()
        return None

    def salvaged_summary(self) -> FileSummary | None:
        with suppress(Damaged, AttributeError, UnicodeError):
            for (id_,) in self.rows("SELECT id FROM plays ORDER BY touched DESC LIMIT 1"):
                return FileSummary(current=id_.decode(), is_played_here=True)
        return None


def _told_apart(setup: Setup) -> Setup:
    """Numbers names that differ only by invisible characters, since they were two players."""
    players: list[str] = []
    for name in setup.players:
        players.append(told_apart(name, players))
    return replace(setup, players=tuple(players))
