"""A zone falls: the moment, and the banner that it settles into."""

from math import sin, tau

from companion.games.reign.state import ZONES, Reign
from companion.ui.games.reign.zones import ZONE_ANGLE, wedge, zone_map
from companion.ui.toolkit import Cue, Moment, Page, motion, shapes, theme
from companion.ui.toolkit.layout import GAP, PAD, WHOLE_PAGE, WIDE, Fixed, Point, Rect
from companion.ui.toolkit.marks import Shape
from companion.ui.toolkit.shapes import at
from companion.ui.toolkit.theme import GIANT, HEADLINE, LARGE, NORMAL, TEXT, TITLE, Font
from language import _, ngettext

FALL = Moment("a zone falls", Cue.FALL)

EMBER = "#A93216"
DIM_EMBER = "#992C13"
CHARRED = "#2B0A03"
GLOW = "#FFDDA8"
PLAIN_KEY = theme.Style("#74210D")
BRIGHT_KEY = theme.bright(GLOW)

# The moment has these parts, each from one share of its time to another.
TREMBLING = (0.0, 0.22)
BREAKING = (0.22, 0.5)
DROPPING = (0.55, 0.86)
SETTLING = (0.86, 1.0)

TREMORS = 4
TREMOR_WIDTH = 3
# These are shares of the map's radius.
BREAK_DISTANCE = 0.22
DROP_DISTANCE = 0.7
SHARD_SIZE = 0.04
# Each shard flies so many degrees from the zone's middle, and to that share of the radius.
SHARDS = ((-36, 1.1), (-28, 1.2), (27, 1.21), (35, 1.09))

MAP_WIDTH = Fixed(356)
MAP_RADIUS = 126
WORDS_HEIGHT = 300
ROOMY_BANNER = 400  # A banner that is taller than this has larger words.


def fills_page(progress: float) -> bool:
    start, _end = SETTLING
    return progress < start


def draw_fall(page: Page, area: Rect, state: Reign, progress: float) -> None:
    """Floods the page, and breaks the zone off the map."""
    page.box(WHOLE_PAGE, EMBER, radius=0)
    page.header_keys = PLAIN_KEY
    page.header_ink = TEXT
    picture, words = area.across(MAP_WIDTH, 1)
    page.marks += zone_map(picture.centre, MAP_RADIUS, state.zones_fallen, DIM_EMBER, CHARRED)
    _draw_falling_zone(page, picture.centre, state.zones_fallen - 1, progress)

    headline, advice, zones, next_fall = words.middle(h=WORDS_HEIGHT).down(10, 8, 4, 7, gap=0)
    page.text(headline, _("A zone falls"), GIANT, GLOW, bold=True, align="left", name="banner")
    page.text(advice, _advice(state), LARGE, align="left", wrap=True)
    if state.final_battle:
        page.text(next_fall, _("Final battle"), HEADLINE, bold=True, align="left", name="countdown")
        return
    left = ngettext("{n} zone is left.", "{n} zones are left.", ZONES - state.zones_fallen)
    page.text(zones, left, LARGE, bold=True, align="left")
    _draw_next_countdown(page, next_fall, state.countdown, LARGE)


def _draw_falling_zone(page: Page, centre: Point, zone: int, progress: float) -> None:
    """The zone heats and trembles, snaps outwards in a spray of shards, and drops out of sight."""
    trembling = motion.during(progress, *TREMBLING)
    breaking = motion.slowing(motion.during(progress, *BREAKING))
    dropping = motion.quickening(motion.during(progress, *DROPPING))
    heated = motion.colour_between(CHARRED, GLOW, motion.slowing(trembling))
    colour = motion.faded(heated, 1 - dropping)

    x, y = centre
    x += TREMOR_WIDTH * sin(tau * TREMORS * trembling)
    y += DROP_DISTANCE * MAP_RADIUS * dropping
    direction = (zone + 0.5) * ZONE_ANGLE
    across, down = at(direction, BREAK_DISTANCE * MAP_RADIUS * breaking)
    page.marks.append(Shape((x + across, y + down), wedge(zone, MAP_RADIUS), colour))
    if not breaking:
        return
    for turn, reach in SHARDS:
        across, down = at(direction + turn, motion.between(0.9, reach, breaking) * MAP_RADIUS)
        shard = shapes.regular(3, SHARD_SIZE * MAP_RADIUS, turn=turn)
        page.marks.append(Shape((x + across, y + down), (shard,), colour))


def draw_settling(page: Page, banner: Rect, progress: float) -> None:
    """Draws the flood over the board, as it shrinks into the banner and lets its words through."""
    settling = motion.during(progress, *SETTLING)
    flood = motion.rect_between(WHOLE_PAGE, banner, motion.slowing(settling))
    page.box(flood, motion.faded(EMBER, 1 - motion.quickening(settling)))
    # A key that is still under the flood does not show, so a touch there only ends the moment.
    for control in list(page.controls.values()):
        if flood.holds(*control.rect.centre):
            del page.controls[control.id]


def draw_banner(page: Page, rect: Rect, state: Reign) -> None:
    """Says what the table must do, until the next End turn."""
    is_roomy = rect.h > ROOMY_BANNER
    page.box(rect, EMBER)
    shares = (3, 5, 4) if is_roomy else (3, 3, 4)
    headline, advice, next_fall = rect.inset(WIDE, PAD).down(*shares, gap=0)
    headline_font = GIANT if is_roomy else HEADLINE
    font = TITLE if is_roomy else NORMAL
    page.text(
        headline, _("A zone falls"), headline_font, GLOW, bold=True, align="left", name="banner"
    )
    page.text(advice, _advice(state), font, align="left", wrap=True)
    if state.final_battle:
        page.text(next_fall, _("Final battle"), TITLE, bold=True, align="left", name="countdown")
    else:
        _draw_next_countdown(page, next_fall, state.countdown, font)


def _advice(state: Reign) -> str:
    then = _("Only the centre is left.") if state.final_battle else _("Turn over a new card.")
    return _("Remove the zone on the card.") + "\n" + then


def _draw_next_countdown(page: Page, rect: Rect, countdown: int, font: Font) -> None:
    digits = len(str(countdown))
    number, label = rect.across(Fixed(0.6 * digits * rect.h), 1, gap=GAP)
    page.numeral(number, countdown, name="countdown")
    words = ngettext("turn until\nthe next", "turns until\nthe next", countdown)
    page.text(label, words, font, align="left", wrap=True)
