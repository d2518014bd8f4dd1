"""A table that notes each frame's cost, and draws the whole of every moment that begins."""

import gc
import time
from typing import NamedTuple

from companion.ui.display.window import Window
from companion.ui.read_ahead import read_ahead
from companion.ui.toolkit.motion import FRAMES_A_SECOND
from tests.table import WindowTable

BUFFER_AGE = 3  # A Pi's display path takes three buffers in turn.


class Frame(NamedTuple):
    screen: str
    is_opening: bool
    moment: str  # It is empty unless the frame is from the run through a moment.
    to_swap: float  # These are milliseconds of the loop's own CPU time.
    in_all: float  # This includes what the loop does after the swap.


class WatchedTable(WindowTable):
    seconds_a_frame = 0

    def __init__(self, data, window):
        self.frames = []
        self._swapped_at = None
        self._last_top = None
        self._last_moment = None
        window.flip = self._flip
        window.buffers.age = lambda: BUFFER_AGE
        super().__init__(data, window)
        # The loop does these two when it starts.
        read_ahead(self.app)
        gc.freeze()
        self.wait(1)
        self.frames.clear()

    def _flip(self):
        Window.flip(self.window)
        self._swapped_at = time.thread_time()

    def settle(self):
        while self.step() and self.link:
            pass
        self._run_through_new_moment()

    def step(self, moment=""):
        self._swapped_at = None
        start = time.thread_time()
        may_be_more = self.loop.step()
        end = time.thread_time()
        if self._swapped_at is not None:
            top = self.app.stack.top
            is_opening = top is not self._last_top
            self._last_top = top
            to_swap = 1000 * (self._swapped_at - start)
            in_all = 1000 * (end - start)
            self.frames.append(Frame(self.screen, is_opening, moment, to_swap, in_all))
        return may_be_more

    def _run_through_new_moment(self):
        """A scene may cut a moment short, so every frame is drawn first, with the clock stopped."""
        motion = self.app.stack.motion
        moment = motion._playing
        began = motion._began
        if moment is None or (moment, began) == self._last_moment:
            return
        self._last_moment = moment, began
        for frame in range(1, round(moment.seconds * FRAMES_A_SECOND)):
            motion._began = self.now - frame / FRAMES_A_SECOND
            self.app.view.act(lambda: None)
            self.step(moment.name)
        motion._began = began
        self.app.view.act(lambda: None)
        self.step()
