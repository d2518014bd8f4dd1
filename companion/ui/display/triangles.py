"""Polygons and lines as triangles, with a fringe that smooths their edges."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from math import hypot
from typing import NamedTuple

from kivy.graphics.tesselator import Tesselator

from companion.ui.toolkit.layout import Point, Rect
from companion.ui.toolkit.shapes import Polygon

# Triangles are painted with a texture of two texels. These are the middles of the two.
SOLID = 0.25
CLEAR = 0.75
PER_VERTEX = 4  # Kivy lists each vertex as its x and y, and then its place in the texture.


class Triangles(NamedTuple):
    vertices: list[float]
    indices: list[int]
    area: Rect


@lru_cache(maxsize=48)  # A badge changes only its colour when the turn passes.
def of_shape(polygons: tuple[Polygon, ...], centre: Point, scale: float) -> Triangles:
    x, y = centre
    placed = []
    for polygon in polygons:
        placed.append([(x + across * scale, y - down * scale) for across, down in polygon])
    return _of_polygons(placed)


def of_line(points: Iterable[Point], width: float) -> Triangles:
    half_width = (width - 1) / 2  # The fringes make up the last pixel.
    segments = []
    for (x0, y0), (x1, y1) in pairwise(points):
        dx, dy = _outward((x0, y0), (x1, y1), half_width)
        segments.append(
            [(x0 + dx, y0 + dy), (x1 + dx, y1 + dy), (x1 - dx, y1 - dy), (x0 - dx, y0 - dy)]
        )
    return _of_polygons(segments)


def _of_polygons(polygons: Sequence[Sequence[Point]]) -> Triangles:
    """Fills polygons, each with a fringe that fades out over a pixel."""
    vertices: list[float] = []
    indices: list[int] = []

    def add_fan(*corners: tuple[float, float, float]) -> None:
        first = len(vertices) // PER_VERTEX
        for x, y, fade in corners:
            vertices.extend((x, y, fade, 0.5))
        for second in range(first + 1, first + len(corners) - 1):
            indices.extend((first, second, second + 1))

    for polygon in polygons:
        for piece in _convex_pieces(polygon):
            add_fan(*((x, y, SOLID) for x, y in piece))
        for (x0, y0), (x1, y1) in pairwise([*polygon, polygon[0]]):
            dx, dy = _outward((x0, y0), (x1, y1), 1)
            add_fan(
                (x0, y0, SOLID),
                (x1, y1, SOLID),
                (x1 + dx, y1 + dy, CLEAR),
                (x0 + dx, y0 + dy, CLEAR),
            )
    return Triangles(vertices, indices, _area_around(vertices))


def _convex_pieces(polygon: Sequence[Point]) -> list[Sequence[Point]]:
    if len(polygon) <= 4:  # A chart has hundreds of these.
        return [polygon]
    tesselator = Tesselator()
    tesselator.add_contour([coordinate for point in polygon for coordinate in point])
    tesselator.tesselate()
    pieces: list[Sequence[Point]] = []
    for vertices, _indices in tesselator.meshes:
        xs, ys = _xs_and_ys(vertices)
        pieces.append(list(zip(xs, ys, strict=True)))
    return pieces


def _outward(start: Point, end: Point, length: float) -> Point:
    """Returns a step at right angles to an edge of a polygon that runs clockwise on the screen."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    edge_length = hypot(dx, dy) or 1  # Two points in a row may be the same.
    stretch = length / edge_length
    return -dy * stretch, dx * stretch


def _area_around(vertices: Sequence[float]) -> Rect:
    """Returns whole pixels that cover the vertices, with one to spare on each side."""
    xs, ys = _xs_and_ys(vertices)
    left = int(min(xs)) - 1
    bottom = int(min(ys)) - 1
    right = int(max(xs)) + 2
    top = int(max(ys)) + 2
    return Rect(left, bottom, right - left, top - bottom)


def _xs_and_ys(vertices: Sequence[float]) -> tuple[Sequence[float], Sequence[float]]:
    return vertices[0::PER_VERTEX], vertices[1::PER_VERTEX]
