"""The dial: a segment for each turn, which drains clockwise towards the gold."""

from functools import lru_cache
from typing import NamedTuple

from companion.games.reign.state import ZONES, Reign
from companion.ui.games.reign.fall import EMBER, GLOW
from companion.ui.games.reign.outlines import Outlines, band, circle, moved
from companion.ui.games.reign.zones import draw_zone_ring
from companion.ui.toolkit import Page, shapes, theme
from companion.ui.toolkit.layout import TIGHT, Point, Rect
from companion.ui.toolkit.marks import Shape
from companion.ui.toolkit.shapes import at
from companion.ui.toolkit.theme import GIANT, HEADLINE, LARGE, NORMAL
from language import _, ngettext

GOLD = "#E0B24C"
GOLD_ANGLE = 10  # The gold takes so many degrees on each side of twelve o'clock.

# These are shares of the dial's radius.
INNER_EDGE = 0.8
INNER_EDGE_NOW = 0.7  # The present turn reaches further in.
TRACK_EDGES = (0.885, 0.915)
BADGE_ORBIT = 0.9
BADGE_SIZE = 0.052
NARROW_BADGE_SIZE = 0.036
SEGMENT_GAP = 0.035
FACE_WIDTH = 1.1
FACE_HEIGHT = 1.09

MOST_ROOMY_TURNS = 18  # With more turns than this, the segments are narrow.
ROOMY_FACE = 200  # A face that is taller than this has larger words.


class Dial(NamedTuple):
    centre: Point
    radius: float
    turns: int

    def angles(self, place: int) -> tuple[float, float]:
        each = (360 - 2 * GOLD_ANGLE) / self.turns
        start = GOLD_ANGLE + place * each
        return start, start + each

    def part(self, place: int, inner: float, outer: float) -> Outlines:
        radius = self.radius
        return band(*self.angles(place), inner * radius, outer * radius, SEGMENT_GAP * radius)


def draw_dial(page: Page, rect: Rect, state: Reign) -> Rect:
    """Draws the dial, and returns the room inside it."""
    seats = state.turns_to_come()
    # A corrected countdown may be longer than this zone's own.
    turns = max(len(seats), state.full_countdown(state.zones_fallen))
    dial = Dial(rect.centre, min(rect.size) / 2, turns)
    played = turns - len(seats)
    page.marks += _track_and_gold(dial)
    for place, seat in enumerate(seats, start=played):
        page.marks += _segment(dial, place, state.setup.colour(seat), is_now=place == played)
    return rect.middle(FACE_WIDTH * dial.radius, FACE_HEIGHT * dial.radius)


@lru_cache(maxsize=16)
def _track_and_gold(dial: Dial) -> tuple[Shape, ...]:
    """The whole track lies under the segments, so that ending a turn only uncovers some of it."""
    track = [dial.part(place, *TRACK_EDGES)[0] for place in range(dial.turns)]
    left = at(2 - GOLD_ANGLE, dial.radius)
    right = at(GOLD_ANGLE - 2, dial.radius)
    tip = at(0, 0.75 * dial.radius)
    return (
        Shape(dial.centre, tuple(track), theme.KEY),
        Shape(dial.centre, ((left, right, tip),), GOLD),
    )


@lru_cache(maxsize=256)
def _segment(dial: Dial, place: int, colour: str, is_now: bool) -> tuple[Shape, ...]:
    """The badge stays where it is when its turn comes, so that turn needs only one new outline."""
    start, end = dial.angles(place)
    inner_edge = INNER_EDGE_NOW if is_now else INNER_EDGE
    badge_size = BADGE_SIZE if dial.turns <= MOST_ROOMY_TURNS else NARROW_BADGE_SIZE
    badge = shapes.badge(colour, badge_size * dial.radius)
    badge_place = at((start + end) / 2, BADGE_ORBIT * dial.radius)
    return (
        Shape(dial.centre, dial.part(place, inner_edge, 1), theme.SEATS[colour]),
        Shape(dial.centre, moved(badge, badge_place), theme.INK),
    )


def draw_countdown(page: Page, face: Rect, countdown: int) -> None:
    number, caption = face.down(6, 1, gap=TIGHT)
    # Two digits must be smaller than one, to fit inside the dial.
    if countdown >= 10:
        number = number.middle(h=0.86 * number.h)
    colour = page.accent if countdown == 1 else theme.TEXT
    page.numeral(number, countdown, colour=colour, name="countdown")
    font = LARGE if face.h > ROOMY_FACE else NORMAL
    words = ngettext("turn left", "turns left", countdown)
    page.text(caption.middle(w=0.8 * face.w), words, font, theme.MUTED)


def draw_final_battle(page: Page, rect: Rect) -> None:
    """Draws the centre, which is all that is left, within the traces of the zones."""
    draw_zone_ring(page, rect, fallen=ZONES, colour=page.accent)
    page.marks.append(Shape(rect.centre, circle(0.4 * rect.h), EMBER))
    face = rect.middle(0.68 * rect.h, 0.5 * rect.h)
    font = GIANT if face.h > ROOMY_FACE else HEADLINE
    page.text(face, _("Final battle"), font, GLOW, bold=True, wrap=True, name="countdown")
