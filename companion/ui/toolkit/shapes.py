"""Outlines for Shape marks, about (0, 0)."""

from functools import cache
from math import cos, radians, sin

from companion.ui.toolkit.layout import Point

Polygon = tuple[Point, ...]

_PIPS = {
    1: [(0, 0)],
    2: [(-1, -1), (1, 1)],
    3: [(-1, -1), (0, 0), (1, 1)],
    4: [(-1, -1), (1, -1), (-1, 1), (1, 1)],
    5: [(-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)],
    6: [(x, y) for x in (-1, 1) for y in (-1, 0, 1)],
}


def at(degrees: float, radius: float, x: float = 0, y: float = 0) -> Point:
    """Returns a point on a circle about (x, y), that far clockwise from twelve o'clock."""
    return x + radius * sin(radians(degrees)), y - radius * cos(radians(degrees))


def regular(corners: int, radius: float, x: float = 0, y: float = 0, turn: float = 0) -> Polygon:
    """Returns a regular polygon about (x, y), whose first corner is at `turn` degrees."""
    return tuple(at(turn + 360 * corner / corners, radius, x, y) for corner in range(corners))


@cache
def disc(radius: float) -> tuple[Polygon]:
    return (regular(24, radius),)


def _star(points: int, outer: float, inner: float) -> Polygon:
    corners = []
    for corner in range(2 * points):
        is_tip = corner % 2 == 0
        corners.append(at(180 * corner / points, outer if is_tip else inner))
    return tuple(corners)


def _cross(turn: float) -> Polygon:
    corners = []
    for quarter in range(4):
        arm = turn + 90 * quarter
        # Each arm has two corners at its tip, and one where it meets the next.
        corners += [at(arm - 20, 1.15), at(arm + 20, 1.15), at(arm + 45, 0.55)]
    return tuple(corners)


_HOUSE = ((0, -1.1), (1, -0.1), (1, 1), (-1, 1), (-1, -0.1))
_HALF_DISC = tuple(at(degrees, 1.15, y=0.5) for degrees in range(-90, 91, 15))
_HOURGLASS = ((-1, -1), (1, -1), (0.2, 0), (1, 1), (-1, 1), (-0.2, 0))

_BADGES = {
    "yellow": regular(24, 1),
    "green": regular(3, 1.2, y=0.25),
    "blue": regular(4, 1.25, turn=45),
    "purple": regular(4, 1.15),
    "orange": _star(5, 1.25, 0.55),
    "red": regular(3, 1.2, y=-0.25, turn=180),
    "white": _cross(0),
    "black": regular(6, 1.12, turn=30),
    "brown": _HOUSE,
    "teal": _cross(45),
    "lime": _HALF_DISC,
    "indigo": _HOURGLASS,
}


@cache
def badge(colour: str, radius: float) -> tuple[Polygon]:
    """Returns a seat colour's own shape, so that colour never carries meaning alone."""
    outline = tuple((x * radius, y * radius) for x, y in _BADGES[colour])
    return (outline,)


@cache
def pips(face: int, side: float) -> tuple[Polygon, ...]:
    radius = side / 12.5
    return tuple(regular(14, radius, x * side / 4, y * side / 4) for x, y in _PIPS[face])


@cache
def arc(start: float, end: float, inner: float, outer: float) -> tuple[Polygon]:
    """Returns the part of a ring between two angles and two radii."""
    angles = [start + (end - start) * step / 10 for step in range(11)]
    outer_edge = tuple(at(angle, outer) for angle in angles)
    inner_edge = tuple(at(angle, inner) for angle in reversed(angles))
    return (outer_edge + inner_edge,)


def _bar(y: float) -> Polygon:
    return (-9, y - 1.25), (9, y - 1.25), (9, y + 1.25), (-9, y + 1.25)


def _moved(polygon: Polygon, x: float, y: float) -> Polygon:
    return tuple((x + across, y + down) for across, down in polygon)


# A key with one of these ids gets the icon.
ICONS = {
    "undo": (
        ((-10, -4), (-3, -10), (-3, 2)),
        ((-3, -5.25), (2.5, -5.25), (2.5, -2.75), (-3, -2.75)),
        _moved(arc(0, 180, 4.75, 7.25)[0], 2.5, 2),
        ((-5, 6.75), (2.5, 6.75), (2.5, 9.25), (-5, 9.25)),
    ),
    "menu": (_bar(-6), _bar(0), _bar(6)),
    "back": (((-6, 0), (3, -9), (5, -7), (-2, 0), (5, 7), (3, 9)),),
    "delete": (((-10, 0), (-2, -7), (-2, -2), (9, -2), (9, 2), (-2, 2), (-2, 7)),),
    "delete play": (
        ((-3, -10), (3, -10), (3, -7), (-3, -7)),
        _bar(-6.5),
        ((-7, -3), (7, -3), (5.5, 10), (-5.5, 10)),
    ),
}
