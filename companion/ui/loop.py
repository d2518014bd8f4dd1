"""The loop that joins the app to its window and to the hardware."""

import contextlib
import gc
import logging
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

from companion.basics.job_reply import Job, Reply, ask
from companion.basics.refusal import Refused
from companion.storage.play_store import PlayStore
from companion.ui.app import App
from companion.ui.device import Device, PhoneLink
from companion.ui.display.brightness import Brightness
from companion.ui.display.window import BUTTON_KEYS, Click, KeyEvent, TextEvent, Window, WindowInput
from companion.ui.read_ahead import read_ahead
from companion.ui.wake_pipe import WakePipe
from hardware import system
from hardware.config import Config
from hardware.display import video_driver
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

LONGEST_SLEEP = 10.0  # SDL's signal for a console switch may have come just before the sleep.
POINTER = -1  # The mouse counts as the finger with this number.
IN_MEMORY = N_("Games are saved in memory only, and will be lost at switch-off")

Input = Event | WindowInput


def _wiring_basis(settings: Config, is_teaching: bool) -> object:
    """Returns all that the wiring depends on, down to the language in which it reports."""
    # Opening the port again would reset some rollers, so only its name and its speed count.
    roller = (settings.dice.port, settings.dice.baud)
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
        from companion.ui.display.painter import Painter  # It needs the window to exist.

        self.window = window
        self.settings = settings
        self._clock = clock
        self.painter = Painter(window, settings.display.rotation)
        self.running = True

        self._events: deque[tuple[float, Event]] = deque()
        self._replies: deque[Callable[[], object]] = deque()
        self._cues: list[tuple[str, bool]] = []
        self._wake_pipe = WakePipe()

        self.wiring = Wiring(settings, self.emit)
        self._wiring_basis = _wiring_basis(settings, is_teaching=False)
        self.panel = Panel(settings.touch, self.emit)
        self._brightness = Brightness(window.is_on_desktop)
        self._disks = Plugs("block")

        self.app = App(store, self._make_device(settings_file), problems)
        self.inputs = self.app.inputs
        store.on_message = self._wake_pipe.wake

    # What the app may ask of the machine

    def _make_device(self, settings_file: Path) -> Device:
        return Device(
            config=self.settings,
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
            has_wifi=self._has_wifi,
            ask_radio=self._ask_radio,
            clock=self._clock,
        )

    def _use(self, settings: Config, is_teaching: bool) -> None:
        """Takes up new settings. Only what has changed starts afresh."""
        old_settings = self.settings
        self.settings = settings
        if settings.display.rotation != old_settings.display.rotation:
            self.painter.turn(settings.display.rotation)
        self.panel.calibrate(settings.touch)
        basis = _wiring_basis(settings, is_teaching)
        if basis != self._wiring_basis:
            self.wiring.close()
            self.app.health.forget_wiring()
            self.wiring = Wiring(settings, self.emit, is_teaching)
            self._wiring_basis = basis
            self.wiring.start()
        elif self.wiring.roller:
            self.wiring.roller.read_by(settings.dice)

    def _start_job(self, job: Job, then: Callable[[Reply], object]) -> None:
        threading.Thread(target=lambda: self._reply(then, ask(job)), daemon=True).start()

    def _serve_phones(self, port: int, hear: Callable[[Any], object]) -> PhoneLink:
        from companion.phones.link import Link

        return Link(port, partial(self._reply, hear))

    def _has_wifi(self) -> bool:
        from hardware.wifi import is_ours_to_manage

        return self.app.device.is_appliance and is_ours_to_manage()

    def _ask_radio(self, errand: Callable[[Any], object], hear: Callable[[Any], object]) -> None:
        from hardware.wifi.worker import worker

        worker().ask(errand, partial(self._reply, hear))

    def stop(self, *_signal: object) -> None:
        self.running = False
        self._wake_pipe.wake()

    # What comes in

    def emit(self, event: Event) -> None:
        """Queues an event from the hardware. It is safe from any thread."""
        at = event.at if isinstance(event, Edge | Touch | Keystroke) else self._clock()
        self._events.append((at, event))
        self._wake_pipe.wake()

    def _reply(self, hear: Callable[[Any], object], reply: object) -> None:
        """Queues a reply, to be heard in the loop. It is safe from any thread."""
        self._replies.append(partial(hear, reply))
        self._wake_pipe.wake()

    def _look_for_sticks(self) -> None:
        if self.app.device.is_appliance:  # A desktop has its own way with them.
            self.app.view.act(partial(self.app.hear_sticks, sticks()))

    @property
    def _panel_has_the_touch(self) -> bool:
        """Says whether touches come from the panel or the pointer. Only one counts at a time.

        It is X's pointer on a desktop, and otherwise the panel, or SDL's pointer while no panel
        has been found.
        """
        choice = self.settings.display.touch
        if choice == "auto":
            return self.panel.found
        return choice == "panel"

    def _collect(self, now: float) -> list[tuple[float, Input]]:
        """Returns everything that has happened up to now, each with its own time, in order."""
        inputs: list[tuple[float, Input]] = []
        self.window.poll()
        self.panel.catch_up()
        self.wiring.catch_up()
        while self._events:
            at, event = self._events.popleft()
            if isinstance(event, Keystroke):
                self.window.note(event)
            elif not isinstance(event, Activity):
                inputs.append((at, event))
        inputs.extend(self.window.take_inputs(now))
        return sorted(inputs, key=itemgetter(0))

    def _hear(self, at: float, event: Input) -> None:
        """Nobody plays by glass or keyboard while the picture is away. Lifts always count."""
        is_ours = not self.window.was_away
        match event:
            case Touch(finger, down, x, y, raw=raw):
                may_land = is_ours and self._panel_has_the_touch
                if may_land or not down:
                    self.inputs.touch(finger, down, *self.painter.on_page(x, y), at, raw)
            case Click(down, x, y):
                may_land = is_ours and not self._panel_has_the_touch
                if may_land or not down:
                    self.inputs.touch(POINTER, down, *self.painter.on_page(x, y), at)
            case KeyEvent(code, down):
                if code not in BUTTON_KEYS:
                    return
                is_text = chr(code) in self.app.stack.top.text_keys
                may_press = is_ours and not is_text
                if may_press or not down:
                    self.inputs.hear(Edge(BUTTON_KEYS[code], down, at), at)
            case TextEvent(text):
                if is_ours:
                    self.inputs.typed(text)
            case Status():
                self._hear_status(event)
            case _:
                self.inputs.hear(event, at)

    def _hear_status(self, status: Status) -> None:
        """A part that is merely next in udev's queue is not at fault."""
        timers = self.app.timers
        name = f"status of {status.part}"
        timers.cancel(name)
        if status.ok or not devices_are_arriving():
            self.inputs.hear(status, timers.now)
        else:
            timers.set(name, 1, partial(self._hear_status, status))

    # One time round

    def step(self) -> bool:
        """Takes in all that has happened, and shows the result. Says whether there may be more."""
        # Phones, saving and sound wait for the frame, or they would compete for the processor.
        self.app.store.writer.screen_is_idle.clear()
        self._take_in()
        drew = self._paint()
        told_phones = self.app.tell_phones()
        self.app.store.writer.screen_is_idle.set()
        self._sound()
        if self.window.is_showing:
            self._tidy()
        return drew or told_phones

    def _take_in(self) -> None:
        now = self._clock()
        for at, event in self._collect(now):
            self._hear(at, event)
        self.app.advance_to(now)
        for _reply in range(len(self._replies)):  # Those that come meanwhile wait for the frame.
            self.app.view.act(self._replies.popleft())
        if self._disks.heard():
            self._look_for_sticks()

    def _paint(self) -> bool:
        """Says whether there was anything new to paint."""
        if not self.window.is_showing:
            return False
        if not self.window.is_on_desktop:
            self.window.show_pointer(self.panel.has_mouse and not self._panel_has_the_touch)
        marks = self.inputs.marks()
        light = self._brightness.set(self.app.light)
        drew = self.painter.show(marks, light)
        if drew:
            self.app.stack.note_drawn()
        return drew

    def _tidy(self) -> None:
        """Does what can wait for the frame. In a moment, most of it can wait for the last one."""
        self.window.tidy()
        if not self.app.stack.motion.is_moving:
            self.painter.catch_up()
            self.window.collect_garbage()

    def _sound(self) -> None:
        app = self.app
        is_in_game = app.open_play is not None and not app.open_play.is_past
        is_awake = not app.dimmer.is_dimmed
        self.wiring.expect_sound(is_in_game and is_awake and app.store.preferences.sound)
        while self._cues:
            name, aloud = self._cues.pop(0)
            self.wiring.cue(name, aloud)

    def _sleep(self) -> None:
        """Sleeps until an input, a timer or an event from udev."""
        seconds = min(LONGEST_SLEEP, self.window.longest_sleep)
        deadline = self.app.timers.deadline()
        if deadline is not None:
            seconds = min(seconds, deadline - self._clock())
        sources = {
            self._wake_pipe.fileno(): select.POLLIN,
            self._disks.fileno(): select.POLLIN,
            **self.window.sources,
        }
        if self.window.is_showing:
            sources[self._brightness.fileno()] = select.POLLIN
        sleep_until_signalled(sources, seconds)
        self._wake_pipe.drain()

    # From start to close

    def run(self) -> None:
        self._start()
        while self.running and not self._is_window_done():
            may_be_more = self.step()
            # Drawing can take X's events off the socket unseen, so look again before sleeping.
            if not may_be_more and not self._is_window_done():
                self._sleep()
        self.close()

    def _start(self) -> None:
        for ending in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            signal.signal(ending, self.stop)
        self._wake_pipe.wake_on_signals()
        self.step()
        if not self.window.is_on_desktop or self.settings.display.touch == "panel":
            self.panel.start()
        self.wiring.start()
        self._look_for_sticks()
        log.info("Drawing %d × %d with %s", *self.window.size, self.painter.renderer)
        system.notify("READY=1")
        if interval := system.watchdog_interval():
            self._feed_watchdog(interval)
        read_ahead(self.app)
        gc.freeze()  # What start-up made stays, so collections need never look at it.
        gc.enable()

    def _feed_watchdog(self, interval: float) -> None:
        system.notify("WATCHDOG=1")
        self.app.timers.set("watchdog", interval, partial(self._feed_watchdog, interval))

    def _is_window_done(self) -> bool:
        """Says whether the window has been closed, or must be opened again on another screen."""
        if self.window.closed:
            return True
        # Starting again would lose whatever is still waiting for the disk.
        return self.window.is_outdated and self.app.store.writer.flush(0)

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
    """Runs the app. Raises Refused if it cannot draw, or if something was left unsaved."""
    driver = video_driver()
    if driver is None:
        raise Refused("there is no display: run it on a desktop, or on a Pi with a screen")
    gc.disable()
    logging.basicConfig(format="%(message)s")
    logging.getLogger("companion").setLevel(logging.INFO)
    for problem in problems:
        log.warning("%s", problem)
    _ask_for_time_to_open(data)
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


def _ask_for_time_to_open(data: Path) -> None:
    """An upgrade or a mend takes as long as the games are large, and starts afresh if cut short."""
    stored_bytes = sum(file.stat().st_size for file in data.glob("**/*.db"))
    microseconds = 120_000_000 + 10 * stored_bytes
    system.notify(f"EXTEND_TIMEOUT_USEC={microseconds}")
