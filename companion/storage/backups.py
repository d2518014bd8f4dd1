"""Backups, made a step at a time between saves.

The latest one follows the games, and only what has changed is merged into it. Once a month it is
copied whole, and the oldest such copy is merged back into the games before it goes.
"""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from math import inf
from pathlib import Path

from companion.basics.files import rename_durably, replacing, sync
from companion.storage.database import Damaged, Database, FromNewerRelease
from companion.storage.folder import Folder, move_aside
from companion.storage.merge import BRINGS_MORE, merge
from companion.storage.repair.mending import AT_A_TIME, batches, checking
from companion.storage.repair.source import Source
from companion.storage.repair.version2 import Version2
from language import _

EVERY = 30.0  # seconds, while anything is changing
DELAY = 1.0  # keeps clear of start-up, and of the finale's first frames
DAY = 24 * 3600
MONTH = 30 * DAY
MONTHS_KEPT = 6

Steps = Iterator[None]


class Backups:
    def __init__(self, folder: Folder, db: Database, tell: Callable[[str], None]) -> None:
        self._folder, self._db, self._tell = folder, db, tell
        self.due = time.monotonic() + DELAY
        self._check_due = 0.0
        self._is_compared = False
        self._steps: Steps | None = None

    @property
    def wait(self) -> float:
        """Seconds until there is a step to take."""
        return 0 if self._steps else self.due - time.monotonic()

    def note_change(self, game_ended: bool) -> None:
        self.due = min(self.due, time.monotonic() + (DELAY if game_ended else EVERY))

    def step(self) -> None:
        """Raises Damaged for the games themselves. After any error, the round starts again."""
        steps, self._steps = self._steps or self.round(), None
        with suppress(StopIteration):
            next(steps)
            self._steps = steps

    def round(self) -> Steps:
        self.due = inf
        try:
            yield from self.updating()
            if time.monotonic() >= self._check_due:
                yield from checking(self._db)
                with self._open_latest() as latest:
                    yield from checking(latest)
                yield from self._keeping_a_month()
                self._check_due = time.monotonic() + DAY
        except (Damaged, FromNewerRelease) as error:
            if error.path != self._folder.latest_backup:
                raise
            move_aside(error.path, self._folder.new_aside("damaged"))
            self._is_compared = False
            yield from self.updating()
            self._tell(_("A backup was damaged, and has been made again"))
            self.due = time.monotonic() + DELAY

    def _open_latest(self) -> Database:
        file = self._folder.latest_backup
        if not file.parent.is_dir():
            file.parent.mkdir()
            sync(self._folder.path)
        try:
            return Database.open(file, create=not (file.exists() and file.stat().st_size))
        except Damaged:
            Version2.open(file).close()  # This raises Damaged again, unless the file is only old.
        # What the release before left goes on as a monthly backup.
        rename_durably(file, self._next_month())
        return Database.open(file, create=True)

    def _next_month(self) -> Path:
        months = self._folder.monthly_backups()
        number = int(months[0].stem.removeprefix("games-")) + 1 if months else 1
        return self._folder.latest_backup.with_name(f"games-{number:08}.db")

    def updating(self) -> Steps:
        db = self._db
        with self._open_latest() as latest:
            if not self._is_compared:
                theirs = latest.checksums()
                db.touched |= {id_ for id_, _ in db.checksums().items() - theirs.items()}
                self._is_compared = True
            while db.touched or latest.summary.changes != db.summary.changes:
                batch = next(batches(db.touched), [])
                with latest.writing(is_a_change=False), db.reading():
                    for id_ in batch:
                        merge(latest, db.read(id_), is_newer=True)
                    if len(batch) == len(db.touched):
                        self._complete(latest)
                db.touched.difference_update(batch)
                yield

    def _complete(self, latest: Database) -> None:
        ours = self._db.summary
        if preferences := self._db.preferences():
            latest.put_preferences(preferences)
        latest.note(changes=ours.changes, current=ours.current, is_played_here=ours.is_played_here)
        latest.note(taken=max(0, int(time.time())))

    def _keeping_a_month(self) -> Steps:
        months = self._folder.monthly_backups()
        with self._open_latest() as latest:
            summary = latest.summary
        if not summary.current or (months and _is_within_a_month(months[0], summary.taken or 0)):
            return
        yield from self._copying(self._next_month())
        for old in months[MONTHS_KEPT - 1 :]:
            yield from self._rescuing(Source(old))
            yield from self.updating()
            for file in old.parent.glob(f"{old.name}*"):
                file.unlink()

    def _copying(self, final: Path) -> Steps:
        with (
            replacing(final) as new,
            self._folder.latest_backup.open("rb") as latest,
            new.open("wb") as copy,
        ):
            while block := latest.read(2**20):
                copy.write(block)
                copy.flush()
                os.fdatasync(copy)  # Otherwise the card would stall on all of it at once.
                yield

    def _rescuing(self, old: Source) -> Steps:
        merges = old.merge_into(self._db)
        while True:
            with self._db.writing():
                effects = [merged.effect for merged in islice(merges, AT_A_TIME)]
            if not effects:
                return
            if any(effect in BRINGS_MORE for effect in effects):
                self._tell(_("Games that were missing have been brought back from an old backup"))
            yield


def _is_within_a_month(backup: Path, taken: int) -> bool:
    """Either way, for the clock may have been wrong. An unreadable backup does not count."""
    with suppress(Damaged, FromNewerRelease), Database.open(backup) as db:
        return abs(taken - (db.summary.taken or 0)) < MONTH
    return False
