"""Scores, or armies, over the course of the play."""

from functools import cached_property
from itertools import groupby

from companion.games.base import State
from companion.ui.screens.in_play import PlayScreen
from companion.ui.toolkit import theme
from companion.ui.toolkit.layout import BODY, FOOTER, GAP, HAIR, KEY, LINE, Rect
from companion.ui.toolkit.marks import Line
from companion.ui.toolkit.page import Page
from companion.ui.toolkit.theme import LARGE, SMALL
from language import _, figure

MOST_POINTS = 40
GRID_LINES = 4
LINE_WIDTH = 3


class Chart(PlayScreen[State]):
    def title(self) -> str:
        return _(self.state.chart_title)

    @cached_property
    def history(self) -> list[tuple[int, ...]]:
        """Every seat's figure, each time that one changed, ending with the bonuses."""
        play = self.play.history
        figures = [play.opening.scores(), *(step.after.scores() for step in play.steps)]
        totals = [standing.total for standing in play.state.outcome().standings]
        if None not in totals:
            figures.append(tuple(total or 0 for total in totals))
        changes = [scores for scores, _same in groupby(figures)]
        count = max(2, min(len(changes), MOST_POINTS))
        return [changes[i * (len(changes) - 1) // (count - 1)] for i in range(count)]

    def draw(self, page: Page) -> None:
        history, seats = self.history, len(self.state.seats)
        page.box(BODY)
        axis, plot, _margin = BODY.inset(GAP, LINE).across(KEY, 1, LINE)
        low, high = min(0, *map(min, history)), max(map(max, history))
        step = max(1, -((low - high) // GRID_LINES))
        if step > 5:
            step += -step % 5

        def height(value: float) -> float:
            return plot.bottom - plot.h * (value - low) / (step * GRID_LINES)

        for value in range(low, low + step * GRID_LINES + 1, step):
            page.box(Rect(plot.x, height(value), plot.w, 1), theme.KEY, 0)
            page.note(
                axis._replace(y=height(value) - LINE / 2, h=LINE), figure(value), align="right"
            )
        for seat, key in enumerate(FOOTER.columns(seats)):
            person = self.person(seat)
            apart = LINE_WIDTH * (seat - (seats - 1) / 2)  # so that level lines all show
            points = tuple(
                (plot.x + plot.w * i / (len(history) - 1), height(scores[seat]) + apart)
                for i, scores in enumerate(history)
            )
            page.marks.append(Line(points, person.fill, LINE_WIDTH))
            for point in (points[len(points) * (seat + 1) // (seats + 2)], points[-1]):
                page.badge(*point, person, GAP)
            page.box(key)
            name, score = key.inset(GAP).across(7, 3, gap=HAIR)
            page.person(name, person, SMALL)
            last = figure(history[-1][seat])
            page.text(score, last, LARGE, bold=True, align="right", name=f"last {seat}")
