"""Which set-ups are possible, and when two names are one player."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from companion.games import game_called
from companion.games.base import COLOURS, Setup
from companion.refusal import Refused, within
from language import _, listed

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


def stand_ins(count: int) -> tuple[str, ...]:
    """Names for seats that nobody has named."""
    return tuple(_("Player {number}", number=number + 1) for number in range(count))


def title_of(setup: Setup) -> str:
    return setup.title or _(game_called(setup.game).name)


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
        _(rule.label)
        if rule.is_switch
        else _("{rule} {value}", rule=_(rule.label), value=rule.of(setup))
        for rule in game_called(setup.game).house_rules
        if rule.of(setup) != rule.default
    )


def check_name(name: str) -> None:
    if not identity(name):
        raise Refused(_("A name cannot be blank"))
    if len(name) > LONGEST_NAME:
        raise Refused(
            _(
                "The name {name!r}… is over {longest_name} characters",
                name=name[:LONGEST_NAME],
                longest_name=LONGEST_NAME,
            )
        )
    if any(unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") for letter in name):
        raise Refused(_("The name {name!r} holds a character that cannot be shown", name=name))


def check_setup(setup: Setup) -> None:
    game = game_called(setup.game)
    seats = len(setup.players)
    within(
        seats,
        game.players[0],
        game.players[-1],
        _("The number of players in {name}", name=_(game.name)),
    )
    for name in setup.players:
        check_name(name)
    identities = [identity(name) for name in setup.players]
    for name, who in zip(setup.players, identities, strict=True):
        if identities.count(who) > 1:
            raise Refused(_("Two players are called {name}", name=name))
    if setup.title:
        if not game.has_title:
            raise Refused(_("{name} takes no title", name=game.name))
        check_name(setup.title)
    within(setup.first, 0, seats - 1, _("The first player’s seat"))
    _check_picks(setup.colours, COLOURS, seats, "colours")
    _check_picks(setup.roles, tuple(game.roles), seats, "roles")
    rules = {rule.key: rule for rule in game.house_rules}
    for key, value in setup.house_rules.items():
        if key not in rules:
            raise Refused(
                _(
                    "{name} has no house rule {key!r}; it has {names}",
                    name=game.name,
                    key=key[:40],
                    names=listed(rules),
                )
            )
        within(value, rules[key].low, rules[key].high, _("The house rule {key}", key=key))


def _check_picks(picks: Sequence[str], choices: Sequence[str], seats: int, what: str) -> None:
    if picks and not len(picks) == len(set(picks) & set(choices)) == seats:
        offered = ", ".join(choices) or _("none in this game")
        raise Refused(
            _(
                "Each seat needs a different one of the {what}: {offered}",
                what=what,
                offered=offered,
            )
        )
