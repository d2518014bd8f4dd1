"""Draws set-up's page on laying out the table: an example of the city, and what goes on it."""

from collections.abc import Callable
from typing import NamedTuple

from companion.games.base import Setup
from companion.games.ragami.state import (
    CONFLICT_DICE,
    DEMONS_AT_START,
    Ragami,
    neutral_saints,
    start,
)
from companion.ui.games.ragami import pieces
from companion.ui.games.ragami.pieces import IVORY, PALE_DIE, Piece, draw_piece, draw_small_die
from companion.ui.screens.in_play import people_in
from companion.ui.toolkit import Page, theme
from companion.ui.toolkit.layout import SMALL_LINE, TIGHT, WIDE, Fixed, Rect
from companion.ui.toolkit.theme import NORMAL, SMALL
from language import _, ngettext

CITY_WIDTH = Fixed(290)
STREET = Fixed(32)
ICON = Fixed(40)
HEADING = Fixed(26)
NEUTRAL = theme.MUTED

# A place in the example is a column and a row. It is a block where both are odd.
CONFLICTS = {(0, 1): 3, (3, 0): 5, (6, 3): 2, (2, 4): 4, (0, 7): 1, (5, 8): 5}
DEMONS = ((6, 0), (4, 3), (2, 7), (6, 6))
SAINTS = ((2, 1), (5, 4), (0, 4), (3, 6))
VIRTUE_DICE = ((1, 1), (5, 3), (1, 5), (5, 7))
RAGAMI = ((3, 1), (3, 5), (1, 7), (5, 1))


class Item(NamedTuple):
    draw_icon: Callable[[Page, Rect], None]
    heading: str
    words: str
    lines: int = 1


def draw_layout(page: Page, rect: Rect, setup: Setup) -> None:
    state = start(setup)
    left, right = rect.across(CITY_WIDTH, 1, gap=WIDE)
    city, caption = left.down(1, SMALL_LINE, gap=TIGHT)
    _draw_city(page, city, state)
    page.note(caption, _("An example: the chips say where"), align="center")
    items = _items(state)
    heights = [HEADING + item.lines * SMALL_LINE for item in items]
    for row, item in zip(right.down(*heights, gap=TIGHT), items, strict=True):
        _draw_item(page, row, item)


def _draw_item(page: Page, row: Rect, item: Item) -> None:
    words_height = Fixed(item.lines * SMALL_LINE)
    icon, beside_icon = row.middle(h=HEADING + words_height).across(ICON, 1)
    heading, words = beside_icon.down(HEADING, words_height, gap=0)
    item.draw_icon(page, icon.middle(h=ICON))
    page.text(heading, item.heading, NORMAL, bold=True, align="left")
    page.text(words, item.words, SMALL, theme.MUTED, align="left", wrap=item.lines > 1)


def _items(state: Ragami) -> list[Item]:
    by_chip = _("Each goes where a chip says")
    dice = _("Roll {n} conflict dice", n=CONFLICT_DICE)
    items = [
        Item(_draw_die_icon, dice, by_chip),
        Item(_draw_demon_icon, _("Place {n} Demons", n=DEMONS_AT_START), by_chip),
    ]
    neutral = neutral_saints(len(state.seats))
    if neutral:
        saints = ngettext("Place {n} neutral Saint", "Place {n} neutral Saints", neutral)
        items.append(Item(_icon(pieces.SAINT, NEUTRAL), saints, by_chip))
    chips = ngettext("{n} chip is left", "{n} chips are left", state.chips)
    items.append(Item(_icon(pieces.CHIP), chips, _("Keep them face down")))
    return [*items, _cards(state), _own_pieces(state), _first_round(state)]


def _cards(state: Ragami) -> Item:
    if state.has_trailing_card:
        words = _("Discard the other 2")
    else:
        words = _("First take out the card for 4, 2 or 1 power")
    return Item(_icon(pieces.CARDS), _("Each draws 3 cards and keeps 1"), words)


def _own_pieces(state: Ragami) -> Item:
    icon = _icon(pieces.RAGAMI)
    heading = _("Place your pieces in turn")
    if state.has_neutral_ragami:
        words = _(
            "First player: Saint, and Virtue die at 1. Second: the same, their Ragami and the "
            "neutral one. Then the first player’s Ragami."
        )
        return Item(icon, heading, words, lines=3)
    words = _("Saints on streets; then Virtue dice on blocks, at 1; then Ragami, one to a block")
    return Item(icon, heading, words, lines=2)


def _first_round(state: Ragami) -> Item:
    first, *_others, last = state.turn_order
    heading = _("{name} starts the round", name=state.short_name(first))
    words = _("{name} rolls the action dice", name=state.short_name(last))
    return Item(_icon(pieces.CUBE), heading, words)


def _icon(piece: Piece, colour: str = IVORY) -> Callable[[Page, Rect], None]:
    def draw_icon(page: Page, rect: Rect) -> None:
        draw_piece(page, rect.centre, piece, 17, colour)

    return draw_icon


def _draw_die_icon(page: Page, rect: Rect) -> None:
    draw_small_die(page, rect.inset(TIGHT, TIGHT), 5, PALE_DIE)


def _draw_demon_icon(page: Page, rect: Rect) -> None:
    pieces.draw_demon(page, rect.centre, 17)


def _draw_city(page: Page, rect: Rect, state: Ragami) -> None:
    page.box(rect)
    places = _places(rect.inset(TIGHT, TIGHT))
    for (column, row), place in places.items():
        if column % 2 == 1 and row % 2 == 1:
            page.box(place, theme.KEY, radius=TIGHT)
    for where, face in CONFLICTS.items():
        draw_small_die(page, places[where].middle(26, 26), face, PALE_DIE)
    for where in DEMONS:
        pieces.draw_demon(page, places[where].centre, 13)

    fills = [person.fill for person in people_in(state.setup)]
    neutral_fills = [NEUTRAL] * neutral_saints(len(fills))
    for where, fill in zip(SAINTS, fills + neutral_fills, strict=True):
        draw_piece(page, places[where].centre, pieces.SAINT, 14, fill)
    for where, fill in zip(VIRTUE_DICE, fills, strict=False):
        draw_small_die(page, places[where].middle(28, 28), 1, theme.bright(fill))
    if state.has_neutral_ragami:
        fills.append(NEUTRAL)
    for where, fill in zip(RAGAMI, fills, strict=False):
        draw_piece(page, places[where].centre, pieces.RAGAMI, 19, fill)


def _places(city: Rect) -> dict[tuple[int, int], Rect]:
    """Returns every street space and block of the example."""
    places = {}
    rows = city.down(STREET, 1, STREET, 1, STREET, 1, STREET, 1, STREET, gap=0)
    for row, strip in enumerate(rows):
        for column, place in enumerate(
            strip.across(STREET, 1, STREET, 1, STREET, 1, STREET, gap=0)
        ):
            places[column, row] = place
    return places
