"""Regime's rounds, totals and bonuses."""

from itertools import chain
from typing import Any, Self

from msgspec import Struct

from companion.basics.refusal import within
from companion.games.base import HouseRule, Outcome, Setup, State, Term, points, put
from companion.games.ranking import TieBreak, by_total, podium
from companion.games.regime.track import ROUNDS, ROWS, Card, Score, Track, score_of
from language import N_, _

BONUSES = (
    HouseRule("first_bonus", N_("First bonus"), 0, 20, default=5, unstated=5),
    HouseRule("second_bonus", N_("Second bonus"), 0, 20, default=3, unstated=3),
)
NO_SECOND_AFTER_TIE = HouseRule(
    "no_second_after_tie", N_("No second bonus after a tie"), 0, 1, default=0, unstated=0
)
LEAST_UNREST = N_("{bonus} least Unrest"), N_("{bonus} second-least Unrest")
MOST_CALM = N_("{bonus} most Calm"), N_("{bonus} second-most Calm")


class Round(Struct, frozen=True):
    number: int
    track: Track
    # Cards are kept, not their score, so that mending the track scores them again.
    shown: tuple[tuple[Card, ...] | Score | None, ...]

    def cards(self, seat: int) -> tuple[Card, ...] | None:
        shown = self.shown[seat]
        return None if isinstance(shown, Score) else shown

    def score(self, seat: int) -> Score | None:
        shown = self.shown[seat]
        if shown is None or isinstance(shown, Score):
            return shown
        return score_of(chain(*shown), self.track, self.number)


class Regime(State, frozen=True, kw_only=True):
    rounds: tuple[Round, ...]

    @property
    def now(self) -> Round:
        return self.rounds[-1]

    @property
    def ended(self) -> tuple[Round, ...]:
        return self.rounds if self.finished else self.rounds[:-1]

    @property
    def unscored(self) -> list[int]:
        return [seat for seat in self.playing if self.now.shown[seat] is None]

    def round(self, number: int | None) -> Round:
        if number is None:
            return self.now
        within(number, 1, len(self.rounds), _("The round"))
        return self.rounds[number - 1]

    def with_round(self, changed: Round) -> Self:
        return self.but(rounds=put(self.rounds, changed.number - 1, changed))

    def awaits_carry_over(self, row: int) -> bool:
        """The last round left this row unfinished, so its first space is unknown."""
        return self.now.number > 1 and not self.now.track[row]

    def remembered_hand(self, seat: int, round_: int) -> tuple[Card, ...] | None:
        hands = (earlier.cards(seat) for earlier in reversed(self.rounds[:round_]))
        return next(filter(None, hands), None)

    def sums(self, up_to: int = ROUNDS) -> list[Score]:
        """Each seat's ended rounds, added up."""
        rounds = self.ended[:up_to]
        return [
            Score(*map(sum, zip(*(r.score(seat) or Score() for r in rounds), strict=True)))
            for seat in self.seats
        ]

    def scores(self) -> tuple[int, ...]:
        return tuple(score.points for score in self.sums())

    def milestones(self) -> list[tuple[str, tuple[int, ...]]]:
        return [
            (_("Round {n}", n=it.number), tuple(score.points for score in self.sums(it.number)))
            for it in self.ended
        ]

    def progress(self) -> int:
        return self.now.number

    def outcome(self) -> Outcome:
        sums = self.sums()
        unrest, calm = [s.unrest for s in sums], [s.calm for s in sums]
        terms = [[points(s.points)] for s in sums]
        contests = [(LEAST_UNREST, [-value for value in unrest]), (MOST_CALM, calm)]
        for stage, (feats, merits) in enumerate(contests if self.ended else [], start=1):
            entrants = {seat: merits[seat] for seat in self.playing}
            for seat, step in podium(entrants, not NO_SECOND_AFTER_TIE.of(self.setup)).items():
                bonus = BONUSES[step].of(self.setup)
                terms[seat].append(Term(bonus, _(feats[step], bonus=bonus), stage))
        tie_breaks = [
            TieBreak(N_("{names} had more Unrest, {best} to {nearest}"), unrest),
            TieBreak(N_("{names} had less Calm, {best} to {nearest}"), calm, most_wins=False),
        ]
        return by_total(self, terms, tie_breaks)

    def report(self) -> dict[str, Any]:
        totals = [standing.total or 0 for standing in self.outcome().standings]
        return {
            "round": self.now.number,
            "track": dict(zip(ROWS, self.now.track, strict=True)),
            "seats": [
                {**score._asdict(), "bonus": total - score.points, "total": total}
                for score, total in zip(self.sums(), totals, strict=True)
            ],
        }


def start(setup: Setup) -> Regime:
    return Regime(setup=setup, rounds=(Round(1, ((), (), ()), (None,) * len(setup.players)),))
