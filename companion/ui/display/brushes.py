"""Each kind of mark as Kivy instructions.

A mark is a stencil, put in a place and given a colour. Stencils are shared and kept, so a mark
that only moves or changes colour sends nothing new to the GPU.

Edges are smoothed by small textures, since multisampling is slow to start and to draw.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from math import ceil, floor, hypot
from typing import Any, NamedTuple

from kivy.graphics import (
    BindTexture,
    BorderImage,
    Color,
    InstructionGroup,
    Mesh,
    PopMatrix,
    PushMatrix,
    Rectangle,
    Translate,
)
from kivy.graphics.texture import Texture
from msgspec import Struct

from companion.ui.display import triangles
from companion.ui.display.lettering import MOST_TEXTS, Lettering, lettering
from companion.ui.toolkit.layout import HEIGHT, WIDTH, Point, Rect
from companion.ui.toolkit.marks import Bitmap, Box, Line, Mark, Shape, Text
from companion.ui.toolkit.shapes import Polygon

WHITE_PIXEL = b"\xff\xff\xff\xff"
CLEAR_PIXEL = b"\xff\xff\xff\x00"
# Each of these picks one channel of every pixel.
REDS = slice(0, None, 4)
GREENS = slice(1, None, 4)
BLUES = slice(2, None, 4)
ALPHAS = slice(3, None, 4)

MOST_STENCILS = 256  # So many boxes are kept, and as many shapes.
PUSH = PushMatrix()
POP = PopMatrix()


class Stencil(NamedTuple):
    """Holds a white form about its own origin."""

    texture: Any  # This is the instruction that picks its texture.
    vertices: Any
    area: Rect


Placed = tuple[Stencil, float, float]  # The numbers say where the stencil's origin goes.


class Stroke(Struct, eq=False):
    """Holds a mark that is ready to paint. It equals only itself, so is far quicker to look up."""

    mark: Mark
    instructions: tuple[Any, ...]
    # The edges are in pixels, from the bottom left, as OpenGL has it.
    left: int
    bottom: int
    right: int
    top: int
    inside: Rect | None  # Here a box is all one colour, or an outline leaves all as it was.

    @property
    def area(self) -> Rect:
        return Rect(self.left, self.bottom, self.right - self.left, self.top - self.bottom)


class Sheaf:
    """Shows strokes, as one instruction for a canvas."""

    def __init__(self) -> None:
        # Kivy's compiler and its `add` both take an instruction to belong to one group alone.
        self.group = InstructionGroup(nocompiler=True)

    def fill(self, strokes: Iterable[Stroke]) -> None:
        instructions: list[Any] = []
        for stroke in strokes:
            instructions += stroke.instructions
        self.group.children = instructions


@lru_cache(maxsize=256)
def rgba(colour: str) -> tuple[float, ...]:
    """Returns a colour's four channels, from 0 to 1. One with no alpha is opaque."""
    digits = colour.removeprefix("#").ljust(8, "F")
    return tuple(channel / 255 for channel in bytes.fromhex(digits))


