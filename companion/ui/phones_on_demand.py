"""The app's way to the phones, whose code is imported only when wanted, to spare start-up."""

import os
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from companion.open_play import OpenPlay
from companion.storage.play_store import PlayStore
from companion.ui.device import Device
from companion.ui.health import Health
from companion.ui.toolkit import Choice, View
from language import _

if TYPE_CHECKING:
    from companion.ui.hotspot import Hotspot
    from companion.ui.phones.host import PhoneHost


class PhonesOnDemand:
    """Makes the phone host when it is first needed. Until then, there is nobody to tell."""

    def __init__(
        self,
        device: Device,
        store: PlayStore,
        view: View,
        health: Health,
        open_play: Callable[[], OpenPlay[Any] | None],
    ) -> None:
        self._device = device
        self._store = store
        self._view = view
        self._health = health
        self._open_play = open_play
        # The file is there if phones were on before this start.
        self._must_resume = os.path.lexists(store.folder.phones)
        self.host: PhoneHost | None = None
        self._hotspot: Hotspot | None = None

    @property
    def _are_on(self) -> bool:
        return bool(self.host and self.host.party)

    def key(self) -> Choice:
        """Returns the key that leads to the phones' screen."""
        label = _("Phones: on") if self._are_on else _("Phones")
        return Choice("phones", label, self._open_screen)

    def tell(self) -> bool:
        """Sends the phones what has changed, and says whether anything had."""
        if self._must_resume:
            self._must_resume = False
            self._view.act(self._resume)
        if self._hotspot and self._hotspot.is_out_of_step(self._are_on):
            self._view.act(partial(self._hotspot.follow, self._are_on))
            return True
        if self.host and self.host.is_behind:
            self._view.act(self.host.publish)
            return True
        return False

    def note_use(self) -> None:
        if self.host:
            self.host.note_use()

    def switch_off(self) -> None:
        if self.host:
            self.host.switch_off()

    def close(self) -> None:
        if self.host:
            self.host.close()

    def _resume(self) -> None:
        self._ensure_host().resume()
        self._ensure_hotspot()  # It comes back by following the phones.

    def open_wifi(self) -> None:
        from companion.ui.screens.device.wifi import WifiScreen

        self._view.stack.open(WifiScreen(self._device, self._health, self._ensure_hotspot()))

    def _open_screen(self) -> None:
        from companion.ui.phones.screen import PhonesScreen

        screen = PhonesScreen(
            self._ensure_host(), self._device, self._ensure_hotspot(), self.open_wifi
        )
        self._view.stack.open(screen)

    def _ensure_hotspot(self) -> "Hotspot":
        from companion.ui.hotspot import Hotspot

        if self._hotspot is None:
            stack = self._view.stack
            file = self._store.folder.hotspot
            self._hotspot = Hotspot(self._device, file, stack.timers, stack.notices)
        return self._hotspot

    def _ensure_host(self) -> "PhoneHost":
        from companion.ui.phones.host import PhoneHost

        if self.host is None:
            self.host = PhoneHost(self._device, self._store, self._view, self._open_play)
        return self.host
