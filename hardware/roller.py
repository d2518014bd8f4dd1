"""The dice roller's serial port, kept open for as long as it is plugged in."""

import termios
import time
from typing import Any

from hardware.config import DiceConfig
from hardware.events import Emit, Status
from hardware.faults import Fault, Unusable, unusable
from hardware.gpio import DEVICES
from hardware.rolls import RollReader
from hardware.waiting import Sleeper
from language import _


def port_path(settings: DiceConfig) -> str:
    return _usb_port() if settings.port == "auto" else settings.port


def ports() -> list[str]:
    """Lists the serial ports, by names that stay the same from one boot to the next."""
    on_usb = sorted(DEVICES.glob("serial/by-id/*"))
    on_header = list(DEVICES.glob("serial0"))
    return [str(port) for port in on_usb + on_header]


def open_port(settings: DiceConfig) -> Any:
    import serial

    try:
        return serial.Serial(port_path(settings), settings.baud, timeout=0, exclusive=True)
    # pyserial raises TypeError when a device is unplugged while it lists them.
    except (OSError, termios.error, ValueError, TypeError) as error:
        raise unusable(_("dice roller"), error) from error


def _usb_port() -> str:
    from serial.tools.list_ports import comports

    # Only USB ports have a vendor; the Pi's own carry Bluetooth or a login console.
    usb_ports: list[str] = sorted(port.device for port in comports() if port.vid is not None)
    if not usb_ports:
        raise Fault.MISSING.of(_("dice roller"))
    if len(usb_ports) > 1:
        known = " or ".join(usb_ports)
        text = _("dice roller could be {known}: set dice.port to one", known=known)
        raise Unusable(Fault.BROKEN, text)
    return usb_ports[0]


class Roller:
    def __init__(self, settings: DiceConfig, emit: Emit) -> None:
        self._settings = settings
        self._emit = emit
        self._reader = RollReader(settings)
        self._sleeper = Sleeper("tty")

    def run(self) -> None:
        while not self._sleeper.stopped:
            try:
                with open_port(self._settings) as port:
                    self._emit(Status("dice", _("dice roller ready")))
                    self._read(port)
            except Unusable as error:
                self._report(error)
            except OSError:
                for event in self._reader.unplugged():
                    self._emit(event)
                self._report(Fault.MISSING.of(_("dice roller")))
            self._sleeper.sleep_until_next_try()

    def stop(self) -> None:
        self._sleeper.stop()

    def read_by(self, settings: DiceConfig) -> None:
        """Reads the lines from now on by these settings. The port stays as it is."""
        self._reader.settings = settings

    def _report(self, error: Unusable) -> None:
        self._emit(Status("dice", str(error), error.fault))

    def _read(self, port: Any) -> None:
        while not self._sleeper.stopped:
            ready = self._sleeper.sleep(self._reader.deadline(), port)
            now = time.monotonic()
            data = port.read(4096) if ready else b""
            events = self._reader.feed(data, now) if data else self._reader.due(now)
            for event in events:
                self._emit(event)
