"""The dice roller's serial port, kept open for as long as it is plugged in."""

import select
import termios
import time
from typing import Any

from hardware.config import DiceSettings
from hardware.events import Emit, Status
from hardware.faults import MISSING, explain
from hardware.rolls import RollReader
from hardware.waiting import Stop, time_until

RETRY = 0.75


class NoRoller(Exception):
    """The port would not open; the message says why."""


def open_port(settings: DiceSettings) -> Any:
    import serial

    try:
        path = _usb_port() if settings.port == "auto" else settings.port
        return serial.Serial(path, settings.baud, timeout=0, exclusive=True)
    # pyserial raises TypeError when a device is unplugged while it lists them.
    except (OSError, termios.error, ValueError, TypeError) as error:
        raise NoRoller(f"dice roller is {explain(error)}") from error


def _usb_port() -> str:
    from serial.tools.list_ports import comports

    # Only USB ports have a vendor; the Pi's own carry Bluetooth or a login console.
    ports: list[str] = sorted(port.device for port in comports() if port.vid is not None)
    if not ports:
        raise NoRoller(f"dice roller is {MISSING}")
    if len(ports) > 1:
        raise NoRoller(f"dice roller could be {' or '.join(ports)}: set dice.port to one")
    return ports[0]


class Roller:
    def __init__(self, settings: DiceSettings, emit: Emit) -> None:
        self._settings = settings
        self._emit = emit
        self._reader = RollReader(settings)
        self._stop = Stop()
        self._status: Status | None = None

    def run(self) -> None:
        while not self._stop.is_set:
            try:
                with open_port(self._settings) as port:
                    self._report(True, "dice roller ready")
                    self._read(port)
            except NoRoller as error:
                self._report(False, str(error))
            except OSError:
                for event in self._reader.unplugged():
                    self._emit(event)
                self._report(False, f"dice roller is {MISSING}")
            self._stop.wait(RETRY)

    def stop(self) -> None:
        self._stop.set()

    def _read(self, port: Any) -> None:
        while not self._stop.is_set:
            timeout = time_until(self._reader.deadline())
            ready, _, _ = select.select([port, self._stop], [], [], timeout)
            now = time.monotonic()
            data = port.read(4096) if port in ready else b""
            for event in self._reader.feed(data, now) if data else self._reader.due(now):
                self._emit(event)

    def _report(self, ok: bool, text: str) -> None:
        status = Status("dice", ok, text)
        if status != self._status:
            self._status = status
            self._emit(status)
