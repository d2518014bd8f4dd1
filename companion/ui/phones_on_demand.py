"""The app's way to the phones, whose code is imported only when wanted, to spare start-up."""

import os
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from companion.open_play import OpenPlay
from companion.storage.play_store import PlayStore
from companion.ui.device import Device
from companion.ui.toolkit import Choice, View
from language import _

if TYPE_CHECKING:
    from companion.ui.phones.host import PhoneHost


class PhonesOnDemand:
    """Makes the phone host when it is first needed. Until then, there is nobody to tell."""

    def __init__(
        self,
        device: Device,
        store: PlayStore,
        view: View,
        open_play: Callable[[], OpenPlay[Any] | None],
    ) -> None:
        self._device = device
        self._store = store
        self._view = view
        self._open_play = open_play
        # The file is there if phones were on before this start.
        self._must_resume = os.path.lexists(store.folder.phones)
        self.host: PhoneHost | None = None

    def key(self) -> Choice:
        """Returns the key that leads to the phones' screen."""
        is_on = self.host and self.host.party
        label = _("Phones: on") if is_on else _("Phones")
        return Choice("phones", label, self._open_screen)

    def tell(self) -> bool:
        """Sends the phones what has changed, and says whether anything had."""
        if self._must_resume:
            self._must_resume = False
            self._view.act(self._resume)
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

    def _open_screen(self) -> None:
        from companion.ui.phones.screen import PhonesScreen

        self._view.stack.open(PhonesScreen(self._ensure_host(), self._device))

    def _ensure_host(self) -> "PhoneHost":
        from companion.ui.phones.host import PhoneHost

        if self.host is None:
            self.host = PhoneHost(self._device, self._store, self._view, self._open_play)
        return self.host
