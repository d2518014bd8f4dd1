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

# Seconds between tries for a part at fault: a pin or a port coming free is announced by nobody.
RETRY = 2.0

_NETLINK_KOBJECT_UEVENT = 15
_AFTER_UDEV = 2  # the group that hears of a device once udev has granted access to it

_poll = ctypes.CDLL(None).poll


class Plugs:
    """udev's news of devices that come, go or change, in subsystems such as "tty"."""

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
        """Whether there has been any news since the last call."""
        heard = False
        while True:
            try:
                message = self._socket.recv(8192)
            except BlockingIOError:
                return heard
            except OSError:  # There was too much to keep.
                heard = True
            else:
                heard |= any(wanted in message for wanted in self._wanted)


def devices_are_arriving() -> bool:
    """udev has work in hand, as it has for some seconds at boot."""
    return Path("/run/udev/queue").exists()


class Sleeper:
    """Puts one thread to sleep until it is woken or stopped, or a device is plugged in."""

    def __init__(self, *subsystems: str) -> None:
        self.stopped = False
        self._bell = os.eventfd(0, os.EFD_NONBLOCK | os.EFD_CLOEXEC)
        self._plugs = [Plugs(*subsystems)] if subsystems else []

    def __del__(self) -> None:
        os.close(self._bell)

    def wake(self) -> None:
        os.eventfd_write(self._bell, 1)

    def stop(self) -> None:
        self.stopped = True
        self.wake()

    def sleep(self, deadline: float | None, *devices: Any) -> list[Any]:
        """Returns the devices that have something to read; none if it woke for another cause."""
        while not self.stopped:
            sources: list[Any] = [self._bell, *self._plugs, *devices]
            ready = select.select(sources, [], [], time_until(deadline))[0]
            if ready and ready == self._plugs and not self._plugs[0].heard():
                continue
            readable = [device for device in devices if device in ready]
            if self._bell in ready and not readable:
                os.eventfd_read(self._bell)
            return readable
        return []

    def sleep_until_next_try(self) -> None:
        self.sleep(time.monotonic() + RETRY)


def sleep_until_signalled(sources: dict[int, int], seconds: float) -> None:
    """Poll for each descriptor's events. Python's own would sleep on through SDL's signals."""
    watched = b"".join(struct.pack("ihh", fd, events, 0) for fd, events in sources.items())
    _poll(ctypes.create_string_buffer(watched), len(sources), max(0, math.ceil(seconds * 1000)))


def time_until(deadline: float | None) -> float | None:
    """A timeout that ends at the deadline, or never."""
    return None if deadline is None else max(deadline - time.monotonic(), 0.0)
