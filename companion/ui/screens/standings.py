"""Standings as rows: for the results, between rounds, and "if it ended now"."""

from collections.abc import Callable
from functools import partial

from companion.games.base import Outcome, Setup, State
from companion.ui.screens.in_play import PlayScreen, people_in
from companion.ui.toolkit import theme
from companion.ui.toolkit.layout import BELOW_HEADER, LINE, PAD, TALL_KEY, TIGHT, Rect, Tiles
from companion.ui.toolkit.page import Page
from companion.ui.toolkit.screen import Screen
from companion.ui.toolkit.theme import FIGURE, LARGE
from language import _, figure

ROWS = Tiles(tallest=TALL_KEY, gap=TIGHT)


def draw_standings(
    screen: Screen,
    page: Page,
    area: Rect,
    setup: Setup,
    outcome: Outcome,
    *,
    crown: bool = False,
    tap: Callable[[int], object] | None = None,
) -> None:
    people = people_in(setup)
    is_wordy = max(len(standing.working) for standing in outcome.standings) > 28
    for row, seat in screen.tiles(page, area, outcome.order, ROWS):
        standing = outcome.standings[seat]
        page.box(row)
        if crown and standing.place == 1:
            page.outline(row, people[seat].fill)
        place, name, working, total = row.inset(PAD).across(LINE, 4 if is_wordy else 9, 9, 2)
        page.text(place, standing.place, LARGE, theme.MUTED, bold=True, name=f"place {seat}")
        page.person(name, people[seat])
        if standing.total is None:
            working = working.to(total)
        else:
            shown, room = figure(standing.total), total.middle(h=72).inset(0, TIGHT)
            page.text(room, shown, FIGURE, align="right", name=f"total {seat}")
        words = standing.working.replace(" · ", "\n")
        page.note(working, words, align="right", name=f"working {seat}")
        page.target(row, f"result {seat}", partial(tap, seat) if tap else None)


class IfItEndedNow(PlayScreen[State]):
    def title(self) -> str:
        return _("If it ended now")

    def draw(self, page: Page) -> None:
        outcome = self.state.outcome()
        rows, reason = BELOW_HEADER.down(8, 1)
        draw_standings(self, page, rows, self.state.setup, outcome)
        page.note(reason, outcome.reason, align="center")
