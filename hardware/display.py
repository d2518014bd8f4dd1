"""Which kind of display there is, and its backlight."""

import contextlib
import os
from pathlib import Path

DRM = Path("/sys/class/drm")
BACKLIGHTS = Path("/sys/class/backlight")


def video_driver() -> str | None:
    """The driver to give SDL, which would otherwise fall back to drawing unseen."""
    if driver := os.environ.get("SDL_VIDEODRIVER"):
        return driver
    if os.environ.get("DISPLAY"):
        return "x11"
    return "kmsdrm" if connected_screens() else None


def connected_screens() -> list[str]:
    """The DRM connectors that have a screen, such as "card1-DSI-1"."""
    screens = []
    for status in sorted(DRM.glob("card*-*/status")):
        with contextlib.suppress(OSError):
            if status.read_text().strip() == "connected":
                screens.append(status.parent.name)
    return screens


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
        level = max(round(min(1.0, max(0.08, fraction)) * self._brightest), 1)
        with contextlib.suppress(OSError):
            self._brightness.write_text(str(level))
