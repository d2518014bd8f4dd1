"""A gpiozero pin factory on gpiod, the kernel's own bindings.

It sleeps until an edge, which the kernel stamps. lgpio, gpiozero's default, polls instead.
"""

import contextlib
import select
import threading
import time
from pathlib import Path
from typing import Any

import gpiod
from gpiod.line import Bias, Direction, Edge, Value
from gpiozero.pins.local import LocalPiFactory, LocalPiPin

EDGES_KEPT = 1024  # The kernel keeps this many while this process is held up.

_PULLS = {"up": Bias.PULL_UP, "down": Bias.PULL_DOWN, "floating": Bias.DISABLED}
_EDGES = {"both": Edge.BOTH, "rising": Edge.RISING, "falling": Edge.FALLING}


class GpiodFactory(LocalPiFactory):  # type: ignore[misc]
    def __init__(self, node: Path, consumer: str) -> None:
        super().__init__()
        self.node = node
        self.chip = gpiod.Chip(str(node))
        self.consumer = consumer
        self.pin_class = GpiodPin
        self._lock = threading.RLock()
        self._watched: dict[int, GpiodPin] = {}
        self._waiting = select.epoll()
        threading.Thread(target=self._run, name="edges", daemon=True).start()

    def watch(self, fd: int, pin: "GpiodPin") -> None:
        with self._lock:
            self._watched[fd] = pin
            self._waiting.register(fd, select.EPOLLIN)

    def forget(self, fd: int) -> None:
        with self._lock:
            if self._watched.pop(fd, None):
                self._waiting.unregister(fd)

    def catch_up(self) -> None:
        """Delivers, on the caller's thread, every edge that the kernel holds."""
        with self._lock:
            while ready := self._waiting.poll(0):
                for fd, _events in ready:
                    try:
                        self._watched[fd].deliver_edges()
                    except OSError:  # The chip has gone.
                        self.forget(fd)

    def _run(self) -> None:
        while True:
            self._waiting.poll()
            self.catch_up()


class GpiodPin(LocalPiPin):  # type: ignore[misc]
    """Holds one of the chip's lines from its first use until it is closed."""

    def __init__(self, factory: GpiodFactory, info: Any) -> None:
        super().__init__(factory, info)
        self._line: Any = None
        self._settings = gpiod.LineSettings()
        self._edges = "both"
        self._wave: SquareWave | None = None

    def _configure(self, **changes: Any) -> None:
        for name, value in changes.items():
            setattr(self._settings, name, value)
        config = {self._number: self._settings}
        if self._line:
            self._line.reconfigure_lines(config)
        else:
            self._line = self.factory.chip.request_lines(
                config, consumer=self.factory.consumer, event_buffer_size=EDGES_KEPT
            )

    def close(self) -> None:
        self.frequency = None
        self.when_changed = None
        if self._line:
            with contextlib.suppress(OSError):  # A Pi goes on driving an output that is let go.
                self._configure(direction=Direction.INPUT)
            self._line.release()
        self._line = None
        self._settings = gpiod.LineSettings()

    def _get_function(self) -> str:
        return "output" if self._settings.direction == Direction.OUTPUT else "input"

    def _set_function(self, value: str) -> None:
        self._configure(direction=Direction[value.upper()])

    def output_with_state(self, state: float) -> None:
        # Both are set in one step, or an active-low buzzer would chirp.
        self._configure(direction=Direction.OUTPUT, output_value=Value(int(state)))

    def _get_pull(self) -> str:
        for pull, bias in _PULLS.items():
            if bias == self._settings.bias:
                return pull
        return "floating"

    def _set_pull(self, value: str) -> None:
        if self.info.pull not in ("", value):
            raise ValueError(f"it has a fixed pull-{self.info.pull}")
        self._configure(bias=_PULLS[value])

    def _get_state(self) -> float:
        if self._wave:
            return self._wave.duty
        return bool(self._line.get_value(self._number) == Value.ACTIVE)

    def _set_state(self, value: float) -> None:
        if self._wave:
            self._wave.set_duty(value)
        else:
            self.drive(bool(value))

    def drive(self, high: bool) -> None:
        self._line.set_value(self._number, Value.ACTIVE if high else Value.INACTIVE)

    def _get_frequency(self) -> float | None:
        return self._wave.hertz if self._wave else None

    def _set_frequency(self, value: float | None) -> None:
        if self._wave and value:
            self._wave.hertz = value
        elif value:
            self._wave = SquareWave(self, value)
        elif self._wave:
            self._wave.stop()
            self._wave = None

    def _get_edges(self) -> str:
        return self._edges

    def _set_edges(self, value: str) -> None:
        self._edges = value

    def _enable_event_detect(self) -> None:
        self._configure(edge_detection=_EDGES[self._edges])
        self.factory.watch(self._line.fd, self)

    def _disable_event_detect(self) -> None:
        self.factory.forget(self._line.fd)
        with contextlib.suppress(OSError):
            self._configure(edge_detection=Edge.NONE)

    def deliver_edges(self) -> None:
        for edge in self._line.read_edge_events():
            rising = edge.event_type == gpiod.EdgeEvent.Type.RISING_EDGE
            self._call_when_changed(edge.timestamp_ns / 1e9, rising)


class SquareWave:
    """Gives a passive buzzer the PWM that gpiod lacks. Its thread lives only during a note."""

    def __init__(self, pin: GpiodPin, hertz: float) -> None:
        self.hertz = hertz
        self.duty = 0.0
        self._pin = pin
        self._thread: threading.Thread | None = None

    def set_duty(self, duty: float) -> None:
        self.stop()
        self.duty = duty
        self._pin.drive(duty >= 1)
        if 0 < duty < 1:
            self._thread = threading.Thread(target=self._run, name="note", daemon=True)
            self._thread.start()

    def stop(self) -> None:
        self.duty = 0.0
        if self._thread:
            self._thread.join()
        self._thread = None

    def _run(self) -> None:
        # Each half is timed from the last one's deadline, so that late wakes do not lower the note.
        due = time.monotonic()
        with contextlib.suppress(OSError):  # The next `set_duty` meets it too, and reports it.
            while duty := self.duty:
                for high, share in ((True, duty), (False, 1 - duty)):
                    self._pin.drive(high)
                    now = time.monotonic()
                    due = max(due + share / self.hertz, now)
                    time.sleep(due - now)
