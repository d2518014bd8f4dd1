"""Polygons and lines as triangles, with a fringe that smooths their edges."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from math import ceil, floor, hypot
from typing import NamedTuple

from kivy.graphics.tesselator import Tesselator

from companion.ui.toolkit.layout import Point, Rect
from companion.ui.toolkit.shapes import Polygon

# Triangles are painted with a texture of two texels. These are the middles of the two.
SOLID = 0.25
CLEAR = 0.75
PER_VERTEX = 4  # Kivy lists each vertex as its x and y, and then its place in the texture.
PER_CORNER = 3  # An outline has so many vertices for each corner.


class Triangles(NamedTuple):
    vertices: list[float]
    indices: list[int]
    area: Rect


def of_shape(polygons: Iterable[Polygon], scale: float) -> Triangles:
    """Returns a shape in pixels, about its own centre."""
    scaled = [[(x * scale, -y * scale) for x, y in polygon] for polygon in polygons]
    return _of_polygons(scaled)


def of_line(points: Iterable[Point], width: float) -> Triangles:
    half_width = (width - 1) / 2  # The fringes make up the last pixel.
    segments = []
    for (x0, y0), (x1, y1) in pairwise(points):
        dx, dy = _outward((x0, y0), (x1, y1), half_width)
        segments.append(
            [(x0 + dx, y0 + dy), (x1 + dx, y1 + dy), (x1 - dx, y1 - dy), (x0 - dx, y0 - dy)]
        )
    return _of_polygons(segments)


def _of_polygons(polygons: Iterable[Sequence[Point]]) -> Triangles:
    """Fills polygons, each with a fringe that fades out over a pixel."""
    vertices: list[float] = []
    indices: list[int] = []
    for polygon in polygons:
        first = len(vertices) // PER_VERTEX
        vertices += _outline(polygon)
        indices += [first + index for index in _fringe_indices(len(polygon))]
        if _is_convex(polygon):
            indices += [first + index for index in _fan_indices(len(polygon), PER_CORNER)]
        else:
            _add_pieces(polygon, vertices, indices)
    return Triangles(vertices, indices, _area_around(vertices))


def _outline(polygon: Sequence[Point]) -> list[float]:
    """Returns each corner, followed by the two outer vertices of the next edge's fringe."""
    vertices: list[float] = []
    for start, end in pairwise([*polygon, polygon[0]]):
        x0, y0 = start
        x1, y1 = end
        dx, dy = _outward(start, end, 1)
        vertices += (x0, y0, SOLID, 0.5)
        vertices += (x0 + dx, y0 + dy, CLEAR, 0.5)
        vertices += (x1 + dx, y1 + dy, CLEAR, 0.5)
    return vertices


@cache
def _fringe_indices(corners: int) -> list[int]:
    """Returns two triangles for each edge of an outline."""
    indices: list[int] = []
    starts = range(0, corners * PER_CORNER, PER_CORNER)
    for start, end in pairwise([*starts, 0]):
        outside_start = start + 1
        outside_end = start + 2
        indices += (start, end, outside_end)
        indices += (start, outside_end, outside_start)
    return indices


@cache
def _fan_indices(corners: int, stride: int) -> list[int]:
    """Returns the triangles that fill a convex polygon, whose corners are that far apart."""
    indices: list[int] = []
    for second in range(1, corners - 1):
        indices += (0, second * stride, (second + 1) * stride)
    return indices


def _is_convex(polygon: Sequence[Point]) -> bool:
    """Says whether the outline never turns left. It must run clockwise, and not cross itself."""
    if len(polygon) <= 4:  # A chart has hundreds of these.
        return True
    x0, y0 = polygon[-2]
    x1, y1 = polygon[-1]
    for x2, y2 in polygon:
        if (x1 - x0) * (y2 - y1) > (y1 - y0) * (x2 - x1):
            return False
        x0, y0 = x1, y1
        x1, y1 = x2, y2
    return True


def _add_pieces(polygon: Sequence[Point], vertices: list[float], indices: list[int]) -> None:
    """Fills any polygon, by cutting it into convex pieces."""
    tesselator = Tesselator()
    tesselator.add_contour([coordinate for point in polygon for coordinate in point])
    # It would otherwise make room for 65,535 corners in each piece, which takes most of its time.
    tesselator.tesselate(polysize=len(polygon))
    for piece, _indices in tesselator.meshes:
        first = len(vertices) // PER_VERTEX
        xs, ys = _xs_and_ys(piece)
        for x, y in zip(xs, ys, strict=True):
            vertices += (x, y, SOLID, 0.5)
        indices += [first + index for index in _fan_indices(len(xs), 1)]


def _outward(start: Point, end: Point, length: float) -> Point:
    """Returns a step at right angles to an edge of a polygon that runs clockwise on the screen."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    edge_length = hypot(dx, dy) or 1  # Two points in a row may be the same.
    stretch = length / edge_length
    return -dy * stretch, dx * stretch


def _area_around(vertices: Sequence[float]) -> Rect:
    """Returns whole pixels that cover the vertices, with one to spare on each side."""
    xs, ys = _xs_and_ys(vertices)
    left = floor(min(xs)) - 1
    bottom = floor(min(ys)) - 1
    right = ceil(max(xs)) + 1
    top = ceil(max(ys)) + 1
    return Rect(left, bottom, right - left, top - bottom)


def _xs_and_ys(vertices: Sequence[float]) -> tuple[Sequence[float], Sequence[float]]:
    return vertices[0::PER_VERTEX], vertices[1::PER_VERTEX]
