"""Switching off."""

from collections.abc import Callable, Sequence
from typing import NoReturn

from companion.basics.refusal import Refused
from companion.ui.device import PowerOff, PowerRefusal
from companion.ui.toolkit import Page, Screen
from companion.ui.toolkit.layout import BODY
from companion.ui.toolkit.theme import HEADLINE, LARGE
from language import _

# These are in seconds.
LOOK_AGAIN = 0.1
WAIT_FOR_SAVING = 5.0
WAIT_FOR_SYSTEM = 120.0


class SwitchingOff(Screen):
    """Waits for the last entries to be saved, then asks the system to stop. It takes no input."""

    def __init__(
        self, covered: Sequence[Screen], is_saved: Callable[[], bool], power_off: PowerOff
    ) -> None:
        self._covered = covered  # These screens come back if the device stays on.
        self._is_saved = is_saved
        self._power_off = power_off
        self._refusal: PowerRefusal | None = None  # It is None until the system has been asked.

    def opened(self) -> None:
        self.stack.timers.set("power", LOOK_AGAIN, self._look)

    def draw(self, page: Page) -> None:
        _above, headline, advice, _below = BODY.down(2, 2, 1, 2)
        page.text(headline, _("Switching off…"), HEADLINE, bold=True, name="power")
        page.note(advice, _("Unplug once the screen is dark"), LARGE, "center")

    def skip(self) -> bool:
        return True

    def _look(self) -> None:
        if self._refusal:
            self._watch_system(self._refusal)
        elif self._is_saved():
            self._refusal = self._power_off()
        elif self.stack.age > WAIT_FOR_SAVING:
            self._give_up(_("the last entries are not saved yet"))
        self.stack.timers.set("power", LOOK_AGAIN, self._look)

    def _watch_system(self, refusal: PowerRefusal) -> None:
        if self.stack.age > WAIT_FOR_SYSTEM:
            self._give_up(_("the system did not stop"))
        if reason := refusal():
            self._give_up(reason)

    def _give_up(self, reason: str) -> NoReturn:
        self.stack.show(*self._covered)
        raise Refused(_("Not switched off: {reason}", reason=reason))
