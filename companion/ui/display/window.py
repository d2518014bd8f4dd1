"""Kivy's window, without its event loop. Kivy's internals are used only here.

Kivy's own loop draws, then sleeps, then handles input, which costs each tap a frame or two
and wakes an idle device sixty times a second.
"""

import ctypes
import logging
import os
import select
import sys
from collections.abc import Iterator
from math import inf
from pathlib import Path
from typing import Any

from msgspec import Struct

from companion.basics.refusal import Refused
from companion.ui.display.buffers import Buffers
from companion.ui.display.direct import DirectScreen
from companion.ui.display.keystroke_times import KeystrokeTimes
from hardware.events import SEAT_BUTTONS, Keystroke

# Kivy lists every texture ever made until it is flushed, which costs a garbage collection.
FLUSH_EVERY = 500
M_MMAP_THRESHOLD = -3  # This is from malloc.h.

# These are Kivy's codes for keys.
BACKSPACE = 8
ENTER = 13
SPACE = 32
KEYPAD_1 = 257
KEYPAD_ENTER = 271
RIGHT_ARROW = 275
LEFT_ARROW = 276
F1 = 282

BUTTON_KEYS = {
    SPACE: "go",
    ENTER: "go",
    KEYPAD_ENTER: "go",
    BACKSPACE: "undo",
    LEFT_ARROW: "prev",
    RIGHT_ARROW: "next",
    **dict(enumerate(SEAT_BUTTONS, start=ord("1"))),
    **dict(enumerate(SEAT_BUTTONS, start=KEYPAD_1)),
}
CONSOLE_KEYS = range(F1, F1 + 12)


class Click(Struct, frozen=True):
    """Says that the left button moved, at a place from 0 to 1, measured from the top left."""

    down: bool
    x: float
    y: float


class KeyEvent(Struct, frozen=True):
    code: int
    down: bool


class TextEvent(Struct, frozen=True):
    text: str


WindowInput = Click | KeyEvent | TextEvent


class Window:
    def __init__(self, driver: str, size: tuple[int, int], fullscreen: bool) -> None:
        try:
            self.buffers = Buffers()
        except OSError:
            raise Refused("drawing needs EGL: sudo apt install libegl1") from None
        _configure(driver, size, fullscreen)
        # Textures come and go all evening. Mapped one by one, they leave no holes in the heap.
        ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, 32 * 1024)
        _skip_widget_styles()
        from kivy.base import EventLoop
        from kivy.clock import Clock
        from kivy.config import Config
        from kivy.graphics.context import get_context

        self._direct = DirectScreen(self.buffers) if driver == "kmsdrm" else None
        if self._direct:
            Config.setall("graphics", {"position": "custom", "left": self._direct.position})
        self.kivy = _open_window(driver)
        self._event_loop = EventLoop
        self._clock = Clock
        self._context = get_context()
        self._keystroke_times = KeystrokeTimes()
        self._inputs: list[WindowInput] = []
        self._is_blank = False
        self._flushed_at = 0  # This is a count of the ticks of Kivy's clock.
        self.kivy.set_title("Table Companion")
        self._listen()

        self.is_on_desktop = driver == "x11"
        if self.is_on_desktop:
            self._x11_socket = self._find_x11_socket()
            sdl = ctypes.CDLL(sys.modules["kivy.core.window._window_sdl2"].__file__)
            self._keystroke_times.watch_x11(sdl)
            is_worked_by_touch = fullscreen and sdl.SDL_GetNumTouchDevices()
            self.show_pointer(not is_worked_by_touch)
        if self._direct:
            self._direct.take()
            self.flip()  # Going full screen makes SDL throw the first frame away.

    def close(self) -> None:
        if self._direct:  # Otherwise the console's keyboard would stay mute.
            self.kivy.close()

    def _find_x11_socket(self) -> int:
        """Returns what to wait on for X's events."""
        display = ctypes.c_void_p(self.kivy.get_window_info().display)
        return int(ctypes.CDLL("libX11.so.6").XConnectionNumber(display))

    @property
    def size(self) -> tuple[int, int]:
        width, height = self.kivy.size
        return int(width), int(height)

    @property
    def closed(self) -> bool:
        return bool(self._event_loop.quit)

    @property
    def exposed(self) -> bool:
        """Says whether the system has lost what was on the screen."""
        return self._is_blank or bool(self.kivy.canvas.needs_redraw)

    @property
    def is_showing(self) -> bool:
        """Says whether there is anywhere to paint. If not, nothing may be painted."""
        return self._direct is None or self._direct.is_showing

    @property
    def was_away(self) -> bool:
        """Says whether the events that `poll` last collected may have been meant for another."""
        return self._direct is not None and self._direct.was_away

    @property
    def is_outdated(self) -> bool:
        """Says whether there is another screen to draw on, which SDL needs a new process for."""
        return self._direct is not None and self._direct.is_outdated

    @property
    def sources(self) -> dict[int, int]:
        """Returns what to poll, and for what."""
        if self.is_on_desktop:
            return {self._x11_socket: select.POLLIN}
        return self._direct.sources if self._direct else {}

    @property
    def longest_sleep(self) -> float:
        is_between_screens = self._direct and (
            self._direct.is_returning or self._direct.is_outdated
        )
        return 0.05 if is_between_screens else inf

    def show_pointer(self, shown: bool) -> None:
        self.kivy.show_cursor = shown

    # Input

    def _listen(self) -> None:
        """Takes the window's own events. Kivy's input providers stay unused."""
        self.kivy.bind(
            on_mouse_down=lambda _, x, y, button, held: self._click(True, x, y, button),
            on_mouse_up=lambda _, x, y, button, held: self._click(False, x, y, button),
            on_key_down=lambda _, code, *rest: self._key(code, True),
            on_key_up=lambda _, code, *rest: self._key(code, False),
            on_textinput=lambda _, text: self._inputs.append(TextEvent(text)),
        )

    def _click(self, down: bool, x: float, y: float, button: str) -> bool:
        if button == "left":
            width, height = self.kivy.system_size
            self._inputs.append(Click(down, x / width, y / height))
        return True

    def _key(self, code: int, down: bool) -> bool:
        self._inputs.append(KeyEvent(code, down))
        if self._direct and down and code in CONSOLE_KEYS and "alt" in self.kivy.modifiers:
            self._direct.switch_to(CONSOLE_KEYS.index(code) + 1)
        return True

    def poll(self) -> None:
        """Collects SDL's events."""
        self.kivy.mainloop()
        if self._direct and self._direct.look():
            self._is_blank = True

    def note(self, keystroke: Keystroke) -> None:
        """Learns from the kernel when a key moved. X says so itself."""
        if not self.is_on_desktop:
            self._keystroke_times.add(keystroke)

    def take_inputs(self, polled_at: float) -> Iterator[tuple[float, WindowInput]]:
        """Yields what was collected by the poll that began then, each with its own time."""
        inputs = self._inputs
        self._inputs = []
        at = polled_at
        latest = -inf
        for event in inputs:
            if not isinstance(event, TextEvent):  # Text takes the time of the key before it.
                is_mouse = isinstance(event, Click)
                stamp = self._keystroke_times.take(is_mouse, event.down, otherwise=polled_at)
                # Stamps are coarse, and a release put before its press would leave a key down.
                latest = max(latest, stamp)
                at = latest
            yield at, event
        self._keystroke_times.forget_before(polled_at)

    # Drawing

    def draw(self) -> None:
        """Draws the window's canvas, without clearing it first."""
        self._is_blank = False
        self.kivy.canvas.ask_update()
        self.kivy.render_context.draw()

    def flip(self) -> None:
        self.kivy.dispatch("on_flip")

    def tidy(self) -> None:
        """Lets Kivy free dropped textures and follow a resize."""
        self._clock.tick()
        self._clock.tick_draw()

    def collect_garbage(self) -> None:
        """Now and then, this takes as long as a frame lasts."""
        if self._clock.frames >= self._flushed_at + FLUSH_EVERY:
            self._flushed_at = self._clock.frames
            self._context.flush()


