"""What can be drawn.

Marks are values, so the painter finds what changed by comparing two lists of them.
"""

from typing import Literal

from msgspec import Struct

from companion.ui.toolkit.layout import Point, Rect

Align = Literal["left", "center", "right"]


class Box(Struct, frozen=True, cache_hash=True):
    rect: Rect
    colour: str
    radius: float = 12
    line: float = 0  # This is the outline's width. With 0, the box is filled.


class Text(Struct, frozen=True, cache_hash=True):
    """Shows words as typed. If too long, they shrink, then wrap if they may, then end in "…"."""

    rect: Rect
    text: str
    size: float
    colour: str
    bold: bool = False
    align: Align = "center"
    wrap: bool = False
    # Before it is cut, the first of these that fits takes its place. They keep names distinct.
    shorter: tuple[str, ...] = ()


class Shape(Struct, frozen=True, cache_hash=True):
    """Fills polygons about a centre. They keep their proportions on a wider screen."""

    centre: Point
    polygons: tuple[tuple[Point, ...], ...]
    colour: str


class Line(Struct, frozen=True, cache_hash=True):
    points: tuple[Point, ...]
    colour: str
    width: float


class Bitmap(Struct, frozen=True, cache_hash=True):
    """Shows a square of grey levels, a byte each, enlarged by a whole number to stay sharp."""

    rect: Rect
    side: int
    pixels: bytes


Mark = Box | Text | Shape | Line | Bitmap
