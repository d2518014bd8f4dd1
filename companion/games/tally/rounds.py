"""Scoring by rounds: each has a dealer, and a score for each side that was at the table."""

from collections.abc import Collection
from typing import Any, ClassVar, NamedTuple, Self

from companion.basics.decimals import Points
from companion.basics.refusal import Refused, within
from companion.games.base import Latecomer, Setup, Term, points, put
from companion.games.tally.grid import Cell, GridTally
from companion.games.tally.state import LARGEST_SCORE
from language import _, figure, ngettext

MOST_ROUNDS = 200
EVERY_ROUND = frozenset(range(MOST_ROUNDS))


class Allowance(NamedTuple):
    """These points are given to a side in place of the rounds that it missed."""

    row: int  # The side sat down at this round.
    side: int
    amount: Points


class RoundsTally(GridTally, frozen=True, kw_only=True):
    present: tuple[frozenset[int], ...] = ()  # Each seat is at the table for these rounds.
    allowances: tuple[Allowance, ...] = ()
    deleted: tuple[int, ...] = ()  # Each deleted round was in this row at the time.

    has_dealer: ClassVar[bool] = True
    largest_start: ClassVar[int] = LARGEST_SCORE

    @classmethod
    def start(cls, setup: Setup) -> Self:
        return super().start(setup).but(present=(EVERY_ROUND,) * len(setup.players))

    @property
    def is_scored_at_the_end(self) -> bool:
        """Says whether nothing is scored yet, since the table may only enter its final scores."""
        return not self.rows

    # Rounds

    @property
    def round(self) -> int:
        """Returns the round that is being scored, counting from 0."""
        if self.is_between_rows:
            return min(len(self.rows), MOST_ROUNDS - 1)
        return len(self.rows) - 1

    def progress(self) -> int:
        rounds = len(self.rows_reached)
        return rounds if rounds > 1 else 0

    def dealer(self, round_: int) -> int:
        """Returns the seat that deals that round. The deal passes over whoever is away."""
        dealer = self.setup.first - 1
        for each_round in range(round_ + 1):
            seats = self._seats_at(each_round) or self.playing
            later_seats = [seat for seat in seats if seat > dealer]
            dealer = later_seats[0] if later_seats else seats[0]
        return dealer

    def _seats_at(self, round_: int) -> list[int]:
        return [seat for seat in self.seats if round_ in self.present[seat]]

    # Rows

    @property
    def most_rows(self) -> int:
        return MOST_ROUNDS

    @property
    def rows_on_offer(self) -> range:
        # A round that has begun has the next one under it, in case its blanks are meant to stay.
        return range(min(MOST_ROUNDS, len(self.rows) + 1))

    @property
    def rows_reached(self) -> range:
        if self.finished:
            return range(max(1, len(self.rows)))
        return range(self.round + 1)

    @property
    def rows_due(self) -> range:
        round_ = self.round
        return range(round_, round_ + 1)

    def row_name(self, row: int) -> str:
        return _("Round {n}", n=row + 1)

    def row_in_sentence(self, row: int) -> str:
        return _("round {n}", n=row + 1)

    def row_on_chart(self, row: int) -> str:
        return str(row + 1)

    # Deleting a round

    def without_round(self, row: int) -> Self:
        """The deal, and who was at the table, are as if that round had never been."""
        if row not in range(len(self.rows)):
            raise Refused(_("There is no round {n} to delete", n=row + 1))
        rows = [*self.rows[:row], *self.rows[row + 1 :]]
        present = tuple(_rounds_without(row, rounds) for rounds in self.present)
        allowances = []
        for allowance in self.allowances:
            new_row = allowance.row - 1 if allowance.row > row else allowance.row
            allowances.append(allowance._replace(row=new_row))
        deleted = (*self.deleted, row)
        return self.with_rows(rows).but(
            present=present, allowances=tuple(allowances), deleted=deleted
        )

    def row_id(self, row: int) -> int:
        for deleted_row in reversed(self.deleted):
            if row >= deleted_row:
                row += 1
        return row

    def is_emptied(self, row: int) -> bool:
        """Says whether the round has no score at all, though a later one has."""
        return row < len(self.rows) and all(score is None for score in self.rows[row])

    # Blanks

    def missing(self, row: int) -> list[int]:
        sides = self.sides_of(self._seats_at(row))
        return [side for side in sides if self.box(row, side) is None]

    def is_passed_over(self, row: int, side: int) -> bool:
        if side not in self.missing(row):
            return False
        if row < self.round:
            return True
        later_seats = range(side + 1, len(self.seats))
        return any(self.box(row, seat) is not None for seat in later_seats)

    def forgotten(self, skipped: Collection[Cell]) -> list[Cell]:
        """Lists every blank, skipped or not, since a round needs everyone's score."""
        return self._gaps()

    @property
    def has_every_score(self) -> bool:
        return bool(self.rows) and not self._gaps()

    def _gaps(self) -> list[Cell]:
        return self.blanks_in(range(len(self.rows)))

    # Coming and going

    def joined_by(self, latecomer: Latecomer) -> Self:
        present = (*self.present, self._rounds_to_come())
        return super().joined_by(latecomer).but(present=present)

    def rejoined_by(self, seat: int) -> Self:
        rounds = self.present[seat] | self._rounds_to_come()
        return super().rejoined_by(seat).but(present=put(self.present, seat, rounds))

    def without(self, seat: int) -> Self:
        rounds = self.present[seat] - self._rounds_to_come()
        return super().without(seat).but(present=put(self.present, seat, rounds))

    def _rounds_to_come(self) -> frozenset[int]:
        return frozenset(range(self.round, MOST_ROUNDS))

    def starting_from(self, seat: int, score: int) -> Self:
        within(score, -self.largest_start, self.largest_start, _("A score"))
        side = self.side_of(seat)
        allowance = Allowance(self.round, side, score - (self.total(side) or 0))
        return self.but(allowances=(*self.allowances, allowance))

    # Scores

    def total(self, side: int) -> Points | None:
        scores = self._scores_of(side)
        allowed = self._allowed(side)
        if not scores and not allowed:
            return None
        return sum(scores) + allowed

    def terms(self, side: int) -> tuple[Term, ...]:
        terms = []
        if scores := self._scores_of(side):
            terms.append(points(sum(scores)))
        if allowed := self._allowed(side):
            reason = _("for rounds missed")
            terms.append(Term(allowed, f"{figure(allowed)} {reason}"))
        return tuple(terms)

    def note_on(self, side: int) -> str:
        blank_rows = [row for row in range(len(self.rows)) if self.rows[row][side] is None]
        gaps = [row for row in blank_rows if side in self.missing(row)]
        if not gaps:
            return ""
        return ngettext("{n} score missing", "{n} scores missing", len(gaps))

    def report_on(self, side: int) -> dict[str, Any]:
        report: dict[str, Any] = {"rounds": [row[side] for row in self.rows]}
        if allowed := self._allowed(side):
            report["for_rounds_missed"] = allowed
        return report

    def charted_in(self, row: int, side: int) -> Points:
        points = super().charted_in(row, side)
        for allowance in self.allowances:
            # One for a round that has no scores yet shows in the last round that has.
            charted_row = min(allowance.row, len(self.rows) - 1)
            if allowance.side == side and charted_row == row:
                points += allowance.amount
        return points

    def _scores_of(self, side: int) -> list[Points]:
        column = [row[side] for row in self.rows]
        return [score for score in column if score is not None]

    def _allowed(self, side: int) -> Points:
        return sum(allowance.amount for allowance in self.allowances if allowance.side == side)


def _rounds_without(row: int, rounds: frozenset[int]) -> frozenset[int]:
    """Returns a seat's rounds once that one is deleted. Whoever stays to the end still does."""
    earlier = {round_ for round_ in rounds if round_ < row}
    moved_up = {round_ - 1 for round_ in rounds if round_ > row}
    last = rounds & {MOST_ROUNDS - 1}
    return last | earlier | moved_up
