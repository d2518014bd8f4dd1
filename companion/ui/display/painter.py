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

MOST_PATCHES = 8  # Past this, one patch around them all is quicker.
MOST_SPARE = 100  # So many strokes are kept, since a round of turns brings the same marks back.
OLDEST_BUFFER = 4  # A buffer that is more frames old than this is painted all over.
NOTHING = Rect(0, 0, 0, 0)


class Painter:
    def __init__(self, window: Window, rotation: int | str) -> None:
        self.window = window
        self._rotation = rotation
        self.renderer: str = gl.glGetString(gl.GL_RENDERER).decode()
        self.frames = 0
        self._light = 1.0
        self._fit()

    # Fitting the page to the window

    def turn(self, rotation: int | str) -> None:
        self._rotation = rotation
        self._fit()

    def _fit(self) -> None:
        """Starts afresh, for the window's present size and the rotation."""
        self._window_size = self.window.size
        width, height = self._window_size
        self.quarters = self._degrees(width, height) // 90
        is_on_its_side = self.quarters % 2 == 1
        if is_on_its_side:
            width, height = height, width
        self._whole = Rect(0, 0, width, height)
        self.brushes = Brushes(width, height)

        self.shown: dict[Mark, Stroke] = {}
        self._spare: dict[Mark, Stroke] = {}  # These are no longer shown. The latest is last.
        self._marks: list[Mark] = []
        self._is_next_buffer_behind = False
        # These are the areas that each recent frame changed. The latest frame is first.
        self._changes: deque[list[Rect]] = deque(maxlen=OLDEST_BUFFER)
        self._set_up_canvas()

    def _degrees(self, width: int, height: int) -> int:
        if self._rotation != "auto":
            return int(self._rotation)
        return 90 if height > width else 0

    def _set_up_canvas(self) -> None:
        self._strokes = InstructionGroup()
        self._veil = InstructionGroup()
        instructions = [self._strokes, self._veil]
        if self.quarters:
            move = Translate(*self._turned(NOTHING).origin)
            rotate = Rotate(angle=-90 * self.quarters, axis=(0, 0, 1))
            instructions = [PushMatrix(), move, rotate, *instructions, PopMatrix()]
        canvas = self.window.kivy.canvas
        canvas.clear()
        for instruction in instructions:
            canvas.add(instruction)

    def on_page(self, x: float, y: float) -> Point:
        """Returns where on the turned page a place in the window is, given 0–1 from top left."""
        for _ in range(self.quarters):
            x, y = y, 1 - x
        return x * WIDTH, y * HEIGHT

    def off_page(self, point: Point) -> Point:
        """Does the opposite of `on_page`."""
        x, y = point[0] / WIDTH, point[1] / HEIGHT
        for _ in range(self.quarters):
            x, y = 1 - y, x
        return x, y

    def _turned(self, area: Rect) -> Rect:
        """Turns an area clockwise, from the upright picture's pixels to the window's."""
        width, height = self._whole.size
        for _ in range(self.quarters):
            area = Rect(area.y, width - area.right, area.h, area.w)
            width, height = height, width
        return area

    # Painting

    def show(self, marks: list[Mark], light: float) -> bool:
        """Paints a frame, unless nothing has changed. Says whether it did."""
        if self.window.size != self._window_size:
            self._fit()
        all_over = self.window.exposed or light != self._light or not self._changes
        if marks == self._marks and not all_over:
            return False
        self.catch_up()
        self._strokes.clear()
        before, after = self._replace_strokes(marks)
        if all_over:
            changed = [self._whole]
            self._dim(light)
        else:
            changed = _changed(before, after)
        self._changes.appendleft(changed)
        self._paint(_patches(changed) or [NOTHING])  # Only drawing satisfies Kivy.
        self.window.flip()
        self._marks = marks
        self._light = light
        self._is_next_buffer_behind = True
        self.frames += 1
        return True

    def _replace_strokes(self, marks: list[Mark]) -> tuple[Collection[Stroke], Collection[Stroke]]:
        """Finds a stroke for each mark. Returns the old strokes and the new, each in order."""
        was_shown = self.shown
        self.shown = {mark: was_shown.get(mark) or self._stroke(mark) for mark in marks}
        # A dictionary keeps the order, and is as quick to search as a set.
        before = dict.fromkeys(was_shown.values())
        after = dict.fromkeys(self.shown.values())
        for stroke in before:
            if stroke not in after:
                self._spare[stroke.mark] = stroke
        return before, after

    def _stroke(self, mark: Mark) -> Stroke:
        return self._spare.pop(mark, None) or self.brushes.stroke(mark)

    def catch_up(self) -> None:
        """Brings the next buffer up to date now, so that a tap has only its own change to paint."""
        if not self._is_next_buffer_behind:
            return
        age = self.window.buffers.age()
        self._is_next_buffer_behind = False
        if 0 < age <= len(self._changes):
            missed_frames = islice(self._changes, age - 1)
            self._paint(_patches(chain.from_iterable(missed_frames)))
        else:
            self._paint([self._whole])
        gl.glFlush()
        self._drop_oldest_spares()

    def _drop_oldest_spares(self) -> None:
        for mark in list(self._spare)[:-MOST_SPARE]:
            stroke = self._spare.pop(mark)
            stroke.instructions.clear()  # Otherwise its cycles would hold on to a texture.

    def _dim(self, light: float) -> None:
        self._veil.clear()
        if light < 1:
            self._veil.add(Color(0, 0, 0, 1 - light))
            self._veil.add(Rectangle(size=self._whole.size))

    def _paint(self, patches: list[Rect]) -> None:
        gl.glEnable(gl.GL_SCISSOR_TEST)
        for patch in patches:
            ground, strokes = self._visible_in(patch)
            gl.glScissor(*self._turned(patch))
            gl.glClearColor(*rgba(ground))
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)
            self._strokes.clear()
            for stroke in strokes:
                self._strokes.add(stroke.instructions)
            self.window.draw()
        gl.glDisable(gl.GL_SCISSOR_TEST)

    def _visible_in(self, patch: Rect) -> tuple[str, list[Stroke]]:
        """Returns the colour to clear a patch to, and the strokes to paint over that."""
        # Pixels count upwards, so what a Rect calls its bottom is here its top.
        left, right = patch.x, patch.right
        bottom, top = patch.y, patch.bottom
        ground = theme.BACKGROUND
        strokes: list[Stroke] = []
        for stroke in self.shown.values():
            if stroke.bottom >= top or stroke.top <= bottom:
                continue
            if stroke.left >= right or stroke.right <= left:
                continue
            inside = stroke.inside
            surrounds = inside and inside.holds(left, bottom) and inside.holds(right - 1, top - 1)
            if not surrounds:
                strokes.append(stroke)
            elif isinstance(stroke.mark, Box) and not stroke.mark.line:
                # The box hides all that is below it, as when only a key's label changes.
                ground = stroke.mark.colour
                strokes = []
        return ground, strokes


