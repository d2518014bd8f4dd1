"""Shutting down: switching the device off, or closing the app on a desktop."""

from collections.abc import Callable
from functools import partial

from companion.basics.refusal import Refused
from companion.storage.play_store import PlayStore
from companion.ui.device import Device
from companion.ui.screens.power import SwitchingOff
from companion.ui.stick_keeper import StickKeeper
from companion.ui.toolkit import Choice, Choose, Stack
from language import _


class PowerMenu:
    def __init__(
        self,
        device: Device,
        store: PlayStore,
        stack: Stack,
        keeper: StickKeeper,
        switch_phones_off: Callable[[], None],
    ) -> None:
        self._device = device
        self._store = store
        self._stack = stack
        self._keeper = keeper
        self._switch_phones_off = switch_phones_off

    def open(self) -> None:
        choices = [
            Choice("switch off", _("Switch off"), self._switch_off, is_drastic=True, on_lift=True)
        ]
        hint = ""
        if self._device.is_appliance:
            hint = _("With a keyboard, Ctrl+Alt+F2 gives a login")
        else:
            choices.append(Choice("quit", _("Close the app"), self._quit))
        question = _("Shut down? Play carries on from here next time")
        self._stack.open(Choose(question, choices, hint))

    def _quit(self) -> None:
        assert self._device.quit
        self._switch_phones_off()
        self._device.quit()

    def _switch_off(self) -> None:
        if self._keeper.is_busy:
            raise Refused(_("The USB stick is in use. Try again in a moment"))
        self._switch_phones_off()
        is_saved = partial(self._store.writer.flush, 0)
        self._stack.show(SwitchingOff(self._stack.screens, is_saved, self._device.power_off))
