"""What every game is made of: a set-up, a state, and entries that lead from state to state."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import Any, ClassVar, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from companion.basics.refusal import Refused, within
from companion.games.names import told_apart
from companion.games.score_sheet import Part, ScoreSheet, Winning
from language import N_, _, figure, ngettext, side_by_side

T = TypeVar("T")

COLOURS = (
    "yellow", "green", "blue", "purple", "orange", "red",
    "white", "black", "brown", "teal", "lime", "indigo",
)  # fmt: skip


def put(values: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    return (*values[:index], value, *values[index + 1 :])


def add(values: tuple[int, ...], index: int, amount: int) -> tuple[int, ...]:
    return put(values, index, values[index] + amount)


class Latecomer(Part, frozen=True):
    name: str
    colour: str
    team: int = 0


class LateName(Part, frozen=True):
    """A latecomer's new name. The one that was entered is in the journal, which never changes."""

    seat: int
    entered: str
    name: str


class Changes(Part, frozen=True):
    """What entries have changed in a set-up."""

    first: int | None = None
    sheet: ScoreSheet | None = None
    joined: tuple[Latecomer, ...] = ()


class Setup(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What is settled before the first turn. Seats sit clockwise and count from 0."""

    game: str
    players: tuple[str, ...]
    first: int = 0
    colours: tuple[str, ...] = ()
    roles: tuple[str, ...] = ()
    house_rules: dict[str, int] = {}
    title: str = ""
    sheet: ScoreSheet | None = None
    teams: tuple[int, ...] = ()  # each seat's, from 1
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
        return next((late_name for late_name in self.late_names if late_name.seat == seat), None)

    def colour(self, seat: int) -> str:
        return (self.colours or COLOURS)[seat]


class HouseRule(Struct, frozen=True):
    """A number that a table may change. One that runs from 0 to 1 is a switch."""

    key: str
    label: str
    low: int
    high: int
    default: int  # for new plays, which store it
    unstated: int  # for a stored play that does not name this rule, so it can never change

    @property
    def is_switch(self) -> bool:
        return (self.low, self.high) == (0, 1)

    def of(self, setup: Setup) -> int:
        return setup.house_rules.get(self.key, self.unstated)


class Number(Struct, frozen=True):
    """A number on the screen that can be set to what the board says."""

    label: str  # with {name} in it, if each seat has one
    low: int
    high: int

    def named(self, state: "State", seat: int | None) -> str:
        return _(self.label, name="" if seat is None else state.name(seat))


class Alert(Enum):
    """How much an entry calls for the table to look up."""

    NUDGE = auto()
    WARNING = auto()
    ALARM = auto()


class Term(Struct, frozen=True):
    """One part of a total, such as "7 most conflicts"."""

    amount: int
    words: str
    stage: int = 0  # in the finale, terms land stage by stage


def points(amount: int) -> Term:
    return Term(
        amount, ngettext("{points} point", "{points} points", amount, points=figure(amount))
    )


class Standing(Struct, frozen=True):
    place: int
    terms: tuple[Term, ...] = ()  # none in a game without points
    note: str = ""

    @property
    def total(self) -> int | None:
        return sum(term.amount for term in self.terms) if self.terms else None

    @property
    def working(self) -> str:
        parts = self.terms if len(self.terms) > 1 else ()  # One alone would repeat the total.
        return side_by_side(" + ".join(term.words for term in parts), self.note)


class Outcome(Struct, frozen=True):
    """How the play ended, or would if it ended now."""

    standings: tuple[Standing, ...]  # in seat order
    reason: str = ""
    has_places: bool = True  # and not just winners and losers

    @property
    def winners(self) -> list[int]:
        return [seat for seat, standing in enumerate(self.standings) if standing.place == 1]

    @property
    def order(self) -> list[int]:
        return sorted(range(len(self.standings)), key=lambda seat: self.standings[seat].place)


class State(Struct, frozen=True, kw_only=True, gc=False):
    setup: Setup
    finished: bool = False
    left: frozenset[int] = frozenset()
    changes: Changes = Changes()  # which `setup` includes

    numbers: ClassVar[dict[str, Number]] = {}  # by the name of the field that holds each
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

    def check_seat(self, seat: int) -> None:
        within(seat, 0, len(self.setup.players) - 1, _("The seat"))
        if seat in self.left:
            raise Refused(_("{name} has left the game", name=self.name(seat)))

    def check_one_each(self, values: Sequence[int], what: str) -> None:
        if len(values) != len(self.seats):
            counts = {"seats": len(self.seats), "given": len(values)}
            raise Refused(
                _("{what} needs {seats} numbers, one a seat, not {given}", what=what, **counts)
            )

    def number(self, what: str, seat: int | None = None) -> Number:
        """The limits for a new correction, which this play may have narrowed from `numbers`."""
        return self.numbers[what]

    def but(self, **changes: object) -> Self:
        return replace(self, **changes)

    def corrected(self, what: str, value: Any) -> Self:
        return self.but(**{what: value})

    def without(self, seat: int) -> Self:
        return self.but(left=self.left | {seat})

    @property
    def starter(self) -> int:
        """The first player, as the table would now name them."""
        return self.setup.first

    def started_by(self, seat: int) -> Self:
        return self.changing(Changes(first=seat))

    def changing(self, new: Changes) -> Self:
        old = self.changes
        first = old.first if new.first is None else new.first
        both = Changes(first, new.sheet or old.sheet, old.joined + new.joined)
        return self.but(setup=self.setup.changed(new), changes=both)

    def alert(self, before: Self) -> Alert | None:
        return None

    def scores(self) -> tuple[int, ...]:
        """Each seat's running figure, for lists and the chart."""
        raise NotImplementedError

    def milestones(self) -> list[tuple[str, tuple[int, ...]]]:
        """For a game that is charted by its rounds, and not entry by entry: each one's scores."""
        return []

    def progress(self) -> int:
        """The round or the turn that the play has come to. 0 if nobody is counting."""
        return 0

    def outcome(self) -> Outcome:
        raise NotImplementedError

    def report(self) -> dict[str, Any]:
        """The game's own part of `score --json`."""
        raise NotImplementedError


class Entry(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """One real event at the table."""

    ends_turn: ClassVar[bool] = False

    @property
    def is_correction(self) -> bool:
        return False

    def apply(self, state: Any) -> State:
        """The state that follows. Raises Refused if this cannot have happened."""
        raise NotImplementedError

    def check_new(self, state: Any) -> None:
        """Raises Refused for what `apply` must go on accepting, since stored plays may hold it."""

    def sentence(self, before: Any, after: Any) -> str:
        raise NotImplementedError

    def meaning(self, before: Any, after: Any) -> object:
        """What the table meant beyond this entry's own fields. A strike must not change it."""
        return None


class SeatEntry(Entry, frozen=True):
    """One that says only who did it."""

    seat: int

    words: ClassVar[str]  # with {name} in them

    def sentence(self, before: State, after: State) -> str:
        return _(self.words, name=before.name(self.seat))


def in_rounds(number: int, finished: bool) -> str:
    return ngettext("{n} round", "{n} rounds", number) if finished else _("round {n}", n=number)


class Game(Struct, frozen=True):
    name: str
    players: range
    start: Callable[[Setup], State]
    entries: tuple[type[Entry], ...]
    house_rules: tuple[HouseRule, ...] = ()
    roles: dict[str, str] = {}  # their labels, by their keys
    has_title: bool = False  # it stands for whatever is on the table, so each play is named
    progress_in_words: Callable[[int, bool], str] = in_rounds
    has_first_player: Callable[[Setup], bool] = lambda setup: True
    winning: Callable[[Setup], Winning] = lambda setup: "highest"
