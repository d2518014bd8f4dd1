"""Each kind of mark as Kivy instructions.

Edges are smoothed by small textures, since multisampling is slow to start and to draw.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise
from math import hypot
from typing import Any, NamedTuple

from kivy.graphics import BorderImage, Color, InstructionGroup, Mesh, Rectangle
from kivy.graphics.tesselator import Tesselator
from kivy.graphics.texture import Texture
from msgspec import Struct

from companion.ui.display.lettering import Lettering, lettering
from companion.ui.toolkit.layout import HEIGHT, WIDTH, Point, Rect
from companion.ui.toolkit.marks import Bitmap, Box, Line, Mark, Shape, Text


class Stroke(Struct, eq=False):
    """Each is only itself, which is far quicker to look up than a mark."""

    mark: Mark
    instructions: Any
    left: float  # in pixels, from the bottom left, as OpenGL has it
    bottom: float
    right: float
    top: float
    inside: Rect | None  # where a box is all one colour, or an outline leaves all as it was

    @property
    def area(self) -> Rect:
        return Rect(self.left, self.bottom, self.right - self.left, self.top - self.bottom)


@cache
def rgba(colour: str) -> tuple[float, ...]:
    return tuple(part / 255 for part in bytes.fromhex(colour[1:].ljust(8, "F")))


class Brushes:
    """Places stretch to fill a wider screen; text and shapes keep their proportions."""

    def __init__(self, width: int, height: int) -> None:
        self.height = height
        self.across, self.down = width / WIDTH, height / HEIGHT
        self.scale = min(self.across, self.down)

    def pixels(self, rect: Rect) -> Rect:
        left, top = round(rect.x * self.across), round(rect.y * self.down)
        right, bottom = round(rect.right * self.across), round(rect.bottom * self.down)
        return Rect(left, self.height - bottom, right - left, bottom - top)

    def _point(self, point: Point) -> Point:
        return point[0] * self.across, self.height - point[1] * self.down

    def lettering(self, mark: Text) -> Lettering:
        _, _, width, height = map(int, self.pixels(mark.rect))
        size, wrap = round(mark.size * self.scale), mark.align if mark.wrap else ""
        return lettering(mark.text, size, mark.bold, width, height, wrap, self.scale)

    def stroke(self, mark: Mark) -> Stroke:
        match mark:
            case Box():
                drawing, area = self._box(mark)
            case Text():
                drawing, area = self._text(mark)
            case Shape():
                drawing, area = self._shape(mark)
            case Line():
                drawing, area = self._line(mark)
            case Bitmap():
                drawing, area = self._bitmap(mark)
        group = InstructionGroup()
        group.add(Color(*rgba("#FFFFFF" if isinstance(mark, Bitmap) else mark.colour)))
        group.add(drawing)
        return Stroke(
            mark, group, area.x, area.y, area.right, area.bottom, self._inside(mark, area)
        )

    def _inside(self, mark: Mark, area: Rect) -> Rect | None:
        if isinstance(mark, Box) and rgba(mark.colour)[3] == 1:
            return area.inset(mark.radius * self.scale, mark.line * self.scale + bool(mark.line))
        return None

    def _box(self, mark: Box) -> tuple[Any, Rect]:
        area = self.pixels(mark.rect)
        radius = int(min(mark.radius * self.scale, area.w / 2, area.h / 2))
        if not radius:
            return Rectangle(pos=area[:2], size=area[2:]), area
        corners = _corners(radius, mark.line * self.scale)
        box = BorderImage(texture=corners, border=[radius] * 4, pos=area[:2], size=area[2:])
        return box, area

    def _text(self, mark: Text) -> tuple[Any, Rect]:
        room, texture = self.pixels(mark.rect), self.lettering(mark).texture
        width, height = texture.size
        x = room.x + (room.w - width) * ("left", "center", "right").index(mark.align) // 2
        area = Rect(x, room.y + (room.h - height) // 2, width, height)
        return Rectangle(texture=texture, pos=area[:2], size=area[2:]), area

    def _shape(self, mark: Shape) -> tuple[Any, Rect]:
        return _mesh(_placed(mark.polygons, self._point(mark.centre), self.scale))

    def _line(self, mark: Line) -> tuple[Any, Rect]:
        quads = []
        for (x0, y0), (x1, y1) in pairwise(map(self._point, mark.points)):
            dx, dy = _outward((x0, y0), (x1, y1), (mark.width * self.scale - 1) / 2)
            quads.append(
                [(x0 + dx, y0 + dy), (x1 + dx, y1 + dy), (x1 - dx, y1 - dy), (x0 - dx, y0 - dy)]
            )
        return _mesh(_triangles(quads))

    def _bitmap(self, mark: Bitmap) -> tuple[Any, Rect]:
        room = self.pixels(mark.rect)
        side = max(1, min(room.w, room.h) // mark.side) * mark.side
        area = Rect(room.x + (room.w - side) // 2, room.y + (room.h - side) // 2, side, side)
        pixels = bytearray(b"\xff" * 4 * len(mark.pixels))
        pixels[0::4] = pixels[1::4] = pixels[2::4] = mark.pixels
        texture = _texture(mark.side, mark.side, pixels)
        texture.flip_vertical()
        return Rectangle(texture=texture, pos=area[:2], size=area[2:]), area


def _texture(width: int, height: int, pixels: bytes | bytearray, smooth: bool = False) -> Any:
    texture = Texture.create(size=(width, height))
    texture.blit_buffer(bytes(pixels), colorfmt="rgba")
    texture.mag_filter = texture.min_filter = "linear" if smooth else "nearest"
    return texture


@cache
def _corners(radius: int, line: float) -> Any:
    """A white rounded square, or its outline, two pixels wider than its corners."""

    def cover(x: int, y: int) -> int:
        inside = radius - hypot(max(0, radius - x - 0.5), max(0, radius - y - 0.5))
        alpha = min(1, max(0, inside + 0.5))
        return round(255 * (alpha - (min(1, max(0, inside - line + 0.5)) if line else 0)))

    half = [[cover(x, y) for x in range(radius + 1)] for y in range(radius + 1)]
    pixels = bytearray(b"\xff" * 16 * (radius + 1) ** 2)
    pixels[3::4] = b"".join(bytes(row + row[::-1]) for row in half + half[::-1])
    return _texture(2 * radius + 2, 2 * radius + 2, pixels)


@cache
def _fade() -> Any:
    return _texture(2, 1, b"\xff\xff\xff\xff\xff\xff\xff\0", smooth=True)


def _outward(start: Point, end: Point, length: float) -> Point:
    """At right angles to an edge of a polygon that runs clockwise on the screen."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    stretch = length / (hypot(dx, dy) or 1)
    return -dy * stretch, dx * stretch


