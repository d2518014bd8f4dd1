"""When keys and clicks happened. SDL gives them in order, but only the kernel and X say when."""

import ctypes
import struct
import time
from collections import defaultdict, deque

from hardware.events import Keystroke

OLDEST = 600  # seconds; an X server whose stamps look older is on another machine

# From SDL_events.h, SDL_syswm.h, X.h, Xlib.h and XInput2.h, on 64-bit systems.
_SDL_SYSWMEVENT, _SDL_ENABLE = 0x201, 1
_KEY_PRESS, _KEY_RELEASE, _BUTTON_PRESS, _BUTTON_RELEASE, _GENERIC = 2, 3, 4, 5, 35
_TOUCH_BEGIN, _TOUCH_END = 18, 20
_SDL_EVENT = struct.Struct("I4xP")  # type, message
_KEY_OR_BUTTON = struct.Struct("i52xL20xI")  # type, time, key or button
_COOKIE = struct.Struct("36xi8xP")  # evtype, data
_DEVICE_EVENT = struct.Struct("40xL")  # time
_Watcher = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p)


class Moments:
    def __init__(self) -> None:
        self._waiting: dict[tuple[bool, bool], deque[float]] = defaultdict(deque)

    def add(self, stroke: Keystroke) -> None:
        self._waiting[stroke.is_mouse, stroke.down].append(stroke.at)

    def take(self, is_mouse: bool, down: bool, otherwise: float) -> float:
        waiting = self._waiting[is_mouse, down]
        return waiting.popleft() if waiting else otherwise

    def forget_before(self, moment: float) -> None:
        """SDL has been asked since then, so these are strokes that it does not pass on."""
        for waiting in self._waiting.values():
            while waiting and waiting[0] < moment:
                waiting.popleft()

    def watch_x11(self, sdl: ctypes.CDLL) -> None:
        self._watcher = _Watcher(self._see)
        sdl.SDL_EventState(_SDL_SYSWMEVENT, _SDL_ENABLE)
        sdl.SDL_AddEventWatch(self._watcher, None)

    def _see(self, _: int, event: int) -> int:
        kind, message = _read(_SDL_EVENT, event)
        if kind == _SDL_SYSWMEVENT and (stroke := _stroke(message + 8)):
            is_mouse, down, milliseconds = stroke
            now = time.monotonic()
            age = (int(now * 1000) - milliseconds) % 2**32 / 1000
            self.add(Keystroke(is_mouse, down, now - age if age < OLDEST else now))
        return 0


def _stroke(x_event: int) -> tuple[bool, bool, int] | None:
    kind, milliseconds, button = _read(_KEY_OR_BUTTON, x_event)
    if kind in (_KEY_PRESS, _KEY_RELEASE):
        return False, kind == _KEY_PRESS, milliseconds
    if kind in (_BUTTON_PRESS, _BUTTON_RELEASE) and button == 1:
        return True, kind == _BUTTON_PRESS, milliseconds
    if kind == _GENERIC:  # SDL makes clicks of a touch screen's taps.
        touch, data = _read(_COOKIE, x_event)
        if touch in (_TOUCH_BEGIN, _TOUCH_END) and data:
            return True, touch == _TOUCH_BEGIN, _read(_DEVICE_EVENT, data)[0]
    return None


def _read(layout: struct.Struct, address: int) -> tuple[int, ...]:
    return layout.unpack(ctypes.string_at(address, layout.size))
