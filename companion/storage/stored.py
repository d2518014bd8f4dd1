"""A play as it is stored and as it travels: its info, and its journal."""

from datetime import UTC, datetime
from functools import cache, reduce
from math import inf
from operator import or_

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from companion.basics.decimals import Points
from companion.basics.refusal import Refused
from companion.games import entry_types, game_called
from companion.games.base import Changes, Outcome, Setup, Standing, Term
from companion.games.setups import title_of
from companion.play import Operation, Play, Redo, Strike, Undo
from language import _, day_in_words, figure

LONGEST_ID = 200
YEARS = range(1970, 2200)
UNFILED = -1  # A play has this filing until an import gives it a place.
LATEST_START = int(datetime(YEARS[-1], 12, 31, 23, 59, 59, tzinfo=UTC).timestamp())


class PlayInfo(Struct, frozen=True, omit_defaults=True, gc=False, tag="play"):
    """Holds all that lists and statistics need, so that they need not replay the play."""

    id: str
    setup: Setup
    started: int | None = None  # This is in seconds since 1970, as the clock then had it.
    filed: int = 0  # Lists go by this. It is `started`, except that it never runs backwards.
    deleted: bool = False
    deleted_at: int | None = None  # An unfinished play was deleted with its journal this long.
    revision: int = 0  # Format 2 had one for all labels. It stands for those not in `revisions`.
    revisions: dict[str, int] = {}  # Each label that has been corrected has its own.
    seconds: int = 0
    details: dict[str, bool] = {}
    ignored: bool = False  # Statistics leave the play out.
    unopposed: bool = False  # Its log says that no person played against another.
    anonymous: tuple[int, ...] = ()  # These seats are no known player, and are not ranked.
    draft: str = ""  # This is a half-filled form, encoded by its own screen.
    answers: str = ""  # The phones' host notes here which of their taps the journal has seen.
    timed_to: int = 0  # While a game that is scored at its end goes on, `seconds` runs to this.
    # Each seat's phone made the entries with these ids, the latest last, and may undo them.
    phone_entries: dict[int, tuple[int, ...]] = {}
    # The rest sums up the journal.
    length: int = 0
    finished: bool = False
    reached: int = 0  # This is the round or the turn.
    places: tuple[int, ...] = ()
    totals: tuple[Points | None, ...] = ()
    changes: Changes | None = None
    # Some stored plays say who wins by this, in place of `changes`.
    final_rules: dict[str, int] | None = None

    @property
    def final_setup(self) -> Setup:
        if self.final_rules is not None:
            return replace(self.setup, house_rules=self.final_rules)
        return self.setup.changed(self.changes) if self.changes else self.setup

    def revision_of(self, label: str) -> int:
        return self.revisions.get(label, self.revision)

    @property
    def date(self) -> datetime | None:
        return None if self.started is None else datetime.fromtimestamp(self.started, UTC)

    @property
    def day_in_words(self) -> str:
        return day_in_words(self.date.astimezone()) if self.date else _("no date")

    def in_words(self, title: str = "") -> str:
        """Names the play as its players would, by game and date."""
        return f"{title or title_of(self.setup)}, {self.day_in_words}"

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
    def is_against_others(self) -> bool:
        """Says whether a finished play had people on more than one side."""
        if self.unopposed or len(self.places) < 2:
            return False
        changed_sheet = self.changes.sheet if self.changes else None
        sheet = changed_sheet or self.setup.sheet  # This is far quicker than `final_setup`.
        if sheet is None:
            return True
        if sheet.teams and len(set(self.final_setup.teams)) == 1:
            return False
        return sheet.winning != "together"

    def result_fits(self, seats: int) -> bool:
        """Says whether each seat has a place and a total, or none has if the play goes on."""
        expected = seats if self.finished else 0
        return len(self.places) == len(self.totals) == expected

    @property
    def stored_outcome(self) -> Outcome:
        """Gives places and totals without their working, for a play that cannot be replayed."""
        terms = map(_as_terms, self.totals)
        return Outcome(tuple(map(Standing, self.places, terms)))

    @property
    def deletion(self) -> "Deletion":
        return Deletion(self.id, self.revision_of("deleted"), self.deleted_at)

    def summing_up(self, play: Play) -> "PlayInfo":
        """Returns the info brought up to date with the play's journal."""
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


def _as_terms(total: Points | None) -> tuple[Term, ...]:
    if total is None:
        return ()
    return (Term(total, _("{total} in all", total=figure(total))),)


class Deletion(Struct, frozen=True, omit_defaults=True, gc=False, tag="deletion"):
    """Holds all that format 2 says of a deleted play. It is kept in case the play follows."""

    id: str
    revision: int
    unfinished_at: int | None = None  # If the game had not ended, its journal was this long.

    @property
    def reach(self) -> float:
        """Gives the length of the longest journal that this deletes.

        Deleting a stale copy says nothing of the game that went on elsewhere.
        """
        return inf if self.unfinished_at is None else self.unfinished_at

    def covers(self, info: PlayInfo) -> bool:
        return info.length <= self.reach

    def outranks(self, other: "Deletion") -> bool:
        return (self.revision, self.reach) > (other.revision, other.reach)


class Copy(Struct, frozen=True):
    """Holds a play as one file or one device has it."""

    info: PlayInfo
    # Each operation is a line of JSON, so a journal that extends another starts with its bytes.
    journal: bytes | None  # It is None if it is lost, or if only the info is to be merged.
    is_outline: bool = False  # An outline has only the entries in effect, as format 1 had.
    play: Play | None = None  # It is kept here if it has been replayed already.

    @classmethod
    def of(cls, info: PlayInfo, play: Play, is_outline: bool = False) -> "Copy":
        return cls(info.summing_up(play), encode_journal(play.journal), is_outline, play)

    @property
    def id(self) -> str:
        return self.info.id

    def replayed(self) -> Play | None:
        """Returns the play, or None if it cannot be replayed. Its info still has the result."""
        if self.play:
            return self.play
        if self.journal is None:
            return None
        setup = self.info.setup
        try:
            return Play(setup, _decoder(setup.game).decode_lines(self.journal))
        except (ValueError, Refused):
            return None


Stored = Copy | Deletion

encode_journal = msgspec.json.Encoder(decimal_format="number").encode_lines


@cache
def _decoder(game: str) -> msgspec.json.Decoder[Operation]:
    any_operation = reduce(or_, (*entry_types(game), Undo, Redo, Strike))
    return msgspec.json.Decoder(any_operation)
