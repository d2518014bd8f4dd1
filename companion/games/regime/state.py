"""Regime's rounds, totals and bonuses."""

from itertools import chain
from typing import Any, Self

from msgspec import Struct

from companion.basics.decimals import Points
from companion.basics.refusal import within
from companion.games.base import HouseRule, Outcome, Setup, State, Term, points, put
from companion.games.ranking import TieBreak, by_total, podium
from companion.games.regime.track import (
    CALM,
    ROUNDS,
    ROWS,
    UNREST,
    BandScore,
    Card,
    Track,
    revolution,
    score_of,
)
from language import N_, _

BONUSES = (
    HouseRule("first_bonus", N_("First bonus"), 0, 20, default=5, unstated=5),
    HouseRule("second_bonus", N_("Second bonus"), 0, 20, default=3, unstated=3),
)
NO_SECOND_AFTER_TIE = HouseRule(
    "no_second_after_tie", N_("No second bonus after a tie"), 0, 1, default=0, unstated=0
)
# Each band that earns bonuses has words for the first and for the second.
BONUS_WORDS = {
    UNREST: (N_("{bonus} least Unrest"), N_("{bonus} second-least Unrest")),
    CALM: (N_("{bonus} most Calm"), N_("{bonus} second-most Calm")),
}
# In the finale, each band's bonuses land at a stage of their own.
BONUS_STAGES = {UNREST: 1, CALM: 2}

# A seat shows either its cards or only their totals.
Shown = tuple[Card, ...] | BandScore


class Round(Struct, frozen=True):
    number: int
    track: Track
    # Cards are kept, not their score, so that mending the track scores them again.
    shown: tuple[Shown | None, ...]

    def is_scored(self, seat: int) -> bool:
        return self.shown[seat] is not None

    def cards(self, seat: int) -> tuple[Card, ...] | None:
        shown = self.shown[seat]
        return None if isinstance(shown, BandScore) else shown

    def score(self, seat: int) -> BandScore | None:
        shown = self.shown[seat]
        if shown is None or isinstance(shown, BandScore):
            return shown
        symbols = chain.from_iterable(shown)
        return score_of(symbols, self.track, self.number)


class Regime(State, frozen=True, kw_only=True):
    rounds: tuple[Round, ...]  # Only those that have begun are here.

    # The rounds

    @property
    def now(self) -> Round:
        return self.rounds[-1]

    @property
    def ended(self) -> tuple[Round, ...]:
        return self.rounds if self.finished else self.rounds[:-1]

    def has_ended(self, round_: Round) -> bool:
        return round_.number <= len(self.ended)

    @property
    def unscored(self) -> list[int]:
        """Lists the seats that are still to be scored in the present round."""
        return [seat for seat in self.playing if not self.now.is_scored(seat)]

    def round(self, number: int | None) -> Round:
        """Returns the round with that number, or the present one if there is no number."""
        if number is None:
            return self.now
        within(number, 1, len(self.rounds), _("The round"))
        return self.rounds[number - 1]

    def with_round(self, changed: Round) -> Self:
        return self.but(rounds=put(self.rounds, changed.number - 1, changed))

    def awaits_carry_over(self, row: int) -> bool:
        """Says whether the last round left this row unfinished, so its first space is unknown."""
        return self.now.number > 1 and not self.now.track[row]

    @property
    def is_track_used(self) -> bool:
        """Says whether the table has put any faction on the track, in any round."""
        return any(any(round_.track) for round_ in self.rounds)

    @property
    def rows_to_ask_about(self) -> list[int]:
        """Lists the rows for which the table must say what carried over from the last round."""
        # A table may count without the track, and is then asked nothing.
        if not self.is_track_used:
            return []
        return [row for row in range(len(ROWS)) if self.awaits_carry_over(row)]

    @property
    def is_just_after_revolution(self) -> bool:
        """Says whether the track holds only what fell from the last round."""
        if self.now.number == 1:
            return False
        fallen = revolution(self.rounds[-2].track)
        rows = zip(self.now.track, fallen, strict=True)
        return all(len(ousted) <= len(carried) for ousted, carried in rows)

    def remembered_hand(self, seat: int, round_number: int) -> tuple[Card, ...] | None:
        """Returns the last cards that the seat showed, in that round or an earlier one."""
        for round_ in reversed(self.rounds[:round_number]):
            if cards := round_.cards(seat):
                return cards
        return None

    # The scores

    def sums(self, up_to: int = ROUNDS) -> list[BandScore]:
        """Returns each seat's scores added up, over the ended rounds up to that one."""
        rounds = self.ended[:up_to]
        return [_sum_over(rounds, seat) for seat in self.seats]

    def _points(self, up_to: int) -> tuple[int, ...]:
        return tuple(score.points for score in self.sums(up_to))

    def scores(self) -> tuple[int, ...]:
        return self._points(ROUNDS)

    def milestones(self) -> list[tuple[str, tuple[Points, ...]]]:
        numbers = [round_.number for round_ in self.ended]
        return [(_("Round {n}", n=number), self._points(number)) for number in numbers]

    def progress(self) -> int:
        return self.now.number

    def outcome(self) -> Outcome:
        sums = self.sums()
        unrest = [score.unrest for score in sums]
        calm = [score.calm for score in sums]
        terms = [[points(score.points)] for score in sums]
        if self.ended:
            # The less Unrest a seat has, the greater its merit.
            unrest_bonuses = self._bonuses(UNREST, merits=[-amount for amount in unrest])
            calm_bonuses = self._bonuses(CALM, merits=calm)
            for seat, bonus in unrest_bonuses + calm_bonuses:
                terms[seat].append(bonus)
        tie_breaks = [
            TieBreak(
                N_("{names} had more Unrest, {best} to {nearest}"),
                unrest,
                in_words=lambda n: _("{n} Unrest", n=n),
            ),
            TieBreak(
                N_("{names} had less Calm, {best} to {nearest}"),
                calm,
                most_wins=False,
                in_words=lambda n: _("{n} Calm", n=n),
            ),
        ]
        return by_total(self, terms, tie_breaks)

    def outcome_by_points_alone(self) -> Outcome:
        """Ranks the seats with no bonuses and no tie-breaks."""
        return by_total(self, [[points(amount)] for amount in self.scores()])

    def _bonuses(self, band: int, merits: list[int]) -> list[tuple[int, Term]]:
        """Lists each seat that earns a bonus in that band, with its bonus."""
        entrants = {seat: merits[seat] for seat in self.playing}
        second_after_tie = not NO_SECOND_AFTER_TIE.of(self.setup)
        bonuses = []
        for seat, step in podium(entrants, second_after_tie).items():
            amount = BONUSES[step].of(self.setup)
            words = _(BONUS_WORDS[band][step], bonus=amount)
            bonuses.append((seat, Term(amount, words, BONUS_STAGES[band])))
        return bonuses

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


def _sum_over(rounds: tuple[Round, ...], seat: int) -> BandScore:
    unrest = 0
    calm = 0
    points_scored = 0
    for round_ in rounds:
        if score := round_.score(seat):
            unrest += score.unrest
            calm += score.calm
            points_scored += score.points
    return BandScore(unrest, calm, points_scored)


def start(setup: Setup) -> Regime:
    first_round = Round(number=1, track=((), (), ()), shown=(None,) * len(setup.players))
    return Regime(setup=setup, rounds=(first_round,))
