"""When keys and clicks happened. SDL gives them in order, but only the kernel and X say when."""

import ctypes
import struct
import time
from collections import defaultdict, deque

from hardware.events import Keystroke

OLDEST = 600  # An X server whose stamps look more seconds old than this is on another machine.

# These are from SDL_events.h, SDL_syswm.h, X.h, Xlib.h and XInput2.h, on 64-bit systems.
_SDL_SYSWMEVENT = 0x201
_SDL_ENABLE = 1
_X_EVENT_OFFSET = 8  # X's own event is this far into SDL's message.
_KEY_PRESS = 2
_KEY_RELEASE = 3
_BUTTON_PRESS = 4
_BUTTON_RELEASE = 5
_GENERIC = 35
_LEFT_BUTTON = 1
_TOUCH_BEGIN = 18
_TOUCH_END = 20
_SDL_EVENT = struct.Struct("I4xP")  # It reads the type and the message.
_KEY_OR_BUTTON = struct.Struct("i52xL20xI")  # It reads the type, the time, and the key or button.
_COOKIE = struct.Struct("36xi8xP")  # It reads the evtype and the data.
_DEVICE_EVENT = struct.Struct("40xL")  # It reads the time.
_Watcher = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p)


class KeystrokeTimes:
    def __init__(self) -> None:
        # There is a queue of times for each pair of `is_mouse` and `down`.
        self._waiting: dict[tuple[bool, bool], deque[float]] = defaultdict(deque)

    def add(self, keystroke: Keystroke) -> None:
        self._waiting[keystroke.is_mouse, keystroke.down].append(keystroke.at)

    def take(self, is_mouse: bool, down: bool, otherwise: float) -> float:
        """Returns the time of the oldest such keystroke that is not yet taken."""
        waiting = self._waiting[is_mouse, down]
        return waiting.popleft() if waiting else otherwise

    def forget_before(self, polled_at: float) -> None:
        """Forgets older keystrokes. SDL has been asked since, so it does not pass these on."""
        for waiting in self._waiting.values():
            while waiting and waiting[0] < polled_at:
                waiting.popleft()

    def watch_x11(self, sdl: ctypes.CDLL) -> None:
        self._watcher = _Watcher(self._see)
        sdl.SDL_EventState(_SDL_SYSWMEVENT, _SDL_ENABLE)
        sdl.SDL_AddEventWatch(self._watcher, None)

    def _see(self, _user_data: int, sdl_event: int) -> int:
        kind, message = _read(_SDL_EVENT, sdl_event)
        if kind == _SDL_SYSWMEVENT:
            keystroke = _keystroke_in(message + _X_EVENT_OFFSET)
            if keystroke is not None:
                self.add(keystroke)
        return 0


def _keystroke_in(x_event: int) -> Keystroke | None:
    kind, stamp, button = _read(_KEY_OR_BUTTON, x_event)
    if kind in (_KEY_PRESS, _KEY_RELEASE):
        return Keystroke(is_mouse=False, down=kind == _KEY_PRESS, at=_time_of(stamp))
    if kind in (_BUTTON_PRESS, _BUTTON_RELEASE) and button == _LEFT_BUTTON:
        return Keystroke(is_mouse=True, down=kind == _BUTTON_PRESS, at=_time_of(stamp))
    if kind == _GENERIC:  # SDL makes clicks of a touch screen's taps.
        touch_kind, data = _read(_COOKIE, x_event)
        if touch_kind in (_TOUCH_BEGIN, _TOUCH_END) and data:
            (stamp,) = _read(_DEVICE_EVENT, data)
            return Keystroke(is_mouse=True, down=touch_kind == _TOUCH_BEGIN, at=_time_of(stamp))
    return None


def _time_of(stamp: int) -> float:
    """Returns the time on our clock of X's stamp, which counts milliseconds in 32 bits."""
    now = time.monotonic()
    milliseconds_ago = (int(now * 1000) - stamp) % 2**32
    age = milliseconds_ago / 1000
    return now - age if age < OLDEST else now


def _read(layout: struct.Struct, address: int) -> tuple[int, ...]:
    return layout.unpack(ctypes.string_at(address, layout.size))
