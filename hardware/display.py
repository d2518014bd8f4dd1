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
PANELS = ("DSI", "DPI")  # These are the ribbon and header panels, which carry the touch.
# Some panels go dark well above zero, and the scores must stay readable.
DIMMEST = 0.08


class Monitor(Struct, frozen=True):
    """Describes a connected screen. If any of this changes, the window must be opened afresh."""

    name: str  # An example is "DSI-1".
    card: int
    mode: str
    inode: int  # It changes when the driver is loaded again.
    gpus: tuple[str, ...]  # They change when a GPU's driver comes late.

    @property
    def can_be_opened(self) -> bool:
        """Says whether udev has granted access to it."""
        nodes = (f"card{self.card}", *self.gpus)
        return all(os.access(NODES / node, os.R_OK | os.W_OK) for node in nodes)


def video_driver() -> str | None:
    """Returns the driver to give SDL, which would otherwise fall back to drawing unseen."""
    if driver := os.environ.get("SDL_VIDEODRIVER"):
        return driver
    if os.environ.get("DISPLAY"):
        return "x11"
    if monitors():
        return "kmsdrm"
    return None


def monitors() -> list[Monitor]:
    """Lists each card's screens in the order of their making, which is how SDL numbers them."""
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
    """Returns a panel before any other screen, and otherwise the one already in use."""

    def merit(monitor: Monitor) -> tuple[bool, bool]:
        return monitor.name.startswith(PANELS), monitor == in_use

    return max(monitors(), key=merit, default=None)


def number_on_card(monitor: Monitor) -> int:
    on_card = [other for other in monitors() if other.card == monitor.card]
    made_earlier = [other for other in on_card if other.inode < monitor.inode]
    return len(made_earlier)


def wait_for_monitor(seconds: float) -> Monitor | None:
    """Returns the best screen once it can be opened, or as it is when the time is up.

    At boot the app is running before the screen's driver is.
    """
    sleeper = Sleeper("drm")
    deadline = time.monotonic() + seconds
    while True:
        monitor = best_monitor()
        if monitor and monitor.can_be_opened:
            return monitor
        if time.monotonic() >= deadline:
            return monitor
        sleeper.sleep(time.monotonic() + 0.25)  # A connector's first probe is not announced.


class Backlight:
    def __init__(self, brightness: Path, brightest: int) -> None:
        self._brightness = brightness
        self._brightest = brightest

    @classmethod
    def find(cls) -> "Backlight | None":
        """Returns the first backlight that this user may set. Its name varies with the panel."""
        for brightness in sorted(BACKLIGHTS.glob("*/brightness")):
            with contextlib.suppress(OSError, ValueError):
                brightest = int(brightness.with_name("max_brightness").read_text())
                # A maximum of 1 is an on/off switch, which cannot dim.
                if brightest > 1 and os.access(brightness, os.W_OK):
                    return cls(brightness, brightest)
        return None

    def set(self, fraction: float) -> None:
        fraction = min(1.0, max(DIMMEST, fraction))
        level = max(round(fraction * self._brightest), 1)
        with contextlib.suppress(OSError):
            # udev announces every write, even one that changes nothing.
            if self._brightness.read_text().strip() != str(level):
                self._brightness.write_text(str(level))
