"""A faction, drawn as its card. Every screen draws them here, so they look alike everywhere."""

from collections.abc import Sequence
from functools import lru_cache

from companion.games.regime.track import COLOUR_ROW, FACTION_NAMES, RANK_ROW, row_of
from companion.ui.toolkit import Page, theme
from companion.ui.toolkit.layout import FINGERTIP, GAP, HAIR, TIGHT, Rect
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
TALL = 80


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
    has_room_for_initial = rect.h >= TALL or (rect.w < NARROW and rect.h >= FINGERTIP - GAP)
    if row == RANK_ROW:
        card.numeral(face, int(faction), _numeral_font(rect), theme.INK)
    elif row != COLOUR_ROW and has_room_for_initial:
        _draw_title(card, face, name)
    else:
        card.text(face, name, _name_font(rect), theme.INK, bold=True)
    return tuple(card.marks)


def _draw_title(page: Page, face: Rect, name: str) -> None:
    """Draws a title's initial, which is its symbol, over its name."""
    initial, below = face.inset(0, TIGHT).down(2, 1, gap=0)
    is_tall = face.h >= TALL
    page.text(initial, name[0], HEADLINE if is_tall else TITLE, theme.INK, bold=True)
    page.text(below.inset(HAIR), name, NORMAL if is_tall else SMALL, theme.INK, bold=is_tall)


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
