"""Pictures of the seven zones. They only count them, since the cards say which one falls."""

from functools import lru_cache

from companion.games.reign.state import ZONES, Reign
from companion.ui.games.reign.outlines import Outlines, band, circle
from companion.ui.toolkit import Page, shapes, theme
from companion.ui.toolkit.layout import TIGHT, Point, Rect
from companion.ui.toolkit.marks import Shape

ZONE_ANGLE = 360 / ZONES
ZONE_MARGIN = 2  # This many degrees are left clear at each end of a zone's arc.
# These are shares of the radius. Each pair is an inner and an outer edge.
STANDING_EDGES = (0.8, 1.0)
FALLEN_EDGES = (0.89, 0.91)
CENTRE_SIZE = 0.27
WEDGE_START = 0.36
WEDGE_GAP = 0.09


def draw_zone_ring(page: Page, rect: Rect, fallen: int, colour: str) -> None:
    """Draws a ring with an arc for each zone. A fallen one is a thin line."""
    radius = rect.h / 2 - TIGHT
    for zone in range(ZONES):
        start = 360 * zone / ZONES + ZONE_MARGIN
        end = 360 * (zone + 1) / ZONES - ZONE_MARGIN
        inner, outer = FALLEN_EDGES if zone < fallen else STANDING_EDGES
        arc = shapes.arc(start, end, inner * radius, outer * radius)
        falls_next = zone == fallen
        page.marks.append(Shape(rect.centre, arc, colour if falls_next else theme.SLATE))


def wedge(zone: int, radius: float) -> Outlines:
    start = zone * ZONE_ANGLE
    return band(start, start + ZONE_ANGLE, WEDGE_START * radius, radius, WEDGE_GAP * radius)


@lru_cache(maxsize=32)
def zone_map(centre: Point, radius: float, fallen: int, gone: str, left: str) -> tuple[Shape, ...]:
    """Returns the board from above, with the zones that are gone and all that is left."""
    marks = [Shape(centre, circle(CENTRE_SIZE * radius), left)]
    for zone in range(ZONES):
        marks.append(Shape(centre, wedge(zone, radius), gone if zone < fallen else left))
    return tuple(marks)


def draw_small_map(page: Page, rect: Rect, state: Reign) -> None:
    """Draws the zones that are left, and lights the next to fall or else the centre."""
    radius = rect.h / 2 - 1
    page.marks += zone_map(rect.centre, radius, state.zones_fallen, theme.TILE, theme.SLATE)
    lit = circle(CENTRE_SIZE * radius) if state.final_battle else wedge(state.zones_fallen, radius)
    page.marks.append(Shape(rect.centre, lit, page.accent))