def _open_window(driver: str) -> Any:
    """Returns Kivy's window, which opens as it is imported."""
    try:
        from kivy.core.window import Window as window
    except SystemExit:
        window = None
    if window is None:
        where = os.environ.get("DISPLAY") if driver == "x11" else driver
        raise Refused(f"cannot open the display ({where}); try: table-companion doctor")
    return window


def _configure(driver: str, size: tuple[int, int], fullscreen: bool) -> None:
    os.environ.update(
        SDL_VIDEODRIVER=driver,
        SDL_VIDEO_X11_FORCE_EGL="1",  # EGL is used without X too, so there is one way of painting.
        SDL_NO_SIGNAL_HANDLERS="1",
        KIVY_NO_ARGS="1",
        KIVY_NO_CONFIG="1",  # Kivy then needs no home folder and no config.ini.
        KIVY_NO_FILELOG="1",
        KIVY_LOG_MODE="PYTHON",
        KIVY_WINDOW="sdl2",
        KIVY_GL_BACKEND="sdl2",
        KIVY_TEXT="sdl2",
        KIVY_IMAGE="sdl2",
        KCFG_KIVY_LOG_LEVEL="error",
        KCFG_GRAPHICS_WIDTH=str(size[0]),
        KCFG_GRAPHICS_HEIGHT=str(size[1]),
        KCFG_GRAPHICS_FULLSCREEN="auto" if fullscreen else "0",
        KCFG_GRAPHICS_SHOW_CURSOR="0",
        KCFG_GRAPHICS_MULTISAMPLES="0",
        KCFG_GRAPHICS_MAXFPS="0",  # Kivy's clock must never sleep, since our loop does.
        KCFG_GRAPHICS_VSYNC="1",  # Without it, KMSDRM's page flips garble some displays.
        KCFG_GRAPHICS_ALLOW_SCREENSAVER="0",
    )
    # Kivy logs a traceback for each provider that it tries; the caller says it in one line.
    logging.getLogger("kivy").addHandler(logging.NullHandler())
    logging.getLogger("kivy").propagate = False


def _skip_widget_styles() -> None:
    """Kivy parses the styles of its stock widgets on import: a fifth of start-up, all unused."""
    import kivy.graphics  # It must find its shaders and fonts in the real folder.

    real_folder = kivy.kivy_data_dir
    kivy.kivy_data_dir = str(Path(__file__).parent)
    try:
        import kivy.lang  # It reads the empty style.kv beside this file.
    finally:
        kivy.kivy_data_dir = real_folder
