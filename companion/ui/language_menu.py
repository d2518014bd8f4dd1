"""Choosing the language, which takes effect at once and is kept for the next start."""

from functools import partial

from companion.basics.refusal import Refused
from companion.storage import chosen_language
from companion.storage.play_store import PlayStore
from companion.ui.device import Device
from companion.ui.toolkit import Choice, Choose, Stack
from language import LANGUAGES, _, choose, chosen


class LanguageMenu:
    def __init__(self, device: Device, store: PlayStore, stack: Stack) -> None:
        self._device = device
        self._store = store
        self._stack = stack

    def open(self) -> None:
        choices = [
            Choice(code, name, partial(self._switch_to, code)) for code, name in LANGUAGES.items()
        ]
        self._stack.open(Choose(_("Language"), choices, in_force=chosen()))

    def _switch_to(self, code: str) -> None:
        choose(code)
        # This makes the hardware report afresh, in the new language.
        self._device.use_saved_config()
        try:
            chosen_language.write(self._store.folder, code)
        except OSError as error:
            reason = _("The language cannot be saved: {cause}", cause=error.strerror)
            raise Refused(reason) from None
