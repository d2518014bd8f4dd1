"""Turns the board's Table view into marks that the page can draw as SVG."""

from functools import lru_cache
from typing import Any

from companion.phones.views import BoxMark, Picture, SentMark, ShapeMark, TextMark
from companion.ui.screens.board import Board
from companion.ui.toolkit import Page
from companion.ui.toolkit.layout import SLIM_LINE, WIDTH, Point, Rect
from companion.ui.toolkit.marks import Box, Mark, Shape, Text

MOST_MARKS = 512  # So many are kept, since most of a picture is as it was in the last one.
HEIGHT = SLIM_LINE.y + 4  # The page writes the slim line itself, so the picture ends with a margin.


def picture_of(board: Board[Any]) -> Picture:
    page = Page(board.accent, board.state.setup.players)
    page.lies_flat = False
    board.draw_for_phones(page)
    names: dict[Mark, str] = {mark: name for name, mark in page.readouts.items()}
    marks = [_as_sent(mark, names.get(mark, "")) for mark in page.marks]
    return Picture(WIDTH, HEIGHT, board.most_stretch, marks, page.title)


@lru_cache(maxsize=MOST_MARKS)
def _as_sent(mark: Mark, name: str) -> SentMark:
    match mark:
        case Box():
            return BoxMark(_rounded(mark.rect), mark.colour, float(mark.radius), float(mark.line))
        case Text():
            return TextMark(
                rect=_rounded(mark.rect),
                text=mark.text,
                size=int(mark.size),
                colour=mark.colour,
                bold=mark.bold,
                align=mark.align,
                wrap=mark.wrap,
                shorter=mark.shorter,
                name=name,
            )
        case Shape():
            path = "".join(f"M{_listed(polygon)}z" for polygon in mark.polygons)
            return ShapeMark(_rounded(mark.centre), path, mark.colour)
    raise TypeError(f"a Table view cannot have a {type(mark).__name__}")


def _rounded(numbers: Rect | Point) -> list[float]:
    return [round(number, 1) for number in numbers]


def _listed(points: tuple[Point, ...]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
