"""Ragami on the screen."""

from companion.ui import theme
from companion.ui.kit import Page
from companion.ui.marks import Rect
from companion.ui.ragami.board import Board, corrections
from companion.ui.ragami.reference import REFERENCE
from companion.ui.ragami.rounds import ask_dice
from companion.ui.screen import STANDINGS, Detail, Look


def emblem(page: Page, rect: Rect) -> None:
    page.die(rect.part(14, 12, 84, 84), 4, theme.bright(LOOK.accent))
    page.die(rect.part(106, 64, 60, 60), 6, theme.Style(theme.SLATE))


LOOK = Look(
    accent="#7FD6E8",
    board=Board,
    corrections=corrections,
    reference=REFERENCE,
    details=(
        Detail("rounds", "Rounds and chips"),
        Detail("dice", "The six conflict dice", needs="rounds", ask=ask_dice),
        STANDINGS,
    ),
    emblem=emblem,
)
