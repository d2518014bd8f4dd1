"""Standings as rows: for the results, between rounds, and "if it ended now"."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from companion.games.base import Outcome, Setup, Standing, Term
from companion.ui.screens.game_view import ScoreColumn
from companion.ui.screens.in_play import people_in
from companion.ui.toolkit import Action, Page, Screen, theme
from companion.ui.toolkit.layout import (
    GAP,
    HAIR,
    LINE,
    PAD,
    SMALL_LINE,
    TALL_KEY,
    TIGHT,
    WIDE,
    Fixed,
    Rect,
    Tiles,
)
from companion.ui.toolkit.theme import FIGURE, HEADLINE, LARGE, NORMAL, SMALL
from language import N_, _, figure

# The rows' targets touch, to save height. Only their tiles have gaps between them.
ROWS = Tiles(narrowest=250, tallest=TALL_KEY + TIGHT, gap=0)
VALUE_WIDTH = Fixed(58)
CHIP_WIDTH = Fixed(60)
CHIP_HEIGHT = 42
# These four count letters.
SHORT_TOTAL = 2  # A longer total takes room from the names.
LONG_TOTAL = 4  # A longer total takes room from the working too.
LONG_WORKING = 28  # A longer working takes room from the names.
LONGEST_WORKING = 110  # A longer working gives way to the standing's note.


def draw_standings(
    screen: Screen,
    page: Page,
    area: Rect,
    setup: Setup,
    outcome: Outcome,
    *,
    columns: Sequence[ScoreColumn] = (),
    total: str = N_("TOTAL"),
    crown: bool = False,
    tap: Callable[[int], Action | None] = lambda seat: None,
) -> None:
    """Draws a row for each seat, in order of place.

    With columns, `total` heads the last one. If `total` is empty, the totals are left out.
    With `crown`, the winners' rows are outlined.
    """
    rows = StandingRows(page, setup, outcome, columns, total, crown)
    if columns:
        headings, area = area.down(SMALL_LINE, 1, gap=0)
        rows.draw_headings(headings)
    for row, seat in screen.tiles(page, area.inset(-HAIR), outcome.order, ROWS):
        rows.draw_row(row.inset(HAIR), seat, is_narrow=row.w < area.w)
        page.target(row, f"result {seat}", tap(seat))


class StandingCells(NamedTuple):
    place: Rect
    name: Rect
    working: Rect
    total: Rect | None


class StandingRows:
    """Draws the rows of one outcome, so that their cells line up."""

    def __init__(
        self,
        page: Page,
        setup: Setup,
        outcome: Outcome,
        columns: Sequence[ScoreColumn],
        total_heading: str,
        crown: bool,
    ) -> None:
        self._page = page
        self._people = people_in(setup)
        self._outcome = outcome
        self._columns = columns
        self._total_heading = total_heading
        self._crown = crown
        # Until the winner is crowned, a chip may yet land.
        self._has_chips = not crown or _has_bonuses(outcome)
        self._shares = _shares_for(outcome, has_columns=bool(columns))

    def draw_headings(self, row: Rect) -> None:
        page = self._page
        cells = self._cells(row)
        for cell, column in self._column_cells(cells.working):
            page.text(cell, column.heading, SMALL, column.ink, bold=True)
        if cells.total:
            heading = _(self._total_heading)
            page.text(cells.total, heading, SMALL, theme.MUTED, bold=True, align="right")

    def draw_row(self, row: Rect, seat: int, is_narrow: bool) -> None:
        """Draws a seat's row. It is narrow when there are so many players that rows wrap."""
        page = self._page
        standing = self._outcome.standings[seat]
        person = self._people[seat]
        cells = self._narrow_cells(row) if is_narrow else self._cells(row)
        page.tile(row.inset(0, HAIR), person.fill, self._crown and standing.place == 1)
        self._draw_place(cells, seat, standing)
        self._draw_total(cells, seat, standing)

        working = cells.working
        if cells.total and standing.total is None and self._outcome.has_places:
            working = working.to(cells.total)  # Nothing else is in the total's cell.
        for cell, column in self._column_cells(working):
            self._draw_column_cell(cell, column, seat)

        name = cells.name
        has_room_for_words = not self._columns and not is_narrow
        if has_room_for_words:
            page.note(working, _working_of(standing), NORMAL, "right", name=f"working {seat}")
        elif standing.note:
            name, under_name = name.inset(0, TIGHT).down(3, 2, gap=0)
            page.note(under_name, standing.note)
        page.person(name, person)

    def _draw_place(self, cells: StandingCells, seat: int, standing: Standing) -> None:
        page = self._page
        readout = f"place {seat}"
        if self._outcome.has_places:
            page.text(cells.place, standing.place, LARGE, theme.MUTED, bold=True, name=readout)
        elif standing.place == 1:
            colour = self._people[seat].fill
            if cells.total and standing.total is None:
                page.text(cells.total, _("won"), LARGE, colour, bold=True, name=readout)
            else:
                page.text(cells.place, _("won"), SMALL, colour, bold=True, name=readout)

    def _draw_total(self, cells: StandingCells, seat: int, standing: Standing) -> None:
        if cells.total and standing.total is not None:
            rect = cells.total.middle(h=72).inset(0, TIGHT)
            total = figure(standing.total)
            self._page.text(rect, total, FIGURE, align="right", name=f"total {seat}")

    def _draw_column_cell(self, cell: Rect, column: ScoreColumn, seat: int) -> None:
        page = self._page
        readout = f"{column.id} {seat}"
        if not column.stage or not self._has_chips:
            _draw_value(page, cell.middle(w=VALUE_WIDTH), column, seat, readout)
            return
        both = cell.middle(w=VALUE_WIDTH + WIDE + CHIP_WIDTH)
        value, bonus = both.across(VALUE_WIDTH, CHIP_WIDTH, gap=WIDE)
        _draw_value(page, value, column, seat, readout)
        for term in self._outcome.standings[seat].terms:
            if term.stage == column.stage and term.amount:
                _draw_bonus(page, bonus, term, f"{readout} bonus")

    def _cells(self, row: Rect) -> StandingCells:
        inside = row.inset(PAD)
        name_share, working_share, total_share = self._shares
        if self._total_heading:
            return StandingCells(*inside.across(LINE, name_share, working_share, total_share))
        place, name, working = inside.across(LINE, name_share, working_share)
        return StandingCells(place, name, working, total=None)

    def _narrow_cells(self, row: Rect) -> StandingCells:
        place, name, total = row.inset(GAP).across(LINE, 1, Fixed(row.w / 3), gap=TIGHT)
        return self._cells(row)._replace(place=place, name=name, total=total)

    def _column_cells(self, working: Rect) -> list[tuple[Rect, ScoreColumn]]:
        # A column that decides a bonus is wider, since the bonus is shown beside its figure.
        shares = [3 if column.stage else 2 for column in self._columns]
        return list(zip(working.across(*shares), self._columns, strict=True))


