"""The Linux console that the app shares with the login prompts (linux/vt.h)."""

import fcntl
import os
import select
import struct

ACTIVE = "/sys/class/tty/tty0/active"
_TIOCGDEV, _VT_ACTIVATE, _VT_WAITACTIVE = 0x80045432, 0x5606, 0x5607
_CONSOLES = range(0x401, 0x440)  # the device numbers of tty1 to tty63


class Console:
    def __init__(self, terminal: int, number: int) -> None:
        self._terminal, self._number = terminal, number
        self._active = os.open(ACTIVE, os.O_RDONLY)
        self.is_showing = False
        self._look()

    @classmethod
    def find(cls) -> "Console | None":
        """The one that this process was started on. There is none over SSH."""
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
        """Has priority data after a switch."""
        return self._active

    def has_switched(self) -> bool:
        """Since the last call. This also brings `is_showing` up to date."""
        switched = bool(select.select([], [], [self], 0)[2])
        if switched:
            self._look()
        return switched

    def _look(self) -> None:
        self.is_showing = os.pread(self._active, 16, 0).strip() == b"tty%d" % self._number

    def take(self) -> None:
        """Or keys would go on reaching a login that the picture has hidden."""
        self.switch_to(self._number)
        fcntl.ioctl(self._terminal, _VT_WAITACTIVE, self._number)
        self._look()

    def switch_to(self, number: int) -> None:
        fcntl.ioctl(self._terminal, _VT_ACTIVATE, number)
