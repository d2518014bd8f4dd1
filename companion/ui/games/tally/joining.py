"""Adding a player during play: who they are, their team, and the score that they start from."""

from collections.abc import Callable
from functools import partial

from companion.basics.decimals import Points
from companion.basics.refusal import Refused
from companion.games.base import COLOURS
from companion.games.names import identity
from companion.games.tally.entries import Join, Rejoin
from companion.games.tally.state import Tally
from companion.open_play import OpenPlay
from companion.ui.games.tally.sides import members_of
from companion.ui.screens.keyboard import ask_name
from companion.ui.toolkit import Choice, Choose, Dial, NumberPad, Screen, short
from language import _, figure, side_by_side

# It makes the entry, given the score to start from. None leaves the score as it is.
MakeArrival = Callable[[int | None], Join | Rejoin]


class Joining:
    """Asks its questions over the board, one after another."""

    def __init__(
        self, board: Screen, play: OpenPlay[Tally], is_anything_scored: Callable[[], bool]
    ) -> None:
        self._board = board
        self._play = play
        self._is_anything_scored = is_anything_scored

    def ask_who(self) -> None:
        state = self._play.state
        away = [state.name(seat) for seat in sorted(state.left)]
        recent = [name for name in self._play.recent_names if self._seat_of(name) is None]
        self._board.open(ask_name(_("Who is joining?"), [*away, *recent], self._join))

    def _seat_of(self, name: str) -> int | None:
        state = self._play.state
        for seat in state.seats:
            if identity(state.name(seat)) == identity(name):
                return seat
        return None

    def _join(self, name: str) -> None:
        state = self._play.state
        seat = self._seat_of(name)
        if seat is not None:
            if seat not in state.left:
                raise Refused(_("Two players are called {name}", name=name))
            self._sit_down(state.name(seat), partial(Rejoin, seat))
        elif len(state.seats) == len(COLOURS):
            raise Refused(_("Every seat is taken: only someone who left can join"))
        elif state.setup.teams:
            self._ask_team(name)
        else:
            self._join_team(name, team=0)

    def _ask_team(self, name: str) -> None:
        state = self._play.state
        teams = state.setup.teams
        answers = []
        for team in sorted(set(teams)):
            side = teams.index(team)
            label = side_by_side(state.side_name(side), members_of(state, side, 3))
            answers.append(Choice(f"team {team}", label, partial(self._join_team, name, team)))
        question = _("Which team does {name} join?", name=self._short(name))
        self._board.stack.open_alone(Choose(question, answers))

    def _join_team(self, name: str, team: int) -> None:
        self._sit_down(name, partial(Join, name, team))

    def _sit_down(self, name: str, make_arrival: MakeArrival) -> None:
        """Rounds that were missed could win or lose the game, so the table says what they cost."""
        state = self._play.state
        arrival = make_arrival(None)
        after = arrival.apply(state)
        seat = arrival.seat if isinstance(arrival, Rejoin) else after.seats[-1]
        side = after.side_of(seat)
        may_catch_up = state.largest_start > 0 and self._is_anything_scored()
        if may_catch_up and side not in state.sides_playing:
            self._ask_score(name, after.total(side) or 0, make_arrival)
        else:
            self._play.enter(arrival)

    def _short(self, name: str) -> str:
        """Shortens the name of someone who may not have a seat yet."""
        return short(name, names=(*self._play.state.setup.players, name))

    def _ask_score(self, name: str, own_score: Points, make_arrival: MakeArrival) -> None:
        def start_from(score: int | None) -> None:
            self._play.enter(make_arrival(score))

        state = self._play.state
        question = _("What score does {name} start from?", name=self._short(name))
        answers = [Choice("own score", figure(own_score), partial(start_from, None))]
        worst = state.last_place_score
        if worst is not None and state.sheet.is_ranked:
            label = _("Same as last place: {score}", score=figure(worst))
            answers.append(Choice("last place", label, partial(start_from, int(worst))))
        dial = Dial(question, 0, -state.largest_start, state.largest_start, start_from)
        open_pad = self._board.opening(NumberPad, dial)
        answers.append(Choice("another number", _("Another number…"), open_pad))
        self._board.stack.open_alone(Choose(question, answers))
