"""How any other game is scored and won. It is data, and each play has its own copy."""

from functools import lru_cache
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from companion.basics.refusal import Refused
from companion.games.names import check_name, identity
from language import N_, _, figure, ngettext, on_sheet, signed

MOST = 99_999  # A counter goes no higher than this.
MOST_STEPS = 4
MOST_CATEGORIES = 40
MOST_BONUSES = 6
LARGEST_FACTOR = 999
PLAIN_STEPS = (1,)

ScoringName = Literal["counter", "rounds", "categories", "none"]
Winning = Literal["highest", "lowest", "together", "picked"]
Points = Annotated[int, Meta(ge=-MOST, le=MOST)]
Factor = Annotated[int, Meta(ge=1, le=LARGEST_FACTOR)]


class WayOfScoring(NamedTuple):
    """Says what a way of scoring is called, and which of a sheet's options it has a use for."""

    label: str
    options: tuple[str, ...]
    has_scores: bool = True


WAYS_OF_SCORING: dict[ScoringName, WayOfScoring] = {
    "counter": WayOfScoring(N_("A counter"), ("target", "start", "steps")),
    "rounds": WayOfScoring(N_("Rounds"), ("target",)),
    "categories": WayOfScoring(N_("Categories"), ("categories", "bonuses", "in_turns")),
    "none": WayOfScoring(N_("No scores"), (), has_scores=False),
}


class StoredPart(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """A part of something stored leaves out its defaults, and refuses an unknown field."""


class NamedRow(StoredPart, frozen=True):
    name: str

    @property
    def label(self) -> str:
        return on_sheet(self.name)


class Category(NamedRow, frozen=True):
    times: Factor = 1
    per: Factor = 1
    negative: bool = False
    optional: bool = False  # It is never asked for, and filling it is no turn.

    def points(self, count: int) -> int:
        points = count // self.per * self.times
        return -points if self.negative else points

    def worth(self) -> str:
        """Says in words what the row scores. That is blank if its number is its points."""
        points = self.points(self.per)
        if self.per > 1:
            return ngettext(
                "{points} point for every {per}",
                "{points} points for every {per}",
                self.times,
                points=figure(points),
                per=self.per,
            )
        if points == 1:
            return ""
        return _("{points} each", points=figure(points))


class Bonus(NamedRow, frozen=True):
    """A bonus gives points for a group of categories whose own points reach a sum."""

    of: tuple[str, ...]
    reaching: Points
    points: Points

    def worth(self) -> str:
        """Says in words what the bonus scores."""
        return _(
            "{points} for reaching {sum}", points=signed(self.points), sum=figure(self.reaching)
        )


class ScoreSheet(StoredPart, frozen=True):
    scoring: ScoringName = "counter"
    winning: Winning = "highest"
    teams: bool = False  # Each team has one score, and one result.
    target: Annotated[int, Meta(ge=0, le=MOST)] = 0  # At 0, there is no target.
    start: Points = 0
    steps: Annotated[tuple[Points, ...], Meta(min_length=1, max_length=MOST_STEPS)] = PLAIN_STEPS
    categories: Annotated[tuple[Category, ...], Meta(max_length=MOST_CATEGORIES)] = ()
    bonuses: Annotated[tuple[Bonus, ...], Meta(max_length=MOST_BONUSES)] = ()
    in_turns: bool = False  # A box is filled each turn, and not all of them at the end.

    @property
    def way_of_scoring(self) -> WayOfScoring:
        return WAYS_OF_SCORING[self.scoring]

    @property
    def is_ranked(self) -> bool:
        return self.winning in ("highest", "lowest")

    def uses(self, option: str) -> bool:
        """Says whether the way of scoring has a use for the field of that name."""
        return option in self.way_of_scoring.options

    @lru_cache(maxsize=64)  # noqa: B019 - A long record holds the same few sheets many times.
    def check(self) -> None:
        """Refuses what the types cannot rule out. Each message starts with the key at fault."""
        self._check_winning()
        self._check_counter()
        self._check_categories()
        self._check_bonuses()

    def _check_winning(self) -> None:
        if self.is_ranked and not self.way_of_scoring.has_scores:
            raise fault_in("winning", _('with no scores, it must be "together" or "picked"'))
        if self.teams and self.winning == "together":
            raise fault_in("teams", _("everyone is one team already"))

    def _check_counter(self) -> None:
        if self.start != 0:
            self._check_used("start", only_by="counter")
        if self.steps != PLAIN_STEPS:
            self._check_used("steps", only_by="counter")
        has_repeats = len(set(self.steps)) < len(self.steps)
        if has_repeats or 0 in self.steps:
            raise fault_in("steps", _("each must be different, and not 0"))

    def _check_categories(self) -> None:
        if self.in_turns:
            self._check_used("in_turns", only_by="categories")
        if self.categories:
            self._check_used("categories", only_by="categories")
        elif self.uses("categories"):
            raise fault_in("categories", _("there must be at least one"))
        _check_names("categories", self.categories)

    def _check_bonuses(self) -> None:
        _check_names("bonuses", (*self.categories, *self.bonuses))
        for bonus in self.bonuses:
            _check_group(bonus, self.categories)

    def _check_used(self, option: str, only_by: ScoringName) -> None:
        if not self.uses(option):
            raise fault_in(option, _('it needs scoring = "{way}"', way=only_by))


def fault_in(key: str, words: str) -> Refused:
    """Returns a refusal that names the sheet's key at fault."""
    return Refused(f"{key}: {words}")


def _check_names(key: str, rows: tuple[NamedRow, ...]) -> None:
    seen = set()
    for row in rows:
        try:
            check_name(row.name)
        except Refused as reason:
            raise fault_in(key, str(reason)) from None
        if identity(row.name) in seen:
            raise fault_in(key, _("two are called {name}", name=row.name))
        seen.add(identity(row.name))


def _check_group(bonus: Bonus, categories: tuple[Category, ...]) -> None:
    if not bonus.of:
        raise fault_in("bonuses", _("{bonus} must be of at least one category", bonus=bonus.name))
    known = {identity(category.name) for category in categories}
    for name in bonus.of:
        if identity(name) not in known:
            words = _(
                "{bonus} is of {name!r}, which is no category", bonus=bonus.name, name=name[:40]
            )
            raise fault_in("bonuses", words)
