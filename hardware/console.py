"""The Linux console that the app shares with the login prompts (linux/vt.h)."""

import fcntl
import os
import select
import struct

ACTIVE = "/sys/class/tty/tty0/active"
_TIOCGDEV = 0x80045432
_VT_ACTIVATE = 0x5606
_VT_WAITACTIVE = 0x5607
_CONSOLES = range(0x401, 0x440)  # These are the device numbers of tty1 to tty63.


class Console:
    def __init__(self, terminal: int, number: int) -> None:
        self._terminal = terminal
        self._number = number
        self._active = os.open(ACTIVE, os.O_RDONLY)
        self.is_showing = False
        self._update_is_showing()

    @classmethod
    def find(cls) -> "Console | None":
        """Returns the console that this process was started on. There is none over SSH."""
        try:
            terminal = os.open("/dev/tty", os.O_RDONLY)
        except OSError:
            return None
        (device,) = struct.unpack("I", fcntl.ioctl(terminal, _TIOCGDEV, bytes(4)))
        if device in _CONSOLES:
            return cls(terminal, os.minor(device))
        os.close(terminal)
        return None

    def fileno(self) -> int:
        """Returns a descriptor that has priority data after a switch."""
        return self._active

    def has_switched(self) -> bool:
        """Says whether there was a switch since the last call, and updates `is_showing`."""
        _readable, _writable, with_priority_data = select.select([], [], [self], 0)
        if not with_priority_data:
            return False
        self._update_is_showing()
        return True

    def _update_is_showing(self) -> None:
        showing = os.pread(self._active, 16, 0).strip()
        self.is_showing = showing == f"tty{self._number}".encode()

    def take(self) -> None:
        """Switches to this console, so that keys stop reaching a login that the picture hides."""
        self.switch_to(self._number)
        fcntl.ioctl(self._terminal, _VT_WAITACTIVE, self._number)
        self._update_is_showing()

    def switch_to(self, number: int) -> None:
        fcntl.ioctl(self._terminal, _VT_ACTIVATE, number)
