"""Colours, as #RRGGBB or #RRGGBBAA, and the one font that Kivy does not bring."""

from pathlib import Path
from typing import NamedTuple

CJK_FONT = Path("/usr/share/fonts/truetype/wqy/wqy-microhei.ttc")

BACKGROUND = "#0F1318"
CARD = "#1A212A"
KEY = "#2A3542"
SLATE = "#47586B"
TEXT = "#F4F4F0"
MUTED = "#A3B0BE"
FAINT = "#808D9C"
INK = BACKGROUND  # text on a bright fill
WARNING = "#FF8A4C"
GOOD = "#5FD3A6"
PRESSED = "#FFFFFF28"

SEATS = {
    "yellow": "#F0E442",
    "green": "#2DBE8F",
    "blue": "#56B4E9",
    "purple": "#D98BBA",
    "orange": "#E69F00",
}


class Style(NamedTuple):
    fill: str
    ink: str = TEXT
    bold: bool = False


PLAIN = Style(KEY)
QUIET = Style(CARD)
IDLE = Style(CARD, FAINT)
DRASTIC = Style(KEY, WARNING)


def bright(fill: str) -> Style:
    return Style(fill, INK, bold=True)


CHOSEN = bright(TEXT)
