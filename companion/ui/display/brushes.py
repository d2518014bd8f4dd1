"""Each kind of mark as Kivy instructions.

Edges are smoothed by small textures, since multisampling is slow to start and to draw.
"""

from functools import cache
from math import hypot
from typing import Any

from kivy.graphics import BorderImage, Color, InstructionGroup, Mesh, Rectangle
from kivy.graphics.texture import Texture
from msgspec import Struct

from companion.ui.display import triangles
from companion.ui.display.lettering import Lettering, lettering
from companion.ui.toolkit.layout import HEIGHT, WIDTH, Point, Rect
from companion.ui.toolkit.marks import Bitmap, Box, Line, Mark, Shape, Text

WHITE_PIXEL = b"\xff\xff\xff\xff"
CLEAR_PIXEL = b"\xff\xff\xff\x00"
# Each of these picks one channel of every pixel.
REDS = slice(0, None, 4)
GREENS = slice(1, None, 4)
BLUES = slice(2, None, 4)
ALPHAS = slice(3, None, 4)

Drawing = tuple[Any, Rect]  # It is a Kivy instruction, and the pixels that it covers.


class Stroke(Struct, eq=False):
    """Holds a mark that is ready to paint. It equals only itself, so is far quicker to look up."""

    mark: Mark
    instructions: Any
    # The edges are in pixels, from the bottom left, as OpenGL has it.
    left: float
    bottom: float
    right: float
    top: float
    inside: Rect | None  # Here a box is all one colour, or an outline leaves all as it was.

    @property
    def area(self) -> Rect:
        return Rect(self.left, self.bottom, self.right - self.left, self.top - self.bottom)


@cache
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
        left = round(rect.x * self._x_scale)
        right = round(rect.right * self._x_scale)
        top = round(rect.y * self._y_scale)
        bottom = round(rect.bottom * self._y_scale)
        return Rect(left, self.height - bottom, right - left, bottom - top)

    def _point(self, point: Point) -> Point:
        x, y = point
        return x * self._x_scale, self.height - y * self._y_scale

    def lettering(self, mark: Text) -> Lettering:
        room = self.pixels(mark.rect)
        size = round(mark.size * self.scale)
        wrap = mark.align if mark.wrap else None
        return lettering(mark.text, size, mark.bold, int(room.w), int(room.h), wrap, self.scale)

    def stroke(self, mark: Mark) -> Stroke:
        match mark:
            case Box():
                instruction, area = self._box(mark)
            case Text():
                instruction, area = self._text(mark)
            case Shape():
                instruction, area = self._shape(mark)
            case Line():
                instruction, area = self._line(mark)
            case Bitmap():
                instruction, area = self._bitmap(mark)
        colour = "#FFFFFF" if isinstance(mark, Bitmap) else mark.colour
        group = InstructionGroup()
        group.add(Color(*rgba(colour)))
        group.add(instruction)
        inside = self._inside(mark, area)
        return Stroke(mark, group, area.x, area.y, area.right, area.bottom, inside)

    def _inside(self, mark: Mark, area: Rect) -> Rect | None:
        """Returns the part of an opaque box that is clear of its corners and its outline."""
        if not isinstance(mark, Box):
            return None
        _red, _green, _blue, alpha = rgba(mark.colour)
        if alpha < 1:
            return None
        # An outline's smoothed edge takes one pixel more.
        outline = mark.line * self.scale + 1 if mark.line else 0
        return area.inset(mark.radius * self.scale, outline)

    def _box(self, mark: Box) -> Drawing:
        area = self.pixels(mark.rect)
        radius = int(min(mark.radius * self.scale, area.w / 2, area.h / 2))
        if not radius:
            return Rectangle(pos=area.origin, size=area.size), area
        corners = _corners(radius, mark.line * self.scale)
        box = BorderImage(texture=corners, border=[radius] * 4, pos=area.origin, size=area.size)
        return box, area

    def _text(self, mark: Text) -> Drawing:
        room = self.pixels(mark.rect)
        texture = self.lettering(mark).texture
        width, height = texture.size
        if mark.align == "left":
            x = room.x
        elif mark.align == "center":
            x = room.x + (room.w - width) // 2
        else:
            x = room.right - width
        y = room.y + (room.h - height) // 2
        area = Rect(x, y, width, height)
        return Rectangle(texture=texture, pos=area.origin, size=area.size), area

    def _shape(self, mark: Shape) -> Drawing:
        return _mesh(triangles.of_shape(mark.polygons, self._point(mark.centre), self.scale))

    def _line(self, mark: Line) -> Drawing:
        return _mesh(triangles.of_line(map(self._point, mark.points), mark.width * self.scale))

    def _bitmap(self, mark: Bitmap) -> Drawing:
        room = self.pixels(mark.rect)
        enlargement = max(1, min(room.size) // mark.side)
        side = enlargement * mark.side
        area = Rect(room.x + (room.w - side) // 2, room.y + (room.h - side) // 2, side, side)
        pixels = bytearray(WHITE_PIXEL * len(mark.pixels))
        for channel in (REDS, GREENS, BLUES):
            pixels[channel] = mark.pixels
        texture = _texture(mark.side, mark.side, pixels)
        texture.flip_vertical()
        return Rectangle(texture=texture, pos=area.origin, size=area.size), area


def _mesh(filled: triangles.Triangles) -> Drawing:
    vertices, indices, area = filled
    return Mesh(vertices=vertices, indices=indices, mode="triangles", texture=_fade()), area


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


@cache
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