class Brushes:
    """Places stretch to fill a wider screen; text and shapes keep their proportions."""

    def __init__(self, width: int, height: int) -> None:
        self.height = height
        self._x_scale = width / WIDTH
        self._y_scale = height / HEIGHT
        self.scale = min(self._x_scale, self._y_scale)

    def pixels(self, rect: Rect) -> Rect:
        """Returns a rectangle of the page in whole pixels, from the bottom left."""
        x, y, width, height = rect
        left = round(x * self._x_scale)
        right = round((x + width) * self._x_scale)
        top = round(y * self._y_scale)
        bottom = round((y + height) * self._y_scale)
        return Rect(left, self.height - bottom, right - left, bottom - top)

    def _point(self, point: Point) -> Point:
        x, y = point
        return x * self._x_scale, self.height - y * self._y_scale

    def lettering(self, mark: Text) -> Lettering:
        return self._lettering_in(self.pixels(mark.rect), mark)

    def _lettering_in(self, room: Rect, mark: Text) -> Lettering:
        size = round(mark.size * self.scale)
        wrap = mark.align if mark.wrap else None
        width, height = map(int, room.size)
        return lettering(mark.text, size, mark.bold, width, height, wrap, self.scale, mark.shorter)

    def stroke(self, mark: Mark) -> Stroke:
        inside = None
        match mark:
            case Box():
                area = self.pixels(mark.rect)
                placed = self._box(mark, area)
                inside = self._inside(mark, area)
            case Text():
                placed = self._text(mark)
            case Shape():
                placed = self._shape(mark)
            case Line():
                placed = self._line(mark)
            case Bitmap():
                placed = self._bitmap(mark)
        (texture, vertices, area), x, y = placed
        colour = _colour("#FFFFFF" if isinstance(mark, Bitmap) else mark.colour)
        instructions = (colour, PUSH, Translate(x, y, 0), texture, vertices, POP)
        left = x + area.x
        bottom = y + area.y
        right = ceil(left + area.w)
        top = ceil(bottom + area.h)
        return Stroke(mark, instructions, floor(left), floor(bottom), right, top, inside)

    def _inside(self, mark: Box, area: Rect) -> Rect | None:
        """Returns the part of an opaque box that is clear of its corners and its outline."""
        _red, _green, _blue, alpha = rgba(mark.colour)
        if alpha < 1:
            return None
        # An outline's smoothed edge takes one pixel more.
        outline = mark.line * self.scale + 1 if mark.line else 0
        return area.inset(mark.radius * self.scale, outline)

    def _box(self, mark: Box, area: Rect) -> Placed:
        x, y, width, height = area
        radius = int(min(mark.radius * self.scale, width / 2, height / 2))
        return _box_stencil(width, height, radius, mark.line * self.scale), x, y

    def _text(self, mark: Text) -> Placed:
        room = self.pixels(mark.rect)
        stencil = _text_stencil(self._lettering_in(room, mark).texture)
        _x, _y, width, height = stencil.area
        if mark.align == "left":
            x = room.x
        elif mark.align == "center":
            x = room.x + (room.w - width) // 2
        else:
            x = room.right - width
        y = room.y + (room.h - height) // 2
        return stencil, x, y

    def _shape(self, mark: Shape) -> Placed:
        x, y = self._point(mark.centre)
        return _shape_stencil(mark.polygons, self.scale), x, y

    def _line(self, mark: Line) -> Placed:
        filled = triangles.of_line(map(self._point, mark.points), mark.width * self.scale)
        return _mesh_stencil(filled), 0, 0

    def _bitmap(self, mark: Bitmap) -> Placed:
        room = self.pixels(mark.rect)
        enlargement = max(1, min(room.size) // mark.side)
        side = enlargement * mark.side
        pixels = bytearray(WHITE_PIXEL * len(mark.pixels))
        for channel in (REDS, GREENS, BLUES):
            pixels[channel] = mark.pixels
        texture = _texture(mark.side, mark.side, pixels)
        texture.flip_vertical()
        x = room.x + (room.w - side) // 2
        y = room.y + (room.h - side) // 2
        return _picture_stencil(texture, side, side), x, y


@lru_cache(maxsize=256)
def _colour(colour: str) -> Any:
    return Color(*rgba(colour))


@lru_cache(maxsize=MOST_STENCILS)
def _box_stencil(width: float, height: float, radius: int, line: float) -> Stencil:
    if not radius:
        return _picture_stencil(None, width, height)
    corners = _corners(radius, line)
    box = BorderImage(texture=corners, border=[radius] * 4, size=(width, height))
    return Stencil(BindTexture(texture=corners), box, Rect(0, 0, width, height))


@lru_cache(maxsize=MOST_TEXTS)
def _text_stencil(texture: Any) -> Stencil:
    return _picture_stencil(texture, *texture.size)


@lru_cache(maxsize=MOST_STENCILS)
def _shape_stencil(polygons: tuple[Polygon, ...], scale: float) -> Stencil:
    return _mesh_stencil(triangles.of_shape(polygons, scale))


def _picture_stencil(texture: Any, width: float, height: float) -> Stencil:
    """Returns a rectangle of a texture, or a plain one if the texture is None."""
    rectangle = Rectangle(texture=texture, size=(width, height))
    return Stencil(BindTexture(texture=texture), rectangle, Rect(0, 0, width, height))


def _mesh_stencil(filled: triangles.Triangles) -> Stencil:
    vertices, indices, area = filled
    mesh = Mesh(vertices=vertices, indices=indices, mode="triangles")
    return Stencil(BindTexture(texture=_fade()), mesh, area)


def _texture(width: int, height: int, pixels: bytes | bytearray, smooth: bool = False) -> Any:
    texture = Texture.create(size=(width, height))
    texture.blit_buffer(bytes(pixels), colorfmt="rgba")
    sampling = "linear" if smooth else "nearest"
    texture.mag_filter = sampling
    texture.min_filter = sampling
    return texture


@cache
def _fade() -> Any:
    """Returns the texture by which the fringes of triangles fade out."""
    return _texture(2, 1, WHITE_PIXEL + CLEAR_PIXEL, smooth=True)


@lru_cache(maxsize=64)
def _corners(radius: int, line: float) -> Any:
    """Returns a white rounded square, or its outline, two pixels wider than its corners."""
    half_side = radius + 1
    # One corner is worked out, and mirrored into the other three.
    rows = []
    for y in range(half_side):
        half_row = [_corner_alpha(x, y, radius, line) for x in range(half_side)]
        rows.append(bytes(half_row + half_row[::-1]))
    side = 2 * half_side
    pixels = bytearray(WHITE_PIXEL * side**2)
    pixels[ALPHAS] = b"".join(rows + rows[::-1])
    return _texture(side, side, pixels)


def _corner_alpha(x: int, y: int, radius: int, line: float) -> int:
    """Returns how much of a corner's pixel is covered, from 0 to 255."""
    from_centre = hypot(max(0, radius - x - 0.5), max(0, radius - y - 0.5))
    depth = radius - from_centre  # The pixel's middle is this far inside the edge.
    covered = min(1, max(0, depth + 0.5))
    if line:
        hollow = min(1, max(0, depth - line + 0.5))
        covered -= hollow
    return round(255 * covered)
