"""Colours, as #RRGGBB or #RRGGBBAA; the sizes of text; and the fonts that Kivy lacks."""

from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

CJK_FONT = Path("/usr/share/fonts/truetype/wqy/wqy-microhei.ttc")
NOTO_FONTS = Path("/usr/share/fonts/truetype/noto")

BACKGROUND = "#0F1318"
TILE = "#1A212A"
KEY = "#2A3542"
SLATE = "#47586B"
TEXT = "#F4F4F0"
MUTED = "#A3B0BE"
FAINT = "#808D9C"
INK = BACKGROUND  # This is for text on a bright fill.
WARNING = "#FF8A4C"
GOOD = "#5FD3A6"
PRESSED = "#FFFFFF28"

SEATS = {
    "yellow": "#F0E442",
    "green": "#2DBE8F",
    "blue": "#56B4E9",
    "purple": "#D98BBA",
    "orange": "#E69F00",
    "red": "#FF6B6B",
    "white": "#FFFFFF",
    "black": "#9AA5B1",  # Grey stands in where black would not show: as a badge's rim, or a line.
    "brown": "#B98A5E",
    "teal": "#6FE8DA",
    "lime": "#B4E863",
    "indigo": "#9A94FF",
}
BLACK = "#000000"


class Font(IntEnum):
    SMALL = 17
    NORMAL = 21
    LARGE = 26
    TITLE = 36
    HEADLINE = 48  # No running score is smaller. Its digits are 6 mm high on a 7-inch panel.
    GIANT = 72
    FIGURE = 190  # It shrinks to fit its room.


SMALL = Font.SMALL
NORMAL = Font.NORMAL
LARGE = Font.LARGE
TITLE = Font.TITLE
HEADLINE = Font.HEADLINE
GIANT = Font.GIANT
FIGURE = Font.FIGURE


class Style(NamedTuple):
    """Says how a key looks."""

    fill: str
    ink: str = TEXT
    bold: bool = False


PLAIN = Style(KEY)
QUIET = Style(TILE)
IDLE = Style(TILE, FAINT)
DRASTIC = Style(KEY, WARNING)


def bright(fill: str) -> Style:
    return Style(fill, INK, bold=True)


CHOSEN = bright(TEXT)


def chosen_if(is_chosen: bool, otherwise: Style = PLAIN) -> Style:
    return CHOSEN if is_chosen else otherwise
