"""Scores, or armies, over the course of the play."""

from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from math import ceil, floor
from typing import NamedTuple

from companion.basics.decimals import Points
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
# A correction amends no more points than this, which keeps the work for a long play linear.
MOST_AMENDED = 1000
MOST_LABELS = 8
LABEL_WIDTH = 84
LEGEND = Tiles(narrowest=120, lowest=24, side_by_side=True, gap=TIGHT)
GRID_LINES = 4
LINE_WIDTH = 3

Figures = tuple[Points, ...]  # There is one for each seat.


class ChartPoint(NamedTuple):
    label: str
    figures: Figures


def padded(figures: Figures, seats: int) -> Figures:
    """Adds a zero for each player who has yet to join."""
    return figures + (0,) * (seats - len(figures))


def changes_in(play: OpenPlay[State]) -> list[Figures]:
    """Returns the figures after each entry that changed one. A correction adds no point."""
    seats = len(play.state.seats)
    start = padded(play.opening_state.scores(), seats)
    last = start
    series: list[list[Points]] = []
    for step in play.steps:
        now = padded(step.after.scores(), seats)
        if now == last:
            continue
        if step.entry.is_correction and series:
            for seat in range(seats):
                _amend(series, seat, wrong=last[seat], right=now[seat], start=start[seat])
        else:
            series.append(list(now))
        last = now
    if not series:
        return [start]
    return [tuple(figures) for figures in series]


def _amend(
    series: list[list[Points]], seat: int, wrong: Points, right: Points, start: Points
) -> None:
    """Corrects a seat's line.

    A figure that had gone too far is cut back from where it overshot. One that was behind catches
    up at the last point.
    """

    def overshoots(value: Points) -> bool:
        if wrong > start:
            return value > right
        if wrong < start:
            return value < right
        return False

    series[-1][seat] = right
    if not overshoots(wrong):
        return
    earlier_points = islice(reversed(series), 1, MOST_AMENDED)
    for figures in earlier_points:
        if not overshoots(figures[seat]):
            break
        figures[seat] = right


def _thinned(points: Sequence[tuple[str, Figures]]) -> list[ChartPoint]:
    """Returns at most MOST_POINTS of the points, evenly spaced and ending with the last."""
    count = min(len(points), MOST_POINTS)
    kept = []
    for number in range(1, count + 1):
        label, figures = points[len(points) * number // count - 1]
        kept.append(ChartPoint(label, figures))
    return kept


class Plot:
    """Places a chart's points and values within a rectangle."""

    def __init__(self, rect: Rect, points: Sequence[ChartPoint]) -> None:
        self.rect = rect
        gaps = len(points) - 1
        self.xs = [rect.x + rect.w * index / gaps for index in range(len(points))]
        lowest = min(min(point.figures) for point in points)
        highest = max(max(point.figures) for point in points)
        self._low = min(0, floor(lowest))
        self._step = _grid_step(ceil(highest) - self._low)
        self._span = self._step * GRID_LINES

    @property
    def grid_values(self) -> range:
        return range(self._low, self._low + self._span + 1, self._step)

    def y_of(self, value: Points) -> float:
        return self.rect.bottom - self.rect.h * float(value - self._low) / self._span


def _grid_step(span: int) -> int:
    """Returns the difference between grid lines. Above 10, it is a multiple of 5."""
    step = max(1, ceil(span / GRID_LINES))
    if step > 10:
        return 5 * ceil(step / 5)
    return step


class Chart(PlayScreen[State]):
    @cached_property
    def points(self) -> list[ChartPoint]:
        """Returns the points of the chart, from the start to the final totals."""
        standings = self.state.outcome().standings
        start = padded(self.play.opening_state.scores(), len(standings))
        later = self.state.milestones()
        if not later:
            later = [("", figures) for figures in changes_in(self.play)]
        points = [ChartPoint(_("Start"), start), *_thinned(later)]
        totals = tuple(standing.total or 0 for standing in standings)
        has_terms = any(standing.terms for standing in standings)
        if has_terms and totals != points[-1].figures:
            points.append(ChartPoint(_("Bonuses"), totals))
        return points

    def draw(self, page: Page) -> None:
        page.title = _(self.state.chart_title)
        page.box(BODY)
        _top_margin, middle, labels = BODY.inset(GAP).down(SMALL_LINE, 1, LINE)
        axis, lines, _right_margin = middle.across(KEY, 1, Fixed(36))
        plot = Plot(lines, self.points)
        self._draw_labels(page, labels, plot)
        self._draw_grid(page, axis, plot)
        for seat, legend in enumerate(LEGEND.fill(FOOTER, len(self.state.seats))):
            self._draw_line(page, plot, seat)
            self._draw_legend(page, legend, seat)

    def _draw_labels(self, page: Page, area: Rect, plot: Plot) -> None:
        labels = [point.label for point in self.points]
        stride = ceil(len(labels) / MOST_LABELS) if all(labels) else 1
        # Counting back from the end means that the last point always has its label.
        for index in range(len(labels) - 1, -1, -stride):
            rect = area._replace(x=plot.xs[index] - LABEL_WIDTH / 2, w=LABEL_WIDTH)
            page.note(rect, short(labels[index]), align="center")

    def _draw_grid(self, page: Page, axis: Rect, plot: Plot) -> None:
        for value in plot.grid_values:
            y = plot.y_of(value)
            page.box(Rect(plot.rect.x, y, plot.rect.w, 1), theme.KEY, 0)
            page.note(axis._replace(y=y - LINE / 2, h=LINE), figure(value), align="right")

    def _draw_line(self, page: Page, plot: Plot, seat: int) -> None:
        person = self.person(seat)
        seats = len(self.state.seats)
        # Each line is shifted a little, so that level lines all show.
        spacing = min(LINE_WIDTH, 12 / seats)
        shift = spacing * (seat - (seats - 1) / 2)
        ys = [plot.y_of(point.figures[seat]) + shift for point in self.points]
        corners = tuple(zip(plot.xs, ys, strict=True))
        page.marks.append(Line(corners, person.fill, LINE_WIDTH))
        # Each seat has a badge at its own place along the way, and another at the end.
        along_the_way = corners[len(corners) * (seat + 1) // (seats + 2)]
        page.badge(*along_the_way, person, GAP)
        page.badge(*corners[-1], person, GAP)

    def _draw_legend(self, page: Page, rect: Rect, seat: int) -> None:
        page.box(rect, radius=GAP)
        name, score = rect.inset(GAP).across(7, 3, gap=HAIR)
        page.person(name, self.person(seat), SMALL)
        last = figure(self.points[-1].figures[seat])
        font = LARGE if rect.h > KEY / 2 else SMALL
        page.text(score, last, font, bold=True, align="right", name=f"last {seat}")