def _changed(before: Collection[Stroke], after: Collection[Stroke]) -> list[Rect]:
    """Returns where a mark came, went, or moved above or below another."""
    areas = [stroke.area for stroke in before if stroke not in after]
    areas += [stroke.area for stroke in after if stroke not in before]
    old_order = [stroke for stroke in before if stroke in after]
    new_order = [stroke for stroke in after if stroke in before]
    if old_order != new_order:
        areas += [new.area for old, new in zip(old_order, new_order, strict=True) if old is not new]
    return areas


def _overlap(a: Rect, b: Rect) -> bool:
    return a.x < b.x + b.w and b.x < a.x + a.w and a.y < b.y + b.h and b.y < a.y + a.h


def _around(areas: Iterable[Rect]) -> Rect:
    """Returns the smallest rectangle that covers them all."""
    edges = [(area.x, area.y, area.right, area.bottom) for area in areas]
    lefts, bottoms, rights, tops = zip(*edges, strict=True)
    left, bottom = min(lefts), min(bottoms)
    return Rect(left, bottom, max(rights) - left, max(tops) - bottom)


def _patches(changed: Iterable[Rect]) -> list[Rect]:
    """Returns a few rectangles that cover all the changed areas."""
    distinct_areas = list(dict.fromkeys(changed))
    patches: list[Rect] = []
    for area in distinct_areas:
        touching = [patch for patch in patches if _overlap(patch, area)]
        patches = [patch for patch in patches if patch not in touching]
        patches.append(_around([area, *touching]) if touching else area)
        if len(patches) > MOST_PATCHES:
            return [_around(distinct_areas)]
    return patches
