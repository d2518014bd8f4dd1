"""Scores, or armies, over the course of the play."""

from functools import cached_property
from itertools import groupby

from companion.games.base import State
from companion.games.words import figure
from companion.ui import theme
from companion.ui.kit import Page, seat_colour
from companion.ui.marks import BODY, FOOTER, Line, Rect
from companion.ui.screen import Screen

MOST_POINTS = 40
GRID_LINES = 4


class Chart(Screen[State]):
    def title(self) -> str:
        return f"{self.state.charted} from start to finish"

    @cached_property
    def history(self) -> list[tuple[int, ...]]:
        """Every seat's figure, each time that one changed, ending with the bonuses."""
        play = self.shell.sitting.play
        figures = [play.opening.scores(), *(step.after.scores() for step in play.steps)]
        totals = [standing.total for standing in play.state.outcome().standings]
        if None not in totals:
            figures.append(tuple(total or 0 for total in totals))
        changes = [scores for scores, _ in groupby(figures)]
        count = max(2, min(len(changes), MOST_POINTS))
        return [changes[i * (len(changes) - 1) // (count - 1)] for i in range(count)]

    def draw(self, page: Page) -> None:
        history, setup = self.history, self.setup
        page.box(BODY)
        plot = Rect(BODY.x + 76, BODY.y + 26, BODY.w - 110, BODY.h - 52)
        low, high = min(0, *map(min, history)), max(map(max, history))
        step = max(1, -((low - high) // GRID_LINES))
        if step > 5:
            step += -step % 5

        def height(value: float) -> float:
            return plot.bottom - plot.h * (value - low) / (step * GRID_LINES)

        for value in range(low, low + step * GRID_LINES + 1, step):
            page.box(Rect(plot.x, height(value), plot.w, 1), theme.KEY, 0)
            page.note(Rect(BODY.x + 4, height(value) - 12, 60, 24), figure(value), 17, "right")
        for seat, key in zip(self.state.seats, FOOTER.columns(len(setup.players)), strict=True):
            # Level lines run side by side, not hidden under one another.
            nudge = 3 * seat - 1.5 * (len(setup.players) - 1)
            points = tuple(
                (plot.x + plot.w * i / (len(history) - 1), height(scores[seat]) + nudge)
                for i, scores in enumerate(history)
            )
            page.marks.append(Line(points, seat_colour(setup, seat), 3))
            for x, y in (points[len(points) * (seat + 1) // (len(setup.players) + 2)], points[-1]):
                page.badge(x, y, setup.colour(seat), radius=8)
            page.box(key)
            score, name = key.inset(10).cut_right(44, 2)
            page.player(name, setup, seat, 18)
            last = figure(history[-1][seat])
            page.text(score, last, 24, bold=True, align="right", name=f"last {seat}")
