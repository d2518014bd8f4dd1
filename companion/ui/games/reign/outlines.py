"""The outlines of Reign's round things. Angles are degrees, clockwise from twelve o'clock.

A shape keeps its proportions on a wider screen, while its centre moves with the page. So all the
parts of one round thing share a centre, and carry their own places in their outlines.
"""

from functools import cache
from math import asin, ceil, degrees

from companion.ui.toolkit.layout import Point
from companion.ui.toolkit.shapes import Polygon, at

Outlines = tuple[Polygon, ...]

SMOOTH = 5  # A curve has a corner every so many degrees.


def moved(outlines: Outlines, by: Point) -> Outlines:
    across, down = by
    return tuple(tuple((x + across, y + down) for x, y in polygon) for polygon in outlines)


def _curve(start: float, end: float, radius: float) -> Polygon:
    steps = max(1, ceil((end - start) / SMOOTH))
    return tuple(at(start + (end - start) * step / steps, radius) for step in range(steps + 1))


@cache
def band(start: float, end: float, inner: float, outer: float, gap: float) -> Outlines:
    """Returns part of a ring. The gap between it and the next part is as wide all the way."""

    def edge(radius: float) -> Polygon:
        margin = degrees(asin(gap / 2 / radius))
        return _curve(start + margin, end - margin, radius)

    return (edge(outer) + edge(inner)[::-1],)


@cache
def circle(radius: float) -> Outlines:
    return (_curve(0, 360 - SMOOTH, radius),)


@cache
def rounded_square(side: float) -> Outlines:
    radius = side / 7
    reach = side / 2 - radius
    corner_centres = [(reach, -reach), (reach, reach), (-reach, reach), (-reach, -reach)]
    outline: Polygon = ()
    for quarter, centre in enumerate(corner_centres):
        corner = _curve(90 * quarter, 90 * (quarter + 1), radius)
        outline += moved((corner,), centre)[0]
    return (outline,)
