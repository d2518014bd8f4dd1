"""Import and export: moving plays between the data folder and a record."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from msgspec.structs import replace

from companion.exchange.bg_stats.export import BgStatsExport
from companion.exchange.bg_stats.mending import can_mend, mended
from companion.exchange.bg_stats.sent_out import SentOut
from companion.exchange.record import Item
from companion.storage.backups import Backups
from companion.storage.database import DISK_ERRORS, Damaged, Database, StorageError
from companion.storage.folder import Folder
from companion.storage.merge import Effect, copies_of, is_known, merge
from companion.storage.preferences import Preferences
from companion.storage.repair import mending
from companion.storage.stored import UNFILED, Copy, PlayInfo, Stored
from language import N_, _

WAIT_FOR_SAVING = 2.0  # An export gives a running app this many seconds to catch up.
WORTH_TELLING = {
    Effect.KEPT_BOTH: N_("{play} differs from the copy here, so both are kept"),
    Effect.SPARED: N_("{play} was deleted elsewhere, but has moved on here, so it stays"),
    Effect.DELETED: N_("{play} was deleted elsewhere, and now here too"),
}


def _by_id(info: PlayInfo) -> str:
    return f"play {info.id!r}"


def import_items(
    folder: Folder,
    items: Iterable[Item],
    tell: Callable[[str], None],
    name_of: Callable[[PlayInfo], str] = _by_id,
    adds: bool = True,
) -> Counter[Effect]:
    """Merges all of a record or none of it. Returns how many plays met each fate.

    Without `adds`, it passes over the plays that are not here already.
    """
    with folder.locked(), _mended(folder, tell) as db:
        arrivals = _Import(db, name_of)
        if not adds:
            items = (item for item in items if isinstance(item, Stored) and is_known(db, item.id))
        with db.writing():
            arrivals.take_all(items)
        for remark in arrivals.remarks:  # Only now are they true.
            tell(remark)
        try:
            mending.run_to_the_end(Backups(folder, db, tell).every_step())
        except DISK_ERRORS as error:
            tell(_("The games are saved, but no backup can be made: {cause}", cause=error))
    return arrivals.effects


def _mended(folder: Folder, tell: Callable[[str], None]) -> Database:
    folder.finish_replacing()
    try:
        return mending.open_games(folder, thoroughly=True)
    except Damaged:
        if text := mending.mend(folder).text:
            tell(text)
        return mending.open_games(folder)


class _Import:
    """Merges the items of one file, and keeps count of what became of its plays."""

    def __init__(self, db: Database, name_of: Callable[[PlayInfo], str]) -> None:
        self._db = db
        self._name_of = name_of
        self._plays_by_start: Counter[int] = Counter()
        self.effects: Counter[Effect] = Counter()
        self.remarks: list[str] = []

    def take_all(self, items: Iterable[Item]) -> None:
        db = self._db
        last_added = None
        for item in items:
            if isinstance(item, BgStatsExport):
                self._take_export(item)
            elif isinstance(item, Preferences):
                db.put_preferences(self._own_preferences().joined(item))
            elif self._take_play(item) is Effect.ADDED:
                last_added = item.id
        if last_added and not _has_game_in_progress(db):
            db.amend_summary(current=last_added, is_played_here=False)

    def _take_export(self, export: BgStatsExport) -> None:
        db = self._db
        sent_out = SentOut(db.infos())
        for copy, notes in export.plays(self._stored_info):
            if is_known(db, copy.id):
                self.effects[self._mend_from(copy)] += 1
            elif sent_out.claims(copy.info, notes):
                self.effects[Effect.NONE] += 1
            else:
                self._take_play(copy)
        db.put_preferences(self._own_preferences().joined_by_log(export.preferences()))
        self.remarks += export.remarks()

    def _mend_from(self, logged: Copy) -> Effect:
        """Gives a play that is here what an earlier release left out. A deleted one stays so."""
        effect = Effect.NONE
        if not can_mend(logged):
            return effect
        for stored in copies_of(self._db, logged.id):
            whole = mended(stored, logged)
            if whole != stored and merge(self._db, whole).effect is Effect.UPDATED:
                effect = Effect.UPDATED
        return effect

    def _own_preferences(self) -> Preferences:
        return self._db.preferences() or Preferences()

    def _stored_info(self, id_: str) -> PlayInfo | None:
        copies = copies_of(self._db, id_)
        return copies[0].info if copies else None

    def _take_play(self, play: Stored) -> Effect:
        if isinstance(play, Copy) and play.info.filed == UNFILED:
            info = replace(play.info, filed=self._filing(play.info))
            play = replace(play, info=info)
        effect, id_ = merge(self._db, play)
        self.effects[effect] += 1
        if effect in WORTH_TELLING:
            kept = self._db.read(id_.encode())
            assert isinstance(kept, Copy)
            name = self._name_of(replace(kept.info, id=play.id))
            self.remarks.append(_(WORTH_TELLING[effect], play=name))
        return effect

    def _filing(self, info: PlayInfo) -> int:
        """Files plays of one date, or of none, in the record’s order. One that is here stays."""
        known = self._stored_info(info.id)
        if known and known.started == info.started:
            return known.filed
        if info.started is None:
            return self._db.summary.latest_filing + 1
        filed = info.started + self._plays_by_start[info.started]
        self._plays_by_start[info.started] += 1
        return filed


def _has_game_in_progress(db: Database) -> bool:
    current = db.find(db.summary.current)
    return current is not None and not current.info.finished and not current.info.deleted


class Outgoing(NamedTuple):
    plays: Iterator[Stored]  # The oldest come first, and the deleted ones last.
    preferences: Preferences | None
    gaps: list[str]  # Each says why the export may be incomplete.


class NoGames(StorageError):
    """The folder has nothing to export."""


@contextmanager
def exporting(folder: Folder) -> Iterator[Outgoing]:
    """Yields all that is stored, and changes nothing. The app may be running, or games damaged."""
    no_games = NoGames(f"there are no saved games in {folder.path}; --data names their folder")
    if folder.is_new():
        raise no_games
    is_all_saved = _wait_for_saving(folder)
    with mending.best_games(folder) as (db, report):
        gaps = []
        if not report.is_whole:
            gaps.append(report.text)
        if not is_all_saved:
            gaps.append("the app has entries that it cannot save yet, and they are not in this")
        ids = db.ids_in_order()
        preferences = db.preferences()
        if not ids and not preferences:
            raise no_games
        yield Outgoing(map(db.read, ids), preferences, gaps)


def _wait_for_saving(folder: Folder) -> bool:
    """Says whether a running app has saved everything in time."""
    deadline = time.monotonic() + WAIT_FOR_SAVING
    while folder.has_unsaved():
        if time.monotonic() >= deadline:
            return False
        time.sleep(0.02)
    return True
