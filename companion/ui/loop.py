"""The loop that joins the app to its window and to the hardware."""

import contextlib
import gc
import logging
import os
import select
import signal
import threading
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from operator import itemgetter
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from companion.basics.job_reply import Job, Reply, ask
from companion.basics.refusal import Refused
from companion.storage.play_store import PlayStore
from companion.ui.app import App
from companion.ui.device import Device, PhoneLink
from companion.ui.display.window import BUTTON_KEYS, Click, KeyEvent, TextEvent, Window
from hardware import system
from hardware.config import Config
from hardware.display import Backlight, video_driver
from hardware.events import Activity, Edge, Event, Keystroke, Status, Touch
from hardware.free_pins import has_header
from hardware.mounts import is_in_memory
from hardware.network import local_addresses
from hardware.panel import Panel
from hardware.sticks import sticks
from hardware.waiting import Plugs, devices_are_arriving, sleep_until_signalled
from hardware.wiring import Wiring
from language import N_, _, chosen

log = logging.getLogger(__name__)

LONGEST_SLEEP = 10.0  # in case SDL's signal for a console switch came just before it
POINTER = -1  # the mouse, as a finger
IN_MEMORY = N_("Games are saved in memory only, and will be lost at switch-off")

Input = Event | Click | KeyEvent | TextEvent


def _wired_by(settings: Config, is_teaching: bool) -> object:
    """All that the wiring depends on, down to the language in which it reports."""
    # Only the screen reads `six_sided`, and opening the port again would reset some rollers.
    roller = replace(settings.dice, six_sided=True)
    return settings.buttons, roller, settings.feedback, is_teaching, chosen()


