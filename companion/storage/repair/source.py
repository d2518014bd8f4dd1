"""A file to rescue plays from. It may be of any version, and damaged in any way."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from companion.games.base import Setup
from companion.games.tally.state import sheet_of
from companion.storage import labels
from companion.storage.database import Damaged, Database, FileSummary
from companion.storage.merge import Merged, merge
from companion.storage.preferences import Preferences
from companion.storage.repair.version1 import Version1
from companion.storage.repair.version2 import Version2
from companion.storage.saved_games import SavedGame
from companion.storage.stored import Copy, PlayInfo, Stored


class Source:
    """Reads one such file. What the file says of itself is known once `merge_into` has run."""

    def __init__(self, path: Path, doubts_known_journals: bool = False) -> None:
        """Doubt is for journals that came from version 1, since it had no checksums."""
        self.path = path
        self._doubts_known_journals = doubts_known_journals
        self.summary: FileSummary | None = None
        self.preferences: Preferences | None = None
        self.is_whole = False
        self.is_version_1 = False
        self.ids_without_journal: list[str] = []  # The file had only the info of these plays.

    @property
    def changes(self) -> int:
        return self.summary.changes if self.summary else 0

    def merge_into(self, db: Database, is_newer: bool = False) -> Iterator[Merged]:
        """Merges each sound play in turn, in the caller's transaction."""
        old = Version1.open(self.path)
        plays = self._version_1_plays(old, db) if old else self._checked_plays()
        for play in plays:
            if isinstance(play, Copy) and play.journal is None:
                self.ids_without_journal.append(play.id)
            yield merge(db, play, is_newer)

    def _checked_plays(self) -> Iterator[Stored]:
        """Yields whatever has a sound checksum in a file of version 2 or later."""
        with suppress(Damaged), Version2(self.path) as file:
            ids = file.reachable("cards", "id")
            self.summary = file.salvaged_summary()
            with suppress(Damaged):
                self.preferences = file.preferences()
            with suppress(Damaged):
                self.is_whole = len(file.checksums()) == len(ids)
            for id_ in ids:
                try:
                    yield file.read(id_)
                except Damaged:
                    self.is_whole = False
                    with suppress(Damaged):
                        yield file.read(id_, salvaging=True)

    def _version_1_plays(self, old: Version1, db: Database) -> Iterator[Copy]:
        """Yields only what fills gaps in `db`, since these have neither checksums nor revisions."""
        with old:
            self.is_version_1 = True
            self.summary = old.salvaged_summary()
            self.preferences = old.preferences()
            for copy in old.plays(partial(self._is_wanted, db)):
                self._remember_saved_game(copy.info.setup)
                if ours := db.find(copy.id):
                    copy = replace(copy, info=labels.copied(copy.info, ours.info))
                yield copy
            self.is_whole = old.is_whole

    def _is_wanted(self, db: Database, info: PlayInfo, read_journal: Callable[[], bytes]) -> bool:
        ours = db.find(info.id)
        if ours is None or ours.journal is None or info.length > ours.info.length:
            return True
        # With no totals to vouch for it, only another copy can show that a journal has changed.
        is_in_doubt = self._doubts_known_journals and not any(ours.info.totals)
        return is_in_doubt and not ours.journal.startswith(read_journal())

    def _remember_saved_game(self, setup: Setup) -> None:
        """Takes a title's score sheet from its play, since version 1 kept none with the title."""
        if self.preferences and setup.game == "tally":
            game = SavedGame(setup.title, sheet_of(setup))
            self.preferences = self.preferences.with_game(game)
