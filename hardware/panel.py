"""Touch without an X server: one thread reads the kernel's input devices directly.

Kivy's own provider scans only once, misses single-touch panels and cannot wake a sleeping loop.
"""

import os
import select
import threading
from collections.abc import Callable, Iterator
from pathlib import Path

from hardware import evdev
from hardware.config import TouchConfig
from hardware.evdev import Node
from hardware.events import Activity, Emit, Keystroke, Status, Touch
from hardware.faults import Fault
from hardware.fingers import Fingers
from hardware.waiting import Sleeper
from language import _

FOLDER = Path("/dev/input")

Probe = Callable[[int], Node]


class _OpenNode:
    """Holds one input device open, and follows the fingers on it."""

    def __init__(self, path: Path, probe: Probe, settings: TouchConfig) -> None:
        self.path = path
        self._fd = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
        try:
            self.node = probe(self._fd)
        except OSError:
            self.close()
            raise
        self.fingers = Fingers(self.node, settings)
        self._probe = probe
        self._dropping = False

    def fileno(self) -> int:
        return self._fd

    def close(self) -> None:
        os.close(self._fd)

    def touches(self, data: bytes) -> Iterator[Touch]:
        for at, kind, code, value in _events(data):
            if (kind, code) == (evdev.EV_SYN, evdev.SYN_DROPPED):
                # The kernel's buffer overflowed, and may have lost a lift, so all start afresh.
                self._dropping = True
                yield from self.fingers.lift_all()
            elif not self._dropping:
                yield from self.fingers.event(kind, code, value, at)
            elif (kind, code) == (evdev.EV_SYN, evdev.SYN_REPORT):
                self._dropping = False
                self.fingers = Fingers(self._probe(self._fd), self.fingers.settings)


def _events(data: bytes) -> Iterator[tuple[float, int, int, int]]:
    """Yields the time, kind, code and value of each event."""
    for seconds, microseconds, kind, code, value in evdev.EVENT.iter_unpack(data):
        yield seconds + microseconds / 1e6, kind, code, value


def _keystrokes(data: bytes) -> list[Keystroke]:
    keystrokes = []
    for at, kind, code, value in _events(data):
        if kind != evdev.EV_KEY:
            continue
        is_mouse = code == evdev.BTN_LEFT
        is_keyboard = code < evdev.FIRST_BUTTON
        if is_mouse or is_keyboard:
            keystrokes.append(Keystroke(is_mouse, down=value > 0, at=at))
    return keystrokes


class Panel:
    """Emits Touch for panels, and Keystroke or Activity for keyboards and mice.

    To feed it events without a device, put a FIFO named event0 in `folder`, and pass a `probe`
    that returns a Node. Closing the FIFO's writing end unplugs it.
    """

    def __init__(
        self, settings: TouchConfig, emit: Emit, folder: Path = FOLDER, probe: Probe = evdev.probe
    ) -> None:
        self.found = False
        self.has_mouse = False
        self._settings = settings
        self._emit = emit
        self._folder = folder
        self._probe = probe
        self._devices: list[_OpenNode] = []
        # A panel may report through two nodes; the first that it uses is the one heard.
        self._heard: dict[str, _OpenNode] = {}
        self._status: Status | None = None
        self._lock = threading.Lock()
        self._sleeper = Sleeper("input")
        self._thread = threading.Thread(target=self._run, name="Panel", daemon=True)

    def start(self) -> None:
        """Starts listening. `found` is right on return, and follows the plug from then on."""
        self._scan()
        self._thread.start()

    def calibrate(self, settings: TouchConfig) -> None:
        with self._lock:
            self._settings = settings
            for device in self._devices:
                device.fingers.settings = settings

    def rescan(self) -> None:
        """Looks for new devices, as happens by itself when udev announces one."""
        self._sleeper.wake()

    def catch_up(self) -> None:
        """Emits each touch that is still on its way, so that a timer cannot overtake it."""
        with self._lock:
            readable, _writable, _failed = select.select(self._devices, [], [], 0)
            for device in readable:
                self._read(device)

    def close(self) -> None:
        self._sleeper.stop()
        if self._thread.is_alive():
            self._thread.join(0.2)

    def _run(self) -> None:
        while not self._sleeper.stopped:
            ready = self._sleeper.sleep(None, *self._devices)
            with self._lock:
                for device in ready:
                    if not self._read(device):
                        self._unplug(device)
                if not ready:
                    self._scan()
        with self._lock:
            while self._devices:
                self._devices.pop().close()

    def _scan(self) -> None:
        denied = False
        present = set(self._folder.glob("event*"))
        already_open = {device.path for device in self._devices}
        for path in sorted(present - already_open):
            try:
                device = _OpenNode(path, self._probe, self._settings)
            except OSError as error:  # udev announces it again once it has granted access.
                if isinstance(error, PermissionError):
                    denied = True
                continue
            if device.node.kind == "other":
                device.close()
            else:
                self._devices.append(device)
        self._report(denied)
        if self._thread.is_alive():
            self._emit(Activity())  # SDL must wake to open a keyboard, or would miss its first key.

    def _read(self, device: _OpenNode) -> bool:
        """Emits all that a device has to say, and says whether it is still plugged in."""
        try:
            while data := os.read(device.fileno(), 256 * evdev.EVENT.size):
                if device.node.is_panel:
                    self._deliver_touches(device, list(device.touches(data)))
                else:
                    self._deliver_keystrokes(_keystrokes(data))
        except BlockingIOError:  # It has nothing more for now.
            return True
        except OSError:
            return False
        return False  # A FIFO ends when it is unplugged.

    def _deliver_keystrokes(self, keystrokes: list[Keystroke]) -> None:
        for keystroke in keystrokes:
            self._emit(keystroke)
        if not keystrokes:
            self._emit(Activity())

    def _deliver_touches(self, device: _OpenNode, touches: list[Touch]) -> None:
        panel = device.node.socket or str(device.path)
        for touch in touches:
            heard = self._heard.setdefault(panel, device)
            if heard is device:
                self._emit(touch)

    def _unplug(self, device: _OpenNode) -> None:
        if device in self._heard.values():
            self._deliver_touches(device, device.fingers.lift_all())
        self._heard = {panel: heard for panel, heard in self._heard.items() if heard is not device}
        self._devices.remove(device)
        device.close()
        self.rescan()  # Another device may already have taken its name.

    def _report(self, denied: bool) -> None:
        self.found = any(device.node.is_panel for device in self._devices)
        self.has_mouse = any(device.node.kind == "mouse" for device in self._devices)
        if self.found:
            status = Status("touch", _("touch panel ready"))
        elif denied:
            status = Status("touch", _("touch devices are not open to this user"), Fault.DENIED)
        else:
            status = Status("touch", _("no touch panel found"), Fault.MISSING)
        if status != self._status:
            self._status = status
            self._emit(status)
