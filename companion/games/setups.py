"""Says which set-ups are possible, and gives their titles and house rules."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from companion.basics.refusal import LONGEST_QUOTE, Refused, within
from companion.games import game_called
from companion.games.base import COLOURS, Game, HouseRule, Setup
from companion.games.names import LONGEST_TITLE, check_name, identity
from language import _, listed, side_by_side

T = TypeVar("T")


def title_of(setup: Setup) -> str:
    return setup.title or _(game_called(setup.game).name)


def title_on_record(setup: Setup) -> str:
    """Returns the title for other programs, which is the same in every language."""
    return setup.title or game_called(setup.game).name


def with_seats_swapped(setup: Setup, one: int, other: int) -> Setup:
    """Two players change places. Each keeps their colour, role and team, and the first turn."""
    moves = {one: other, other: one}

    def swapped(by_seat: tuple[T, ...]) -> tuple[T, ...]:
        return tuple(by_seat[moves.get(seat, seat)] for seat in range(len(by_seat)))

    return replace(
        setup,
        players=swapped(setup.players),
        colours=swapped(setup.colours),
        roles=swapped(setup.roles),
        teams=swapped(setup.teams),
        first=moves.get(setup.first, setup.first),
    )


def with_every_rule(setup: Setup, is_new: bool) -> Setup:
    """Fills in the value of each house rule, so that a changed default rewrites no history."""
    rules = game_called(setup.game).house_rules
    values = {rule.key: rule.default if is_new else rule.unstated for rule in rules}
    return replace(setup, house_rules=values | setup.house_rules)


def changed_rules(setup: Setup) -> dict[str, int]:
    return {rule.key: rule.of(setup) for rule in _rules_off_default(setup)}


def house_rules_in_words(setup: Setup) -> str:
    phrases = []
    for rule in _rules_off_default(setup):
        if rule.is_switch:
            phrases.append(_(rule.label))
        else:
            phrases.append(_("{rule} {value}", rule=_(rule.label), value=rule.of(setup)))
    return side_by_side(*phrases)


def _rules_off_default(setup: Setup) -> list[HouseRule]:
    rules = game_called(setup.game).house_rules
    return [rule for rule in rules if rule.of(setup) != rule.default]


def check_setup(setup: Setup) -> None:
    """Raises Refused for the first thing in the set-up that is not possible."""
    game = game_called(setup.game)
    seats = len(setup.players)
    _check_players(setup, game)
    if not game.has_title:
        _check_no_score_pad_fields(setup, game)
    if setup.title:
        check_name(setup.title, LONGEST_TITLE)
    if setup.sheet:
        setup.sheet.check()
    _check_teams(setup, game)
    _check_late_names(setup, game)
    within(setup.first, 0, seats - 1, _("The first player’s seat"))
    _check_picks(setup.colours, COLOURS, seats, "colours")
    _check_picks(setup.roles, tuple(game.roles), seats, "roles")
    _check_house_rules(setup, game)


def check_number_of_players(count: int, game: Game) -> None:
    what = _("The number of players in {name}", name=_(game.name))
    within(count, game.players[0], game.players[-1], what)


def _check_players(setup: Setup, game: Game) -> None:
    check_number_of_players(len(setup.players), game)
    for name in setup.players:
        check_name(name)
    identities = [identity(name) for name in setup.players]
    for name, player in zip(setup.players, identities, strict=True):
        if identities.count(player) > 1:
            raise Refused(_("Two players are called {name}", name=name))


def _check_no_score_pad_fields(setup: Setup, game: Game) -> None:
    for field in ("title", "sheet", "teams", "late_names"):
        if getattr(setup, field):
            raise Refused(_("{name} takes no {field}", name=game.name, field=field))


def _check_teams(setup: Setup, game: Game) -> None:
    seats = len(setup.players)
    most_seats = game.players[-1]
    sheet_has_teams = setup.sheet and setup.sheet.teams
    if setup.teams or sheet_has_teams:
        within(len(setup.teams), seats, seats, _("The count of numbers in `teams`"))
    for team in setup.teams:
        within(team, 1, most_seats, _("A team’s number"))


def _check_late_names(setup: Setup, game: Game) -> None:
    most_seats = game.players[-1]
    for late_name in setup.late_names:
        within(late_name.seat, 1, most_seats - 1, _("The seat"))
        check_name(late_name.entered)
        check_name(late_name.name)


def _check_house_rules(setup: Setup, game: Game) -> None:
    rules = {rule.key: rule for rule in game.house_rules}
    for key, value in setup.house_rules.items():
        if key not in rules:
            raise Refused(
                _(
                    "{name} has no house rule {key!r}; it has {names}",
                    name=game.name,
                    key=key[:LONGEST_QUOTE],
                    names=listed(rules),
                )
            )
        within(value, rules[key].low, rules[key].high, _("The house rule {key}", key=key))


def _check_picks(picks: Sequence[str], choices: Sequence[str], seats: int, what: str) -> None:
    """Raises Refused unless no seat has picked, or each has picked a different choice."""
    if not picks:
        return
    different_picks = set(picks) & set(choices)
    if len(picks) != seats or len(different_picks) != seats:
        offered = ", ".join(choices) or _("none in this game")
        raise Refused(
            _(
                "Each seat needs a different one of the {what}: {offered}",
                what=what,
                offered=offered,
            )
        )
