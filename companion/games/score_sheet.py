"""How any other game is scored and won. It is data, and each play has its own copy."""

from functools import lru_cache
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from companion.basics.refusal import Refused
from companion.games.names import check_name, identity
from companion.games.shipped_words import TIE_RULES, shipped_among
from language import N_, _, figure, ngettext, on_sheet, signed

MOST = 99_999  # A counter goes no higher than this.
MOST_STEPS = 4
MOST_CATEGORIES = 40
MOST_BONUSES = 6
LARGEST_FACTOR = 999
LONGEST_TIE_RULE = 120
PLAIN_STEPS = (1,)

ScoringName = Literal["counter", "rounds", "categories", "none"]
Winning = Literal["highest", "lowest", "together", "picked"]
WholePoints = Annotated[int, Meta(ge=-MOST, le=MOST)]
Steps = Annotated[tuple[WholePoints, ...], Meta(min_length=1, max_length=MOST_STEPS)]
Factor = Annotated[int, Meta(ge=1, le=LARGEST_FACTOR)]


class WayOfScoring(NamedTuple):
    """Says what a way of scoring is called, and which of a sheet's options it has a use for."""

    label: str
    options: tuple[str, ...]
    has_scores: bool = True


WAYS_OF_SCORING: dict[ScoringName, WayOfScoring] = {
    "counter": WayOfScoring(N_("A counter"), ("target", "to_zero", "start", "steps")),
    "rounds": WayOfScoring(N_("Rounds"), ("target",)),
    "categories": WayOfScoring(N_("Categories"), ("categories", "bonuses", "in_turns")),
    "none": WayOfScoring(N_("No scores"), (), has_scores=False),
}


class StoredPart(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """A part of something stored leaves out its defaults, and refuses an unknown field."""


class NamedRow(StoredPart, frozen=True):
    name: str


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
    reaching: WholePoints
    points: WholePoints

    def worth(self) -> str:
        """Says in words what the bonus scores."""
        return _(
            "{points} for reaching {sum}", points=signed(self.points), sum=figure(self.reaching)
        )


class ScoreSheet(StoredPart, frozen=True):
    scoring: ScoringName = "counter"
    winning: Winning = "highest"
    teams: bool = False  # Each team has one score, and one result.
    target: Annotated[int, Meta(ge=0, le=MOST)] = 0  # At 0 there is none, unless `to_zero`.
    start: WholePoints = 0
    steps: Steps = PLAIN_STEPS
    categories: Annotated[tuple[Category, ...], Meta(max_length=MOST_CATEGORIES)] = ()
    bonuses: Annotated[tuple[Bonus, ...], Meta(max_length=MOST_BONUSES)] = ()
    in_turns: bool = False  # A box is filled each turn, and not all of them at the end.
    to_zero: bool = False  # The counter's target is 0.
    # The numbers entered in these categories break a tie, one after another. The most wins.
    tie_breaks: Annotated[tuple[str, ...], Meta(max_length=MOST_CATEGORIES)] = ()
    tie_rule: str = ""  # The table goes by this sentence if a tie is left after those.

    @property
    def way_of_scoring(self) -> WayOfScoring:
        return WAYS_OF_SCORING[self.scoring]

    @property
    def is_ranked(self) -> bool:
        return self.winning in ("highest", "lowest")

    @property
    def score_to_reach(self) -> int | None:
        """Returns the target, or None if there is none."""
        if self.to_zero and self.uses("to_zero"):
            return 0
        return self.target or None

    @property
    def tie_rule_in_words(self) -> str:
        return _(self.tie_rule) if self.tie_rule in TIE_RULES else self.tie_rule

    def label_of(self, row: NamedRow) -> str:
        """Returns the row's name as the screen shows it."""
        return on_sheet(row.name) if row.name in self._shipped_rows() else row.name

    @lru_cache(maxsize=16)  # noqa: B019 - Each frame asks for the same sheet's labels.
    def _shipped_rows(self) -> set[str]:
        return shipped_among(row.name for row in (*self.categories, *self.bonuses))

    def row_called(self, name: str) -> int:
        """Returns the position of the category of that name, however it is spelt."""
        identities = [identity(category.name) for category in self.categories]
        return identities.index(identity(name))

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
        self._check_to_zero()
        self._check_tie_breaks()
        self._check_tie_rule()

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

    def _check_to_zero(self) -> None:
        if not self.to_zero:
            return
        self._check_used("to_zero", only_by="counter")
        if self.target:
            raise fault_in("to_zero", _("the target is {n} already", n=self.target))
        if self.start == 0:
            raise fault_in("to_zero", _("it needs a start other than 0"))

    def _check_tie_breaks(self) -> None:
        if not self.tie_breaks:
            return
        self._check_ranked("tie_breaks")
        known = {identity(category.name) for category in self.categories}
        seen = set()
        for name in self.tie_breaks:
            if identity(name) not in known:
                raise fault_in("tie_breaks", _("{name!r} is no category", name=name[:40]))
            if identity(name) in seen:
                raise fault_in("tie_breaks", _("{name!r} is there twice", name=name[:40]))
            seen.add(identity(name))

    def _check_tie_rule(self) -> None:
        rule = self.tie_rule
        if not rule:
            return
        self._check_ranked("tie_rule")
        if len(rule) > LONGEST_TIE_RULE:
            raise fault_in("tie_rule", _("it has room for {n} characters", n=LONGEST_TIE_RULE))
        try:
            check_name(rule, LONGEST_TIE_RULE)
        except Refused:
            raise fault_in("tie_rule", _("it must be one line of text")) from None

    def _check_ranked(self, option: str) -> None:
        if not self.is_ranked:
            raise fault_in(option, _('it needs winning = "highest" or "lowest"'))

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
