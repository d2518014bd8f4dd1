"""Switching off."""

from collections.abc import Callable, Sequence

from companion.basics.refusal import Refused
from companion.ui.device import PowerOff
from companion.ui.toolkit import Page, Screen
from companion.ui.toolkit.layout import BODY
from companion.ui.toolkit.theme import HEADLINE, LARGE
from language import _

LOOK_AGAIN = 0.1
WAIT_FOR_SAVING = 5.0
WAIT_FOR_SYSTEM = 120.0


class SwitchingOff(Screen):
    """Shown at once, and takes no input, while the last entries are saved and the system asked."""

    def __init__(
        self, covered: Sequence[Screen], is_saved: Callable[[], bool], power_off: PowerOff
    ) -> None:
        self._covered, self._is_saved, self._power_off = covered, is_saved, power_off
        self._answer: Callable[[], str | None] | None = None

    def opened(self) -> None:
        self.stack.timers.set("power", LOOK_AGAIN, self._look)

    def draw(self, page: Page) -> None:
        headline, advice = BODY.down(2, 2, 1, 2)[1:3]
        page.text(headline, _("Switching off…"), HEADLINE, bold=True, name="power")
        page.note(advice, _("Unplug once the screen is dark"), LARGE, "center")

    def skip(self) -> bool:
        return True

    def _look(self) -> None:
        if reason := self._obstacle(self.stack.age):
            self.stack.show(*self._covered)
            raise Refused(_("Not switched off: {reason}", reason=reason))
        self.stack.timers.set("power", LOOK_AGAIN, self._look)

    def _obstacle(self, waited: float) -> str | None:
        if self._answer:
            return _("the system did not stop") if waited > WAIT_FOR_SYSTEM else self._answer()
        if self._is_saved():
            self._answer = self._power_off()
        elif waited > WAIT_FOR_SAVING:
            return _("the last entries are not saved yet")
        return None