def _convex_pieces(polygon: Sequence[Point]) -> list[Sequence[Point]]:
    if len(polygon) <= 4:  # a chart has hundreds of these
        return [polygon]
    pieces = Tesselator()
    pieces.add_contour([part for point in polygon for part in point])
    pieces.tesselate()
    return [list(zip(piece[0::4], piece[1::4], strict=True)) for piece, _ in pieces.meshes]


class Triangles(NamedTuple):
    vertices: list[float]
    indices: list[int]
    area: Rect


def _mesh(triangles: Triangles) -> tuple[Any, Rect]:
    vertices, indices, area = triangles
    return Mesh(vertices=vertices, indices=indices, mode="triangles", texture=_fade()), area


@lru_cache(maxsize=48)  # A badge changes only its colour when the turn passes.
def _placed(polygons: tuple[tuple[Point, ...], ...], centre: Point, scale: float) -> Triangles:
    x, y = centre
    return _triangles([[(x + dx * scale, y - dy * scale) for dx, dy in p] for p in polygons])


def _triangles(polygons: Sequence[Sequence[Point]]) -> Triangles:
    """Filled polygons, each with a fringe that fades out over a pixel."""
    solid, clear = 0.25, 0.75  # the middles of the fade's two texels
    vertices: list[float] = []
    indices: list[int] = []

    def fan(*corners: tuple[float, float, float]) -> None:
        first = len(vertices) // 4
        for x, y, fade in corners:
            vertices.extend((x, y, fade, 0.5))
        for second in range(first + 1, first + len(corners) - 1):
            indices.extend((first, second, second + 1))

    for polygon in polygons:
        for piece in _convex_pieces(polygon):
            fan(*((x, y, solid) for x, y in piece))
        for (x0, y0), (x1, y1) in pairwise([*polygon, polygon[0]]):
            dx, dy = _outward((x0, y0), (x1, y1), 1)
            fan(
                (x0, y0, solid),
                (x1, y1, solid),
                (x1 + dx, y1 + dy, clear),
                (x0 + dx, y0 + dy, clear),
            )
    xs, ys = vertices[0::4], vertices[1::4]
    left, bottom = int(min(xs)) - 1, int(min(ys)) - 1
    area = Rect(left, bottom, int(max(xs)) + 2 - left, int(max(ys)) + 2 - bottom)
    return Triangles(vertices, indices, area)
