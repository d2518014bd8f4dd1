"""Text that is as large as its room allows. A page cannot measure text, so widths are estimated."""

from functools import lru_cache
from unicodedata import east_asian_width

from companion.ui.toolkit.layout import Rect

# Each of these is a bold letter's width, as a share of its size.
NARROW = 0.29
USUAL = 0.55
DIGIT = 0.58
CAPITAL = 0.66
BROAD = 0.87
SQUARE = 1.0


@lru_cache(maxsize=64)
def width_of(text: str) -> float:
    """Returns about how wide the text is in bold, as a multiple of its size."""
    return sum(map(_width_of_letter, text))


def _width_of_letter(letter: str) -> float:
    if east_asian_width(letter) in "WF":
        return SQUARE
    if letter in " .,:’fijlrtI":
        return NARROW
    if letter in "mwMW…":
        return BROAD
    if letter.isdigit():
        return DIGIT
    return CAPITAL if letter.isupper() else USUAL


def at_size(rect: Rect, size: float) -> Rect:
    """Returns the room in which FIGURE, which goes by its room's height, has that size."""
    return rect.middle(h=int(size))
