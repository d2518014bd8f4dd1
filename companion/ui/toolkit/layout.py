"""Where things go, on an 800 × 480 page measured from its top left."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

WIDTH, HEIGHT = 800, 480

Point = tuple[float, float]


class Fixed(float):
    """Marks a number as a length. In a split, a plain number is a share of what lengths leave."""


# Spaces
HAIR = 2
TIGHT = 4
GAP = 8
PAD = 12
WIDE = 16

# Heights, and the sides of squares
SMALL_LINE = Fixed(20)
LINE = Fixed(30)
FINGERTIP = Fixed(56)
KEY = Fixed(60)
TALL_KEY = Fixed(92)

# Widths
SHORT_KEY = Fixed(112)
ICON_KEY = Fixed(128)
WIDE_KEY = Fixed(190)
MAIN_KEY = Fixed(256)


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
    def origin(self) -> Point:
        return self.x, self.y

    @property
    def size(self) -> tuple[float, float]:
        return self.w, self.h

    @property
    def centre(self) -> Point:
        return self.x + self.w / 2, self.y + self.h / 2

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x < self.x + self.w and self.y <= y < self.y + self.h

    def inset(self, x: float, y: float = 0) -> "Rect":
        return Rect(self.x + x, self.y + y, self.w - 2 * x, self.h - 2 * y)

    def middle(self, w: float | None = None, h: float | None = None) -> "Rect":
        """Returns the part about the centre that is no wider than `w` and no taller than `h`."""
        spare_width = max(0, self.w - w) if w else 0
        spare_height = max(0, self.h - h) if h else 0
        return self.inset(spare_width / 2, spare_height / 2)

    def to(self, last: "Rect") -> "Rect":
        """Returns the rectangle from this one's top left to that one's bottom right."""
        return Rect(self.x, self.y, last.right - self.x, last.bottom - self.y)

    def across(self, *parts: float, gap: float = GAP) -> tuple["Rect", ...]:
        """Splits it from left to right, by shares and fixed lengths."""
        return _split(self, True, gap, *parts)

    def down(self, *parts: float, gap: float = GAP) -> tuple["Rect", ...]:
        """Splits it from top to bottom, by shares and fixed lengths."""
        return _split(self, False, gap, *parts)

    def columns(self, count: int, gap: float = GAP) -> tuple["Rect", ...]:
        return _split(self, True, gap, *[1] * count)

    def rows(self, count: int, gap: float = GAP, tallest: float = HEIGHT) -> tuple["Rect", ...]:
        most_needed = count * (tallest + gap) - gap
        used = self._replace(h=min(self.h, most_needed))
        return _split(used, False, gap, *[1] * count)

    def grid(self, across: int, down: int) -> list["Rect"]:
        return [cell for row in self.rows(down) for cell in row.columns(across)]


@lru_cache(maxsize=512, typed=True)
def _split(whole: Rect, is_across: bool, gap: float, *parts: float) -> tuple[Rect, ...]:
    start = whole.x if is_across else whole.y
    length = whole.w if is_across else whole.h
    fixed_length = sum(part for part in parts if isinstance(part, Fixed))
    shared_length = length - fixed_length - gap * (len(parts) - 1)
    shares = sum(parts) - fixed_length
    one_share = shared_length / shares if shares else 0
    rects = []
    for part in parts:
        size = float(part) if isinstance(part, Fixed) else part * one_share
        if is_across:
            rects.append(whole._replace(x=start, w=size))
        else:
            rects.append(whole._replace(y=start, h=size))
        start += size + gap
    return tuple(rects)


class Tiles(NamedTuple):
    """Says how any number of like things share an area: in one line, then wrapped, then paged."""

    narrowest: float = WIDTH  # By default they never wrap.
    lowest: float = FINGERTIP
    tallest: float = HEIGHT
    side_by_side: bool = False
    gap: float = GAP

    def room(self, area: Rect) -> tuple[int, int]:
        """Returns how many fit across, and how many down."""
        across = int((area.w + self.gap) // (self.narrowest + self.gap))
        down = int((area.h + self.gap) // (self.lowest + self.gap))
        return max(1, across), max(1, down)

    def fill(self, area: Rect, count: int) -> list[Rect]:
        """Returns a place for each thing, in reading order. There must be room for them all."""
        most_across, most_down = self.room(area)
        if self.side_by_side:
            down = ceil(count / most_across)
            across = ceil(count / down)
        else:
            across = ceil(count / most_down)
            down = ceil(count / across)
        rows = area.rows(down, self.gap, self.tallest)
        cells = [cell for row in rows for cell in row.columns(across, self.gap)]
        return cells[:count]


HEADER, BODY, FOOTER = Rect(8, 4, 784, 468).down(FINGERTIP, 1, KEY)
BELOW_HEADER = BODY.to(FOOTER)
BESIDE_PAGER, PAGER = FOOTER.columns(2)
WHOLE_PAGE = Rect(0, 0, WIDTH, HEIGHT)
TABLE_AREA, SLIM_LINE = Rect(8, 8, 784, 470).down(1, Fixed(24), gap=HAIR)
