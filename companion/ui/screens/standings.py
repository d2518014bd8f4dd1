"""Standings as rows: for the results, between rounds, and "if it ended now"."""

from collections.abc import Callable, Sequence

from companion.games.base import Outcome, Setup, Standing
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
    Fixed,
    Rect,
    Tiles,
)
from companion.ui.toolkit.theme import FIGURE, HEADLINE, LARGE, NORMAL, SMALL
from language import N_, _, figure, ngettext

ROWS = Tiles(narrowest=250, tallest=TALL_KEY, gap=TIGHT)
LONGEST_WORKING = 110  # letters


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
    """With columns, `total` heads the last one, and none leaves it out with the bonuses."""
    people = people_in(setup)
    is_wordy = max(len(standing.working) for standing in outcome.standings) > 28
    shares = (6, 11, 3) if columns else (4 if is_wordy else 9, 9, 2)

    def cells(row: Rect) -> tuple[Rect, ...]:
        return row.inset(PAD).across(LINE, *(shares if total else shares[:2]))

    def parts(working: Rect) -> tuple[Rect, ...]:
        return working.across(*(3 if column.stage else 2 for column in columns))

    if columns:
        headings, area = area.down(SMALL_LINE, 1, gap=0)
        for cell, column in zip(parts(cells(headings)[2]), columns, strict=True):
            page.text(cell, column.heading, SMALL, column.ink, bold=True)
        if total:
            page.text(cells(headings)[3], _(total), SMALL, theme.MUTED, bold=True, align="right")
    for row, seat in screen.tiles(page, area, outcome.order, ROWS):
        standing, (place, name, working, *last) = outcome.standings[seat], cells(row)
        if row.w < area.w:  # With many players, any note goes under the name.
            place, name, *last = row.inset(GAP).across(LINE, 1, Fixed(row.w / 3), gap=TIGHT)
        page.tile(row, people[seat].fill, crown and standing.place == 1)
        if outcome.has_places:
            page.text(place, standing.place, LARGE, theme.MUTED, bold=True, name=f"place {seat}")
        elif standing.place == 1:
            where, font = (last[0], LARGE) if standing.total is None else (place, SMALL)
            page.text(where, _("won"), font, people[seat].fill, bold=True, name=f"place {seat}")
        if standing.total is None and outcome.has_places:
            working = working.to(last[0])
        elif last and standing.total is not None:
            shown, room = figure(standing.total), last[0].middle(h=72).inset(0, TIGHT)
            page.text(room, shown, FIGURE, align="right", name=f"total {seat}")
        for cell, column in zip(parts(working), columns, strict=True):
            _draw_cell(page, cell, column, seat, standing)
        if columns or row.w < area.w:
            if standing.note:
                name, note = name.down(3, 2, gap=0)
                page.note(note, standing.note)
        else:
            words = standing.working if len(standing.working) <= LONGEST_WORKING else standing.note
            page.note(working, words, NORMAL, "right", name=f"working {seat}")
        page.person(name, people[seat])
        page.target(row, f"result {seat}", tap(seat))


def _draw_cell(page: Page, cell: Rect, column: ScoreColumn, seat: int, standing: Standing) -> None:
    number, chip = (
        cell.middle(w=120).columns(2, TIGHT) if column.stage else (cell.middle(w=58), cell)
    )
    value, name = figure(column.values[seat]), f"{column.id} {seat}"
    page.text(number, value, HEADLINE, column.ink, bold=True, align="right", name=name)
    for term in standing.terms:
        if term.stage and term.stage == column.stage:
            chip = chip.middle(h=2 * SMALL_LINE + TIGHT)  # in the colour of what it adds to
            page.box(chip, theme.KEY)
            amount, words = chip.inset(HAIR, HAIR).rows(2, 0)
            page.text(
                amount, f"+{term.amount}", colour=page.accent, bold=True, name=f"{name} bonus"
            )
            page.text(words, ngettext("point", "points", term.amount), SMALL, page.accent)
