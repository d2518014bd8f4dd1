"""Turns one logged play into a play of the score pad.

Its set-up, whole scores and ending are just as release 1.1.0 made them, and one more entry adds
any decimal scores and ranks. So a copy from that release merges with it, and is never doubled.
"""

from msgspec.structs import replace

from companion.exchange.bg_stats import scoring
from companion.exchange.bg_stats.logged import LoggedPlay, LoggedSeat, PlayerOrGame
from companion.exchange.bg_stats.roster import Roster
from companion.games.base import Setup
from companion.games.score_sheet import ScoreSheet
from companion.games.setups import check_number_of_players
from companion.games.tally import GAME
from companion.games.tally.logged import Scores
from companion.games.tally.state import Tally
from companion.storage.stored import UNFILED, Copy, PlayInfo


def converted(id_: str, logged: LoggedPlay, game: PlayerOrGame, roster: Roster) -> Copy:
    """Raises Refused if the score pad cannot hold the play."""
    seats = logged.player_scores or [LoggedSeat()]
    check_number_of_players(len(seats), GAME)
    names, guests = roster.seated(seats)
    npcs = roster.npcs_among(seats)
    table = _LoggedTable(game, seats, bool(logged.uses_teams))

    teams = table.teams if table.has_teams else ()
    setup = Setup("tally", names, title=game.title(), teams=teams)
    whole_scores = [seat.whole_total() for seat in seats]
    winners = [number for number, seat in enumerate(seats) if seat.winner]
    play = scoring.scored_as_logged(setup, table.sheets_for(whole_scores), whole_scores, winners)
    info = PlayInfo(
        id_,
        play.setup,
        started=logged.started(),
        filed=UNFILED,
        seconds=logged.seconds(),
        ignored=bool(logged.ignored),
        anonymous=tuple(sorted({*guests, *npcs})),
    )
    copy = Copy.of(info, play)

    decimal_scores = tuple(
        seat.decimal_total() if whole is None and seat.score else None
        for seat, whole in zip(seats, whole_scores, strict=True)
    )
    ranks = scoring.ranks_of(seats)
    has_decimals = any(score is not None for score in decimal_scores)
    if has_decimals or not scoring.are_in_order(copy.info.places, ranks):
        assert isinstance(play.state, Tally)
        sheets = table.sheets_for([*whole_scores, *decimal_scores])
        play.do(scoring.rest_of_result(play.state, sheets, decimal_scores, ranks))
        copy = Copy.of(info, play)

    if table.is_unopposed(npcs) and copy.info.is_against_others:
        return replace(copy, info=replace(copy.info, unopposed=True))
    return copy


class _LoggedTable:
    """Says who played with whom."""

    def __init__(self, game: PlayerOrGame, seats: list[LoggedSeat], uses_teams: bool) -> None:
        self._game = game
        self._seats = seats
        self.teams = scoring.team_numbers(seats) if uses_teams else ()
        self.has_teams = len(set(self.teams)) > 1
        are_all_one_team = len(self.teams) > 1 and not self.has_teams
        self._is_together = bool(game.cooperative) or are_all_one_team

    def sheets_for(self, scores: Scores) -> list[ScoreSheet]:
        return scoring.possible_sheets(
            self._game,
            has_scores=any(score is not None for score in scores),
            has_teams=self.has_teams,
            is_together=self._is_together,
        )

    def is_unopposed(self, npcs: list[int]) -> bool:
        """Says whether all the people were on one side, and won or lost as one."""
        if not npcs and not self._is_together:
            return False
        people = [number for number in range(len(self._seats)) if number not in npcs]
        fates = {bool(self._seats[number].winner) for number in people}
        if len(fates) > 1:
            return False
        if self.has_teams:
            return len({self.teams[number] for number in people}) <= 1
        return self._is_together or len(people) <= 1
