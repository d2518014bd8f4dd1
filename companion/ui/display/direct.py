"""The screen without a desktop, where a console switch or a plug can take the picture away."""

import contextlib
import os
import select

from companion.ui.display.buffers import Buffers
from hardware import display
from hardware.console import Console
from hardware.waiting import Plugs

WAIT_FOR_SCREEN = 30.0
_SDL_ANYWHERE_ON_DISPLAY = 0x1FFF0000


class DirectScreen:
    """Picks the screen before the window opens, or SDL would take the first card's first."""

    def __init__(self, buffers: Buffers) -> None:
        self._buffers = buffers
        self._plugs = Plugs("drm")
        self._console = Console.find()
        self.monitor = display.wait_for_monitor(WAIT_FOR_SCREEN)
        self._is_plugged_in = True
        self.is_showing = True
        self.is_outdated = False  # There is now a better screen to draw on.
        self.is_returning = False  # The screen is ours again, but SDL has no surface yet.
        self.was_away = False
        self.position = _SDL_ANYWHERE_ON_DISPLAY
        if self.monitor:
            card = str(self.monitor.card)
            # A card that the environment already names is kept.
            card_in_use = os.environ.setdefault("SDL_KMSDRM_DEVICE_INDEX", card)
            if card_in_use == card:
                self.position += display.number_on_card(self.monitor)

    def take(self) -> None:
        """Takes over the console.

        Call it once the window is open, so that an app that cannot start leaves a login in peace.
        """
        if self._console:
            self._console.take()

    @property
    def sources(self) -> dict[int, int]:
        sources = {self._plugs.fileno(): select.POLLIN}
        if self._console:
            sources[self._console.fileno()] = select.POLLPRI
        return sources

    def look(self) -> bool:
        """Says whether the picture must be painted afresh. Call it after SDL has been polled."""
        was_showing = self.is_showing
        switched = self._console is not None and self._console.has_switched()
        has_news = self._plugs.heard()
        if has_news:
            best = display.best_monitor(self.monitor)
            self._is_plugged_in = self.monitor in display.monitors()
            self.is_outdated = best is not None and best != self.monitor and best.can_be_opened
        is_ours = self._is_plugged_in and (self._console is None or self._console.is_showing)
        # SDL destroys its surface on leaving, and makes a blank one soon after coming back.
        self.is_showing = is_ours and self._buffers.exist
        self.is_returning = is_ours and not self.is_showing
        # News alone must cost no tap: it also comes late in a boot, and from other sockets.
        self.was_away = switched or not was_showing or not self.is_showing
        return self.was_away or has_news

    def switch_to(self, number: int) -> None:
        """Switches console, since SDL mutes the console's own keys, Ctrl+Alt+F2 among them."""
        if self._console and self._console.is_showing:
            with contextlib.suppress(OSError):
                self._console.switch_to(number)
