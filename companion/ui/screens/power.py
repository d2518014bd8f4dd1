"""Switching off."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from companion.games.base import Refused, State
from companion.ui import theme
from companion.ui.kit import Page
from companion.ui.marks import BODY
from companion.ui.screen import Choice, Screen
from companion.ui.screens.choose import Choose

if TYPE_CHECKING:
    from companion.ui.shell import Shell

LOOK_AGAIN = 0.1
WAIT_FOR_SAVING = 5.0
WAIT_FOR_SYSTEM = 120.0


def ask_power(shell: Shell) -> None:
    choices: list[Choice] = [("Switch off", partial(_switch_off, shell))]
    if shell.device.quit:
        choices.append(("Close the app", shell.device.quit))
    hint = "" if shell.device.quit else "With a keyboard, Ctrl+Alt+F2 gives a login"
    shell.open(Choose(shell, "Play carries on from here next time", choices, hint))


def _switch_off(shell: Shell) -> None:
    shell.show([SwitchingOff(shell)])


class SwitchingOff(Screen[State]):
    """Shown at once, and takes no input, while the last entries are saved and the system asked."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._covered = shell.stack
        self._began = shell.timers.clock()
        self._answer: Callable[[], str | None] | None = None
        shell.timers.set("power", LOOK_AGAIN, self._look)

    def draw(self, page: Page) -> None:
        above, below = BODY.cut_top(190)
        page.text(above.cut_bottom(90)[0], "Switching off…", 64, bold=True, name="power")
        page.text(below.cut_top(50)[0], "Unplug once the screen is dark", 28, theme.MUTED)

    def skip(self) -> bool:
        return True

    def undo(self) -> None:
        pass

    def _look(self) -> None:
        if reason := self._obstacle(self.shell.timers.clock() - self._began):
            self.shell.show(self._covered)
            raise Refused(f"Not switched off: {reason}")
        self.shell.timers.set("power", LOOK_AGAIN, self._look)

    def _obstacle(self, waited: float) -> str | None:
        if self._answer:
            return "the system did not stop" if waited > WAIT_FOR_SYSTEM else self._answer()
        if self.shell.shelf.writer.flush(0):
            self._answer = self.shell.device.power_off()
        elif waited > WAIT_FOR_SAVING:
            return "the last entries are not saved yet"
        return None
