"""Set-up's page on laying out the table: a picture of the board, and four steps."""

from math import ceil
from typing import NamedTuple

from companion.games.base import Setup
from companion.games.reign.state import ARMY, MOST_STONES, ZONES
from companion.ui.games.reign.dial import GOLD
from companion.ui.games.reign.outlines import Outlines, moved
from companion.ui.games.reign.zones import ZONE_ANGLE, zone_map
from companion.ui.toolkit import Page, shapes, theme
from companion.ui.toolkit.layout import GAP, PAD, WIDE, Fixed, Point, Rect
from companion.ui.toolkit.marks import Shape
from companion.ui.toolkit.shapes import at
from companion.ui.toolkit.theme import HEADLINE, NORMAL, SMALL
from language import _, ngettext

FIGURE_WIDTH = Fixed(64)
# These are shares of the map's radius.
PIECE_ORBITS = (0.93, 0.845, 0.76)
STONE_ORBITS = (0.62, 0.48)
PIECE_SIZE = 0.03
STONE_SIZE = 0.026
SPREAD = 0.84  # Things stand across this share of a zone's width.


class Step(NamedTuple):
    id: str
    number: int
    things: str
    where: str
    ink: str = theme.TEXT


def draw_layout(page: Page, rect: Rect, setup: Setup) -> None:
    picture, steps = rect.across(Fixed(360), 1, gap=WIDE)
    _draw_board(page, picture.centre, picture.w / 2, setup)
    all_steps = _steps(setup)
    for row, step in zip(steps.rows(len(all_steps)), all_steps, strict=True):
        _draw_step(page, row, step)


def _steps(setup: Setup) -> list[Step]:
    stones = MOST_STONES // len(setup.players)
    army = ARMY.of(setup)
    first = setup.short_name(setup.first)
    placing = _("On the outer part of any zones, in turn. {name} begins", name=first)
    return [
        Step("zones", ZONES, _("zones"), _("Joined around the centre")),
        Step("stones", stones, _("Power Stones each"), _("Anywhere but the outer ring"), GOLD),
        Step("pieces", army, ngettext("piece each", "pieces each", army), placing),
        Step("card", 1, _("Disaster Card"), _("Shuffle all 7, and turn one over")),
    ]


def _draw_step(page: Page, rect: Rect, step: Step) -> None:
    page.box(rect)
    number, words = rect.inset(GAP, GAP).across(FIGURE_WIDTH, 1, gap=PAD)
    first_line, below = words.down(2, 3, gap=0)
    page.text(number, step.number, HEADLINE, step.ink, bold=True, name=step.id)
    page.text(first_line, step.things, NORMAL, bold=True, align="left")
    page.text(below, step.where, SMALL, theme.MUTED, align="left", wrap=True)


def _draw_board(page: Page, centre: Point, radius: float, setup: Setup) -> None:
    """Draws every stone and every piece, in one of the many ways in which they may stand."""
    page.marks += zone_map(centre, radius, fallen=0, gone=theme.TILE, left=theme.KEY)
    stone = shapes.disc(STONE_SIZE * radius)
    stone_places = _places(MOST_STONES, STONE_ORBITS, most_abreast=2, radius=radius)
    page.marks.append(Shape(centre, _at_each(stone, stone_places), GOLD))

    seat_count = len(setup.players)
    piece_count = seat_count * ARMY.of(setup)
    piece_places = _places(piece_count, PIECE_ORBITS, most_abreast=7, radius=radius)
    for seat in range(seat_count):
        colour = setup.colour(seat)
        piece = shapes.badge(colour, PIECE_SIZE * radius)
        own_places = piece_places[seat::seat_count]
        page.marks.append(Shape(centre, _at_each(piece, own_places), theme.SEATS[colour]))


def _places(count: int, orbits: tuple[float, ...], most_abreast: int, radius: float) -> list[Point]:
    """Shares that many places among the zones, and fills each zone's orbits in order."""
    places = []
    for zone in range(ZONES):
        in_zone = len(range(zone, count, ZONES))
        for orbit in orbits[: ceil(in_zone / most_abreast)]:
            abreast = min(most_abreast, in_zone)
            in_zone -= abreast
            for place in range(abreast):
                from_middle = SPREAD * ((place + 0.5) / abreast - 0.5)
                places.append(at((zone + 0.5 + from_middle) * ZONE_ANGLE, orbit * radius))
    return places


def _at_each(outlines: Outlines, places: list[Point]) -> Outlines:
    return tuple(polygon for place in places for polygon in moved(outlines, place))
