"""Paints marks into the window, repainting only what the driver's buffer does not already hold."""

from collections import deque
from functools import lru_cache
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

from companion.ui.display.brushes import Brushes, Sheaf, Stroke, rgba
from companion.ui.display.patches import Patch, changes_between, merged
from companion.ui.display.window import Window
from companion.ui.toolkit import theme
from companion.ui.toolkit.layout import HEIGHT, WIDTH, Point, Rect
from companion.ui.toolkit.marks import Box, Mark

MOST_KEPT = 256  # So many strokes are kept, since a round of turns brings the same marks back.
OLDEST_BUFFER = 4  # A buffer that is more frames old than this is painted all over.
NOTHING = Patch(0, 0, 0, 0)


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
        self._size = width, height
        self._whole = Patch(0, 0, width, height)
        self.brushes = Brushes(width, height)

        self.shown: dict[Mark, Stroke] = {}
        self._stroke = lru_cache(maxsize=MOST_KEPT)(self.brushes.stroke)
        self._marks: list[Mark] = []
        self._is_next_buffer_behind = False
        # These are the areas that each recent frame changed. The latest frame is first.
        self._changes: deque[list[Patch]] = deque(maxlen=OLDEST_BUFFER)
        self._set_up_canvas()

    def _degrees(self, width: int, height: int) -> int:
        if self._rotation != "auto":
            return int(self._rotation)
        return 90 if height > width else 0

    def _set_up_canvas(self) -> None:
        self._sheaf = Sheaf()
        self._veil = InstructionGroup()
        instructions = [self._sheaf.group, self._veil]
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

    def _turned(self, patch: Patch) -> Rect:
        """Turns a patch clockwise, from the upright picture's pixels to the window's."""
        left, bottom, right, top = patch
        area = Rect(left, bottom, right - left, top - bottom)
        width, height = self._size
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
        before = self.shown
        self.shown = {mark: before.get(mark) or self._stroke(mark) for mark in marks}
        if all_over:
            changed = [self._whole]
            self._dim(light)
        else:
            changed = changes_between(before.values(), self.shown.values())
        # Only drawing satisfies Kivy, so there is always a patch.
        self._paint(merged([*changed, *self._missed()]) or [NOTHING])
        self.window.flip()
        self._changes.appendleft(changed)
        self._marks = marks
        self._light = light
        self._is_next_buffer_behind = True
        self.frames += 1
        return True

    def catch_up(self) -> None:
        """Brings the next buffer up to date now, so that a tap has only its own change to paint."""
        if self._is_next_buffer_behind:
            self._paint(merged(self._missed()))
            self._is_next_buffer_behind = False
            gl.glFlush()

    def _missed(self) -> list[Patch]:
        """Returns where the next buffer differs from the picture that is showing."""
        if not self._is_next_buffer_behind:
            return []
        age = self.window.buffers.age()
        if not 0 < age <= len(self._changes):
            return [self._whole]
        missed_frames = islice(self._changes, age - 1)
        return list(chain.from_iterable(missed_frames))

    def _dim(self, light: float) -> None:
        self._veil.clear()
        if light < 1:
            self._veil.add(Color(0, 0, 0, 1 - light))
            self._veil.add(Rectangle(size=self._size))

    def _paint(self, patches: list[Patch]) -> None:
        gl.glEnable(gl.GL_SCISSOR_TEST)
        for patch in patches:
            ground, strokes = self._visible_in(patch)
            gl.glScissor(*self._turned(patch))
            gl.glClearColor(*rgba(ground))
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)
            self._sheaf.fill(strokes)
            self.window.draw()
        gl.glDisable(gl.GL_SCISSOR_TEST)

    def _visible_in(self, patch: Patch) -> tuple[str, list[Stroke]]:
        """Returns the colour to clear a patch to, and the strokes to paint over that."""
        left, bottom, right, top = patch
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
