"""Checks the games, and makes them afresh from whatever is sound in the folder.

Upgrading from an earlier version is the same job.
"""

import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from companion.basics.files import rename_durably
from companion.storage.database import DISK_ERRORS, Damaged, Database, StorageError
from companion.storage.folder import Folder
from companion.storage.merge import BRINGS_MORE, Effect, merge
from companion.storage.repair.source import Source
from companion.storage.repair.version2 import Version2
from companion.storage.stored import Copy
from language import _, day_in_words, ngettext

AT_A_TIME = 50  # plays, between which a waiting entry is saved


class Report(NamedTuple):
    text: str  # for the table; empty after a plain upgrade
    is_whole: bool


def batches(ids: Iterable[bytes]) -> Iterator[list[bytes]]:
    ids = iter(ids)
    while batch := list(islice(ids, AT_A_TIME)):
        yield batch


def checking(db: Database) -> Iterator[None]:
    """Reads every play, a few at each step. Raises Damaged."""
    for batch in batches(db.checksums()):
        with db.reading():
            for id_ in batch:
                db.read(id_)
        yield


def open_games(
    folder: Folder, thoroughly: bool = False, version: type[Database] = Database
) -> Database:
    """Raises Damaged if they need repair or upgrading."""
    backed_up = 0  # looked at first, as a running app may be adding to both
    with suppress(StorageError, *DISK_ERRORS), version.open(folder.latest_backup) as backup:
        backed_up = backup.summary.changes
    with ExitStack() as unless_sound:
        db = unless_sound.enter_context(version.open(folder.file, create=folder.is_new()))
        if db.summary.changes < backed_up:
            raise Damaged(folder.file, "it is older than its backup")
        if thoroughly:
            list(checking(db))
        unless_sound.pop_all()
    return db


def mend(folder: Folder, in_memory: Iterable[Copy] = (), current: str = "") -> Report:
    """Nothing in the folder moves until the new file is whole and on the disk."""
    building = folder.path / "building"
    try:
        report = _gather(folder, building, in_memory, current)
        aside = folder.new_aside("damaged" if report.text else "before-upgrade")
        rename_durably(building, aside / "replacement.db")
    finally:
        building.unlink(missing_ok=True)
    folder.finish_replacing()
    return report


@contextmanager
def best_games(folder: Folder) -> Iterator[tuple[Database, Report]]:
    """For reading without changing the folder: its own file if that is sound."""
    try:
        db = open_games(folder, thoroughly=True)
    except (Damaged, *DISK_ERRORS):
        pass
    else:
        with db:
            yield db, Report("", is_whole=True)
        return
    with tempfile.TemporaryDirectory() as scratch:
        report = _gather(folder, Path(scratch, "games.db"), (), "")
        with Database.open(Path(scratch, "games.db")) as db:
            yield db, report


def _gather(folder: Folder, target: Path, in_memory: Iterable[Copy], current: str) -> Report:
    target.unlink(missing_ok=True)
    with Database.open(target, create=True) as db:
        db.rows("PRAGMA journal_mode = OFF")  # Until it is whole it is worth nothing.
        with db.writing():
            if _upgrade(db, folder):
                _add_from_memory(db, in_memory, current)
                return Report("", is_whole=True)
            return _fill(db, folder, in_memory, current)


def _upgrade(db: Database, folder: Folder) -> bool:
    """Copies the games if they are of version 2 and sound, and says whether they were."""
    try:
        old = open_games(folder, thoroughly=True, version=Version2)
    except (Damaged, *DISK_ERRORS):
        return False
    with old:
        for id_ in old.checksums():
            db.put(old.read(id_))
        if preferences := old.preferences():
            db.put_preferences(preferences)
        summary = old.summary
    db.note(changes=summary.changes, current=summary.current, is_played_here=summary.is_played_here)
    return True


def _add_from_memory(db: Database, copies: Iterable[Copy], current: str) -> None:
    for copy in copies:
        merged = merge(db, copy, is_newer=True)
        if copy.id == current:
            db.note(current=merged.id, is_played_here=True)


def _fill(db: Database, folder: Folder, in_memory: Iterable[Copy], current: str) -> Report:
    own, latest = Source(folder.file), Source(folder.latest_backup)
    list(latest.merge_into(db))
    newer = [it.id for it in own.merge_into(db, is_newer=True) if it.effect in BRINGS_MORE]
    is_own_behind = own.summary is not None and own.changes < latest.changes
    sources = [latest, own] if is_own_behind else [own, latest]
    _take_notes(db, sources)
    if newer and not own.summary:
        db.note(current=newer[-1], is_played_here=True)
    # The digest proves that all is back. What is in memory may have been saved already or not,
    # so it is compared both without that and with it.
    digest = own.summary.digest if own.summary and not is_own_behind else None
    is_whole = db.summary.digest == digest
    _add_from_memory(db, in_memory, current)
    if is_whole or db.summary.digest == digest:
        return Report(
            _("The saved games were damaged, and are repaired. Nothing is missing"), is_whole=True
        )

    older = [Source(file, own.is_version_1) for file in folder.backups() if file != latest.path]
    effects = Counter(it.effect for source in older for it in source.merge_into(db))
    _take_notes(db, [*sources, *older])
    if own.is_version_1 and own.is_whole and not any(effects[it] for it in BRINGS_MORE):
        return Report("", is_whole=True)
    sentences = _what_is_missing(db, own, [latest, *older])
    if twice := effects[Effect.KEPT_BOTH]:
        sentences.append(
            ngettext(
                "{n} game differed from a backup: both copies are in Past games",
                "{n} games differed from a backup: both copies are in Past games",
                twice,
            )
        )
    return Report(". ".join(sentences), is_whole=False)


def _take_notes(db: Database, sources: list[Source]) -> None:
    """Each from the first source that has it, unless it has been taken already."""
    for source in sources:
        if source.preferences and not db.preferences():
            db.put_preferences(source.preferences)
        if source.summary and not db.summary.current:
            db.note(current=source.summary.current, is_played_here=source.summary.is_played_here)
        db.note(changes=max(db.summary.changes, source.changes))


def _what_is_missing(db: Database, own: Source, backups: list[Source]) -> list[str]:
    best = next((backup for backup in backups if backup.is_whole), None)
    mended = _("The saved games were damaged, and are repaired from a backup")
    if best and best.summary and best.summary.taken is not None:
        when = datetime.fromtimestamp(best.summary.taken)
        since = {"time": f"{when:%H:%M}", "day": day_in_words(when)}
        sentences = [mended, _("Entries after {time} on {day} may be missing", **since)]
    elif best:
        sentences = [mended, _("Later entries may be missing")]
    else:
        rescued = sum(not info.deleted for info in db.infos())
        sentences = [
            _("The saved games were damaged, with no good backup"),
            ngettext(
                "{n} game rescued; more may be lost", "{n} games rescued; more may be lost", rescued
            ),
        ]
    plays = (play for id_ in own.bare for play in db.between(id_, id_))
    if bare := sum(isinstance(play, Copy) and play.journal is None for play in plays):
        sentences.append(ngettext("{n} game lost every entry", "{n} games lost every entry", bare))
    return sentences
