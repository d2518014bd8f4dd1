"""Reign on the screen."""

from typing import Any

from companion.games.reign.state import COUNTDOWNS
from companion.ui import theme
from companion.ui.kit import Page
from companion.ui.marks import Rect
from companion.ui.reign.board import Board, draw_zones
from companion.ui.reign.reference import REFERENCE
from companion.ui.reign.sheets import ask_armies, count_armies
from companion.ui.screen import STANDINGS, Detail, Look, Screen
from companion.ui.screens.log import Log
from companion.ui.shell import Shell


def corrections(shell: Shell, seat: int) -> Screen[Any]:
    return count_armies(shell) if shell.sitting.shows("armies") else Log(shell)


def emblem(page: Page, rect: Rect) -> None:
    draw_zones(page, rect.centre, 64, fallen=2, colour=LOOK.accent)
    page.text(rect, COUNTDOWNS[0].default, 42, theme.TEXT, bold=True)


LOOK = Look(
    accent="#FF8A4C",
    board=Board,
    corrections=corrections,
    reference=REFERENCE,
    details=(
        Detail("armies", "Count armies", ask=ask_armies),
        Detail("stones", "Count Power Stones"),
        STANDINGS,
    ),
    emblem=emblem,
)
