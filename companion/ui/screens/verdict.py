"""What the results announce: who won, in whose colours, and one sentence about how."""

from typing import NamedTuple

from msgspec.structs import replace

from companion.games.base import Outcome, State
from companion.open_play import OpenPlay
from companion.reports.story import story_of
from companion.ui.screens.game_view import GameView
from companion.ui.screens.in_play import people_in, who_won
from companion.ui.toolkit import Person
from language import _, listed


class Verdict(NamedTuple):
    headline: str
    winners: tuple[Person, ...]  # A team is here once, in the colour that it has on the board.
    story: str


def verdict_on(play: OpenPlay[State], game_view: GameView) -> Verdict:
    state = play.state
    outcome = state.outcome()
    return Verdict(
        headline=_headline(play, game_view, outcome),
        winners=_one_from_each_side(state, outcome.winners),
        story=story_of(play.steps, _with_short_names(state).outcome()),
    )


def _with_short_names(state: State) -> State:
    """A tie-break names several players, and the end of its sentence must still be seen."""
    names = tuple(map(state.short_name, state.seats))
    return state.but(setup=replace(state.setup, players=names))


def _one_from_each_side(state: State, seats: list[int]) -> tuple[Person, ...]:
    people = people_in(state.setup)
    teams = state.setup.teams
    if teams:
        seats = [seat for seat in seats if teams.index(teams[seat]) == seat]
    return tuple(people[seat] for seat in seats)


def _headline(play: OpenPlay[State], game_view: GameView, outcome: Outcome) -> str:
    state = play.state
    winners = outcome.winners
    name = state.name(winners[0]) if len(winners) == 1 else game_view.winning_side(state)
    if name:
        return _("{name} wins", name=name)
    if winners:
        return _shared_win(state, outcome)
    is_one_side = play.game.winning(state.setup) == "together" or len(state.seats) == 1
    return _("The game is lost") if is_one_side else _("Nobody won")


def _shared_win(state: State, outcome: Outcome) -> str:
    winners = outcome.winners
    is_tie = bool(outcome.reason)  # A tie has a reason.
    if is_tie and len(winners) > 2 and len(winners) == len(state.seats):
        return _("Everyone shares the win")
    if is_tie and len(winners) <= 3 and not state.setup.teams:
        names = listed(state.short_name(seat) for seat in winners)
        return _("{names} share the win", names=names)
    return who_won(state.setup, winners)
