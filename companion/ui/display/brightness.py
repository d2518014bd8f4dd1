"""The screen's brightness: by its backlight if it has one, and otherwise by painting darker."""

from hardware.display import Backlight
from hardware.waiting import Plugs


class Brightness:
    def __init__(self, is_on_desktop: bool) -> None:
        self._is_on_desktop = is_on_desktop
        self._plugs = Plugs("backlight")
        self._find_backlight()

    def _find_backlight(self) -> None:
        self._backlight = Backlight.find()
        self._light: float | None = None  # Its level is unknown until we have set it.

    def fileno(self) -> int:
        """Returns what to poll for news of backlights."""
        return self._plugs.fileno()

    def set(self, light: float) -> float:
        """Sets the light, from 0 to 1. Returns how bright to paint."""
        # At boot systemd sets an old level, perhaps after us. On a desktop the user may set one.
        is_left_to_user = self._is_on_desktop and self._backlight is not None
        if self._plugs.heard() and not is_left_to_user:
            self._find_backlight()
        if self._backlight is None:
            return 0.3 + 0.7 * light  # The picture is never too dark to read.
        if light != self._light:
            self._backlight.set(light)
            self._light = light
        return 1
