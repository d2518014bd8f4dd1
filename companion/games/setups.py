"""Which set-ups are possible, and when two names are one player."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from companion.games import game_called
from companion.games.base import COLOURS, Refused, Setup, within
from companion.games.words import listed

LONGEST_NAME = 24
# Letters and marks that draw nothing, beyond Unicode's format characters.
_BLANKS = (
    "[\\u034f\\u115f\\u1160\\u17b4\\u17b5\\u180b-\\u180f\\u2800\\u3164\\ufe00-\\ufe0f\\uffa0"
    "\\U000e0100-\\U000e01ef]"
)


def identity(name: str) -> str:
    """Names that differ only in case, spacing or invisible characters share one."""
    if not name.isascii():
        seen = "".join(letter for letter in name if unicodedata.category(letter) != "Cf")
        name = unicodedata.normalize("NFKC", re.sub(_BLANKS, "", seen))
    return "".join(name.casefold().split())


def with_name(names: Iterable[str], old: str, new: str) -> tuple[str, ...]:
    return tuple(new if identity(name) == identity(old) else name for name in names)


def distinct(names: Iterable[str], most: int) -> tuple[str, ...]:
    different: dict[str, str] = {}
    for name in names:
        different.setdefault(identity(name), name)
    return tuple(different.values())[:most]


def title_of(setup: Setup) -> str:
    return setup.title or game_called(setup.game).name


def with_every_rule(setup: Setup, is_new: bool) -> Setup:
    """A play stores the value of each rule, so that a changed default rewrites no history."""
    rules = game_called(setup.game).house_rules
    values = {rule.key: rule.default if is_new else rule.unstated for rule in rules}
    return replace(setup, house_rules=values | setup.house_rules)


def changed_rules(setup: Setup) -> dict[str, int]:
    rules = game_called(setup.game).house_rules
    return {rule.key: rule.of(setup) for rule in rules if rule.of(setup) != rule.default}


def house_rules_in_words(setup: Setup) -> str:
    return " · ".join(
        rule.label if rule.is_switch else f"{rule.label} {rule.of(setup)}"
        for rule in game_called(setup.game).house_rules
        if rule.of(setup) != rule.default
    )


def check_name(name: str) -> None:
    if not identity(name):
        raise Refused("A name cannot be blank")
    if len(name) > LONGEST_NAME:
        raise Refused(f"The name {name[:LONGEST_NAME]!r}… is over {LONGEST_NAME} characters")
    if any(unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") for letter in name):
        raise Refused(f"The name {name!r} holds a character that cannot be shown")


def check_setup(setup: Setup) -> None:
    game = game_called(setup.game)
    seats = len(setup.players)
    within(seats, game.players[0], game.players[-1], f"The number of players in {game.name}")
    for name in setup.players:
        check_name(name)
    identities = [identity(name) for name in setup.players]
    for name, who in zip(setup.players, identities, strict=True):
        if identities.count(who) > 1:
            raise Refused(f"Two players are called {name}")
    if setup.title:
        if not game.generic:
            raise Refused(f"{game.name} takes no title")
        check_name(setup.title)
    within(setup.first, 0, seats - 1, "The first player’s seat")
    _check_picks(setup.colours, COLOURS, seats, "colours")
    _check_picks(setup.roles, game.roles, seats, "roles")
    rules = {rule.key: rule for rule in game.house_rules}
    for key, value in setup.house_rules.items():
        if key not in rules:
            raise Refused(f"{game.name} has no house rule {key[:40]!r}; it has {listed(rules)}")
        within(value, rules[key].low, rules[key].high, f"The house rule {key}")


def _check_picks(picks: Sequence[str], choices: Sequence[str], seats: int, what: str) -> None:
    if picks and not len(picks) == len(set(picks) & set(choices)) == seats:
        offered = ", ".join(choices) or "none in this game"
        raise Refused(f"Each seat needs a different one of the {what}: {offered}")
