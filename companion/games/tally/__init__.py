"""The score pad, for any other game. Each way of scoring is a kind of `Tally`."""

from companion.basics.refusal import Refused
from companion.games.base import COLOURS, Game, Setup
from companion.games.score_sheet import ScoringName, Winning
from companion.games.tally import entries
from companion.games.tally.categories import CategoriesTally
from companion.games.tally.counter import CounterTally
from companion.games.tally.logged import AsLogged
from companion.games.tally.no_scores import NoScoresTally
from companion.games.tally.rounds import RoundsTally
from companion.games.tally.state import LOWEST_WINS, TARGET, Tally, sheet_of
from language import N_, _

TALLIES: dict[ScoringName, type[Tally]] = {
    "counter": CounterTally,
    "rounds": RoundsTally,
    "categories": CategoriesTally,
    "none": NoScoresTally,
}


def _kind_of(setup: Setup) -> type[Tally]:
    return TALLIES[sheet_of(setup).scoring]


def _start(setup: Setup) -> Tally:
    if setup.sheet and any(setup.house_rules.values()):
        raise Refused(_("With a sheet, give `winning` and `target` there, and not as house rules"))
    return _kind_of(setup).start(setup)


def _has_dealer(setup: Setup) -> bool:
    return _kind_of(setup).has_dealer


def _winning(setup: Setup) -> Winning:
    return sheet_of(setup).winning


GAME = Game(
    name=N_("Any game"),
    players=range(1, len(COLOURS) + 1),
    start=_start,
    entries=(
        entries.Add,
        entries.Score,
        entries.DeleteRound,
        entries.Join,
        entries.Rejoin,
        entries.WayOfWinning,
        entries.Finish,
        entries.PickWinners,
        AsLogged,
    ),
    house_rules=(LOWEST_WINS, TARGET),  # These are only for a set-up that has no sheet.
    has_title=True,
    has_first_player=_has_dealer,
    winning=_winning,
)
