"""Every game is made of a set-up, a state, and entries that lead from state to state."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import Any, ClassVar, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from companion.basics.decimals import Points
from companion.basics.refusal import Refused, within
from companion.basics.shortening import short
from companion.games.names import told_apart
from companion.games.score_sheet import ScoreSheet, StoredPart, Winning
from language import N_, _, figure, ngettext, side_by_side

T = TypeVar("T")

COLOURS = (
    "yellow", "green", "blue", "purple", "orange", "red",
    "white", "black", "brown", "teal", "lime", "indigo",
)  # fmt: skip


def put(values: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    """Returns the values with the one at that index replaced."""
    return (*values[:index], value, *values[index + 1 :])


def add(values: tuple[int, ...], index: int, amount: int) -> tuple[int, ...]:
    """Returns the values with the amount added to the one at that index."""
    return put(values, index, values[index] + amount)


class Latecomer(StoredPart, frozen=True):
    name: str
    colour: str
    team: int = 0


class LateName(StoredPart, frozen=True):
    """Renames a latecomer. The name that was entered is in the journal, which never changes."""

    seat: int
    entered: str
    name: str


class Changes(StoredPart, frozen=True):
    """Holds what entries have changed in a set-up."""

    first: int | None = None
    sheet: ScoreSheet | None = None
    joined: tuple[Latecomer, ...] = ()

    def followed_by(self, later: "Changes") -> "Changes":
        return Changes(
            first=self.first if later.first is None else later.first,
            sheet=later.sheet or self.sheet,
            joined=self.joined + later.joined,
        )


class Setup(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Holds what is settled before the first turn. Seats sit clockwise and count from 0."""

    game: str
    players: tuple[str, ...]
    first: int = 0
    colours: tuple[str, ...] = ()
    roles: tuple[str, ...] = ()
    house_rules: dict[str, int] = {}
    title: str = ""
    sheet: ScoreSheet | None = None
    teams: tuple[int, ...] = ()  # Each seat has its team's number, counted from 1.
    late_names: tuple[LateName, ...] = ()

    def changed(self, changes: Changes) -> "Setup":
        first = self.first if changes.first is None else changes.first
        setup = replace(self, first=first, sheet=changes.sheet or self.sheet)
        for latecomer in changes.joined:
            setup = setup._joined_by(latecomer)
        return setup

    def _joined_by(self, latecomer: Latecomer) -> "Setup":
        seat = len(self.players)
        name = latecomer.name
        late_name = self.late_name(seat)
        if late_name and late_name.entered == name:
            name = late_name.name
        colours = self.colours or COLOURS[:seat]
        return replace(
            self,
            players=(*self.players, told_apart(name, self.players)),
            colours=(*colours, latecomer.colour),
            teams=(*self.teams, latecomer.team) if self.teams else (),
        )

    def late_name(self, seat: int) -> LateName | None:
        for late_name in self.late_names:
            if late_name.seat == seat:
                return late_name
        return None

    def short_name(self, seat: int, most: int = 12) -> str:
        return short(self.players[seat], most, self.players)

    def colour(self, seat: int) -> str:
        colours = self.colours or COLOURS
        return colours[seat]


class HouseRule(Struct, frozen=True):
    """A house rule is a number that a table may change. One that runs from 0 to 1 is a switch."""

    key: str
    label: str
    low: int
    high: int
    default: int  # A new play starts with this value, and stores it.
    # A stored play that does not name the rule has this value. Changing it would rescore them.
    unstated: int

    @property
    def is_switch(self) -> bool:
        return self.low == 0 and self.high == 1

    def of(self, setup: Setup) -> int:
        return setup.house_rules.get(self.key, self.unstated)


class Number(Struct, frozen=True):
    """Describes a number on the screen that can be set to what the board says."""

    label: str  # It has {name} in it if each seat has such a number.
    low: int
    high: int

    def named(self, state: "State", seat: int | None) -> str:
        name = "" if seat is None else state.name(seat)
        return _(self.label, name=name)


class Alert(Enum):
    """Says how much an entry calls for the table to look up."""

    NUDGE = auto()
    WARNING = auto()
    ALARM = auto()


class Term(Struct, frozen=True):
    """A term is one part of a total, such as "7 most conflicts"."""

    amount: Points
    words: str
    stage: int = 0  # In the finale, terms land stage by stage.

    @property
    def words_after_another(self) -> str:
        """Returns the words as they go on from another term, such as "+ 8 Gold" or "− 6 Debts"."""
        if self.amount < 0:
            return f"− {self.words.removeprefix('−')}"
        return f"+ {self.words}"


def points(amount: Points) -> Term:
    count = int(amount) if amount == int(amount) else 2  # Any fraction takes the plural.
    words = ngettext("{points} point", "{points} points", count, points=figure(amount))
    return Term(amount, words)


class Standing(Struct, frozen=True):
    place: int
    terms: tuple[Term, ...] = ()  # A game without points has none.
    note: str = ""

    @property
    def total(self) -> Points | None:
        if not self.terms:
            return None
        return sum(term.amount for term in self.terms)

    @property
    def working(self) -> str:
        """Returns the sum that makes the total, in words, with the note beside it."""
        if len(self.terms) <= 1:  # One term alone would repeat the total.
            return self.note
        first, *later = self.terms
        addition = " ".join([first.words, *(term.words_after_another for term in later)])
        return side_by_side(addition, self.note)


