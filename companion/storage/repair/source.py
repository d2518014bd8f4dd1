"""A file to rescue plays from. It may be of any version, and damaged in any way."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from companion.games.tally.state import sheet_of
from companion.storage import labels
from companion.storage.database import Damaged, Database, FileSummary
from companion.storage.merge import Merged, merge
from companion.storage.preferences import Preferences, SavedGame
from companion.storage.repair.version1 import Version1
from companion.storage.repair.version2 import Version2
from companion.storage.stored import Copy, PlayInfo, Stored


class Source:
    """What it says of itself is known once it has been poured."""

    def __init__(self, path: Path, is_second_witness: bool = False) -> None:
        self.path = path
        self._is_second_witness = is_second_witness  # what was poured first had no checksums either
        self.summary: FileSummary | None = None
        self.preferences: Preferences | None = None
        self.is_whole = self.is_version_1 = False
        self.bare: list[str] = []  # the plays of which it had the info but no journal

    @property
    def changes(self) -> int:
        return self.summary.changes if self.summary else 0

    def merge_into(self, db: Database, is_newer: bool = False) -> Iterator[Merged]:
        """Merges each sound play in turn, in the caller's transaction."""
        old = Version1.open(self.path)
        for play in self._version_1_plays(old, db) if old else self._plays():
            if isinstance(play, Copy) and play.journal is None:
                self.bare.append(play.id)
            yield merge(db, play, is_newer)

    def _plays(self) -> Iterator[Stored]:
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
        """With neither checksums nor revisions, these only fill gaps in what `db` has."""

        def known(id_: str) -> Copy | None:
            return next((it for it in db.between(id_, id_) if isinstance(it, Copy)), None)

        def is_wanted(info: PlayInfo, journal: Callable[[], bytes]) -> bool:
            ours = known(info.id)
            if ours is None or ours.journal is None or info.length > ours.info.length:
                return True
            # With no totals to vouch for it, only another copy can show that a journal has changed.
            is_in_doubt = self._is_second_witness and not any(ours.info.totals)
            return is_in_doubt and not ours.journal.startswith(journal())

        with old:
            self.is_version_1, self.summary = True, old.salvaged_summary()
            self.preferences = old.preferences()
            for copy in old.plays(is_wanted):
                if self.preferences and (setup := copy.info.setup).game == "tally":
                    game = SavedGame(setup.title, sheet_of(setup))  # That release kept no rules.
                    self.preferences = self.preferences.with_game(game)
                if ours := known(copy.id):
                    copy = replace(copy, info=labels.copied(copy.info, ours.info))
                yield copy
            self.is_whole = old.is_whole
