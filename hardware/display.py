"""Which screen to draw on, and its backlight."""

import contextlib
import os
import time
from pathlib import Path

from msgspec import Struct

from hardware.waiting import Sleeper

DRM = Path("/sys/class/drm")
NODES = Path("/dev/dri")
BACKLIGHTS = Path("/sys/class/backlight")
PANELS = ("DSI", "DPI")  # ribbon and header panels, which carry the touch


class Monitor(Struct, frozen=True):
    """A connected screen. If any of this changes, the window must be opened afresh."""

    name: str  # such as "DSI-1"
    card: int
    mode: str
    # These tell a driver that was loaded again, and a GPU whose driver came late.
    inode: int
    gpus: tuple[str, ...]

    @property
    def is_open(self) -> bool:
        """udev has granted access to it."""
        nodes = (f"card{self.card}", *self.gpus)
        return all(os.access(NODES / node, os.R_OK | os.W_OK) for node in nodes)


def video_driver() -> str | None:
    """The driver to give SDL, which would otherwise fall back to drawing unseen."""
    if driver := os.environ.get("SDL_VIDEODRIVER"):
        return driver
    if os.environ.get("DISPLAY"):
        return "x11"
    return "kmsdrm" if monitors() else None


def monitors() -> list[Monitor]:
    """Each card's screens are in the order that SDL numbers them: that of their making."""
    found = []
    gpus = tuple(sorted(gpu.name for gpu in DRM.glob("renderD*")))
    for connector in DRM.glob("card[0-9]*-*"):
        with contextlib.suppress(OSError):
            modes = (connector / "modes").read_text().split()
            if modes and (connector / "status").read_text().strip() == "connected":
                card, name = connector.name.removeprefix("card").split("-", 1)
                found.append(Monitor(name, int(card), modes[0], connector.stat().st_ino, gpus))
    return sorted(found, key=lambda monitor: (monitor.card, monitor.inode))


def best_monitor(in_use: Monitor | None = None) -> Monitor | None:
    """A panel before any other, and otherwise the one already in use."""
    return max(monitors(), key=lambda m: (m.name.startswith(PANELS), m == in_use), default=None)


def number_on_card(monitor: Monitor) -> int:
    return sum(other.card == monitor.card and other.inode < monitor.inode for other in monitors())


def wait_for_monitor(seconds: float) -> Monitor | None:
    """At boot the app is running before the screen's driver is."""
    sleeper, deadline = Sleeper("drm"), time.monotonic() + seconds
    while not ((monitor := best_monitor()) and monitor.is_open) and time.monotonic() < deadline:
        sleeper.sleep(time.monotonic() + 0.25)  # A connector's first probe is not announced.
    return monitor


class Backlight:
    def __init__(self, brightness: Path, brightest: int) -> None:
        self._brightness = brightness
        self._brightest = brightest

    @classmethod
    def find(cls) -> "Backlight | None":
        """The first backlight that this user may set. Its name varies with the panel."""
        for brightness in sorted(BACKLIGHTS.glob("*/brightness")):
            with contextlib.suppress(OSError, ValueError):
                brightest = int(brightness.with_name("max_brightness").read_text())
                # A maximum of 1 is an on/off switch, which cannot dim.
                if brightest > 1 and os.access(brightness, os.W_OK):
                    return cls(brightness, brightest)
        return None

    def set(self, fraction: float) -> None:
        # Some panels go dark well above zero, and the scores must stay readable.
        level = str(max(round(min(1.0, max(0.08, fraction)) * self._brightest), 1))
        with contextlib.suppress(OSError):
            if self._brightness.read_text().strip() != level:  # udev announces every write
                self._brightness.write_text(level)