class Outcome(Struct, frozen=True):
    """Says how the play ended, or would if it ended now."""

    standings: tuple[Standing, ...]  # They are in seat order.
    reason: str = ""
    has_places: bool = True  # Otherwise there are only winners and losers.

    @property
    def winners(self) -> list[int]:
        return [seat for seat, standing in enumerate(self.standings) if standing.place == 1]

    @property
    def order(self) -> list[int]:
        """Returns the seats from first place to last."""
        seats = range(len(self.standings))
        return sorted(seats, key=lambda seat: self.standings[seat].place)


class State(Struct, frozen=True, kw_only=True, gc=False):
    """Says how a play stands. Each game adds fields of its own."""

    setup: Setup
    finished: bool = False
    left: frozenset[int] = frozenset()  # These seats have left the game.
    changes: Changes = Changes()  # `setup` already includes them.

    # These can be corrected. Each key is the name of the field that holds the number.
    numbers: ClassVar[dict[str, Number]] = {}
    chart_title: ClassVar[str] = N_("Points from start to finish")

    @property
    def seats(self) -> range:
        return range(len(self.setup.players))

    @property
    def playing(self) -> list[int]:
        return [seat for seat in self.seats if seat not in self.left]

    @property
    def is_scored_at_the_end(self) -> bool:
        """Says whether hours of play may pass with no entry."""
        return False

    def name(self, seat: int) -> str:
        return self.setup.players[seat]

    def short_name(self, seat: int, most: int = 12) -> str:
        return self.setup.short_name(seat, most)

    def check_seat(self, seat: int) -> None:
        within(seat, 0, len(self.setup.players) - 1, _("The seat"))
        if seat in self.left:
            raise Refused(_("{name} has left the game", name=self.name(seat)))

    def check_one_each(self, values: Sequence[object], what: str) -> None:
        if len(values) != len(self.seats):
            raise Refused(
                _(
                    "{what} needs {seats} numbers, one a seat, not {given}",
                    what=what,
                    seats=len(self.seats),
                    given=len(values),
                )
            )

    def number(self, what: str, seat: int | None = None) -> Number:
        """Returns the limits for a new correction, which may be narrower than in `numbers`."""
        return self.numbers[what]

    def but(self, **fields: object) -> Self:
        """Returns a copy with those fields replaced."""
        return replace(self, **fields)

    def corrected(self, what: str, value: Any) -> Self:
        return self.but(**{what: value})

    def without(self, seat: int) -> Self:
        return self.but(left=self.left | {seat})

    @property
    def starter(self) -> int:
        """Returns the first player, as the table would now name them."""
        return self.setup.first

    def started_by(self, seat: int) -> Self:
        return self.changing(Changes(first=seat))

    def changing(self, new: Changes) -> Self:
        """Returns the state with further changes made to its set-up."""
        return self.but(setup=self.setup.changed(new), changes=self.changes.followed_by(new))

    def alert(self, before: Self) -> Alert | None:
        """Returns the alert, if any, for having come here from the state before."""
        return None

    def scores(self) -> tuple[Points, ...]:
        """Returns each seat's running figure, for lists and the chart."""
        raise NotImplementedError

    def milestones(self) -> list[tuple[str, tuple[Points, ...]]]:
        """Returns each round's name and scores, or nothing if the chart goes entry by entry."""
        return []

    def progress(self) -> int:
        """Returns the round or the turn that the play has come to, or 0 if nobody is counting."""
        return 0

    def outcome(self) -> Outcome:
        raise NotImplementedError

    def report(self) -> dict[str, Any]:
        """Returns the game's own part of `score --json`."""
        raise NotImplementedError


class Entry(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """An entry is one real event at the table."""

    ends_turn: ClassVar[bool] = False
    completes_ending: ClassVar[bool] = False  # It follows the end, but is no news to the table.

    @property
    def is_correction(self) -> bool:
        return False

    def apply(self, state: Any) -> State:
        """Returns the state that follows. Raises Refused if this cannot have happened."""
        raise NotImplementedError

    def check_new(self, state: Any) -> None:
        """Raises Refused for what `apply` must go on accepting, since stored plays may hold it."""

    def sentence(self, before: Any, after: Any) -> str:
        """Returns the entry's line in History."""
        raise NotImplementedError

    def meaning(self, before: Any, after: Any) -> object:
        """Returns what the table meant beyond the entry's fields. A strike must not change it."""
        return None


class SeatEntry(Entry, frozen=True):
    """This kind of entry says only who did it."""

    seat: int

    words: ClassVar[str]  # They have {name} in them.

    def sentence(self, before: State, after: State) -> str:
        return _(self.words, name=before.name(self.seat))


def in_rounds(number: int, finished: bool) -> str:
    if finished:
        return ngettext("{n} round", "{n} rounds", number)
    return _("round {n}", n=number)


class Game(Struct, frozen=True):
    name: str
    players: range
    start: Callable[[Setup], State]
    entries: tuple[type[Entry], ...]
    house_rules: tuple[HouseRule, ...] = ()
    roles: dict[str, str] = {}  # This maps each role's key to its label.
    has_title: bool = False  # It stands for whatever is on the table, so each play is named.
    progress_in_words: Callable[[int, bool], str] = in_rounds
    has_first_player: Callable[[Setup], bool] = lambda setup: True
    winning: Callable[[Setup], Winning] = lambda setup: "highest"
