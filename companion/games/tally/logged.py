"""What another app's log says of a play, beyond its whole scores and its winners."""

from collections.abc import Sequence

from msgspec.structs import replace

from companion.basics import decimals
from companion.basics.decimals import Points
from companion.basics.refusal import Refused, within
from companion.games.base import COLOURS, Changes
from companion.games.score_sheet import ScoreSheet, Winning
from companion.games.tally.entries import Correction
from companion.games.tally.no_scores import NoScoresTally
from companion.games.tally.rounds import RoundsTally
from companion.games.tally.state import LARGEST_SCORE, Tally
from language import _, figure, listed

Scores = Sequence[Points | None]  # Each seat has one, or a blank.


class AsLogged(Correction, frozen=True, tag="logged"):
    """Fills blanks with a log's decimal scores, and orders the losers by its ranks.

    It changes no score that is there, and no winner. So the same entry suits a play that has just
    been imported, and one that has been corrected since.
    """

    scores: tuple[Points | None, ...] = ()
    ranks: tuple[int, ...] = ()  # A seat that has no rank has 0.
    # These two say how the log's result was reached.
    winning: Winning = "picked"
    teams: bool = False

    completes_ending = True

    def apply(self, state: Tally) -> Tally:
        self._check(state)
        scores = self._filled_in(state)
        winners = state.outcome().winners
        after = _first_fitting(state, self._sheets_to_try(state, scores), scores, winners)
        return after.but(ranks=self.ranks)

    def _check(self, state: Tally) -> None:
        has_one_score_each = state.sheet.scoring in ("rounds", "none") and len(state.rows) <= 1
        if not state.finished or not has_one_score_each or state.left:
            raise Refused(_("A log’s result belongs to a finished game with one score each"))
        if isinstance(state, RoundsTally) and state.deleted:
            raise Refused(_("A log’s result cannot be added once a round has been deleted"))
        if self.scores:
            state.check_one_each(self.scores, "`scores`")
        if self.ranks:
            state.check_one_each(self.ranks, "`ranks`")
        for rank in self.ranks:
            within(rank, 0, len(COLOURS), "`ranks`")

    def _filled_in(self, state: Tally) -> Scores:
        scores = _totals_by_seat(state)
        for seat, score in enumerate(self.scores):
            if score is None:
                continue
            logged = decimals.checked(score, LARGEST_SCORE)
            if scores[seat] is None:
                scores[seat] = logged
        return scores

    def _sheets_to_try(self, state: Tally, scores: Scores) -> list[ScoreSheet]:
        has_scores = any(score is not None for score in scores)
        picked = ScoreSheet("rounds" if has_scores else "none", "picked")
        sheets = []
        if state.changes.sheet:  # The table has corrected the way of winning.
            sheets.append(replace(picked, winning=state.sheet.winning, teams=state.sheet.teams))
        has_teams = self.teams and bool(state.setup.teams)
        sheets.append(replace(picked, winning=self.winning, teams=has_teams))
        if has_scores:
            return [*sheets, picked]
        return [*(sheet for sheet in sheets if not sheet.is_ranked), picked]

    def sentence(self, before: Tally, after: Tally) -> str:
        parts = []
        were = _totals_by_seat(before)
        for seat, now in enumerate(_totals_by_seat(after)):
            if were[seat] is None and now is not None:
                parts.append(f"{after.name(seat)} {figure(now)}")
        if self.ranks or not parts:
            parts.append(_("the places"))
        return _("From the log: {what}", what=listed(parts))


def _totals_by_seat(state: Tally) -> list[Points | None]:
    return [state.total(state.side_of(seat)) for seat in state.seats]


def _first_fitting(
    state: Tally, sheets: Sequence[ScoreSheet], scores: Scores, winners: list[int]
) -> Tally:
    """Returns the ended play under the first sheet that gives just these scores and winners.

    The last sheet must always do so.
    """
    for sheet in sheets:
        after = _ended_under(state, sheet, scores, winners)
        if _totals_by_seat(after) == list(scores) and after.outcome().winners == winners:
            break
    return after


def _ended_under(state: Tally, sheet: ScoreSheet, scores: Scores, winners: list[int]) -> Tally:
    if sheet != state.sheet:
        state = state.changing(Changes(sheet=sheet))
    kind = RoundsTally if sheet.scoring == "rounds" else NoScoresTally
    after = kind.start(state.setup).but(changes=state.changes, finished=True)
    if kind is RoundsTally:
        boxes = tuple(scores[seat] if seat in after.sides else None for seat in after.seats)
        after = after.but(rows=(boxes,))
    return after.but(picked=frozenset(after.sides_of(winners)))
