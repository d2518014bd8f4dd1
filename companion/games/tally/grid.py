"""What rounds and categories share: rows of boxes, with one box in each row for each side."""

from collections.abc import Collection, Iterable
from typing import NamedTuple, Self

from companion.basics.decimals import Points
from companion.basics.refusal import within
from companion.games.base import put
from companion.games.tally.state import LARGEST_SCORE, RowOfBoxes, Tally
from language import _


class Cell(NamedTuple):
    """A cell says where a box is."""

    row: int
    side: int


class GridTally(Tally, frozen=True, kw_only=True):
    """The rows end with the last one that has a number in it."""

    # Rounds and categories each say what their rows are.

    @property
    def most_rows(self) -> int:
        raise NotImplementedError

    @property
    def rows_on_offer(self) -> range:
        """Returns the rows that have a box to tap."""
        raise NotImplementedError

    @property
    def rows_reached(self) -> range:
        """Returns the rows that play has come to."""
        raise NotImplementedError

    @property
    def rows_due(self) -> range:
        """Returns the rows that are being scored now."""
        raise NotImplementedError

    def row_name(self, row: int) -> str:
        raise NotImplementedError

    def row_in_sentence(self, row: int) -> str:
        return self.row_name(row)

    def worth(self, row: int) -> str:
        """Says in words what the row scores. That is blank if its number is its points."""
        return ""

    def count_meant(self, row: int, typed: int) -> int:
        """Returns what goes in a box of that row when the number is typed."""
        return typed

    def points_in(self, row: int, side: int) -> Points | None:
        return self.box(row, side)

    # Each also says which blanks matter.

    def missing(self, row: int) -> list[int]:
        """Lists the sides that are due a score in the row, and have none."""
        raise NotImplementedError

    def is_passed_over(self, row: int, side: int) -> bool:
        """Says whether the box is blank, though scoring has gone on past it."""
        return False

    def forgotten(self, skipped: Collection[Cell]) -> list[Cell]:
        """Lists the blanks that look forgotten. The `skipped` ones were left blank on the pad."""
        raise NotImplementedError

    @property
    def has_every_score(self) -> bool:
        raise NotImplementedError

    # Boxes

    def box(self, row: int, side: int) -> Points | None:
        return self.rows[row][side] if row < len(self.rows) else None

    def blanks_in(self, rows: Iterable[int]) -> list[Cell]:
        """Lists the boxes that are due a score in those rows, row by row."""
        blanks = []
        for row in rows:
            blanks += [Cell(row, side) for side in self.missing(row)]
        return blanks

    @property
    def is_due_to_end(self) -> bool:
        """Says whether the target is reached, and no row is half scored."""
        return self.target_reached and self.is_between_rows

    @property
    def is_between_rows(self) -> bool:
        """Says whether the last row that was begun is complete."""
        return not self.rows or not self.missing(len(self.rows) - 1)

    def filling(self, seat: int, row: int, value: int | None) -> Self:
        self.check_joined(seat)
        within(row, 0, self.most_rows - 1, _("The row"))
        within(value or 0, -LARGEST_SCORE, LARGEST_SCORE, _("A score"))
        blank_row = (None,) * len(self.seats)
        rows = list(self.rows)
        while len(rows) <= row:
            rows.append(blank_row)
        rows[row] = put(rows[row], self.side_of(seat), value)
        return self.with_rows(rows)

    def with_rows(self, rows: list[RowOfBoxes]) -> Self:
        """Returns the state with those rows, but for any empty ones at their end."""
        blank_row = (None,) * len(self.seats)
        while rows and rows[-1] == blank_row:
            rows = rows[:-1]
        return self.but(rows=tuple(rows))

    def milestones(self) -> list[tuple[str, tuple[Points, ...]]]:
        sides = list(map(self.side_of, self.seats))
        so_far: dict[int, Points] = dict.fromkeys(sides, 0)
        milestones = []
        for row in range(len(self.rows)):
            for side in so_far:
                so_far[side] += self.charted_in(row, side)
            totals = tuple(so_far[side] for side in sides)
            milestones.append((self.row_on_chart(row), totals))
        return milestones

    def row_on_chart(self, row: int) -> str:
        return self.row_name(row)

    def charted_in(self, row: int, side: int) -> Points:
        """Returns how far the side's line on the chart rises at that row."""
        return self.points_in(row, side) or 0
