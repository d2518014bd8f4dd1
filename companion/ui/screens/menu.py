"""The menu of an open play, and the small sheets behind it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from companion.games.base import State, put
from companion.games.common import Leave
from companion.games.setups import title_of
from companion.ui import theme
from companion.ui.kit import Action, Page
from companion.ui.marks import BODY_AND_FOOTER
from companion.ui.screen import STANDINGS, Choice, Detail, Screen
from companion.ui.screens.choose import Choose
from companion.ui.screens.keyboard import Keyboard
from companion.ui.screens.log import Log
from companion.ui.screens.power import ask_power
from companion.ui.screens.reference import Reference
from companion.ui.screens.settings import Settings
from companion.ui.screens.standings import IfItEndedNow

if TYPE_CHECKING:
    from companion.ui.shell import Shell


def open_menu(shell: Shell) -> None:
    """From anywhere: sheets close first, so that nothing is left half-open beneath."""
    shell.close_sheets()
    if not shell.is_sitting:
        return

    def opens(screen: Callable[[Shell], Screen[Any]]) -> Action:
        return lambda: shell.open(screen(shell))

    sitting = shell.sitting
    choices: list[Choice] = [("Log", opens(Log))]
    if not sitting.play.state.finished:
        if sitting.shows(STANDINGS.key):
            choices.append(("If it ended now", opens(IfItEndedNow)))
        choices.append(("Details", opens(Details)))
    choices += [
        ("Players", opens(Players)),
        ("Rules", opens(partial(Reference, game=sitting.card.setup.game))),
        *shell.root.menu(),
        *sitting.look.menu(shell),
        ("Unlock screen" if shell.locked else "Lock screen", partial(_flip_lock, shell)),
        ("Settings", opens(Settings)),
        ("Home", shell.home),
        ("Shut down", partial(ask_power, shell)),
    ]
    shell.open(Choose(shell, title_of(sitting.card.setup), choices))


def _flip_lock(shell: Shell) -> None:
    shell.locked = not shell.locked
    if shell.locked:
        shell.say("Locked. The buttons still work; hold Unlock to use the screen")


class Details(Screen[State]):
    def title(self) -> str:
        return "Details: what the screen shows and asks"

    def draw(self, page: Page) -> None:
        details = self.shell.sitting.look.details
        for row, detail in zip(
            BODY_AND_FOOTER.rows(len(details), tallest=95), details, strict=True
        ):
            page.switch(row, detail.label, self.shows(detail.key), partial(self._flip, detail))

    def _flip(self, detail: Detail) -> None:
        self.shell.switch(detail.key)
        if detail.ask and self.shows(detail.key):
            detail.ask(self.shell)


class Players(Screen[State]):
    def title(self) -> str:
        return "Players"

    def draw(self, page: Page) -> None:
        state = self.state
        for seat, row in zip(state.seats, BODY_AND_FOOTER.rows(5), strict=False):
            keys, name = row.cut_right(320)
            rename, leave = keys.columns(2)
            page.box(name)
            page.player(name.inset(18), self.setup, seat)
            page.key(rename, "Rename", partial(self._ask_name, seat), id_=f"Rename {seat}")
            gone = seat in state.left
            press = None if gone or state.finished else partial(self.done, Leave(seat))
            page.key(
                leave, "Has left" if gone else "Leaves", press, theme.PLAIN, id_=f"Leave {seat}"
            )

    def _ask_name(self, seat: int) -> None:
        def rename(name: str) -> None:
            players = put(self.setup.players, seat, name)
            self.shell.sitting.reseat(replace(self.shell.sitting.card.setup, players=players))
            self.shell.prefer(**self.shell.shelf.preferences.renaming(old, name))

        old = self.state.name(seat)
        self.open(Keyboard(self.shell, f"A new name for {old}", rename, old))
