"""Where things go, on an 800 × 480 page measured from its top left."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

WIDTH, HEIGHT = 800, 480

Point = tuple[float, float]


class Fixed(float):
    """A length. In a split, a plain number is instead a share of what the lengths leave."""


# Spaces
HAIR, TIGHT, GAP, PAD, WIDE = 2, 4, 8, 12, 16
# Heights, and the sides of squares
SMALL_LINE, LINE, FINGERTIP, KEY, TALL_KEY = map(Fixed, (20, 30, 56, 60, 92))
# Widths
SHORT_KEY, ICON_KEY, WIDE_KEY, MAIN_KEY = map(Fixed, (112, 128, 190, 256))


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

    def middle(self, w: float | None = None, h: float | None = None) -> "Rect":
        """No larger than that, about the same centre."""
        return self.inset(max(0, self.w - (w or self.w)) / 2, max(0, self.h - (h or self.h)) / 2)

    def to(self, last: "Rect") -> "Rect":
        """From this one's top left to that one's bottom right."""
        return Rect(self.x, self.y, last.right - self.x, last.bottom - self.y)

    def across(self, *parts: float, gap: float = GAP) -> tuple["Rect", ...]:
        """Split from left to right, by shares and fixed lengths."""
        return _split(self, True, gap, *parts)

    def down(self, *parts: float, gap: float = GAP) -> tuple["Rect", ...]:
        return _split(self, False, gap, *parts)

    def columns(self, count: int, gap: float = GAP) -> tuple["Rect", ...]:
        return _split(self, True, gap, *[1] * count)

    def rows(self, count: int, gap: float = GAP, tallest: float = HEIGHT) -> tuple["Rect", ...]:
        used = self._replace(h=min(self.h, count * (tallest + gap) - gap))
        return _split(used, False, gap, *[1] * count)

    def grid(self, across: int, down: int) -> list["Rect"]:
        return [cell for row in self.rows(down) for cell in row.columns(across)]


@lru_cache(maxsize=512, typed=True)
def _split(whole: Rect, is_across: bool, gap: float, *parts: float) -> tuple[Rect, ...]:
    at, length = (whole.x, whole.w) if is_across else (whole.y, whole.h)
    fixed = sum(part for part in parts if isinstance(part, Fixed))
    share = (length - fixed - gap * (len(parts) - 1)) / (sum(parts) - fixed or 1)
    rects = []
    for part in parts:
        size = float(part) if isinstance(part, Fixed) else part * share
        rects.append(whole._replace(x=at, w=size) if is_across else whole._replace(y=at, h=size))
        at += size + gap
    return tuple(rects)


class Tiles(NamedTuple):
    """How any number of like things share an area: in one line, then wrapped, then paged."""

    narrowest: float = WIDTH  # by default they never wrap
    lowest: float = FINGERTIP
    tallest: float = HEIGHT
    side_by_side: bool = False
    gap: float = GAP

    def room(self, area: Rect) -> tuple[int, int]:
        """How many fit across, and down."""
        fits = (area.w + self.gap) // (self.narrowest + self.gap)
        return max(1, int(fits)), max(1, int((area.h + self.gap) // (self.lowest + self.gap)))

    def fill(self, area: Rect, count: int) -> list[Rect]:
        """In reading order. There must be room."""
        most_across, most_down = self.room(area)
        if self.side_by_side:
            down = ceil(count / most_across)
            across = ceil(count / down)
        else:
            across = ceil(count / most_down)
            down = ceil(count / across)
        rows = area.rows(down, self.gap, self.tallest)
        return [cell for row in rows for cell in row.columns(across, self.gap)][:count]


HEADER, BODY, FOOTER = Rect(8, 4, 784, 468).down(FINGERTIP, 1, KEY)
BELOW_HEADER = BODY.to(FOOTER)
BESIDE_PAGER, PAGER = FOOTER.columns(2)
