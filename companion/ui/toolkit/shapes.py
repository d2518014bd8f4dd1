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


def _at(degrees: float, radius: float, x: float = 0, y: float = 0) -> Point:
    """Clockwise from twelve o'clock."""
    return x + radius * sin(radians(degrees)), y - radius * cos(radians(degrees))


def regular(corners: int, radius: float, x: float = 0, y: float = 0, turn: float = 0) -> Polygon:
    return tuple(_at(turn + 360 * i / corners, radius, x, y) for i in range(corners))


@cache
def disc(radius: float) -> tuple[Polygon]:
    return (regular(24, radius),)


@cache
def badge(colour: str, radius: float) -> tuple[Polygon]:
    """Each seat colour has its own shape, so that colour never carries meaning alone."""
    if colour == "yellow":
        return disc(radius)
    if colour == "green":
        return (regular(3, 1.2 * radius, y=0.25 * radius),)
    if colour == "blue":
        return (regular(4, 1.25 * radius, turn=45),)
    if colour == "purple":
        return (regular(4, 1.15 * radius),)
    return (tuple(_at(36 * i, radius * (0.55 if i % 2 else 1.25)) for i in range(10)),)


@cache
def pips(face: int, side: float) -> tuple[Polygon, ...]:
    return tuple(regular(14, side / 12.5, x * side / 4, y * side / 4) for x, y in _PIPS[face])


@cache
def arc(start: float, end: float, inner: float, outer: float) -> tuple[Polygon]:
    angles = [start + (end - start) * i / 10 for i in range(11)]
    return ((*(_at(a, outer) for a in angles), *(_at(a, inner) for a in reversed(angles))),)
