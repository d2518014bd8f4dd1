"""Scoring by categories: the sheet names the rows, and says what each is worth."""

from collections import Counter
from collections.abc import Collection
from functools import lru_cache
from typing import Any

from companion.games.base import Term
from companion.games.names import identity
from companion.games.ranking import TieBreak
from companion.games.score_sheet import Bonus, ScoreSheet
from companion.games.tally.grid import Cell, GridTally
from language import N_, figure

LED_ON_ROW = N_("{names} led on {row}, {best} to {nearest}")


class CategoriesTally(GridTally, frozen=True, kw_only=True):
    @property
    def is_scored_at_the_end(self) -> bool:
        if self.sheet.in_turns:
            return not self.rows
        return True

    # Rows

    @property
    def most_rows(self) -> int:
        return len(self.sheet.categories)

    @property
    def rows_on_offer(self) -> range:
        return range(self.most_rows)

    @property
    def rows_reached(self) -> range:
        return range(self.most_rows)

    @property
    def rows_due(self) -> range:
        return range(self.most_rows)

    def row_name(self, row: int) -> str:
        return self.sheet.label_of(self.sheet.categories[row])

    def worth(self, row: int) -> str:
        return self.sheet.categories[row].worth()

    def count_meant(self, row: int, typed: int) -> int:
        if self.sheet.categories[row].negative:
            return abs(typed)  # The row takes it away, with or without a sign.
        return typed

    # Blanks

    def missing(self, row: int) -> list[int]:
        if self.sheet.categories[row].optional:
            return []
        return [side for side in self.sides_playing if self.box(row, side) is None]

    @property
    def has_every_score(self) -> bool:
        return bool(self.rows) and not self.blanks_in(self.rows_due)

    def forgotten(self, skipped: Collection[Cell]) -> list[Cell]:
        """Lists no blank that was skipped, unless its side has no score at all."""
        if not self.rows:
            return []
        if self.sheet.in_turns:
            blanks = self._blanks_of_sides_behind()
        else:
            blanks = self._blanks_not_reached()
        return [cell for cell in blanks if cell not in skipped or self.total(cell.side) is None]

    def _blanks_of_sides_behind(self) -> list[Cell]:
        """Lists the blanks of each side that has had fewer turns than another, or has no score."""
        blanks = self.blanks_in(self.rows_due)
        turns_left = Counter(cell.side for cell in blanks)
        fewest = min(turns_left[side] for side in self.sides_playing)

        def is_behind(side: int) -> bool:
            return turns_left[side] > fewest or self.total(side) is None

        return [cell for cell in blanks if is_behind(cell.side)]

    def _blanks_not_reached(self) -> list[Cell]:
        """Lists the blanks in rows that others have used, below the last one that the side has.

        A category that is skipped on the way to a later one has not been forgotten.
        """
        used_rows = set()
        last_row_of = dict.fromkeys(self.sides, -1)
        for row, category in enumerate(self.sheet.categories):
            for side in self.sides:
                if self.box(row, side) is not None and not category.optional:
                    used_rows.add(row)
                    last_row_of[side] = row
        blanks = self.blanks_in(sorted(used_rows))
        return [cell for cell in blanks if cell.row > last_row_of[cell.side]]

    # Scores

    def points_in(self, row: int, side: int) -> int | None:
        count = self.box(row, side)
        if count is None:
            return None
        return self.sheet.categories[row].points(int(count))  # Only rounds hold fractions.

    def towards(self, bonus: Bonus, side: int) -> int | None:
        """Returns the side's points in the bonus's categories, or None while all are blank."""
        in_group = [self.points_in(row, side) for row in _rows_of(bonus, self.sheet)]
        filled = [points for points in in_group if points is not None]
        return sum(filled) if filled else None

    def has_earned(self, bonus: Bonus, side: int) -> bool:
        so_far = self.towards(bonus, side)
        return so_far is not None and so_far >= bonus.reaching

    def total(self, side: int) -> int | None:
        scored = self._scored(side)
        if not scored:
            return None
        return sum(points for _label, points in scored)

    def terms(self, side: int) -> tuple[Term, ...]:
        scored = self._scored(side)
        return tuple(Term(points, f"{figure(points)} {label}") for label, points in scored)

    def tie_breaks(self) -> list[TieBreak]:
        """The numbers entered decide, whatever they are worth. A blank counts as 0."""
        tie_breaks = []
        for row in map(self.sheet.row_called, self.sheet.tie_breaks):
            counts = [int(self.box(row, seat) or 0) for seat in self.seats]
            tie_breaks.append(TieBreak(LED_ON_ROW, counts, row=self.row_name(row)))
        return tie_breaks

    def report_on(self, side: int) -> dict[str, Any]:
        return {"categories": dict(self._scored(side))}

    def _scored(self, side: int) -> list[tuple[str, int]]:
        """Lists the label and the points of each filled category, and of each earned bonus."""
        sheet = self.sheet
        scored = []
        for category, boxes in zip(sheet.categories, self.rows, strict=False):
            count = boxes[side]
            if count is not None:
                scored.append((sheet.label_of(category), category.points(int(count))))
        for bonus in sheet.bonuses:
            if self.has_earned(bonus, side):
                scored.append((sheet.label_of(bonus), bonus.points))
        return scored


@lru_cache(maxsize=32)
def _rows_of(bonus: Bonus, sheet: ScoreSheet) -> list[int]:
    group = set(map(identity, bonus.of))
    names = [identity(category.name) for category in sheet.categories]
    return [row for row, name in enumerate(names) if name in group]
