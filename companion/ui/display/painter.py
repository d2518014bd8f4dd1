"""Paints marks into a picture that is kept, repainting only what changed, then shows it."""

from collections.abc import Iterable, Iterator

from kivy.graphics import Color, Fbo, Rectangle
from kivy.graphics import opengl as gl

from companion.ui import theme
from companion.ui.display.brushes import Brushes, Stroke, rgba
from companion.ui.display.window import Window
from companion.ui.marks import HEIGHT, WIDTH, Mark, Point, Rect

MOST_PATCHES = 8  # past this, one patch around them all is quicker
# The picture's corners, anticlockwise from the bottom left, as the window's corners take them.
CORNERS = ((0, 0), (1, 0), (1, 1), (0, 1))


class Painter:
    def __init__(self, window: Window, rotation: int | str) -> None:
        self.window, self._rotation = window, rotation
        self.renderer: str = gl.glGetString(gl.GL_RENDERER).decode()
        self.frames = 0
        self._size = (0, 0)
        self._light = 1.0
        self._window_keeps_frames = False
        self._fit()

    def _fit(self) -> None:
        width, height = self._size = self.window.size
        automatic = 90 if height > width else 0
        self.quarters = int(automatic if self._rotation == "auto" else self._rotation) // 90
        size = (height, width) if self.quarters % 2 else (width, height)
        self.brushes = Brushes(*size)
        self.painted: dict[Mark, Stroke] = {}
        self.shown: dict[Mark, Rect] = {}
        self._marks: list[Mark] = []
        self._picture = Fbo(size=size, clear_color=rgba(theme.BACKGROUND))
        self._picture.texture.mag_filter = self._picture.texture.min_filter = "nearest"
        turned = CORNERS[self.quarters :] + CORNERS[: self.quarters]
        canvas = self.window.kivy.canvas
        canvas.clear()
        with canvas:
            self._tint = Color(self._light, self._light, self._light)
            shown = Rectangle(texture=self._picture.texture, size=self._size)
        shown.tex_coords = [part for corner in turned for part in corner]

    def on_page(self, x: float, y: float) -> Point:
        """From the window's own 0–1, from its top left, to the page that is turned within it."""
        for _ in range(self.quarters):
            x, y = y, 1 - x
        return x * WIDTH, y * HEIGHT

    def show(self, marks: list[Mark], light: float) -> bool:
        """False if nothing had changed, so that nothing was drawn."""
        if self.window.size != self._size:
            self._fit()
        all_over = self.window.exposed or light != self._light
        if marks == self._marks and not all_over:
            return False
        self.paint(marks)
        areas = {mark: stroke.area for mark, stroke in self.painted.items()}
        partly = self._window_keeps_frames and not all_over and not self.quarters
        patches = _patches(self.shown, areas) if partly else [Rect(0, 0, *self._size)]
        self._tint.rgb = [light] * 3
        gl.glDisable(gl.GL_BLEND)
        for _ in _within(patches):
            self.window.draw()
        gl.glEnable(gl.GL_BLEND)
        self.window.flip()
        if not self.frames:
            self._window_keeps_frames = self._kept_the_frame()
        self.shown, self._marks, self._light = areas, marks, light
        self.frames += 1
        return True

    def paint(self, marks: list[Mark]) -> None:
        """Bring the picture up to these marks, unseen. Done ahead, it leaves `show` only a copy."""
        before, picture = self.painted, self._picture
        self.painted = {mark: before.get(mark) or self.brushes.stroke(mark) for mark in marks}
        areas = ({mark: s.area for mark, s in each.items()} for each in (before, self.painted))
        for patch in _within(_patches(*areas) if before else [Rect(0, 0, *picture.size)]):
            picture.bind()
            picture.clear_buffer()
            picture.release()
            for stroke in self.painted.values():
                if _overlap(stroke.area, patch):
                    picture.add(stroke.instructions)
            picture.draw()
            picture.clear()
        gl.glFlush()
        for mark in before.keys() - self.painted.keys():
            before[mark].instructions.clear()  # or its cycles hold a texture until a collection

    def _kept_the_frame(self) -> bool:
        """Software GL is slow to copy a whole picture, but may keep the last one to patch."""
        if "llvmpipe" not in self.renderer:
            return False  # a GPU copies it for next to nothing, and promises to keep nothing
        return any(gl.glReadPixels(0, 0, 1, 1, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE)[:3])


def _overlap(a: Rect, b: Rect) -> bool:
    return a.x < b.x + b.w and b.x < a.x + a.w and a.y < b.y + b.h and b.y < a.y + a.h


def _around(areas: Iterable[Rect]) -> Rect:
    lefts, bottoms, rights, tops = zip(*((a.x, a.y, a.right, a.bottom) for a in areas), strict=True)
    return Rect(min(lefts), min(bottoms), max(rights) - min(lefts), max(tops) - min(bottoms))


def _within(patches: list[Rect]) -> Iterator[Rect]:
    gl.glEnable(gl.GL_SCISSOR_TEST)
    for patch in patches:
        gl.glScissor(*patch)
        yield patch
    gl.glDisable(gl.GL_SCISSOR_TEST)


def _patches(before: dict[Mark, Rect], after: dict[Mark, Rect]) -> list[Rect]:
    """A few rectangles that cover every mark that came or went."""
    areas = [area for mark, area in before.items() if mark not in after]
    areas += [area for mark, area in after.items() if mark not in before]
    patches: list[Rect] = []
    for area in areas:
        touching = [patch for patch in patches if _overlap(patch, area)]
        patches = [patch for patch in patches if patch not in touching]
        patches.append(_around([area, *touching]) if touching else area)
        if len(patches) > MOST_PATCHES:
            return [_around(areas)]
    return patches
