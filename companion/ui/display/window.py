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

from msgspec import Struct

from companion.basics.refusal import Refused
from companion.ui.display.buffers import Buffers
from companion.ui.display.direct import DirectScreen
from companion.ui.display.moments import Moments
from hardware.events import SEAT_BUTTONS, Keystroke

# Kivy lists every texture ever made until it is flushed, which costs a garbage collection.
FLUSH_EVERY = 500
M_MMAP_THRESHOLD = -3  # from malloc.h
BUTTON_KEYS = {
    **dict.fromkeys((32, 13, 271), "go"),  # space, Enter, and the keypad's Enter
    8: "undo",
    276: "prev",
    275: "next",
    **{first + n: seat for first in (ord("1"), 257) for n, seat in enumerate(SEAT_BUTTONS)},
}
CONSOLE_KEYS = range(282, 294)  # F1 to F12


class Click(Struct, frozen=True):
    """The left button, at a place from 0 to 1, from the top left."""

    down: bool
    x: float
    y: float


class KeyEvent(Struct, frozen=True):
    code: int
    down: bool


class TextEvent(Struct, frozen=True):
    text: str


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
        try:
            from kivy.core.window import Window as window
        except SystemExit:
            window = None
        if window is None:
            where = os.environ.get("DISPLAY") if driver == "x11" else driver
            raise Refused(f"cannot open the display ({where}); try: table-companion doctor")
        self.kivy, self._loop, self._clock = window, EventLoop, Clock
        self._context = get_context()
        self._moments = Moments()
        self._inputs: list[Click | KeyEvent | TextEvent] = []
        self._is_blank = False
        window.set_title("Table Companion")
        window.bind(
            on_mouse_down=lambda _, x, y, button, held: self._click(True, x, y, button),
            on_mouse_up=lambda _, x, y, button, held: self._click(False, x, y, button),
            on_key_down=lambda _, code, *rest: self._key(code, True),
            on_key_up=lambda _, code, *rest: self._key(code, False),
            on_textinput=lambda _, text: self._inputs.append(TextEvent(text)),
        )
        self.socket = self._x11_socket() if driver == "x11" else None
        if driver == "x11":
            sdl = ctypes.CDLL(sys.modules["kivy.core.window._window_sdl2"].__file__)
            self._moments.watch_x11(sdl)
            self.show_pointer(not (fullscreen and sdl.SDL_GetNumTouchDevices()))
        if self._direct:
            self._direct.take()
            self.flip()  # Going full screen makes SDL throw the first frame away.

    def close(self) -> None:
        if self._direct:  # or the console's keyboard would stay mute
            self.kivy.close()

    def _x11_socket(self) -> int:
        """What to wait on for X's events."""
        display = ctypes.c_void_p(self.kivy.get_window_info().display)
        return int(ctypes.CDLL("libX11.so.6").XConnectionNumber(display))

    @property
    def size(self) -> tuple[int, int]:
        width, height = self.kivy.size
        return int(width), int(height)

    @property
    def closed(self) -> bool:
        return bool(self._loop.quit)

    @property
    def exposed(self) -> bool:
        """The system has lost what was on the screen."""
        return self._is_blank or bool(self.kivy.canvas.needs_redraw)

    @property
    def is_showing(self) -> bool:
        """If not, nothing may be painted: there is nowhere to paint."""
        return self._direct is None or self._direct.is_showing

    @property
    def was_away(self) -> bool:
        """The events that `poll` last collected may have been meant for another."""
        return self._direct is not None and self._direct.was_away

    @property
    def is_outdated(self) -> bool:
        """There is another screen to draw on, which SDL can do only in a new process."""
        return self._direct is not None and self._direct.is_outdated

    @property
    def sources(self) -> dict[int, int]:
        """What to poll, and for what."""
        if self.socket is not None:
            return {self.socket: select.POLLIN}
        return self._direct.sources if self._direct else {}

    @property
    def longest_sleep(self) -> float:
        is_between = self._direct and (self._direct.is_returning or self._direct.is_outdated)
        return 0.05 if is_between else inf

    def show_pointer(self, shown: bool) -> None:
        self.kivy.show_cursor = shown

    # Kivy's input providers stay unused.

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
        """Collect SDL's events."""
        self.kivy.mainloop()
        if self._direct:
            self._is_blank |= self._direct.look()

    def note(self, stroke: Keystroke) -> None:
        """Learn from the kernel when a key moved. X says so itself."""
        if self.socket is None:
            self._moments.add(stroke)

    def take_inputs(self, polled: float) -> Iterator[tuple[float, Click | KeyEvent | TextEvent]]:
        """What was collected by the poll that began then, each with its own time."""
        inputs, self._inputs, at, latest = self._inputs, [], polled, -inf
        for event in inputs:
            if not isinstance(event, TextEvent):  # which goes with the key before it
                # Stamps are coarse, and a release put before its press would leave a key down.
                stamp = self._moments.take(isinstance(event, Click), event.down, polled)
                at = latest = max(latest, stamp)
            yield at, event
        self._moments.forget_before(polled)

    def draw(self) -> None:
        """Draw the window's canvas, without clearing it first."""
        self._is_blank = False
        self.kivy.canvas.ask_update()
        self.kivy.render_context.draw()

    def flip(self) -> None:
        self.kivy.dispatch("on_flip")

    def tidy(self) -> None:
        """Let Kivy free dropped textures and follow a resize."""
        self._clock.tick()
        self._clock.tick_draw()
        if self._clock.frames % FLUSH_EVERY == 0:
            self._context.flush()


def _configure(driver: str, size: tuple[int, int], fullscreen: bool) -> None:
    os.environ.update(
        SDL_VIDEODRIVER=driver,
        SDL_VIDEO_X11_FORCE_EGL="1",  # as without X, so that there is one way of painting
        SDL_NO_SIGNAL_HANDLERS="1",
        KIVY_NO_ARGS="1",
        KIVY_NO_CONFIG="1",  # no home folder and no config.ini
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
        KCFG_GRAPHICS_MAXFPS="0",  # so that the clock never sleeps; our loop does
        KCFG_GRAPHICS_VSYNC="1",  # without it, KMSDRM's page flips garble some displays
        KCFG_GRAPHICS_ALLOW_SCREENSAVER="0",
    )
    # Kivy logs a traceback for each provider that it tries; the caller says it in one line.
    logging.getLogger("kivy").addHandler(logging.NullHandler())
    logging.getLogger("kivy").propagate = False


def _skip_widget_styles() -> None:
    """Kivy parses the styles of its stock widgets on import: a fifth of start-up, all unused."""
    import kivy.graphics  # which must find its shaders and fonts in the real folder

    real, kivy.kivy_data_dir = kivy.kivy_data_dir, str(Path(__file__).parent)
    try:
        import kivy.lang  # reads the empty style.kv beside this file
    finally:
        kivy.kivy_data_dir = real