class Loop:
    def __init__(
        self,
        window: Window,
        store: PlayStore,
        settings: Config,
        problems: list[str],
        settings_file: Path,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        from companion.ui.display.painter import Painter  # needs the window to exist

        self.window, self.settings, self._clock = window, settings, clock
        self.painter = Painter(window, settings.display.rotation)
        self.running = True
        self._events: deque[tuple[float, Event]] = deque()
        self._cues: list[tuple[str, bool]] = []
        self._alarm, self._bell = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
        self.wiring, self.panel = Wiring(settings, self.emit), Panel(settings.touch, self.emit)
        self._backlights = Plugs("backlight")
        self._backlight, self._light = Backlight.find(), -1.0
        self._disks, self._wired = Plugs("block"), _wired_by(settings, False)
        self._replies: deque[Callable[[], object]] = deque()
        device = Device(
            config=settings,
            settings_file=settings_file,
            cue=lambda name, aloud: self._cues.append((name, aloud)),
            power_off=system.power_off,
            quit=None if system.is_service() else self.stop,
            use=self._use,
            start_job=self._start_job,
            has_pins=has_header,
            has_panel=lambda: self._panel_has_the_touch,
            degrees=lambda: 90 * self.painter.quarters,
            off_page=self.painter.off_page,
            serve_phones=self._serve_phones,
            addresses=local_addresses,
            clock=clock,
        )
        self.app = App(store, device, problems)
        self.inputs = self.app.inputs
        store.on_message = self.ring_bell

    def emit(self, event: Event) -> None:
        """Safe from any thread."""
        at = event.at if isinstance(event, Edge | Touch | Keystroke) else self._clock()
        self._events.append((at, event))
        self.ring_bell()

    def _use(self, settings: Config, is_teaching: bool) -> None:
        """Only what has changed starts afresh."""
        old, self.settings = self.settings, settings
        if settings.display.rotation != old.display.rotation:
            self.painter.turn(settings.display.rotation)
        self.panel.calibrate(settings.touch)
        if (wired := _wired_by(settings, is_teaching)) != self._wired:
            self.wiring.close()
            self.app.health.forget_wiring()
            self.wiring, self._wired = Wiring(settings, self.emit, is_teaching), wired
            self.wiring.start()

    def _start_job(self, job: Job, then: Callable[[Reply], object]) -> None:
        threading.Thread(target=lambda: self._reply(then, ask(job)), daemon=True).start()

    def _serve_phones(self, port: int, hear: Callable[[Any], object]) -> PhoneLink:
        from companion.phones.link import Link

        return Link(port, partial(self._reply, hear))

    def _reply(self, hear: Callable[[Any], object], reply: object) -> None:
        """Safe from any thread."""
        self._replies.append(partial(hear, reply))
        self.ring_bell()

    def _look_for_sticks(self) -> None:
        if self.app.device.is_appliance:  # A desktop has its own way with them.
            self.app.view.act(partial(self.app.hear_sticks, sticks()))

    def ring_bell(self) -> None:
        with contextlib.suppress(BlockingIOError):  # full, so the loop is sure to wake
            os.write(self._bell, b".")

    def stop(self, *_signal: object) -> None:
        self.running = False
        self.ring_bell()

    # One source of touches at a time: X's pointer on a desktop, and otherwise the panel,
    # or SDL's pointer while no panel has been found.

    @property
    def _panel_has_the_touch(self) -> bool:
        choice = self.settings.display.touch
        return self.panel.found if choice == "auto" else choice == "panel"

    def _collect(self, now: float) -> list[tuple[float, Input]]:
        """Everything that has happened up to now, each with its own time, in order."""
        window, inputs = self.window, list[tuple[float, Input]]()
        window.poll()
        self.panel.catch_up()
        self.wiring.catch_up()
        while self._events:
            at, event = self._events.popleft()
            if isinstance(event, Keystroke):
                window.note(event)
            elif not isinstance(event, Activity):
                inputs.append((at, event))
        return sorted([*inputs, *window.take_inputs(now)], key=itemgetter(0))

    def _hear(self, at: float, event: Input) -> None:
        """Nobody plays by glass or keyboard while the picture is away. Lifts always count."""
        inputs, is_ours = self.inputs, not self.window.was_away
        match event:
            case Touch(finger, down, x, y, raw=raw):
                if not down or (is_ours and self._panel_has_the_touch):
                    inputs.touch(finger, down, *self.painter.on_page(x, y), at, raw)
            case Click(down, x, y):
                if not down or (is_ours and not self._panel_has_the_touch):
                    inputs.touch(POINTER, down, *self.painter.on_page(x, y), at)
            case KeyEvent(code, down):
                is_text = chr(min(code, 127)) in self.app.stack.top.text_keys
                if code in BUTTON_KEYS and (not down or (is_ours and not is_text)):
                    inputs.hear(Edge(BUTTON_KEYS[code], down, at), at)
            case TextEvent(text):
                if is_ours:
                    inputs.typed(text)
            case Status():
                self._tell(event)
            case _:
                inputs.hear(event, at)

    def _tell(self, status: Status) -> None:
        """A part that is merely next in udev's queue is not at fault."""
        timers, name = self.app.timers, f"status of {status.part}"
        timers.cancel(name)
        if status.ok or not devices_are_arriving():
            self.inputs.hear(status, timers.moment)
        else:
            timers.set(name, 1, partial(self._tell, status))

    def step(self) -> bool:
        """Take in all that has happened, and show the result. True if there may be more."""
        # Phones, saving and sound wait for the frame, or they would compete for the processor.
        self.app.store.writer.screen_is_idle.clear()
        drew = self._answer()
        drew |= self.app.tell_phones()
        self.app.store.writer.screen_is_idle.set()
        while self._cues:
            self.wiring.cue(*self._cues.pop(0))
        if self.window.is_showing:
            self.painter.catch_up()
            self.window.tidy()
        return drew

    def _answer(self) -> bool:
        now = self._clock()
        for at, event in self._collect(now):
            self._hear(at, event)
        self.app.advance_to(now)
        for _reply in range(len(self._replies)):  # Those that come meanwhile wait for the frame.
            self.app.view.act(self._replies.popleft())
        if self._disks.heard():
            self._look_for_sticks()
        if not self.window.is_showing:
            return False
        if self.window.socket is None:
            self.window.show_pointer(self.panel.has_mouse and not self._panel_has_the_touch)
        drew = self.painter.show(self.inputs.marks(), self._set_light())
        if drew:
            self.app.stack.note_drawn()
        return drew

    def _set_light(self) -> float:
        """Returns how bright to paint. Without a backlight that dims, but never past reading."""
        light = self.app.light
        # At boot systemd sets an old level, perhaps after us. On a desktop the user may.
        if self._backlights.heard() and (self.window.socket is None or not self._backlight):
            self._backlight, self._light = Backlight.find(), -1.0
        if self._backlight and light != self._light:
            self._backlight.set(light)
        self._light = light
        return 1 if self._backlight else 0.3 + 0.7 * light

    def _wait(self) -> None:
        deadline = self.app.timers.deadline()
        wait = LONGEST_SLEEP if deadline is None else min(LONGEST_SLEEP, deadline - self._clock())
        sources = {
            self._alarm: select.POLLIN,
            self._disks.fileno(): select.POLLIN,
            **self.window.sources,
        }
        if self.window.is_showing:
            sources[self._backlights.fileno()] = select.POLLIN
        sleep_until_signalled(sources, min(wait, self.window.longest_sleep))
        with contextlib.suppress(BlockingIOError):
            os.read(self._alarm, 4096)

    def _feed_watchdog(self, interval: float) -> None:
        system.notify("WATCHDOG=1")
        self.app.timers.set("watchdog", interval, partial(self._feed_watchdog, interval))

    @property
    def _must_reopen(self) -> bool:
        """Starting again would lose whatever is still waiting for the disk."""
        return self.window.is_outdated and self.app.store.writer.flush(0)

    def run(self) -> None:
        for ending in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            signal.signal(ending, self.stop)
        signal.set_wakeup_fd(self._bell, warn_on_full_buffer=False)
        self.step()
        if self.window.socket is None or self.settings.display.touch == "panel":
            self.panel.start()
        self.wiring.start()
        self._look_for_sticks()
        log.info("Drawing %d × %d with %s", *self.window.size, self.painter.renderer)
        system.notify("READY=1")
        if interval := system.watchdog_interval():
            self._feed_watchdog(interval)
        gc.freeze()  # what start-up made stays, so collections need never look at it
        gc.enable()
        while self.running and not self.window.closed and not self._must_reopen:
            # Drawing can take X's events off the socket unseen, so look again before sleeping.
            if not self.step() and not self.window.closed and not self._must_reopen:
                self._wait()
        self.close()

    def close(self) -> None:
        self.wiring.close()
        self.panel.close()
        self.app.close()


def run_app(
    data: Path,
    settings_file: Path,
    settings: Config,
    problems: list[str],
    size: tuple[int, int],
    fullscreen: bool,
) -> None:
    """Raises Refused if it cannot draw, or if something was left unsaved."""
    driver = video_driver()
    if driver is None:
        raise Refused("there is no display: run it on a desktop, or on a Pi with a screen")
    gc.disable()
    logging.basicConfig(format="%(message)s")
    logging.getLogger("companion").setLevel(logging.INFO)
    for problem in problems:
        log.warning("%s", problem)
    # An upgrade or a mend takes as long as the games are large, and starts afresh if cut short.
    stored = sum(file.stat().st_size for file in data.glob("**/*.db"))
    system.notify(f"EXTEND_TIMEOUT_USEC={120_000_000 + 10 * stored}")
    store = PlayStore(data)
    try:
        fullscreen = fullscreen or settings.display.fullscreen or driver == "kmsdrm"
        with contextlib.closing(Window(driver, size, fullscreen)) as window:
            loop = Loop(window, store, settings, problems, settings_file)
            if is_in_memory(data):
                log.warning("%s: %s", data, IN_MEMORY)
                loop.app.notices.dangers["memory"] = _(IN_MEMORY)
            loop.run()
    finally:
        is_saved = store.close(1.2)
    if window.is_outdated and loop.running:
        raise Refused("the screen has changed, so the app must start again")
    if not is_saved:
        raise Refused(f"the last entries could not be saved in {data}")
