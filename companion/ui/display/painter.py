"""Paints marks into the window, repainting only what the driver's buffer does not already hold."""

from collections import deque
from collections.abc import Collection, Iterable
from itertools import chain, islice

from kivy.graphics import (
    Color,
    InstructionGroup,
    PopMatrix,
    PushMatrix,
    Rectangle,
    Rotate,
    Translate,
)
from kivy.graphics import opengl as gl

from companion.ui.display.brushes import Brushes, Stroke, rgba
from companion.ui.display.window import Window
from companion.ui.toolkit import theme
from companion.ui.toolkit.layout import HEIGHT, WIDTH, Point, Rect
from companion.ui.toolkit.marks import Box, Mark

MOST_PATCHES = 8  # past this, one patch around them all is quicker
MOST_SPARE = 100  # strokes; a round of turns brings the same marks back
OLDEST_BUFFER = 4  # frames
NOTHING = Rect(0, 0, 0, 0)


class Painter:
    def __init__(self, window: Window, rotation: int | str) -> None:
        self.window, self._rotation = window, rotation
        self.renderer: str = gl.glGetString(gl.GL_RENDERER).decode()
        self.frames = 0
        self._light = 1.0
        self._fit()

    def _fit(self) -> None:
        width, height = self._size = self.window.size
        automatic = 90 if height > width else 0
        self.quarters = int(automatic if self._rotation == "auto" else self._rotation) // 90
        self._whole = Rect(0, 0, *((height, width) if self.quarters % 2 else (width, height)))
        self.brushes = Brushes(int(self._whole.w), int(self._whole.h))
        self.shown: dict[Mark, Stroke] = {}
        self._spare: dict[Mark, Stroke] = {}  # no longer shown, the latest last
        self._marks: list[Mark] = []
        self._is_behind = False  # the buffer that the next frame goes into
        self._changes: deque[list[Rect]] = deque(maxlen=OLDEST_BUFFER)  # by frame, the latest first
        self._strokes, self._veil = InstructionGroup(), InstructionGroup()
        origin = self._turned(NOTHING)[:2]
        turn = Translate(*origin), Rotate(angle=-90 * self.quarters, axis=(0, 0, 1))
        self.window.kivy.canvas.clear()
        picture = self._strokes, self._veil
        for instruction in (
            (PushMatrix(), *turn, *picture, PopMatrix()) if self.quarters else picture
        ):
            self.window.kivy.canvas.add(instruction)

    def turn(self, rotation: int | str) -> None:
        self._rotation = rotation
        self._fit()

    def off_page(self, point: Point) -> Point:
        x, y = point[0] / WIDTH, point[1] / HEIGHT
        for _ in range(self.quarters):
            x, y = 1 - y, x
        return x, y

    def on_page(self, x: float, y: float) -> Point:
        """From the window's own 0–1, from its top left, to the page that is turned within it."""
        for _ in range(self.quarters):
            x, y = y, 1 - x
        return x * WIDTH, y * HEIGHT

    def _turned(self, area: Rect) -> Rect:
        """From the upright picture's pixels to the window's, turning clockwise."""
        width, height = self._whole[2:]
        for _ in range(self.quarters):
            area, width, height = Rect(area.y, width - area.right, area.h, area.w), height, width
        return area

    def show(self, marks: list[Mark], light: float) -> bool:
        """False if nothing had changed, so that nothing was drawn."""
        if self.window.size != self._size:
            self._fit()
        all_over = self.window.exposed or light != self._light or not self._changes
        if marks == self._marks and not all_over:
            return False
        self.catch_up()
        self._strokes.clear()
        before = self.shown
        self.shown = {mark: before.get(mark) or self._stroke(mark) for mark in marks}
        old, new = dict.fromkeys(before.values()), dict.fromkeys(self.shown.values())
        self._changes.appendleft([self._whole] if all_over else _changed(old, new))
        self._spare.update((it.mark, it) for it in old if it not in new)
        if all_over:
            self._dim(light)
        self._paint(_patches(self._changes[0]) or [NOTHING])  # Only drawing satisfies Kivy.
        self.window.flip()
        self._marks, self._light, self._is_behind = marks, light, True
        self.frames += 1
        return True

    def _stroke(self, mark: Mark) -> Stroke:
        return self._spare.pop(mark, None) or self.brushes.stroke(mark)

    def catch_up(self) -> None:
        """Bring the next buffer up to date now, so that a tap has only its own change to paint."""
        if self._is_behind:
            age, self._is_behind = self.window.buffers.age(), False
            missed = chain(*islice(self._changes, max(0, age - 1)))
            self._paint(_patches(missed) if 0 < age <= len(self._changes) else [self._whole])
            gl.glFlush()
            for mark in list(self._spare)[:-MOST_SPARE]:
                self._spare.pop(mark).instructions.clear()  # or its cycles would hold a texture

    def _dim(self, light: float) -> None:
        self._veil.clear()
        if light < 1:
            self._veil.add(Color(0, 0, 0, 1 - light))
            self._veil.add(Rectangle(size=self._whole[2:]))

    def _paint(self, patches: list[Rect]) -> None:
        gl.glEnable(gl.GL_SCISSOR_TEST)
        for patch in patches:
            ground, above = theme.BACKGROUND, list[InstructionGroup]()
            left, bottom, right, top = patch.x, patch.y, patch.right, patch.bottom
            for it in self.shown.values():
                if it.bottom >= top or it.top <= bottom or it.left >= right or it.right <= left:
                    continue
                mark, inside = it.mark, it.inside
                if not (inside and inside.holds(left, bottom) and inside.holds(right - 1, top - 1)):
                    above.append(it.instructions)
                elif isinstance(mark, Box) and not mark.line:
                    ground, above = mark.colour, []  # as when only a key's label changes
            gl.glScissor(*self._turned(patch))
            gl.glClearColor(*rgba(ground))
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)
            self._strokes.clear()
            for instructions in above:
                self._strokes.add(instructions)
            self.window.draw()
        gl.glDisable(gl.GL_SCISSOR_TEST)


def _changed(before: Collection[Stroke], after: Collection[Stroke]) -> list[Rect]:
    """Where a mark came, went, or moved above or below another."""
    areas = [it.area for it in before if it not in after]
    areas += [it.area for it in after if it not in before]
    old_order = [it for it in before if it in after]
    new_order = [it for it in after if it in before]
    if old_order != new_order:
        areas += [new.area for old, new in zip(old_order, new_order, strict=True) if old is not new]
    return areas


def _overlap(a: Rect, b: Rect) -> bool:
    return a.x < b.x + b.w and b.x < a.x + a.w and a.y < b.y + b.h and b.y < a.y + a.h


def _around(areas: Iterable[Rect]) -> Rect:
    lefts, bottoms, rights, tops = zip(*((a.x, a.y, a.right, a.bottom) for a in areas), strict=True)
    return Rect(min(lefts), min(bottoms), max(rights) - min(lefts), max(tops) - min(bottoms))


def _patches(changed: Iterable[Rect]) -> list[Rect]:
    """A few rectangles that cover them all."""
    areas, patches = list(dict.fromkeys(changed)), list[Rect]()
    for area in areas:
        touching = [patch for patch in patches if _overlap(patch, area)]
        patches = [patch for patch in patches if patch not in touching]
        patches.append(_around([area, *touching]) if touching else area)
        if len(patches) > MOST_PATCHES:
            return [_around(areas)]
    return patches
