"""Regime on the screen."""

from companion.games.base import Setup
from companion.games.regime.track import SPACES, bands_in
from companion.open_play import STANDINGS
from companion.storage.play_store import PlayStore
from companion.ui.games.regime.board import RegimeBoard
from companion.ui.games.regime.parts import LOOKS
from companion.ui.games.regime.reference import REFERENCE
from companion.ui.games.regime.scoring import COUNT_TOGETHER, all_rounds
from companion.ui.games.regime.standings import score_columns
from companion.ui.games.regime.table_layout import draw_layout
from companion.ui.screens.game_view import GameView, Routes
from companion.ui.screens.setup import SetupForm
from companion.ui.toolkit import Page
from companion.ui.toolkit.layout import TIGHT, Rect


def emblem(page: Page, rect: Rect) -> None:
    """Draws the first round's track as bars that rise from left to right."""
    bands = bands_in(round_number=1)
    for space, column in enumerate(rect.columns(SPACES, TIGHT)):
        _above, bar = column.down(SPACES - space, 2 + space, gap=0)
        page.box(bar, LOOKS[bands[space]].ink, TIGHT)


def setup_form(
    routes: Routes, store: PlayStore, setup: Setup, details: dict[str, bool]
) -> SetupForm:
    """A new play counts together, unless the table has chosen otherwise."""
    return SetupForm(routes, store, setup, {COUNT_TOGETHER.key: True, **details})


VIEW = GameView(
    accent="#E9C46A",
    board=RegimeBoard,
    corrections=all_rounds,
    reference=REFERENCE,
    details=(COUNT_TOGETHER, STANDINGS),
    columns=score_columns,
    emblem=emblem,
    draw_layout=draw_layout,
    setup_form=setup_form,
)
