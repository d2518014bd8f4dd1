"""The Popularity Track, as the board shows it."""

from companion.games.regime.state import Regime
from companion.games.regime.track import (
    COLOUR_ROW,
    RANK_ROW,
    ROWS,
    SPACES,
    TITLE_ROW,
    Row,
    spaces_of,
)
from companion.ui.games.regime.parts import LOOKS, draw_band_heading, draw_faction
from companion.ui.toolkit import Page, theme
from companion.ui.toolkit.layout import GAP, HAIR, PAD, SMALL_LINE, TIGHT, Fixed, Rect
from language import N_, _

CARRY_OVER_QUESTIONS = {
    COLOUR_ROW: N_("Which colour carried over from space 6? Tap it first"),
    TITLE_ROW: N_("Which title carried over from space 6? Tap it first"),
    RANK_ROW: N_("Which rank carried over from space 6? Tap it first"),
}


def draw_track(page: Page, rect: Rect, state: Regime) -> None:
    asked_rows = _rows_to_ask_about(state)
    if len(asked_rows) == len(ROWS):
        page.box(rect)
        lines = list(rect.inset(0, TIGHT).rows(len(ROWS), 0))
    else:
        _draw_bands(page, rect, state.now.number)
        _headings, *lines, _margin = rect.down(SMALL_LINE, 1, 1, 1, Fixed(HAIR), gap=HAIR)
    for row, line in enumerate(lines):
        if row in asked_rows:
            _draw_carry_over_question(page, line, row)
        else:
            _draw_row(page, line, state.now.track[row])


def _rows_to_ask_about(state: Regime) -> list[int]:
    """Lists the rows for which the table must say what carried over from the last round."""
    # A table may count without the track, and is then asked nothing.
    is_track_used = any(any(round_.track) for round_ in state.rounds)
    if not is_track_used:
        return []
    return [row for row in range(len(ROWS)) if state.awaits_carry_over(row)]


def _draw_bands(page: Page, rect: Rect, round_number: int) -> None:
    columns = rect.columns(SPACES, TIGHT)
    for band, look in enumerate(LOOKS):
        spaces = spaces_of(band, round_number)
        area = columns[spaces[0]].to(columns[spaces[-1]])
        heading, _below = area.down(SMALL_LINE, 1)
        page.box(area, look.fill)
        draw_band_heading(page, heading, band)


def _draw_carry_over_question(page: Page, line: Rect, row: int) -> None:
    page.box(line.inset(GAP), theme.TILE, GAP)
    question = _(CARRY_OVER_QUESTIONS[row])
    page.text(line.inset(PAD), question, colour=page.accent, name=f"carry {row}")


def _draw_row(page: Page, line: Rect, ousted: Row) -> None:
    """Draws the factions that are on the track, and outlines the next free space."""
    for space, column in enumerate(line.columns(SPACES, TIGHT)):
        cell = column.inset(TIGHT)
        if space < len(ousted):
            page.box(cell, theme.BACKGROUND, GAP)
            draw_faction(page, cell, ousted[space], is_key=False)
        elif space == len(ousted):
            page.outline(cell, theme.MUTED, GAP, 1)
