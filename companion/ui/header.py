"""The strip across the top of every screen."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from companion.ui import theme
from companion.ui.kit import Page
from companion.ui.marks import HEADER
from companion.ui.screen import PlayScreen
from companion.ui.screens.log import Log
from companion.ui.screens.menu import open_menu

if TYPE_CHECKING:
    from companion.ui.shell import Shell

UNLOCK = "Unlock"
LEFT, _REST = HEADER.cut_left(112)
RIGHT, MIDDLE = _REST.cut_right(112)


def draw_header(page: Page, shell: Shell) -> None:
    screen = shell.screen
    corner, middle = screen.corner(), MIDDLE
    if isinstance(screen, PlayScreen):
        page.key(LEFT, "Undo", screen.undo, theme.QUIET, 20, hold=screen.redo)
        page.target(MIDDLE, "Log", partial(shell.open, Log(shell)))
        corner = "Menu", partial(open_menu, shell)
    elif len(shell.stack) > 1:
        page.key(LEFT, "Back", screen.back, theme.QUIET, 20, rest=not page.rest)
    else:
        middle = HEADER
    if shell.locked:
        hint = partial(shell.say, "The screen is locked: hold Unlock")
        unlock = partial(setattr, shell, "locked", False)
        page.key(RIGHT, UNLOCK, hint, theme.CHOSEN, 20, hold=unlock)
    elif corner:
        page.key(RIGHT, *corner, theme.QUIET, 20)

    # A board's title only recalls the last entry. A sheet's is the question, so it stands out.
    asks = not (shell.notice or isinstance(screen, PlayScreen))
    text, colour = shell.notice or (screen.title(), theme.TEXT if asks else theme.MUTED)
    small, small_colour = ("" if shell.notice else screen.subtitle()), theme.MUTED
    if shell.alarm:
        small, small_colour = shell.alarm, theme.WARNING
    if shell.saving_is_behind:
        cause = shell.shelf.writer.trouble or "the disk is slow"
        small, small_colour = f"Saving is behind ({cause}). Keep the power on", theme.WARNING
    if small:
        below, middle = middle.cut_bottom(20, 0)
        page.text(below, small, 15, small_colour, name="subtitle")
    page.text(middle, text, 23 if asks else 20, colour, bold=asks, wrap=True, name="header")
