"""Moments: short movements that mark a big event, each drawn as a function of time.

A screen asks how far its moment has come, from 0 to 1, and draws that one frame. So a test can
step through a moment, and ending one early is only a matter of drawing the still picture.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import floor
from typing import NamedTuple

from companion.ui.toolkit.layout import Rect
from companion.ui.toolkit.notices import Cue, Notices
from companion.ui.toolkit.timers import Timers

LONGEST = 2.0  # No moment lasts more seconds than this.
FRAMES_A_SECOND = 60


class Moment(NamedTuple):
    name: str
    cue: Cue | None
    seconds: float = LONGEST


class Motion:
    """Plays one moment at a time, while the screen that it belongs to is on top."""

    def __init__(self, timers: Timers, notices: Notices) -> None:
        self._timers = timers
        self._notices = notices
        # If motion is off, a moment is only its sound.
        self.is_on: Callable[[], bool] = lambda: True
        self._waiting: tuple[object, Moment] | None = None
        self._playing: Moment | None = None
        self._began = 0.0

    @property
    def is_moving(self) -> bool:
        return self._playing is not None

    def progress(self, moment: Moment) -> float | None:
        """Returns how far that moment has come, from 0 to 1, or None if it is not playing."""
        if moment != self._playing:
            return None
        elapsed = self._timers.now - self._began
        return clamped(elapsed / moment.seconds)

    @contextmanager
    def stilled(self) -> Iterator[None]:
        """Whatever is drawn meanwhile is the still picture. The moment goes on afterwards."""
        playing = self._playing
        self._playing = None
        try:
            yield
        finally:
            self._playing = playing

    def hold_for(self, screen: object, moment: Moment) -> None:
        """Keeps a moment until that screen is on top."""
        self._waiting = screen, moment

    def follow(self, top: object) -> None:
        """Ends what was playing, and begins any moment that has waited for this screen."""
        self.end()
        if self._waiting is None:
            return
        screen, moment = self._waiting
        if screen is top:
            self._waiting = None
            self._begin(moment)

    def end(self) -> None:
        self._playing = None
        self._timers.cancel("motion")

    def forget(self) -> None:
        """Ends what was playing, and drops what was waiting, since the play has moved on."""
        self.end()
        self._waiting = None

    def _begin(self, moment: Moment) -> None:
        if moment.cue:
            self._notices.cue(moment.cue)
        if self.is_on():
            self._playing = moment
            self._began = self._timers.clock()
            self._next_frame()

    def _next_frame(self) -> None:
        """Frames keep to a fixed beat, so a slow one is dropped and delays no other."""
        assert self._playing
        elapsed = self._timers.clock() - self._began
        if elapsed >= self._playing.seconds:
            self.end()
            return
        # The half keeps a frame that comes exactly on time from being asked for again.
        frame = floor(elapsed * FRAMES_A_SECOND + 0.5) + 1
        self._timers.set_at("motion", self._began + frame / FRAMES_A_SECOND, self._next_frame)


# Shaping a moment's progress


def clamped(progress: float) -> float:
    return max(0.0, min(1.0, progress))


def during(progress: float, start: float, end: float) -> float:
    """Returns the progress, from 0 to 1, of the part of a moment that lies between those two."""
    return clamped((progress - start) / (end - start))


def slowing(progress: float) -> float:
    return 1 - (1 - progress) ** 3


def quickening(progress: float) -> float:
    return progress**3


def gently(progress: float) -> float:
    """Starts and ends slowly."""
    return progress * progress * (3 - 2 * progress)


# Things on their way from one value to another


def between(start: float, end: float, progress: float) -> float:
    return start + (end - start) * progress


def rect_between(start: Rect, end: Rect, progress: float) -> Rect:
    return Rect(*(between(first, last, progress) for first, last in zip(start, end, strict=True)))


def colour_between(start: str, end: str, progress: float) -> str:
    """Both colours are #RRGGBB."""
    pairs = zip(bytes.fromhex(start[1:]), bytes.fromhex(end[1:]), strict=True)
    mixed = bytes(round(between(first, last, progress)) for first, last in pairs)
    return f"#{mixed.hex().upper()}"


def faded(colour: str, opacity: float) -> str:
    """Returns a #RRGGBB colour with that opacity, from 0 to 1."""
    if opacity == 1:
        return colour
    return f"{colour}{round(255 * opacity):02X}"
