"""What the hardware's threads sleep on, so that an idle device polls nothing."""

import ctypes
import math
import os
import select
import socket
import struct
import time
from pathlib import Path
from typing import Any

# A part at fault is tried again after this many seconds, since nobody announces that a pin or a
# port has come free.
RETRY = 2.0

_NETLINK_KOBJECT_UEVENT = 15
_AFTER_UDEV = 2  # This group hears of a device once udev has granted access to it.

_poll = ctypes.CDLL(None).poll


class Plugs:
    """Hears udev's news of devices that come, go or change, in subsystems such as "tty"."""

    def __init__(self, *subsystems: str) -> None:
        self._wanted = [f"\0SUBSYSTEM={subsystem}\0".encode() for subsystem in subsystems]
        kind = socket.SOCK_DGRAM | socket.SOCK_NONBLOCK
        self._socket = socket.socket(socket.AF_NETLINK, kind, _NETLINK_KOBJECT_UEVENT)
        self._socket.bind((0, _AFTER_UDEV))

    def __del__(self) -> None:
        self._socket.close()

    def fileno(self) -> int:
        return self._socket.fileno()

    def heard(self) -> bool:
        """Says whether there has been any news since the last call."""
        heard = False
        while True:
            try:
                message = self._socket.recv(8192)
            except BlockingIOError:
                return heard
            except OSError:  # There was too much to keep.
                heard = True
            else:
                if any(wanted in message for wanted in self._wanted):
                    heard = True


def devices_are_arriving() -> bool:
    """Says whether udev has work in hand, as it has for some seconds at boot."""
    return Path("/run/udev/queue").exists()


class Sleeper:
    """Puts one thread to sleep until it is woken or stopped, or a device is plugged in."""

    def __init__(self, *subsystems: str) -> None:
        self.stopped = False
        self._wake_fd = os.eventfd(0, os.EFD_NONBLOCK | os.EFD_CLOEXEC)
        self._plugs = Plugs(*subsystems) if subsystems else None

    def __del__(self) -> None:
        os.close(self._wake_fd)

    def wake(self) -> None:
        os.eventfd_write(self._wake_fd, 1)

    def stop(self) -> None:
        self.stopped = True
        self.wake()

    def sleep(self, deadline: float | None, *devices: Any) -> list[Any]:
        """Returns the devices that have something to read; none if it woke for another cause."""
        sources: list[Any] = [self._wake_fd, *devices]
        if self._plugs:
            sources.append(self._plugs)
        while not self.stopped:
            ready, _writable, _failed = select.select(sources, [], [], time_until(deadline))
            if self._plugs and ready == [self._plugs] and not self._plugs.heard():
                continue  # The news was of some other kind of device.
            readable = [device for device in devices if device in ready]
            if self._wake_fd in ready and not readable:
                os.eventfd_read(self._wake_fd)
            return readable
        return []

    def sleep_until_next_try(self) -> None:
        self.sleep(time.monotonic() + RETRY)


def sleep_until_signalled(sources: dict[int, int], seconds: float) -> None:
    """Polls for each descriptor's events. Python's own poll would sleep through SDL's signals."""
    watched = b"".join(struct.pack("ihh", fd, events, 0) for fd, events in sources.items())
    milliseconds = max(0, math.ceil(seconds * 1000))
    _poll(ctypes.create_string_buffer(watched), len(sources), milliseconds)


def time_until(deadline: float | None) -> float | None:
    """Returns a timeout that ends at the deadline, or None for one that never ends."""
    if deadline is None:
        return None
    return max(deadline - time.monotonic(), 0.0)
