"""Checks the games, and makes them afresh from whatever is sound in the folder.

Upgrading from an earlier version is the same job.
"""

import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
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

AT_A_TIME = 50  # After this many plays, a waiting entry is saved.

# A long job yields after each short step, so that a waiting entry can be saved.
Steps = Iterator[None]


class Report(NamedTuple):
    text: str  # This is for the table. It is empty after a plain upgrade.
    is_whole: bool


NOTHING_TO_REPORT = Report("", is_whole=True)


def run_to_the_end(steps: Steps) -> None:
    for _step in steps:
        pass


def checking(db: Database) -> Steps:
    """Reads every play, a few at each step. Raises Damaged."""
    ids = iter(db.checksums())
    while batch := list(islice(ids, AT_A_TIME)):
        with db.reading():
            for id_ in batch:
                db.read(id_)
        yield


def open_games(
    folder: Folder, thoroughly: bool = False, version: type[Database] = Database
) -> Database:
    """Opens the folder's own file. Raises Damaged if it needs repair or upgrading."""
    # The backup is looked at first, as a running app may be adding to both.
    backed_up = _changes_backed_up(folder, version)
    db = version.open(folder.database, create=folder.is_new())
    try:
        if db.summary.changes < backed_up:
            raise Damaged(folder.database, "it is older than its backup")
        if thoroughly:
            run_to_the_end(checking(db))
    except BaseException:
        db.close()
        raise
    return db


def _changes_backed_up(folder: Folder, version: type[Database]) -> int:
    with suppress(StorageError, *DISK_ERRORS), version.open(folder.latest_backup) as backup:
        return backup.summary.changes
    return 0


def mend(folder: Folder, in_memory: Iterable[Copy] = (), current: str = "") -> Report:
    """Makes the games afresh. Nothing in the folder moves until they are whole and on the disk."""
    building = folder.path / "building"
    try:
        report = _gather(folder, building, in_memory, current)
        aside = folder.make_aside_folder("damaged" if report.text else "before-upgrade")
        rename_durably(building, aside / "replacement.db")
    finally:
        building.unlink(missing_ok=True)
    folder.finish_replacing()
    return report


@contextmanager
def best_games(folder: Folder) -> Iterator[tuple[Database, Report]]:
    """Yields the folder's own file if it is sound, or else a mended copy. It changes nothing."""
    try:
        db = open_games(folder, thoroughly=True)
    except (Damaged, *DISK_ERRORS):
        pass
    else:
        with db:
            yield db, NOTHING_TO_REPORT
        return
    with tempfile.TemporaryDirectory() as scratch:
        mended = Path(scratch, "games.db")
        report = _gather(folder, mended, in_memory=(), current="")
        with Database.open(mended) as db:
            yield db, report


def _gather(folder: Folder, target: Path, in_memory: Iterable[Copy], current: str) -> Report:
    target.unlink(missing_ok=True)
    with Database.open(target, create=True) as db:
        db.rows("PRAGMA journal_mode = OFF")  # Until it is whole it is worth nothing.
        with db.writing():
            if _upgrade(db, folder):
                _add_from_memory(db, in_memory, current)
                return NOTHING_TO_REPORT
            return _rescue(db, folder, in_memory, current)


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
    db.amend_summary(
        changes=summary.changes, current=summary.current, is_played_here=summary.is_played_here
    )
    return True


def _add_from_memory(db: Database, copies: Iterable[Copy], current: str) -> None:
    for copy in copies:
        merged = merge(db, copy, is_newer=True)
        if copy.id == current:
            db.amend_summary(current=merged.id, is_played_here=True)


def _rescue(db: Database, folder: Folder, in_memory: Iterable[Copy], current: str) -> Report:
    """Fills the new file from the games and the latest backup, and from older ones if need be."""
    own = Source(folder.database)
    latest = Source(folder.latest_backup)
    whole_digest = _merge_recent(db, own, latest)
    # The digest proves that all is back. What is in memory may have been saved already or not,
    # so it is compared both without that and with it.
    digest_without_memory = db.summary.digest
    _add_from_memory(db, in_memory, current)
    if whole_digest in (digest_without_memory, db.summary.digest):
        text = _("The saved games were damaged, and are repaired. Nothing is missing")
        return Report(text, is_whole=True)

    older_files = [file for file in folder.backups() if file != latest.path]
    older = [Source(file, doubts_known_journals=own.is_version_1) for file in older_files]
    effects: Counter[Effect] = Counter()
    for source in older:
        effects.update(merged.effect for merged in source.merge_into(db))
    _take_notes(db, [*_newer_first(own, latest), *older])
    older_had_more = any(effect in BRINGS_MORE for effect in effects)
    if own.is_version_1 and own.is_whole and not older_had_more:
        return NOTHING_TO_REPORT  # It was a plain upgrade.
    sentences = _what_may_be_missing(db, [latest, *older])
    sentences += _what_became_of_plays(db, own, effects[Effect.KEPT_BOTH])
    return Report(". ".join(sentences), is_whole=False)


def _merge_recent(db: Database, own: Source, latest: Source) -> int | None:
    """Merges the games and the latest backup. Returns the digest of the whole, if it is known."""
    for _merged in latest.merge_into(db):
        pass
    merges = own.merge_into(db, is_newer=True)
    ids_since_backup = [merged.id for merged in merges if merged.effect in BRINGS_MORE]
    _take_notes(db, _newer_first(own, latest))
    if own.summary is None:
        if ids_since_backup:
            db.amend_summary(current=ids_since_backup[-1], is_played_here=True)
        return None
    if _is_behind(own, latest):
        return None
    return own.summary.digest


def _is_behind(own: Source, latest: Source) -> bool:
    return own.summary is not None and own.changes < latest.changes


def _newer_first(own: Source, latest: Source) -> list[Source]:
    return [latest, own] if _is_behind(own, latest) else [own, latest]


def _take_notes(db: Database, sources: list[Source]) -> None:
    """Takes the preferences and the current play, if lacking, from the first source with them."""
    for source in sources:
        if source.preferences and not db.preferences():
            db.put_preferences(source.preferences)
        summary = source.summary
        if summary and not db.summary.current:
            db.amend_summary(current=summary.current, is_played_here=summary.is_played_here)
        db.amend_summary(changes=max(db.summary.changes, source.changes))


def _what_may_be_missing(db: Database, backups: list[Source]) -> list[str]:
    best = next((backup for backup in backups if backup.is_whole), None)
    if best is None:
        rescued = len([info for info in db.infos() if not info.deleted])
        return [
            _("The saved games were damaged, with no good backup"),
            ngettext(
                "{n} game rescued; more may be lost", "{n} games rescued; more may be lost", rescued
            ),
        ]
    repaired = _("The saved games were damaged, and are repaired from a backup")
    if best.summary is None or best.summary.taken is None:
        return [repaired, _("Later entries may be missing")]
    taken = datetime.fromtimestamp(best.summary.taken)
    time = f"{taken:%H:%M}"
    day = day_in_words(taken)
    return [repaired, _("Entries after {time} on {day} may be missing", time=time, day=day)]


def _what_became_of_plays(db: Database, own: Source, kept_twice: int) -> list[str]:
    sentences = []
    plays = map(db.find, own.ids_without_journal)
    bare = len([play for play in plays if play and play.journal is None])
    if bare:
        sentences.append(ngettext("{n} game lost every entry", "{n} games lost every entry", bare))
    if kept_twice:
        sentences.append(
            ngettext(
                "{n} game differed from a backup: both copies are in Past games",
                "{n} games differed from a backup: both copies are in Past games",
                kept_twice,
            )
        )
    return sentences
