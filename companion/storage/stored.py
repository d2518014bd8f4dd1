"""A play as it is stored and as it travels: its info, and its journal."""

from datetime import UTC, datetime
from functools import cache, reduce
from math import inf
from operator import or_
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from companion.games import entry_types, game_called
from companion.games.base import Changes, Outcome, Setup, Standing, Term, put
from companion.games.setups import check_setup
from companion.play import Operation, Play, Redo, Strike, Undo
from companion.refusal import Refused
from language import _, figure

LONGEST_ID = 200
YEARS = range(1970, 2200)
UNFILED = -1  # until an import gives it a place
LATEST_START = int(datetime(YEARS[-1], 12, 31, 23, 59, 59, tzinfo=UTC).timestamp())


class PlayInfo(Struct, frozen=True, omit_defaults=True, gc=False, tag="play"):
    """All that lists and statistics need, without replaying the play."""

    id: str
    setup: Setup
    started: int | None = None  # seconds since 1970, as the clock then had it
    filed: int = 0  # where it is listed: `started`, except that it never runs backwards
    deleted: bool = False
    deleted_at: int | None = None  # the length of the deleted copy's journal, if it was unfinished
    revision: int = 0  # counts the changes to its names, its date and its deletion
    seconds: int = 0
    details: dict[str, bool] = {}
    ignored: bool = False  # by statistics, as in the log that it came from
    anonymous: tuple[int, ...] = ()  # seats that are no known player, and are not ranked
    draft: str = ""  # a half-filled sheet, in its screen's own form
    # The rest sums up the journal.
    length: int = 0
    finished: bool = False
    reached: int = 0  # the round or the turn
    places: tuple[int, ...] = ()
    totals: tuple[int | None, ...] = ()
    changes: Changes | None = None
    final_rules: dict[str, int] | None = None  # as some stored plays say who wins, in place of that

    @property
    def final_setup(self) -> Setup:
        if self.final_rules is not None:
            return replace(self.setup, house_rules=self.final_rules)
        return self.setup.changed(self.changes) if self.changes else self.setup

    def renaming(self, seat: int, name: str) -> "PlayInfo":
        setup, late = self.setup, seat - len(self.setup.players)
        check_setup(replace(self.final_setup, players=put(self.final_setup.players, seat, name)))
        if self.changes and late >= 0:
            renamed = {**dict(setup.renamed), self.changes.joined[late].name: name}
            return self.revised(setup=replace(setup, renamed=tuple(renamed.items())))
        return self.revised(
            setup=replace(setup, players=put(setup.players, seat, name)),
            anonymous=tuple(it for it in self.anonymous if it != seat),
        )

    @property
    def date(self) -> datetime | None:
        return None if self.started is None else datetime.fromtimestamp(self.started, UTC)

    @property
    def minutes(self) -> int:
        return round(self.seconds / 60)

    @property
    def progress_in_words(self) -> str:
        in_words = game_called(self.setup.game).progress_in_words
        return in_words(self.reached, self.finished) if self.reached else ""

    @property
    def winners(self) -> list[int]:
        return [seat for seat, place in enumerate(self.places) if place == 1]

    @property
    def stored_outcome(self) -> Outcome:
        """Places and totals without their working, for a play that cannot be replayed."""
        terms = (
            () if total is None else (Term(total, _("{total} in all", total=figure(total))),)
            for total in self.totals
        )
        return Outcome(tuple(map(Standing, self.places, terms)))

    @property
    def deletion(self) -> "Deletion":
        return Deletion(self.id, self.revision, self.deleted_at)

    def revised(self, **changes: Any) -> "PlayInfo":
        """With other names or another date, or deleted or brought back."""
        info = replace(self, revision=self.revision + 1, **changes)
        return replace(info, deleted_at=info.length if info.deleted and not info.finished else None)

    def labelled_as(self, other: "PlayInfo") -> "PlayInfo":
        """With all that a revision counts taken from the other."""
        fields = ("setup", "anonymous", "started", "filed", "deleted", "deleted_at", "revision")
        return replace(self, **{field: getattr(other, field) for field in fields})

    def summing_up(self, play: Play) -> "PlayInfo":
        state = play.state
        standings = state.outcome().standings if state.finished else ()
        return replace(
            self,
            length=len(play.journal),
            finished=state.finished,
            reached=state.progress(),
            places=tuple(standing.place for standing in standings),
            totals=tuple(standing.total for standing in standings),
            changes=None if state.changes == Changes() else state.changes,
            final_rules=None,
        )


class Deletion(Struct, frozen=True, omit_defaults=True, gc=False, tag="deletion"):
    """All that travels of a deleted play, and all that is kept of one that was never here."""

    id: str
    revision: int
    unfinished_at: int | None = None  # the length of its journal, if the game had not ended

    @property
    def reach(self) -> float:
        """Deleting a stale copy says nothing of the game that went on elsewhere."""
        return inf if self.unfinished_at is None else self.unfinished_at

    def covers(self, info: PlayInfo) -> bool:
        return info.length <= self.reach

    def outranks(self, other: "Deletion") -> bool:
        return (self.revision, self.reach) > (other.revision, other.reach)


class Copy(Struct, frozen=True):
    info: PlayInfo
    # A line of JSON for each operation, so a journal that extends another starts with its bytes.
    journal: bytes | None  # None if it is lost, or if only the info is to be merged
    is_outline: bool = False  # it has only the entries in effect, as in a format 1 record
    play: Play | None = None  # if it has been replayed already

    @classmethod
    def of(cls, info: PlayInfo, play: Play, is_outline: bool = False) -> "Copy":
        return cls(info.summing_up(play), encode_journal(play.journal), is_outline, play)

    @property
    def id(self) -> str:
        return self.info.id

    def replayed(self) -> Play | None:
        """None if it cannot be, which leaves the result in its info."""
        if self.play or self.journal is None:
            return self.play
        try:
            return Play(self.info.setup, _decoder(self.info.setup.game).decode_lines(self.journal))
        except (ValueError, Refused):
            return None


Stored = Copy | Deletion

encode_journal = msgspec.json.Encoder().encode_lines


@cache
def _decoder(game: str) -> msgspec.json.Decoder[Operation]:
    return msgspec.json.Decoder(reduce(or_, (*entry_types(game), Undo, Redo, Strike)))
