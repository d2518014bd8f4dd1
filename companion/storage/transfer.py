"""Import and export: moving plays between the database and a record."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress

from msgspec.structs import replace

from companion.play import Play
from companion.storage import database
from companion.storage.card import Card
from companion.storage.database import StorageError, Write
from companion.storage.folder import Folder
from companion.storage.record import RecordError, recorded


def import_plays(folder: Folder, plays: Iterable[tuple[Card, Play]]) -> tuple[int, int]:
    """Add all of the plays or none. Returns how many were added, and how many skipped."""
    writes = [Write(card, play.journal, len(play.journal)) for card, play in plays]
    folder.lock()
    try:
        _check_not_lost(folder)
        with closing(database.connect(folder.file)) as db, database.transaction(db):
            known = database.read_cards(db)
            latest = database.read_latest_filing(db)
            added = 0
            for write in writes:
                card = write.card
                if (stored := known.get(card.id)) and not stored.deleted:
                    theirs = recorded(card, Play(card.setup, write.journal or ()))
                    if theirs != recorded(stored, database.read_play(db, stored)):
                        raise RecordError(f"play {card.id!r} is already here, with other content")
                    continue
                database.erase_journal(db, card.id)
                filed = latest if card.started is None else card.started
                latest = max(latest, filed)
                database.write(db, replace(write, card=replace(card, filed=filed)))
                added += 1
        if added:
            with suppress(OSError, sqlite3.Error):  # the plays are in; the app backs up again
                folder.back_up()
    finally:
        folder.unlock()
    return added, len(writes) - added


def stored_plays(folder: Folder, skip: Callable[[str], None]) -> Iterator[tuple[Card, Play]]:
    """Every play, oldest first, as of one moment. `skip` hears of each unreadable one."""
    _check_not_lost(folder)
    if not database.version_of(folder.file):
        return iter(())
    return _each_play(folder, skip)


def _each_play(folder: Folder, skip: Callable[[str], None]) -> Iterator[tuple[Card, Play]]:
    with database.reading(folder.file) as db:
        db.execute("BEGIN")
        for id_, card in database.read_cards(db).items():
            if card is None:
                skip(f"The play {id_} cannot be read")
            elif not card.deleted:
                try:
                    yield card, database.read_play(db, card)
                except StorageError as error:
                    skip(str(error))


def _check_not_lost(folder: Folder) -> None:
    if folder.is_lost():
        raise StorageError(f"{folder.file} is missing or empty; open the app to restore its backup")
