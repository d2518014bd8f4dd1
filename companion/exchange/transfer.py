"""Import and export: moving plays between the data folder and a record."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from msgspec.structs import replace

from companion.exchange import bg_stats
from companion.exchange.record import Item
from companion.storage.backups import Backups
from companion.storage.database import DISK_ERRORS, Damaged, Database, StorageError
from companion.storage.folder import Folder
from companion.storage.merge import Effect, copies_of, is_known, merge
from companion.storage.preferences import Preferences
from companion.storage.repair import mending
from companion.storage.stored import UNFILED, Copy, PlayInfo, Stored
from language import N_, _

WAIT_FOR_SAVING = 2.0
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
        for note in arrivals.notes:  # Only now are they true.
            tell(note)
        try:
            list(Backups(folder, db, tell).round())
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
        self._ties: Counter[int] = Counter()
        self.effects: Counter[Effect] = Counter()
        self.notes: list[str] = []

    def take_all(self, items: Iterable[Item]) -> None:
        db = self._db
        latest = None
        for item in items:
            if isinstance(item, bg_stats.Export):
                self._take_log(item)
            elif isinstance(item, Preferences):
                db.put_preferences((db.preferences() or Preferences()).joined(item))
            elif self._take_play(item) is Effect.ADDED:
                latest = item.id
        if latest and not _has_game_in_progress(db):
            db.note(current=latest, is_played_here=False)

    def _take_log(self, log: bg_stats.Export) -> None:
        db = self._db
        sent_out = bg_stats.SentOut(db.infos())
        for logged in log.plays(self._stored_info):
            if is_known(db, logged.copy.id) or sent_out.claims(logged):
                self.effects[Effect.NONE] += 1
            else:
                self._take_play(logged.copy)
        db.put_preferences((db.preferences() or Preferences()).joined_by_log(log.preferences()))
        self.notes += log.remarks()

    def _stored_info(self, id_: str) -> PlayInfo | None:
        return next((copy.info for copy in copies_of(self._db, id_)), None)

    def _take_play(self, play: Stored) -> Effect:
        if isinstance(play, Copy) and play.info.filed == UNFILED:
            play = replace(play, info=replace(play.info, filed=self._filing(play.info)))
        effect, id_ = merge(self._db, play)
        self.effects[effect] += 1
        if effect in WORTH_TELLING:
            kept = self._db.read(id_.encode())
            assert isinstance(kept, Copy)
            name = self._name_of(replace(kept.info, id=play.id))
            self.notes.append(_(WORTH_TELLING[effect], play=name))
        return effect

    def _filing(self, info: PlayInfo) -> int:
        """Plays of one date, or of none, go in the record’s order. One that is here stays."""
        known = self._stored_info(info.id)
        if known and known.started == info.started:
            return known.filed
        if info.started is None:
            return self._db.summary.latest_filing + 1
        self._ties[info.started] += 1
        return info.started + self._ties[info.started] - 1


def _has_game_in_progress(db: Database) -> bool:
    current = db.between(db.summary.current, db.summary.current)
    return any(isinstance(it, Copy) and not (it.info.finished or it.info.deleted) for it in current)


class Outgoing(NamedTuple):
    plays: Iterator[Stored]  # The oldest come first, and the deleted ones last.
    preferences: Preferences | None
    gaps: list[str]  # why it may be incomplete


class NoGames(StorageError):
    pass


@contextmanager
def exporting(folder: Folder) -> Iterator[Outgoing]:
    """Works beside the running app, and on damaged games, and changes nothing."""
    nothing = NoGames(f"there are no saved games in {folder.path}; --data names their folder")
    if folder.is_new():
        raise nothing
    deadline = time.monotonic() + WAIT_FOR_SAVING
    while (is_behind := folder.has_unsaved()) and time.monotonic() < deadline:
        time.sleep(0.02)
    with mending.best_games(folder) as (db, report):
        gaps = [] if report.is_whole else [report.text]
        if is_behind:
            gaps.append("the app has entries that it cannot save yet, and they are not in this")
        ids, preferences = db.ids_in_order(), db.preferences()
        if not (ids or preferences):
            raise nothing
        yield Outgoing(map(db.read, ids), preferences, gaps)
