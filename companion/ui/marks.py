"""What can be drawn. Lengths are on an 800 × 480 page, from its top left.

Marks are values, so the painter finds what changed by comparing two lists of them.
"""

from typing import Literal, NamedTuple

from msgspec import Struct

WIDTH, HEIGHT = 800, 480
GAP = 8

Point = tuple[float, float]
Align = Literal["left", "center", "right"]


class Rect(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def centre(self) -> Point:
        return self.x + self.w / 2, self.y + self.h / 2

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x < self.x + self.w and self.y <= y < self.y + self.h

    def inset(self, x: float, y: float = 0) -> "Rect":
        return Rect(self.x + x, self.y + y, self.w - 2 * x, self.h - 2 * y)

    def part(self, x: float, y: float, w: float, h: float) -> "Rect":
        return Rect(self.x + x, self.y + y, w, h)

    def columns(self, count: int, gap: float = GAP) -> list["Rect"]:
        w = (self.w - gap * (count - 1)) / count
        return [Rect(self.x + i * (w + gap), self.y, w, self.h) for i in range(count)]

    def rows(self, count: int, gap: float = GAP, tallest: float = HEIGHT) -> list["Rect"]:
        h = min(tallest, (self.h - gap * (count - 1)) / count)
        return [Rect(self.x, self.y + i * (h + gap), self.w, h) for i in range(count)]

    def grid(self, across: int, down: int, gap: float = GAP) -> list["Rect"]:
        return [cell for row in self.rows(down, gap) for cell in row.columns(across, gap)]

    def cut_left(self, w: float, gap: float = GAP) -> tuple["Rect", "Rect"]:
        """The strip of that width, then the rest. The other cuts answer in the same order."""
        return self.part(0, 0, w, self.h), self.part(w + gap, 0, self.w - w - gap, self.h)

    def cut_right(self, w: float, gap: float = GAP) -> tuple["Rect", "Rect"]:
        return self.cut_left(self.w - w - gap, gap)[::-1]

    def cut_top(self, h: float, gap: float = GAP) -> tuple["Rect", "Rect"]:
        return self.part(0, 0, self.w, h), self.part(0, h + gap, self.w, self.h - h - gap)

    def cut_bottom(self, h: float, gap: float = GAP) -> tuple["Rect", "Rect"]:
        return self.cut_top(self.h - h - gap, gap)[::-1]


HEADER = Rect(8, 4, 784, 56)
BODY = Rect(8, 68, 784, 336)
FOOTER = Rect(8, 412, 784, 60)
BODY_AND_FOOTER = Rect(8, 68, 784, 404)


class Box(Struct, frozen=True, cache_hash=True):
    rect: Rect
    colour: str
    radius: float = 12
    line: float = 0  # the outline's width; 0 fills the box


class Text(Struct, frozen=True, cache_hash=True):
    """Always shown as typed. Too long, it shrinks, then wraps if it may, then ends in "…"."""

    rect: Rect
    text: str
    size: float
    colour: str
    bold: bool = False
    align: Align = "center"
    wrap: bool = False


class Shape(Struct, frozen=True, cache_hash=True):
    """Polygons about a centre, which keep their proportions on a wider screen."""

    centre: Point
    polygons: tuple[tuple[Point, ...], ...]
    colour: str


class Line(Struct, frozen=True, cache_hash=True):
    points: tuple[Point, ...]
    colour: str
    width: float


class Bitmap(Struct, frozen=True, cache_hash=True):
    """A square of grey levels, a byte each, enlarged by a whole number so that it stays sharp."""

    rect: Rect
    side: int
    pixels: bytes


Mark = Box | Text | Shape | Line | Bitmap
