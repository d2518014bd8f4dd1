"""Kivy's window, without its event loop. Kivy's internals are used only here.

Kivy's own loop draws, then sleeps, then handles input, which costs each tap a frame or two
and wakes an idle device sixty times a second.
"""

import ctypes
import logging
import os
from collections.abc import Callable
from pathlib import Path

from hardware.events import SEAT_BUTTONS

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


class NoDisplay(Exception):
    pass


class Window:
    def __init__(self, driver: str, size: tuple[int, int], fullscreen: bool) -> None:
        _configure(driver, size, fullscreen)
        # Textures come and go all evening. Mapped one by one, they leave no holes in the heap.
        ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, 32 * 1024)
        _skip_widget_styles()
        from kivy.base import EventLoop
        from kivy.clock import Clock
        from kivy.graphics.context import get_context

        try:
            from kivy.core.window import Window as window
        except SystemExit:
            window = None
        if window is None:
            where = os.environ.get("DISPLAY") if driver == "x11" else driver
            raise NoDisplay(f"cannot open the display ({where}); try: table-companion doctor")
        self.kivy, self._loop, self._clock = window, EventLoop, Clock
        self._context = get_context()
        self._listeners: dict[str, Callable[..., object]] = {}
        window.set_title("Table Companion")
        self.socket = self._x11_socket() if driver == "x11" else None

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
        return bool(self.kivy.canvas.needs_redraw)

    def listen(
        self,
        pointer: Callable[[bool, float, float], None],
        key: Callable[[int, bool], None],
        text: Callable[[str], None],
    ) -> None:
        """The pointer is from 0 to 1, from the top left. Kivy's input providers stay unused."""

        def mouse(down: bool, x: float, y: float, button: str) -> bool:
            if button == "left":
                width, height = self.kivy.system_size
                pointer(down, x / width, y / height)
            return True

        def keyboard(code: int, down: bool) -> bool:
            key(code, down)
            return True

        self.kivy.unbind(**self._listeners)
        self._listeners = {
            "on_mouse_down": lambda _, x, y, button, held: mouse(True, x, y, button),
            "on_mouse_up": lambda _, x, y, button, held: mouse(False, x, y, button),
            "on_key_down": lambda _, code, *rest: keyboard(code, True),
            "on_key_up": lambda _, code, *rest: keyboard(code, False),
            "on_textinput": lambda _, typed: text(typed),
        }
        self.kivy.bind(**self._listeners)

    def poll(self) -> None:
        """Hand SDL's waiting events to the listeners."""
        self.kivy.mainloop()

    def draw(self) -> None:
        """Draw the window's canvas, without clearing it first."""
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
        KCFG_GRAPHICS_SHOW_CURSOR="0" if fullscreen else "1",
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
