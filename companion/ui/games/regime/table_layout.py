"""Set-up's page on laying out the table."""

from companion.games.base import Setup
from companion.games.regime.track import CARDS, FACTIONS, ROWS, SPACES, bands_in, deck_size
from companion.ui.games.regime.factions import draw_faction
from companion.ui.games.regime.parts import LOOKS, PLACE
from companion.ui.screens.in_play import people_in
from companion.ui.toolkit import Page, Person, theme
from companion.ui.toolkit.layout import GAP, HAIR, LINE, PAD, SMALL_LINE, TIGHT, Fixed, Rect
from companion.ui.toolkit.theme import NORMAL, SMALL, TITLE
from language import _

CARD_WIDTH = 44
CARD_HEIGHT = 60
FAN_STEP = 14  # Each card of a hand shows this much of the one below it.
PILE_STEP = 3


def draw_layout(page: Page, rect: Rect, setup: Setup) -> None:
    factions, characters, starter = rect.down(1, Fixed(150), LINE)
    grid, track = factions.across(Fixed(464), 1)
    hands, deck = characters.across(1, Fixed(168))
    _draw_grid(page, _panel(page, grid, _("The 18 factions, with black borders")))
    _draw_track(page, _panel(page, track, _("Room for the track")))
    deal = _("Shuffle the characters, and deal {cards} each in secret", cards=CARDS)
    _draw_hands(page, _panel(page, hands, deal), people_in(setup))
    _draw_deck(page, _panel(page, deck, _("The deck")), len(setup.players))
    page.text(starter, _("Whoever was abroad most recently starts."), colour=page.accent)


def _panel(page: Page, rect: Rect, caption: str) -> Rect:
    """Draws a panel with its caption, and returns the room that is left in it."""
    page.box(rect)
    above, room = rect.inset(PAD, GAP).down(LINE, 1, gap=TIGHT)
    page.text(above, caption, bold=True, align="left")
    return room


def _draw_grid(page: Page, rect: Rect) -> None:
    for line, factions in zip(rect.rows(len(ROWS), TIGHT), FACTIONS, strict=True):
        for cell, faction in zip(line.columns(SPACES, TIGHT), factions, strict=True):
            draw_faction(page, cell, faction)


def _draw_track(page: Page, rect: Rect) -> None:
    bands = bands_in(round_number=1)
    for space, column in enumerate(rect.columns(SPACES, TIGHT)):
        look = LOOKS[bands[space]]
        page.box(column, look.fill, GAP)
        number, *places = column.inset(TIGHT, TIGHT).down(SMALL_LINE, 1, 1, 1, gap=TIGHT)
        page.text(number, space + 1, SMALL, look.ink, bold=True)
        for place in places:
            page.box(place, PLACE, TIGHT)


def _draw_hands(page: Page, rect: Rect, people: list[Person]) -> None:
    fan_width = CARD_WIDTH + (CARDS - 1) * FAN_STEP
    for column, person in zip(rect.columns(len(people)), people, strict=True):
        cards, name = column.down(1, LINE, gap=0)
        fan = cards.middle(h=CARD_HEIGHT)._replace(w=fan_width)
        for place in range(CARDS):
            _draw_card_back(page, fan._replace(x=fan.x + place * FAN_STEP, w=CARD_WIDTH))
        page.person(name, person, SMALL if len(people) > 3 else NORMAL)


def _draw_deck(page: Page, rect: Rect, players: int) -> None:
    cards, below = rect.down(1, LINE, gap=0)
    top = cards.middle(CARD_WIDTH + PAD, CARD_HEIGHT)
    for offset in (2 * PILE_STEP, PILE_STEP, 0):
        _draw_card_back(page, top._replace(x=top.x + offset, y=top.y + offset))
    page.text(top, deck_size(players), TITLE, bold=True, name="deck")
    page.note(below, _("face down"), align="center")


def _draw_card_back(page: Page, rect: Rect) -> None:
    page.box(rect, theme.MUTED, GAP - HAIR)
    page.box(rect.inset(1.5, 1.5), theme.SLATE, GAP - HAIR)
