"""How any other game is scored and won. It is data, and each play has its own copy."""

from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta, Struct

from companion.basics.refusal import Refused
from companion.games.names import check_name, identity
from language import _, on_sheet

MOST = 99_999  # on a counter
MOST_STEPS, MOST_CATEGORIES, MOST_BONUSES = 4, 40, 6
LARGEST_FACTOR = 999

Scoring = Literal["counter", "rounds", "categories", "none"]
Winning = Literal["highest", "lowest", "together", "picked"]
Points = Annotated[int, Meta(ge=-MOST, le=MOST)]
Factor = Annotated[int, Meta(ge=1, le=LARGEST_FACTOR)]


class Part(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    pass


class Named(Part, frozen=True):
    name: str

    @property
    def label(self) -> str:
        return on_sheet(self.name)


class Category(Named, frozen=True):
    times: Factor = 1
    per: Factor = 1
    negative: bool = False
    optional: bool = False  # it is never asked for, and filling it is no turn

    def points(self, count: int) -> int:
        return count // self.per * self.times * (-1 if self.negative else 1)


class Bonus(Named, frozen=True):
    """Points for a group of categories whose own points reach a sum."""

    of: tuple[str, ...]
    reaching: Points
    points: Points


class ScoreSheet(Part, frozen=True):
    scoring: Scoring = "counter"
    winning: Winning = "highest"
    teams: bool = False  # each has one score, and one result
    target: Annotated[int, Meta(ge=0, le=MOST)] = 0  # 0 is none
    start: Points = 0
    steps: Annotated[tuple[Points, ...], Meta(min_length=1, max_length=MOST_STEPS)] = (1,)
    categories: Annotated[tuple[Category, ...], Meta(max_length=MOST_CATEGORIES)] = ()
    bonuses: Annotated[tuple[Bonus, ...], Meta(max_length=MOST_BONUSES)] = ()
    in_turns: bool = False  # a box is filled each turn, and not all of them at the end

    @property
    def is_ranked(self) -> bool:
        return self.winning in ("highest", "lowest")

    @lru_cache(maxsize=64)  # noqa: B019 - A long record holds the same few sheets many times.
    def check(self) -> None:
        """What the types cannot say. Each message starts with the key at fault."""
        for key, fault in self._faults().items():
            if fault:
                raise Refused(f"{key}: {fault}")

    def _faults(self) -> dict[str, str | bool]:
        has_rows, has_count = self.scoring == "categories", self.scoring == "counter"
        names = [category.name for category in self.categories]
        only_with = _('it needs scoring = "{way}"', way="{}").format
        return {
            "winning": self.scoring == "none"
            and self.is_ranked
            and _('with no scores, it must be "together" or "picked"'),
            "teams": self.teams
            and self.winning == "together"
            and _("everyone is one team already"),
            "start": self.start != 0 and not has_count and only_with("counter"),
            "steps": (self.steps != (1,) and not has_count and only_with("counter"))
            or (
                len({0, *self.steps}) <= len(self.steps) and _("each must be different, and not 0")
            ),
            "in_turns": self.in_turns and not has_rows and only_with("categories"),
            "categories": (bool(names) and not has_rows and only_with("categories"))
            or (has_rows and not names and _("there must be at least one"))
            or _name_fault(names),
            "bonuses": _name_fault([*names, *(bonus.name for bonus in self.bonuses)])
            or next(filter(None, (_group_fault(bonus, names) for bonus in self.bonuses)), ""),
        }


def _name_fault(names: list[str]) -> str:
    seen = set()
    for name in names:
        try:
            check_name(name)
        except Refused as reason:
            return str(reason)
        if identity(name) in seen:
            return _("two are called {name}", name=name)
        seen.add(identity(name))
    return ""


def _group_fault(bonus: Bonus, names: list[str]) -> str:
    known = set(map(identity, names))
    for name in bonus.of:
        if identity(name) not in known:
            return _(
                "{bonus} is of {name!r}, which is no category", bonus=bonus.name, name=name[:40]
            )
    return "" if bonus.of else _("{bonus} must be of at least one category", bonus=bonus.name)
