"""Touch without an X server: one thread reads the kernel's input devices directly.

Kivy's own provider scans only once, misses single-touch panels and cannot wake a sleeping loop.
"""

import os
import select
import threading
import time
from collections.abc import Callable
from pathlib import Path

from hardware import evdev
from hardware.evdev import Node
from hardware.events import Activity, Emit, Status, Touch
from hardware.faults import DENIED
from hardware.fingers import Fingers
from hardware.waiting import Stop

FOLDER = Path("/dev/input")
RESCAN = 1.0

Probe = Callable[[int], Node]


class _Device:
    def __init__(self, path: Path, probe: Probe) -> None:
        self.path = path
        self.fd = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
        try:
            self.node = probe(self.fd)
        except OSError:
            os.close(self.fd)
            raise
        self.fingers = Fingers(self.node)
        self._probe = probe
        self._unread = b""
        self._dropping = False

    def touches(self, data: bytes) -> list[Touch]:
        data = self._unread + data
        whole = len(data) - len(data) % evdev.EVENT.size
        self._unread = data[whole:]
        touches = []
        for _, _, kind, code, value in evdev.EVENT.iter_unpack(data[:whole]):
            if (kind, code) == (evdev.EV_SYN, evdev.SYN_DROPPED):
                # The kernel's buffer overflowed, perhaps losing a lift: start afresh.
                self._dropping = True
                touches += self.fingers.lift_all()
            elif not self._dropping:
                touches += self.fingers.event(kind, code, value)
            elif (kind, code) == (evdev.EV_SYN, evdev.SYN_REPORT):
                self._dropping = False
                self.fingers = Fingers(self._probe(self.fd))
        return touches


class Panel:
    """Emits Touch for panels and Activity for keyboards and mice.

    To feed it events without a device, put a FIFO named event0 in `folder`, and pass a `probe`
    that returns a Node. Closing the FIFO's writing end unplugs it.
    """

    def __init__(self, emit: Emit, folder: Path = FOLDER, probe: Probe = evdev.probe) -> None:
        self.found = False
        self._emit = emit
        self._folder = folder
        self._probe = probe
        self._devices: dict[int, _Device] = {}
        # A panel may report through two nodes; the first that it uses is the one heard.
        self._heard: dict[str, _Device] = {}
        self._status: Status | None = None
        self._stop = Stop()
        self._poll = select.poll()
        self._poll.register(self._stop, select.POLLIN)
        self._thread = threading.Thread(target=self._run, name="Panel", daemon=True)

    def start(self) -> None:
        """`found` is true on return if a panel is there, and follows the plug from then on."""
        self._scan()
        self._thread.start()

    def close(self) -> None:
        self._stop.set()
        if self._thread.is_alive():
            self._thread.join(0.2)

    def _run(self) -> None:
        scan_at = time.monotonic() + RESCAN
        while not self._stop.is_set:
            for fd, _ in self._poll.poll(max(scan_at - time.monotonic(), 0) * 1000):
                if fd in self._devices:
                    self._read(self._devices[fd])
            if time.monotonic() >= scan_at:
                self._scan()
                scan_at = time.monotonic() + RESCAN
        for fd in self._devices:
            os.close(fd)

    def _scan(self) -> None:
        denied = False
        known = {device.path for device in self._devices.values()}
        for path in sorted(set(self._folder.glob("event*")) - known):
            try:
                device = _Device(path, self._probe)
            except OSError as error:  # Tried again, as udev grants access a moment late.
                denied |= isinstance(error, PermissionError)
                continue
            self._devices[device.fd] = device
            # With no events asked for, poll still reports the unplugging.
            self._poll.register(device.fd, 0 if device.node.kind == "other" else select.POLLIN)
            if device.node.kind == "keys" and self._thread.is_alive():
                self._emit(Activity())  # SDL must wake to open it, or would miss the first key.
        self._report(denied)

    def _read(self, device: _Device) -> None:
        try:
            data = os.read(device.fd, 256 * evdev.EVENT.size)
            if not data:
                self._unplug(device)
            elif device.node.is_panel:
                self._deliver(device, device.touches(data))
            else:
                self._emit(Activity())
        except BlockingIOError:
            pass
        except OSError:
            self._unplug(device)

    def _deliver(self, device: _Device, touches: list[Touch]) -> None:
        panel = device.node.socket or str(device.path)
        for touch in touches:
            if self._heard.setdefault(panel, device) is device:
                self._emit(touch)

    def _unplug(self, device: _Device) -> None:
        if device in self._heard.values():
            self._deliver(device, device.fingers.lift_all())
        self._heard = {panel: d for panel, d in self._heard.items() if d is not device}
        self._poll.unregister(device.fd)
        del self._devices[device.fd]
        os.close(device.fd)
        self._report(denied=False)

    def _report(self, denied: bool) -> None:
        self.found = any(device.node.is_panel for device in self._devices.values())
        fault = f"touch devices are {DENIED}" if denied else "no touch panel found"
        status = Status("touch", self.found, "touch panel ready" if self.found else fault)
        if status != self._status:
            self._status = status
            self._emit(status)
