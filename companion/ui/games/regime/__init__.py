"""Regime on the screen."""

from companion.games.regime.track import BANDS, SPACES
from companion.open_play import STANDINGS
from companion.ui.games.regime.board import RegimeBoard
from companion.ui.games.regime.parts import LOOKS
from companion.ui.games.regime.reference import REFERENCE
from companion.ui.games.regime.scoring import COUNT, all_rounds
from companion.ui.games.regime.standings import score_columns
from companion.ui.screens.game_view import GameView
from companion.ui.toolkit import Page
from companion.ui.toolkit.layout import TIGHT, Rect


def emblem(page: Page, rect: Rect) -> None:
    for space, (column, band) in enumerate(zip(rect.columns(SPACES, TIGHT), BANDS[0], strict=True)):
        page.box(column.down(SPACES - space, 2 + space, gap=0)[1], LOOKS[band].ink, TIGHT)


VIEW = GameView(
    accent="#E9C46A",
    board=RegimeBoard,
    corrections=all_rounds,
    reference=REFERENCE,
    details=(COUNT, STANDINGS),
    columns=score_columns,
    emblem=emblem,
)
