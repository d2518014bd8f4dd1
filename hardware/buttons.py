"""Buttons on GPIO pins, with the chatter of their contacts removed."""

import contextlib
import operator
import time
from collections.abc import Callable
from queue import Empty, SimpleQueue
from typing import Any

from hardware import gpio
from hardware.config import ButtonSettings
from hardware.events import Edge, Emit, Status
from hardware.faults import explain
from hardware.waiting import time_until

DEBOUNCE = 0.006
# How long an edge may be on its way before the pin's level is believed instead.
LATE_EDGE = 0.25


class Contact:
    """One switch. A level counts once it has lasted DEBOUNCE.

    Levels are measured by the driver's timestamps (`ticks`), which stay true when this process
    is held up. `now` only decides when to look again.
    """

    def __init__(self, down: bool, between: Callable[[float, float], float] = operator.sub):
        self.down = down
        self.deadline: float | None = None
        self._between = between
        self._level = down
        self._ticks = 0.0
        self._waited = False

    def edge(self, level: bool, ticks: float, now: float) -> bool:
        """Note an edge. True if the level that it ended changed `down`."""
        changed = self._level != self.down and self._between(ticks, self._ticks) >= DEBOUNCE
        if changed:
            self.down = self._level
        self._level, self._ticks = level, ticks
        self.deadline, self._waited = now + DEBOUNCE, False
        return changed

    def settle(self, level: bool, now: float) -> bool:
        """At the deadline, take the pin's present level. True if that changed `down`."""
        if level != self._level and not self._waited:
            # The edge that tells a spike from a press has yet to reach us.
            self.deadline, self._waited = now + LATE_EDGE, True
            return False
        changed = level != self.down
        self.down = self._level = level
        self.deadline = None
        return changed


Edges = SimpleQueue[tuple["Button", bool, float, float] | None]


class Button:
    def __init__(self, name: str, device: Any, edges: Edges, emit: Emit) -> None:
        self._name = name
        self._device = device
        self._edges = edges
        self._emit = emit
        self._pressed_state = not device.pull_up
        device.pin.edges = "both"
        device.pin.when_changed = self._changed
        self.contact = Contact(device.is_active, device.pin_factory.ticks_diff)
        self._held_since_start = self.contact.down
        if self._held_since_start:
            emit(_status(name, False, "is held down, so it is ignored"))

    def _changed(self, ticks: float, state: int) -> None:
        # Runs on the driver's only thread, where one exception would end every button.
        self._edges.put((self, bool(state) == self._pressed_state, ticks, time.monotonic()))

    def edge(self, level: bool, ticks: float, arrived: float) -> None:
        if self.contact.edge(level, ticks, arrived):
            self._report()

    def settle(self, now: float) -> None:
        if self.contact.deadline is None or now < self.contact.deadline:
            return
        try:
            level = self._device.is_active
        except Exception as error:  # Each pin factory has errors of its own.
            self.contact.deadline = None
            self._emit(_status(self._name, False, f"is {explain(error)}"))
            return
        if self.contact.settle(level, now):
            self._report()

    def _report(self) -> None:
        if self._held_since_start:
            self._held_since_start = False
            self._emit(_status(self._name, True, "is released"))
        else:
            self._emit(Edge(self._name, self.contact.down))

    def close(self) -> None:
        with contextlib.suppress(Exception):
            self._device.pin.when_changed = None
            self._device.close()


class Buttons:
    """Every wired button, on one thread that sleeps until an edge arrives."""

    def __init__(self, settings: ButtonSettings, emit: Emit) -> None:
        self._settings = settings
        self._emit = emit
        self._edges: Edges = SimpleQueue()

    def run(self) -> None:
        buttons = self._claim()
        try:
            while buttons and self._step(buttons):
                pass
        finally:
            for button in buttons:
                button.close()

    def stop(self) -> None:
        self._edges.put(None)

    def _claim(self) -> list[Button]:
        buttons = []
        for name, pin in self._settings.pins.items():
            try:
                device = gpio.claim_input(pin, self._settings)
                buttons.append(Button(name, device, self._edges, self._emit))
            except gpio.NoGpio as error:
                self._emit(Status("buttons", False, f"no buttons: {error}"))
                return []
            except Exception as error:  # Each pin factory has errors of its own.
                self._emit(_status(name, False, f"is off: pin {pin} is {explain(error)}"))
        count = len(buttons)
        text = "1 button" if count == 1 else f"{count or 'no'} buttons"
        self._emit(Status("buttons", count > 0, text))
        return buttons

    def _step(self, buttons: list[Button]) -> bool:
        """Handle the next edge or deadline. False once asked to stop."""
        deadlines = [b.contact.deadline for b in buttons if b.contact.deadline is not None]
        with contextlib.suppress(Empty):
            edge = self._edges.get(timeout=time_until(min(deadlines, default=None)))
            if edge is None:
                return False
            button, level, ticks, arrived = edge
            button.edge(level, ticks, arrived)
        if self._edges.empty():
            for button in buttons:
                button.settle(time.monotonic())
        return True


def _status(name: str, ok: bool, text: str) -> Status:
    return Status(f"button {name}", ok, f"button {name} {text}")
