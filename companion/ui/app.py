"""The running app: the window, the hardware and the shell, and the loop that joins them."""

import contextlib
import gc
import logging
import os
import select
import signal
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path

from companion.storage.shelf import Shelf
from companion.ui.display.window import BUTTON_KEYS, NoDisplay, Window
from companion.ui.inputs import Inputs
from companion.ui.shell import Device, Shell
from hardware import system
from hardware.box import Box
from hardware.config import Settings
from hardware.display import Backlight, video_driver
from hardware.events import Activity, Edge, Event, Touch
from hardware.panel import Panel

log = logging.getLogger(__name__)

LONGEST_SLEEP = 2.0  # SDL notices a keyboard being plugged in only when it is asked
PAINT_AHEAD_AFTER = 0.1
POINTER = -1  # the mouse, as a finger


class App:
    def __init__(
        self,
        window: Window,
        shelf: Shelf,
        settings: Settings,
        problems: list[str],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        from companion.ui.display.painter import Painter  # needs the window to exist

        self.window, self.settings = window, settings
        self.painter = Painter(window, settings.display.rotation)
        self.running = True
        self._events: deque[Event] = deque()
        self._alarm, self._bell = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
        self.box, self.panel = Box(settings, self.emit), Panel(self.emit)
        self._backlight, self._light = Backlight.find(), -1.0
        is_service = "NOTIFY_SOCKET" in os.environ
        device = Device(
            self.box.cue,
            system.power_off,
            None if is_service else self.stop,
            clock,
            six_sided=settings.dice.six_sided,
        )
        self.shell = Shell(shelf, device, problems)
        self.inputs = Inputs(self.shell)
        shelf.on_news = self.ring_bell
        window.listen(self._pointer, self._key, self.inputs.typed)

    def emit(self, event: Event) -> None:
        """Safe from any thread."""
        self._events.append(event)
        self.ring_bell()

    def ring_bell(self) -> None:
        with contextlib.suppress(BlockingIOError):  # full, so the loop is sure to wake
            os.write(self._bell, b".")

    def stop(self, *_: object) -> None:
        self.running = False
        self.ring_bell()

    # One source of touches at a time: X's pointer on a desktop, and otherwise the panel,
    # or SDL's pointer while no panel has been found.

    @property
    def _panel_has_the_touch(self) -> bool:
        choice = self.settings.display.touch
        return self.panel.found if choice == "auto" else choice == "panel"

    def _pointer(self, down: bool, x: float, y: float) -> None:
        if not (down and self._panel_has_the_touch):
            self.inputs.touch(POINTER, down, *self.painter.on_page(x, y))

    def _key(self, code: int, down: bool) -> None:
        is_text = down and self.inputs.is_typing and chr(min(code, 127)) in " 12345"
        if code in BUTTON_KEYS and not is_text:
            self.inputs.hear(Edge(BUTTON_KEYS[code], down))

    def _hear(self, event: Event) -> None:
        if isinstance(event, Touch):
            if not event.down or self._panel_has_the_touch:
                self.inputs.touch(event.finger, event.down, *self.painter.on_page(event.x, event.y))
        elif not isinstance(event, Activity):
            self.inputs.hear(event)

    def step(self) -> bool:
        """Take in all that has happened, and show the result. True if that drew a frame."""
        self.window.poll()
        while self._events:
            self._hear(self._events.popleft())
        if self.shell.shelf.news:
            self.shell.act(self.shell.hear_storage)
        self.shell.tick()
        light = self.shell.light
        if self._backlight and light != self._light:
            self._backlight.set(light)
        self._light = light
        # Without a backlight the picture is darkened, but never past reading.
        drew = self.painter.show(self.inputs.marks(), 1 if self._backlight else 0.3 + 0.7 * light)
        if drew:
            self.shell.timers.set("paint ahead", PAINT_AHEAD_AFTER, self._paint_ahead)
        self.window.tidy()
        return drew

    def _paint_ahead(self) -> None:
        if marks := self.inputs.expected_marks():
            self.painter.paint(marks)

    def _wait(self) -> None:
        timers = self.shell.timers
        deadline = timers.deadline()
        wait = LONGEST_SLEEP if deadline is None else min(LONGEST_SLEEP, deadline - timers.now())
        sources = [self._alarm] if self.window.socket is None else [self._alarm, self.window.socket]
        if self._alarm in select.select(sources, [], [], max(0, wait))[0]:
            os.read(self._alarm, 4096)

    def _feed_watchdog(self, interval: float) -> None:
        system.notify("WATCHDOG=1")
        self.shell.timers.set("watchdog", interval, lambda: self._feed_watchdog(interval))

    def run(self) -> None:
        for ending in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            signal.signal(ending, self.stop)
        signal.set_wakeup_fd(self._bell, warn_on_full_buffer=False)
        self.step()
        self.box.start()
        if self.window.socket is None or self.settings.display.touch == "panel":
            self.panel.start()
        log.info("Drawing %d × %d with %s", *self.window.size, self.painter.renderer)
        system.notify("READY=1")
        if interval := system.watchdog_interval():
            self._feed_watchdog(interval)
        gc.freeze()  # what start-up made stays, so collections need never look at it
        gc.enable()
        while self.running and not self.window.closed:
            # Drawing can take X's events off the socket unseen, so look again before sleeping.
            if not self.step() and not self.window.closed:
                self._wait()
        system.notify("STOPPING=1")
        self.close()

    def close(self) -> None:
        self.box.close()
        self.panel.close()


def run_app(
    data: Path, settings: Settings, problems: list[str], size: tuple[int, int], fullscreen: bool
) -> bool:
    """Returns False if something was left unsaved."""
    driver = video_driver()
    if driver is None:
        raise NoDisplay("there is no display: run it on a desktop, or on a Pi with a screen")
    gc.disable()
    logging.basicConfig(format="%(message)s")
    logging.getLogger("companion").setLevel(logging.INFO)
    for problem in problems:
        log.warning("%s", problem)
    shelf = Shelf(data)
    try:
        fullscreen = fullscreen or settings.display.fullscreen or driver == "kmsdrm"
        App(Window(driver, size, fullscreen), shelf, settings, problems).run()
    finally:
        saved = shelf.close(1.2)
    return saved
