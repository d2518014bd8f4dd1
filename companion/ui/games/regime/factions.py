"""A faction, drawn as its card. Every screen draws them here, so they look alike everywhere."""

from collections.abc import Sequence
from functools import lru_cache

from companion.games.regime.track import COLOUR_ROW, FACTION_NAMES, RANK_ROW, row_of
from companion.ui.toolkit import Page, theme
from companion.ui.toolkit.layout import FINGERTIP, GAP, HAIR, Fixed, Rect
from companion.ui.toolkit.marks import Mark
from companion.ui.toolkit.theme import GIANT, HEADLINE, LARGE, NORMAL, SMALL, TITLE, Font
from language import _

IVORY = "#E9E3D3"
COLOURS = {
    "red": "#F2666A",
    "orange": "#F7922F",
    "purple": "#B388EE",
    "grey": "#A0A6AD",
    "green": "#46B26A",
    "blue": "#5C98F8",
}
# A card's lettering follows its size.
NARROW = 90
BROAD = 150
LOW = 40
ROOM_FOR_INITIAL = 48
TALL = 72


def fill_of(faction: str) -> str:
    return COLOURS.get(faction, IVORY)


def draw_faction(page: Page, rect: Rect, faction: str) -> None:
    page.marks += _marks_of(rect, faction, _(FACTION_NAMES[faction]))


def draw_unknown_faction(page: Page, rect: Rect) -> None:
    page.box(rect, theme.SLATE, GAP)
    page.text(rect, "?", TITLE, bold=True)


@lru_cache(maxsize=128)  # An oust moves one card, and the rest need not be laid out again.
def _marks_of(rect: Rect, faction: str, name: str) -> Sequence[Mark]:
    card = Page()
    card.box(rect, fill_of(faction), GAP)
    face = rect.inset(HAIR if rect.w < NARROW else GAP - HAIR)
    row = row_of(faction)
    if row == RANK_ROW:
        card.numeral(face, int(faction), _numeral_font(rect), theme.INK)
    elif row != COLOUR_ROW and rect.h >= ROOM_FOR_INITIAL:
        _draw_title(card, face, name)
    else:
        card.text(face, name, _name_font(rect), theme.INK, bold=True)
    return tuple(card.marks)


def _draw_title(page: Page, face: Rect, name: str) -> None:
    """Draws a title's initial, which is its symbol, over its name."""
    is_narrow = face.w < NARROW - GAP
    name_font = SMALL if is_narrow or face.h < FINGERTIP else NORMAL
    initial_font = HEADLINE if face.h >= TALL else TITLE
    lettering = face.middle(h=initial_font + name_font + GAP).inset(0, 1)
    initial, below = lettering.down(1, Fixed(name_font + HAIR), gap=0)
    page.text(initial, name[0], initial_font, theme.INK, bold=True)
    page.text(below.inset(HAIR), name, name_font, theme.INK, bold=not is_narrow)


def _numeral_font(rect: Rect) -> Font:
    if rect.h < LOW:
        return LARGE
    if rect.h >= TALL:
        return GIANT
    if rect.w < NARROW or rect.h < FINGERTIP:
        return TITLE
    return HEADLINE


def _name_font(rect: Rect) -> Font:
    if rect.w < NARROW:
        return SMALL
    if rect.h < LOW:
        return NORMAL
    if rect.w >= BROAD and rect.h >= FINGERTIP:
        return TITLE
    return LARGE
