"""Buttons on GPIO pins, with the chatter of their contacts removed."""

import contextlib
import threading
import time
from collections.abc import Callable
from typing import Any

from hardware import gpio
from hardware.config import ButtonConfig, Config
from hardware.events import Edge, Emit, Event, PinPress, Status
from hardware.faults import Fault, Unusable
from hardware.free_pins import free_pins
from hardware.waiting import Sleeper
from language import N_, _, ngettext

DEBOUNCE = 0.006
# An edge may be on its way for this long before the pin's level is believed instead.
LATE_EDGE = 0.25
# A driver whose stamps are older than this keeps them on another clock than it reads.
OLDEST_STAMP = 600


class Contact:
    """Debounces one switch. A level counts once it has lasted DEBOUNCE, by the edges' own times."""

    def __init__(self, down: bool) -> None:
        self.down = down
        self.changed_at = 0.0
        self.deadline: float | None = None
        self._last_level = down
        self._last_edge_at = 0.0
        self._has_waited_for_edge = False

    def note_edge(self, level: bool, at: float) -> bool:
        """Notes an edge, and says whether the level that it ended has changed `down`."""
        has_lasted = at - self._last_edge_at >= DEBOUNCE
        changed = has_lasted and self._last_level != self.down
        if changed:
            self.down = self._last_level
            self.changed_at = self._last_edge_at
        self._last_level = level
        self._last_edge_at = at
        self.deadline = at + DEBOUNCE
        self._has_waited_for_edge = False
        return changed

    def confirm_level(self, level: bool, now: float) -> bool:
        """Takes the pin's level at the deadline, and says whether that has changed `down`."""
        if level != self._last_level and not self._has_waited_for_edge:
            # The edge that tells a spike from a press has yet to reach us.
            self.deadline = now + LATE_EDGE
            self._has_waited_for_edge = True
            return False
        changed = level != self.down
        if changed:
            self.down = level
            self.changed_at = self._last_edge_at
        self._last_level = level
        self.deadline = None
        return changed


class Button:
    """Listens to one pin, and emits an Edge whenever its contact goes down or comes up."""

    def __init__(self, name: str, device: Any, emit: Emit, wake: Callable[[], None]) -> None:
        self._name = name
        self._device = device
        self._emit = emit
        self._wake = wake
        self._pressed_state = not device.pull_up
        self._lock = threading.Lock()
        self.contact = Contact(down=False)
        self._held_since_start = False
        device.pin.edges = "both"
        device.pin.when_changed = self._hear_edge
        with self._lock:
            if device.is_active:
                self.contact = Contact(down=True)
                self._held_since_start = True
                text = N_("button {name} is held down, so it is ignored")
                emit(_status(name, text, Fault.BROKEN))

    def _hear_edge(self, ticks: float, state: int) -> None:
        at = self._monotonic_time_of(ticks)
        is_pressed = bool(state) == self._pressed_state
        with self._lock:
            if self.contact.note_edge(is_pressed, at):
                self._report_change()
        self._wake()

    def _monotonic_time_of(self, ticks: float) -> float:
        factory = self._device.pin_factory
        age: float = factory.ticks_diff(factory.ticks(), ticks)
        if 0 <= age < OLDEST_STAMP:
            return time.monotonic() - age
        return time.monotonic()

    def confirm_level_if_due(self, now: float) -> None:
        with self._lock:
            if self.contact.deadline is None or now < self.contact.deadline:
                return
            try:
                level = self._device.is_active
            except Exception as error:  # Each pin factory has errors of its own.
                self.contact.deadline = None
                text = N_("button {name} is not working ({error})")
                self._emit(_status(self._name, text, Fault.BROKEN, error))
                return
            if self.contact.confirm_level(level, now):
                self._report_change()

    def _report_change(self) -> None:
        if self._held_since_start:
            self._held_since_start = False
            self._emit(_status(self._name, N_("button {name} is released")))
        else:
            self._emit(Edge(self._name, self.contact.down, self.contact.changed_at))

    def close(self) -> None:
        with contextlib.suppress(Exception):
            self._device.pin.when_changed = None
            self._device.close()


class Buttons:
    """Holds every wired button. Edges come on the driver's thread; `run` waits out the chatter."""

    def __init__(self, settings: ButtonConfig, emit: Emit) -> None:
        self._settings = settings
        self._emit = emit
        self._sleeper = Sleeper()
        # This is replaced whole, since other threads read it.
        self._buttons: dict[str, Button] = {}
        self._refused: set[str] = set()
        self._collect_edges: Callable[[], None] = lambda: None

    def claim(self) -> bool:
        """Takes whichever pins are still wanted, and says whether all of them are now held."""
        try:
            factory = gpio.pin_factory()
        except Unusable as error:
            self._emit(Status("buttons", _("no buttons: {error}", error=error), error.fault))
            return False
        self._collect_edges = getattr(factory, "catch_up", self._collect_edges)
        for name, pin in self._wanted_pins().items():
            if name not in self._buttons:
                self._claim_pin(name, pin)
        count = len(self._buttons)
        if count:
            self._emit(Status("buttons", ngettext("{n} button", "{n} buttons", count)))
        else:
            self._emit(Status("buttons", _("no buttons"), Fault.MISSING))
        return count == len(self._settings.pins)

    def _wanted_pins(self) -> dict[str, int]:
        return self._settings.pins

    def _claim_pin(self, name: str, pin: int) -> None:
        try:
            with gpio.using(pin):
                device = gpio.claim_input(pin, self._settings)
                if name in self._refused:
                    self._emit(_status(name, N_("button {name} is ready")))
                button = Button(name, device, self._emit, self._sleeper.wake)
            self._buttons = {**self._buttons, name: button}
        except Unusable as error:
            self._refused.add(name)
            self._emit(_status(name, N_("button {name} is off: {error}"), error.fault, error))

    def catch_up(self) -> None:
        """Emits all that has happened up to now. Any thread may call this."""
        now = time.monotonic()
        self._collect_edges()
        for button in self._buttons.values():
            button.confirm_level_if_due(now)

    def run(self) -> None:
        while not self._sleeper.stopped:
            self.catch_up()
            self._sleeper.sleep(self._next_deadline())

    def _next_deadline(self) -> float | None:
        deadlines = [button.contact.deadline for button in self._buttons.values()]
        return min((deadline for deadline in deadlines if deadline is not None), default=None)

    def stop(self) -> None:
        self._sleeper.stop()

    def release(self) -> None:
        for button in self._buttons.values():
            button.close()


def _status(name: str, text: str, fault: Fault | None = None, error: object = "") -> Status:
    return Status(f"button {name}", _(text, name=name, error=error), fault)


class EveryPin(Buttons):
    """Listens to each free pin, once. One that will not open is in use, and is left alone."""

    def __init__(self, settings: Config, emit: Emit) -> None:
        super().__init__(settings.buttons, self._pass_on)
        self._listener = emit
        self._feedback_pins = set(settings.feedback.pins.values())

    def _pass_on(self, event: Event) -> None:
        if isinstance(event, Edge) and not event.down:
            self._listener(PinPress(int(event.button)))
        elif isinstance(event, Status) and event.part == "buttons":
            self._listener(Status("teaching", event.text, event.fault))

    def _wanted_pins(self) -> dict[str, int]:
        return {str(pin): pin for pin in free_pins() if pin not in self._feedback_pins}

    def claim(self) -> bool:
        super().claim()
        return True  # No pin is tried again.
