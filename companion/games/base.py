"""What every game is made of: a set-up, a state, and entries that lead from state to state."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from companion.games.words import figure

T = TypeVar("T")

COLOURS = ("yellow", "green", "blue", "purple", "orange")


class Refused(Exception):
    """Something impossible was asked for. The message says why, in the players' words."""


def within(value: int, low: int, high: int, what: str) -> None:
    if not low <= value <= high:
        raise Refused(f"{what} must be from {low} to {high}, not {value}")


def put(values: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    return (*values[:index], value, *values[index + 1 :])


def add(values: tuple[int, ...], index: int, amount: int) -> tuple[int, ...]:
    return put(values, index, values[index] + amount)


class Setup(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What is settled before the first turn. Seats sit clockwise and count from 0."""

    game: str
    players: tuple[str, ...]
    first: int = 0
    colours: tuple[str, ...] = ()
    roles: tuple[str, ...] = ()
    house_rules: dict[str, int] = {}
    title: str = ""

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

    label: str
    low: int
    high: int


class Term(Struct, frozen=True):
    """One part of a total, such as 7 for "most conflicts"."""

    amount: int
    reason: str
    stage: int = 0  # in the finale, terms land stage by stage


class Standing(Struct, frozen=True):
    place: int
    terms: tuple[Term, ...] = ()  # none in a game without points
    note: str = ""

    @property
    def total(self) -> int | None:
        return sum(term.amount for term in self.terms) if self.terms else None

    @property
    def working(self) -> str:
        terms = " + ".join(f"{figure(term.amount)} {term.reason}" for term in self.terms)
        return " · ".join(filter(None, (terms, self.note)))


class Outcome(Struct, frozen=True):
    """How the play ended, or would if it ended now."""

    standings: tuple[Standing, ...]  # in seat order
    reason: str = ""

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

    numbers: ClassVar[dict[str, Number]] = {}  # by the name of the field that holds each
    charted: ClassVar[str] = "Points"

    @property
    def seats(self) -> range:
        return range(len(self.setup.players))

    @property
    def playing(self) -> list[int]:
        return [seat for seat in self.seats if seat not in self.left]

    def name(self, seat: int) -> str:
        return self.setup.players[seat]

    def check_seat(self, seat: int) -> None:
        within(seat, 0, len(self.setup.players) - 1, "The seat")
        if seat in self.left:
            raise Refused(f"{self.name(seat)} has left the game")

    def check_one_each(self, values: Sequence[int], what: str) -> None:
        if len(values) != len(self.seats):
            raise Refused(f"{what} needs {len(self.seats)} numbers, one a seat, not {len(values)}")

    def but(self, **changes: object) -> Self:
        return replace(self, **changes)

    def corrected(self, what: str, value: Any) -> Self:
        return self.but(**{what: value})

    def without(self, seat: int) -> Self:
        return self.but(left=self.left | {seat})

    def news(self, before: Self) -> str | None:
        """What the table should look up for: "disaster", "last_move" or "last_round"."""
        return None

    def scores(self) -> tuple[int, ...]:
        """Each seat's running figure, for lists and the chart."""
        raise NotImplementedError

    def progress(self) -> str:
        """How far the play has come: "round 4", or "6 rounds" once it is over."""
        raise NotImplementedError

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

    def sentence(self, before: Any, after: Any) -> str:
        raise NotImplementedError

    def meaning(self, before: Any, after: Any) -> object:
        """What the table meant beyond this entry's own fields. A strike must not change it."""
        return None


class Game(Struct, frozen=True):
    name: str
    players: range
    start: Callable[[Setup], State]
    entries: tuple[type[Entry], ...]
    house_rules: tuple[HouseRule, ...] = ()
    roles: tuple[str, ...] = ()
    generic: bool = False  # stands for whatever is on the table, so each play has a title
    has_first_player: bool = False
    lowest_wins: Callable[[Setup], int] = lambda setup: False
