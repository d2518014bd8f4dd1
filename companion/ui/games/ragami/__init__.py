"""Ragami on the screen."""

from companion.open_play import STANDINGS
from companion.ui.games.ragami.board import Corrections, RagamiBoard
from companion.ui.games.ragami.details import DICE, ROUNDS
from companion.ui.games.ragami.reference import REFERENCE
from companion.ui.games.ragami.rounds import PlaceDiceForm, RoundForm
from companion.ui.screens.game_view import GameView
from companion.ui.toolkit import Page, theme
from companion.ui.toolkit.layout import Rect


def emblem(page: Page, rect: Rect) -> None:
    page.die(Rect(rect.x + 14, rect.y + 12, 84, 84), 4, theme.bright(VIEW.accent))
    page.die(Rect(rect.x + 106, rect.y + 64, 60, 60), 6, theme.Style(theme.SLATE))


VIEW = GameView(
    accent="#7FD6E8",
    board=RagamiBoard,
    corrections=Corrections,
    reference=REFERENCE,
    details=(ROUNDS, DICE, STANDINGS),
    questions={
        ROUNDS: lambda play: RoundForm(play) if play.steps else None,
        DICE: PlaceDiceForm,
    },
    emblem=emblem,
)
