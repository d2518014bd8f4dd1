"""Backups, made a step at a time between saves.

The latest one follows the games, and only what has changed is merged into it. Once a month it is
copied whole, and the oldest such copy is merged back into the games before it goes.
"""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from math import inf
from pathlib import Path

from companion.basics.files import rename_durably, replacing, sync
from companion.storage.database import Damaged, Database, FromNewerRelease
from companion.storage.folder import Folder, is_missing_or_empty, move_aside
from companion.storage.merge import BRINGS_MORE, merge
from companion.storage.repair.mending import AT_A_TIME, Steps, checking
from companion.storage.repair.source import Source
from companion.storage.repair.version2 import Version2
from language import _

EVERY = 30.0  # A backup follows any change within this many seconds.
DELAY = 1.0  # These seconds keep a backup clear of start-up, and of the finale's first frames.
DAY = 24 * 3600
MONTH = 30 * DAY
MONTHS_KEPT = 6
BYTES_AT_A_TIME = 2**20


class Backups:
    def __init__(self, folder: Folder, db: Database, tell: Callable[[str], None]) -> None:
        self._folder = folder
        self._db = db
        self._tell = tell
        self.due = time.monotonic() + DELAY
        self._check_due = 0.0
        self._is_compared = False  # Once it is, `db.touched` has all that the backup lacks.
        self._steps_left: Steps | None = None

    @property
    def seconds_to_next_step(self) -> float:
        if self._steps_left:
            return 0
        return self.due - time.monotonic()

    def note_change(self, game_ended: bool) -> None:
        delay = DELAY if game_ended else EVERY
        self.due = min(self.due, time.monotonic() + delay)

    def step(self) -> None:
        """Takes the next step. Raises Damaged if the games themselves are."""
        steps = self._steps_left or self.every_step()
        self._steps_left = None  # After any error, the job starts again.
        with suppress(StopIteration):
            next(steps)
            self._steps_left = steps

    def every_step(self) -> Steps:
        """Updates the latest backup. Once a day it checks both files, and keeps a monthly copy."""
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
            yield from self._remaking_latest()

    # The latest backup

    def updating(self) -> Steps:
        """Merges whatever has changed into the latest backup, a batch of plays at each step."""
        db = self._db
        with self._open_latest() as latest:
            if not self._is_compared:
                self._compare_with(latest)
            while db.touched or latest.summary.changes != db.summary.changes:
                batch = list(islice(db.touched, AT_A_TIME))
                is_last_batch = len(batch) == len(db.touched)
                with latest.writing(is_a_change=False), db.reading():
                    for id_ in batch:
                        merge(latest, db.read(id_), is_newer=True)
                    if is_last_batch:
                        self._complete(latest)
                db.touched.difference_update(batch)
                yield

    def _compare_with(self, latest: Database) -> None:
        backed_up = latest.checksums()
        for id_, checksum in self._db.checksums().items():
            if backed_up.get(id_) != checksum:
                self._db.touched.add(id_)
        self._is_compared = True

    def _complete(self, latest: Database) -> None:
        ours = self._db.summary
        if preferences := self._db.preferences():
            latest.put_preferences(preferences)
        latest.amend_summary(
            changes=ours.changes,
            current=ours.current,
            is_played_here=ours.is_played_here,
            taken=max(0, int(time.time())),
        )

    def _remaking_latest(self) -> Steps:
        move_aside(self._folder.latest_backup, self._folder.make_aside_folder("damaged"))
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
            return Database.open(file, create=is_missing_or_empty(file))
        except Damaged:
            Version2.open(file).close()  # This raises Damaged again, unless the file is only old.
        # What the release before left goes on as a monthly backup.
        rename_durably(file, self._folder.next_monthly_backup())
        return Database.open(file, create=True)

    # The monthly backups

    def _keeping_a_month(self) -> Steps:
        months = self._folder.monthly_backups()
        with self._open_latest() as latest:
            summary = latest.summary
        if not summary.current:  # Nothing has been played yet.
            return
        if months and _is_within_a_month(months[0], summary.taken or 0):
            return
        yield from self._copying_latest(self._folder.next_monthly_backup())
        too_old = months[MONTHS_KEPT - 1 :]  # The new copy is one of those kept.
        for old in too_old:
            yield from self._rescuing(Source(old))
            yield from self.updating()
            for file in old.parent.glob(f"{old.name}*"):
                file.unlink()

    def _copying_latest(self, final: Path) -> Steps:
        with (
            replacing(final) as new,
            self._folder.latest_backup.open("rb") as latest,
            new.open("wb") as copy,
        ):
            while block := latest.read(BYTES_AT_A_TIME):
                copy.write(block)
                copy.flush()
                os.fdatasync(copy)  # Otherwise the card would stall on all of it at once.
                yield

    def _rescuing(self, old: Source) -> Steps:
        """Merges an old backup into the games, in case it has the last sound copy of a play."""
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
    """Looks both ways, as the clock may have been wrong. An unreadable backup does not count."""
    with suppress(Damaged, FromNewerRelease), Database.open(backup) as db:
        return abs(taken - (db.summary.taken or 0)) < MONTH
    return False
