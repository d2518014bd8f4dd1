"""One true sentence about how a play was won."""

from collections.abc import Sequence
from itertools import chain

from companion.basics.decimals import Points
from companion.games.base import Outcome, State
from companion.games.reign.state import Reign
from companion.games.tally.state import Tally
from companion.play import Step
from companion.reports.course import (
    Figures,
    amount_in_words,
    course_of,
    sides_of,
    sign_of,
)
from language import _

FEWEST_CHECKPOINTS = 3  # A shorter course is no race.
FEWEST_SIDES_FOR_LAST = 3
TOO_EARLY = 1 / 3  # To be last within this share of the rounds is no news.
SMALLEST_COMEBACK = 3
COMEBACK_SHARE = 1 / 5  # A comeback makes up this share of the range of the play's scores.
CLOSE_SHARE = 1 / 50  # A margin is close if it is 1, or within this share of the winner's total.


def story_of(steps: Sequence[Step], outcome: Outcome) -> str:
    """Returns the most remarkable sentence that is true of a finished play, or else nothing."""
    if outcome.reason:
        return outcome.reason
    end = steps[-1].after
    if isinstance(end, Tally) and not end.is_won_by_score:  # Its scores say nothing of the win.
        return ""
    winners = sides_of(end, outcome.winners)
    has_rivals = len(sides_of(end, end.playing)) > 1
    if not outcome.has_places or len(winners) != 1 or not has_rivals:
        return ""
    win = Win(steps, outcome, winners[0])
    return win.comeback() or win.close_margin() or win.lead_never_lost()


class Win:
    """Tells of one side's win. Each kind of sentence is empty unless it is true."""

    def __init__(self, steps: Sequence[Step], outcome: Outcome, winner: int) -> None:
        self._start: State = steps[0].before
        self._end: State = steps[-1].after
        self._outcome = outcome
        self._winner = winner
        # Nobody has overtaken a side that left.
        finishers = sides_of(self._end, self._end.playing)
        self._rivals = [side for side in finishers if side != winner]
        self._course = course_of(steps)
        self._settled = [point for point in self._course.checkpoints if point.is_settled]

    # A comeback

    def comeback(self) -> str:
        last_in_round = self._latest_round_in_last_place()
        behind_before_bonuses = self._deficit(self._totals(with_bonuses=False))
        if last_in_round and behind_before_bonuses > 0:
            return _("From last after round {n} to first on the bonuses", n=last_in_round)
        if last_in_round:
            return _("From last after round {n} to first at the end", n=last_in_round)
        if behind_before_bonuses > 0:
            amount = amount_in_words(self._end, behind_before_bonuses)
            return _("Won on the bonuses, from {amount} behind", amount=amount)
        if deficit := self._deficit_made_up():
            return _(
                "Came back from {amount} behind to win", amount=amount_in_words(self._end, deficit)
            )
        return ""

    def _latest_round_in_last_place(self) -> int | None:
        rounds = self._end.progress()
        for point in reversed(self._settled):
            is_news = point.round is not None and TOO_EARLY * rounds <= point.round < rounds
            if is_news and all(map(self._is_last, point.readings)):
                return point.round
        return None

    def _is_last(self, figures: Figures) -> bool:
        if self._winner not in figures or len(figures) < FEWEST_SIDES_FOR_LAST:
            return False
        return figures[self._winner] < min(self._others(figures))

    def _deficit_made_up(self) -> Points | None:
        """Returns the furthest that the winner was behind, if that was far."""
        if len(self._settled) < FEWEST_CHECKPOINTS:
            return None
        # On a counter, the last checkpoint may fall in the middle of the final scoring.
        deficit = max(min(map(self._deficit, point.readings)) for point in self._settled[:-1])
        every_figure = [figure for point in self._settled for figure in point.figures.values()]
        score_range = max(every_figure) - min(every_figure)
        is_far = deficit >= max(SMALLEST_COMEBACK, COMEBACK_SHARE * float(score_range))
        return deficit if is_far else None

    def _deficit(self, figures: Figures) -> Points:
        """Returns how far the winner is behind its best rival. With either missing, that is 0."""
        rivals = [figures[side] for side in self._rivals if side in figures]
        if self._winner not in figures or not rivals:
            return 0
        return max(rivals) - figures[self._winner]

    # The closest margin

    def close_margin(self) -> str:
        if isinstance(self._end, Reign):
            return self._last_piece()
        totals = self._totals(with_bonuses=True)
        margin = -self._deficit(totals)
        widest = max(1, CLOSE_SHARE * abs(float(totals[self._winner])))
        if 0 < margin <= widest:
            return _("Won by just {amount}", amount=amount_in_words(self._end, margin))
        return ""

    def _last_piece(self) -> str:
        """Losses that nobody entered cannot make this false, since the winner has a piece."""
        at_start = self._start.scores()[self._winner]
        at_end = self._end.scores()[self._winner]
        if at_end == 1 and at_start > 1:
            return _("Won with a single piece left")
        return ""

    # A lead never lost

    def lead_never_lost(self) -> str:
        course = self._course
        if not course.is_whole or len(self._settled) < FEWEST_CHECKPOINTS:
            return ""
        leads = []
        for figures in chain.from_iterable(point.readings for point in course.checkpoints):
            others = self._others(figures)
            if self._winner not in figures or not others:
                return ""
            leads.append(figures[self._winner] - max(others))
        if course.is_by_rounds:
            return _("In the lead after every round") if min(leads) > 0 else ""
        return _("Never behind, from start to finish") if min(leads) >= 0 else ""

    # Figures

    def _others(self, figures: Figures) -> list[Points]:
        return [figure for side, figure in figures.items() if side != self._winner]

    def _totals(self, with_bonuses: bool) -> Figures:
        sign = sign_of(self._end)
        totals = {}
        for side in (self._winner, *self._rivals):
            terms = self._outcome.standings[side].terms
            if terms:
                amounts = [term.amount for term in terms if with_bonuses or not term.stage]
                totals[side] = sign * sum(amounts)
        return totals
