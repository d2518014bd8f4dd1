"""Which set-ups are possible."""

from collections.abc import Sequence

from msgspec.structs import replace

from companion.basics.refusal import Refused, within
from companion.games import game_called
from companion.games.base import COLOURS, Setup
from companion.games.names import LONGEST_TITLE, check_name, identity
from language import _, listed


def title_of(setup: Setup) -> str:
    return setup.title or _(game_called(setup.game).name)


def title_on_record(setup: Setup) -> str:
    """For other programs, so it is the same in every language."""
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
        _(rule.label)
        if rule.is_switch
        else _("{rule} {value}", rule=_(rule.label), value=rule.of(setup))
        for rule in game_called(setup.game).house_rules
        if rule.of(setup) != rule.default
    )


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
    for field in ("title", "sheet", "teams", "late_names"):
        if getattr(setup, field) and not game.has_title:
            raise Refused(_("{name} takes no {field}", name=game.name, field=field))
    if setup.title:
        check_name(setup.title, LONGEST_TITLE)
    if setup.sheet:
        setup.sheet.check()
    if setup.teams or (setup.sheet and setup.sheet.teams):
        within(len(setup.teams), seats, seats, _("The count of numbers in `teams`"))
    for team in setup.teams:
        within(team, 1, game.players[-1], _("A team’s number"))
    for late_name in setup.late_names:
        within(late_name.seat, 1, game.players[-1] - 1, _("The seat"))
        check_name(late_name.entered)
        check_name(late_name.name)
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
