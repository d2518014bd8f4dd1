"""Regime on the screen."""

from companion.games.regime.track import BANDS
from companion.ui.kit import Page
from companion.ui.marks import Rect
from companion.ui.regime.board import Board
from companion.ui.regime.parts import BAND_INK
from companion.ui.regime.reference import REFERENCE
from companion.ui.regime.rounds import AllRounds
from companion.ui.screen import STANDINGS, Detail, Look


def emblem(page: Page, rect: Rect) -> None:
    for space, (column, band) in enumerate(zip(rect.columns(6, 5), BANDS[0], strict=True)):
        page.box(column.cut_bottom(30 + 18 * space)[0], BAND_INK[band], 5)


LOOK = Look(
    accent="#E9C46A",
    board=Board,
    corrections=AllRounds,
    reference=REFERENCE,
    details=(Detail("totals", "Enter totals, not cards"), STANDINGS),
    emblem=emblem,
)
