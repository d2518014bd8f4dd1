"""Finds the score sheet under which a logged play has the scores and winners that it was given."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import permutations

from msgspec.structs import replace

from companion.basics.decimals import Points
from companion.basics.refusal import Refused
from companion.exchange.bg_stats.logged import LoggedSeat, PlayerOrGame
from companion.games.base import Setup
from companion.games.score_sheet import ScoreSheet
from companion.games.setups import with_every_rule
from companion.games.tally.entries import Finish, Score
from companion.games.tally.logged import AsLogged
from companion.games.tally.state import Tally
from companion.play import Play


def team_numbers(seats: list[LoggedSeat]) -> tuple[int, ...]:
    """Returns each seat's team. They are numbered from 1, in the order in which they sit."""
    numbers: dict[str, int] = {}
    for seat in seats:
        numbers.setdefault(str(seat.team), len(numbers) + 1)
    return tuple(numbers[str(seat.team)] for seat in seats)


def possible_sheets(
    game: PlayerOrGame, *, has_scores: bool, has_teams: bool, is_together: bool
) -> list[ScoreSheet]:
    """Lists the ways in which a play may have been scored, the most telling first."""
    picked = ScoreSheet("rounds" if has_scores else "none", "picked")
    sheets = []
    if is_together and not has_teams:
        sheets.append(replace(picked, winning="together"))
    if has_scores:
        winning = "lowest" if game.highest_wins is False else "highest"
        sheets.append(replace(picked, winning=winning, teams=has_teams))
    if has_teams:
        sheets.append(replace(picked, teams=True))
    sheets.append(picked)
    return sheets


def usual_sheet(game: PlayerOrGame, has_teams: bool) -> ScoreSheet:
    """Returns the sheet for the game's next play here."""
    sheets = possible_sheets(
        game, has_scores=not game.no_points, has_teams=has_teams, is_together=bool(game.cooperative)
    )
    return sheets[0]


def scored_as_logged(
    setup: Setup, sheets: list[ScoreSheet], scores: list[int | None], winners: list[int]
) -> Play:
    """Uses the first sheet that gives just these scores and winners. The last always does."""
    for sheet in sheets:
        play = Play(with_every_rule(replace(setup, sheet=sheet), is_new=True))
        for seat, score in enumerate(scores):
            if score is not None:
                play.do(Score(seat, 0, score))
        with suppress(Refused):
            play.do(Finish(tuple(winners)))
            outcome = play.state.outcome()
            totals = [standing.total for standing in outcome.standings]
            if outcome.winners == winners and totals == scores:
                break
    return play


def ranks_of(seats: list[LoggedSeat]) -> tuple[int, ...]:
    """Returns each seat's rank, counted afresh from 1. A seat with none has 0."""
    logged = [seat.rank or 0 for seat in seats]
    in_order = sorted({rank for rank in logged if rank > 0})
    return tuple(in_order.index(rank) + 1 if rank > 0 else 0 for rank in logged)


def are_in_order(places: Sequence[int], ranks: Sequence[int]) -> bool:
    """Says whether each loser is placed above all the losers that the log ranks below it."""
    ranked = [seat for seat, rank in enumerate(ranks) if rank and places[seat] != 1]
    pairs = permutations(ranked, 2)
    return all(places[one] < places[other] for one, other in pairs if ranks[one] < ranks[other])


def rest_of_result(
    ended: Tally,
    sheets: list[ScoreSheet],
    decimal_scores: tuple[Points | None, ...],
    ranks: tuple[int, ...],
) -> AsLogged:
    """Returns the entry that adds the decimal scores and the ranks to a play that lacks them.

    Its way of winning is the first that agrees with all that was logged.
    """
    if all(score is None for score in decimal_scores):
        decimal_scores = ()
    for sheet in sheets:
        for needed_ranks in ((), ranks):
            entry = AsLogged(decimal_scores, needed_ranks, sheet.winning, sheet.teams)
            after = entry.apply(ended)
            places = [standing.place for standing in after.outcome().standings]
            if after.sheet == sheet and are_in_order(places, ranks):
                return entry
    return entry