def _shares_for(outcome: Outcome, has_columns: bool) -> tuple[int, int, int]:
    """Returns how the name, the working and the total share a row."""
    if has_columns:
        return 5, 12, 3
    if any(len(standing.working) > LONG_WORKING for standing in outcome.standings):
        return 4, 9, 2
    longest_total = max(len(figure(standing.total or 0)) for standing in outcome.standings)
    if longest_total > LONG_TOTAL:
        return 8, 7, 5
    if longest_total > SHORT_TOTAL:
        return 8, 9, 3
    return 9, 9, 2


def _has_bonuses(outcome: Outcome) -> bool:
    terms = [term for standing in outcome.standings for term in standing.terms]
    return any(term.stage and term.amount for term in terms)


def _working_of(standing: Standing) -> str:
    working = standing.working
    return working if len(working) <= LONGEST_WORKING else standing.note


def _draw_value(page: Page, rect: Rect, column: ScoreColumn, seat: int, readout: str) -> None:
    value = figure(column.values[seat])
    page.text(rect, value, HEADLINE, column.ink, bold=True, align="right", name=readout)


def _draw_bonus(page: Page, rect: Rect, term: Term, readout: str) -> None:
    """Draws a bonus as a labelled chip, filled with the colour of the points that it adds to."""
    chip = rect.middle(h=CHIP_HEIGHT)
    label, amount = chip.inset(HAIR, 1).down(Fixed(SMALL), 1, gap=0)
    page.box(chip, page.accent, radius=GAP)
    page.text(label, _("bonus"), SMALL, theme.INK)
    page.text(amount, f"+{term.amount}", colour=theme.INK, bold=True, name=readout)
