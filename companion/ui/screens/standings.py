"""Standings as rows: for the results, between rounds, and "if it ended now"."""

from collections.abc import Callable
from functools import partial

from companion.games.base import Outcome, Setup, State
from companion.games.words import figure
from companion.ui import theme
from companion.ui.kit import Page, seat_colour
from companion.ui.marks import BODY_AND_FOOTER, Rect
from companion.ui.screen import Screen


def draw_standings(
    page: Page,
    area: Rect,
    setup: Setup,
    outcome: Outcome,
    *,
    crown: bool = False,
    tap: Callable[[int], object] | None = None,
) -> None:
    rows = area.rows(len(setup.players), 6 if len(setup.players) < 5 else 2, tallest=92)
    # The names get whatever room the longest working leaves.
    longest = max(len(standing.working) for standing in outcome.standings)
    name_width = max(180, 560 - 9 * longest)
    for row, seat in zip(rows, outcome.order, strict=True):
        standing = outcome.standings[seat]
        page.box(row)
        if crown and standing.place == 1:
            page.outline(row, seat_colour(setup, seat))
        place, rest = row.inset(12, 2).cut_left(32)
        page.text(place, standing.place, 26, theme.MUTED, bold=True, name=f"place {seat}")
        name, rest = rest.cut_left(name_width)
        page.player(name, setup, seat)
        if standing.total is not None:
            total, rest = rest.cut_right(100)
            size = min(72, row.h - 8)
            shown = figure(standing.total)
            page.text(total, shown, size, bold=True, align="right", name=f"total {seat}")
        working = standing.working.replace(" · ", "\n")
        page.text(rest, working, 19, theme.MUTED, align="right", wrap=True, name=f"working {seat}")
        page.target(row, f"result {seat}", partial(tap, seat) if tap else None)


class IfItEndedNow(Screen[State]):
    def title(self) -> str:
        return "If it ended now"

    def draw(self, page: Page) -> None:
        outcome = self.state.outcome()
        reason, rows = BODY_AND_FOOTER.cut_bottom(44)
        draw_standings(page, rows, self.setup, outcome)
        page.note(reason, outcome.reason, align="center")
