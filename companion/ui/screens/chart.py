"""Scores, or armies, over the course of the play."""

from functools import cached_property
from itertools import islice
from math import ceil

from companion.games.base import State
from companion.open_play import OpenPlay
from companion.ui.screens.in_play import PlayScreen
from companion.ui.toolkit import Page, short, theme
from companion.ui.toolkit.layout import (
    BODY,
    FOOTER,
    GAP,
    HAIR,
    KEY,
    LINE,
    SMALL_LINE,
    TIGHT,
    Fixed,
    Rect,
    Tiles,
)
from companion.ui.toolkit.marks import Line
from companion.ui.toolkit.theme import LARGE, SMALL
from language import _, figure

MOST_POINTS = 40
MOST_AMENDED = 1000  # points for each correction, which keeps a long play linear
MOST_LABELS = 8
LEGEND = Tiles(narrowest=120, lowest=24, side_by_side=True, gap=TIGHT)
GRID_LINES = 4
LINE_WIDTH = 3

Figures = tuple[int, ...]


def padded(figures: Figures, seats: int) -> Figures:
    """For those who have yet to join."""
    return figures + (0,) * (seats - len(figures))


def changes_in(play: OpenPlay[State]) -> list[Figures]:
    """After each entry that changed a figure. A correction is no point of its own."""
    seats = len(play.state.seats)
    last, series = padded(play.opening.scores(), seats), list[list[int]]()
    start = last
    for step in play.steps:
        now = padded(step.after.scores(), seats)
        if now != last and not (step.entry.is_correction and series):
            series.append(list(now))
        elif now != last:
            for seat in range(seats):
                _amend(series, seat, last[seat], now[seat], start[seat])
        last = now
    return [tuple(figures) for figures in series] or [last]


def _amend(series: list[list[int]], seat: int, wrong: int, right: int, start: int) -> None:
    """A figure that had gone too far is cut back from where it overshot. One behind catches up."""
    series[-1][seat] = right
    went = wrong - start
    if went * (wrong - right) > 0:
        for figures in islice(reversed(series), 1, MOST_AMENDED):
            if went * (figures[seat] - right) <= 0:
                break
            figures[seat] = right


class Chart(PlayScreen[State]):
    @cached_property
    def history(self) -> list[tuple[str, Figures]]:
        """Every seat's figure at each point of the chart, and that point's label."""
        play = self.play
        later = play.state.milestones() or [("", figures) for figures in changes_in(play)]
        count, standings = min(len(later), MOST_POINTS), play.state.outcome().standings
        start = padded(play.opening.scores(), len(standings))
        points = [
            (_("Start"), start),
            *(later[len(later) * n // count - 1] for n in range(1, count + 1)),
        ]
        totals = tuple(it.total or 0 for it in standings)
        if any(it.terms for it in standings) and totals != points[-1][1]:
            points.append((_("Bonuses"), totals))
        return points

    def draw(self, page: Page) -> None:
        page.title = _(self.state.chart_title)
        labels, history = zip(*self.history, strict=True)
        seats = len(self.state.seats)
        page.box(BODY)
        above, below = BODY.inset(GAP).down(SMALL_LINE, 1, LINE)[1:]
        axis, plot, _margin = above.across(KEY, 1, Fixed(36))
        xs = [plot.x + plot.w * point / (len(history) - 1) for point in range(len(history))]
        every = ceil(len(labels) / MOST_LABELS) if all(labels) else 1
        for x, label in list(zip(xs, labels, strict=True))[::-every]:
            page.note(below._replace(x=x - 42, w=84), short(label), align="center")
        low, high = min(0, *map(min, history)), max(map(max, history))
        step = max(1, -((low - high) // GRID_LINES))
        if step > 10:
            step += -step % 5

        def height(value: float) -> float:
            return plot.bottom - plot.h * (value - low) / (step * GRID_LINES)

        for value in range(low, low + step * GRID_LINES + 1, step):
            page.box(Rect(plot.x, height(value), plot.w, 1), theme.KEY, 0)
            page.note(
                axis._replace(y=height(value) - LINE / 2, h=LINE), figure(value), align="right"
            )
        for seat, key in enumerate(LEGEND.fill(FOOTER, seats)):
            person = self.person(seat)
            # So that level lines all show.
            apart = min(LINE_WIDTH, 12 / seats) * (seat - (seats - 1) / 2)
            points = tuple((x, height(at[seat]) + apart) for x, at in zip(xs, history, strict=True))
            page.marks.append(Line(points, person.fill, LINE_WIDTH))
            for point in (points[len(points) * (seat + 1) // (seats + 2)], points[-1]):
                page.badge(*point, person, GAP)
            page.box(key, radius=GAP)
            name, score = key.inset(GAP).across(7, 3, gap=HAIR)
            page.person(name, person, SMALL)
            last, font = figure(history[-1][seat]), LARGE if key.h > KEY / 2 else SMALL
            page.text(score, last, font, bold=True, align="right", name=f"last {seat}")
