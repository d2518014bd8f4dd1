"""Draws the moment when the last round begins: the sun sets on the city, and its lights come on."""

from functools import cache
from typing import NamedTuple

from companion.games.ragami.state import Ragami
from companion.ui.games.ragami.skyline import LIGHT_GROUPS, skyline, windows
from companion.ui.toolkit import Cue, Moment, Page, shapes, theme
from companion.ui.toolkit.layout import HEADER, WHOLE_PAGE, Rect
from companion.ui.toolkit.marks import Align, Shape
from companion.ui.toolkit.motion import between, colour_between, during, gently, slowing
from companion.ui.toolkit.shapes import Polygon
from companion.ui.toolkit.theme import FIGURE, LARGE, TITLE, Font
from language import _, ngettext

LAST_ROUND = Moment("last round", Cue.LAST_ROUND)

AFTERNOON = "#FFB65C"
SUN = "#FFF1CC"
LIT_WINDOW = "#FFD98A"
DUSK_KEYS = theme.Style("#FFD2A1", theme.INK)

# Each of these parts of the moment has a start and an end.
SKY_COMES_DOWN = (0, 0.12)
WORDS_COME = (0.12, 0.2)
SUN_SETS = (0.12, 0.86)
LIGHTS_COME_ON = (0.2, 0.75)
WORDS_GO = (0.86, 0.9)
SKY_GOES_UP = (0.9, 1)

SUN_DROP = 34
HEADER_IS_CLEAR = HEADER.bottom + 20  # With the horizon below this, the header is in the sky.


class Scenery(NamedTuple):
    """Says where the parts of the sunset go."""

    horizon: float
    city_scale: float
    sun_x: float
    sun_radius: int
    words: Rect
    font: Font  # The lines under the title have this size.
    align: Align


def _how_far_down(progress: float) -> float:
    """Returns the share of its room that the sky covers."""
    return slowing(during(progress, *SKY_COMES_DOWN)) - gently(during(progress, *SKY_GOES_UP))


def hides_the_scores(progress: float | None) -> bool:
    return progress is not None and _how_far_down(progress) == 1


def above_seats(horizon: float) -> Scenery:
    """Returns the board's scenery, which ends where the seats' names and keys begin."""
    return Scenery(horizon, 0.85, 176, 66, Rect(272, 56, 512, 122), LARGE, "left")


ACROSS_THE_ROOM = Scenery(452, 1.6, 400, 98, Rect(16, 16, 768, 200), TITLE, "center")


def draw_sunset(page: Page, state: Ragami, progress: float, scenery: Scenery) -> None:
    horizon = scenery.horizon * _how_far_down(progress)
    sky = colour_between(AFTERNOON, theme.WARNING, during(progress, *SUN_SETS))
    page.box(WHOLE_PAGE._replace(h=horizon), sky, radius=0)
    if hides_the_scores(progress):
        strength = during(progress, *WORDS_COME) - during(progress, *WORDS_GO)
        sunlight = colour_between(sky, SUN, strength)
        ink = colour_between(sky, theme.INK, strength)
        _draw_sun(page, state, progress, scenery, sunlight, ink)
        _draw_words(page, state, scenery, ink)
    _draw_city(page, horizon, progress, scenery.city_scale)


def flood_header(page: Page, progress: float, scenery: Scenery) -> None:
    """Suits the header to the sky, for as long as the sky is behind it."""
    if scenery.horizon * _how_far_down(progress) > HEADER_IS_CLEAR:
        page.header_keys = DUSK_KEYS
        page.header_ink = theme.INK


@cache
def _disc(radius: int) -> tuple[Polygon]:
    return (shapes.regular(64, radius),)


def _draw_sun(
    page: Page, state: Ragami, progress: float, scenery: Scenery, sunlight: str, ink: str
) -> None:
    """Draws the sun, which carries the number that has brought the last round."""
    radius = scenery.sun_radius
    lowest = scenery.horizon - radius
    y = round(between(lowest - SUN_DROP, lowest, gently(during(progress, *SUN_SETS))))
    page.marks.append(Shape((scenery.sun_x, y), _disc(radius), sunlight))
    # The number sits high on the sun, to stay clear of the roofs.
    face = Rect(scenery.sun_x - 0.8 * radius, y - 0.7 * radius, 1.6 * radius, 1.1 * radius)
    number = max(state.vp) if state.at_target else state.chips
    page.numeral(face, number, FIGURE, ink)


def _draw_words(page: Page, state: Ragami, scenery: Scenery, ink: str) -> None:
    title, cause, order = scenery.words.down(7, 3, 3, gap=0)
    align = scenery.align
    page.text(title, _("Last round"), FIGURE, ink, align=align, name="moment")
    page.text(cause, _cause(state), scenery.font, ink, bold=True, align=align, name="cause")
    page.text(order, _("Play this round to its end"), scenery.font, ink, align=align)


def _cause(state: Ragami) -> str:
    seats = state.at_target
    if not seats:
        return _("No location chip is left")
    if len(seats) == 1:
        name = state.short_name(seats[0])
        return _("{name} has {vp} VP", name=name, vp=max(state.vp))
    return ngettext(
        "{n} player has reached {vp} VP",
        "{n} players have reached {vp} VP",
        len(seats),
        vp=state.target,
    )


def _draw_city(page: Page, horizon: float, progress: float, scale: float) -> None:
    foot = (WHOLE_PAGE.w / 2, horizon)
    page.marks.append(Shape(foot, skyline(scale), theme.BACKGROUND))
    lit = during(progress, *LIGHTS_COME_ON) * LIGHT_GROUPS
    for group in range(LIGHT_GROUPS):
        light = during(lit, group, group + 1)
        if light:
            colour = colour_between(theme.BACKGROUND, LIT_WINDOW, light)
            page.marks.append(Shape(foot, windows(scale, group), colour))
