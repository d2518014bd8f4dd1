"""Shows Ragami on the screen."""

from companion.games.ragami.state import Ragami
from companion.open_play import STANDINGS, OpenPlay
from companion.ui.games.ragami.board import Corrections, RagamiBoard
from companion.ui.games.ragami.details import DICE, ROUNDS
from companion.ui.games.ragami.dice import PlaceDiceForm
from companion.ui.games.ragami.laying_out import draw_layout
from companion.ui.games.ragami.pending import with_pending_vp
from companion.ui.games.ragami.reference import REFERENCE
from companion.ui.games.ragami.set_round import SetRoundForm
from companion.ui.screens.game_view import GameView
from companion.ui.toolkit import Page, theme
from companion.ui.toolkit.layout import Rect


def emblem(page: Page, rect: Rect) -> None:
    page.die(Rect(rect.x + 14, rect.y + 12, 84, 84), 4, theme.bright(VIEW.accent))
    page.die(Rect(rect.x + 106, rect.y + 64, 60, 60), 6, theme.Style(theme.SLATE))


def ask_about_rounds(play: OpenPlay[Ragami]) -> SetRoundForm | None:
    """Returns the form that asks how the game stands, unless nothing has happened yet."""
    return SetRoundForm(play) if play.steps else None


VIEW = GameView(
    accent="#7FD6E8",
    board=RagamiBoard,
    corrections=Corrections,
    reference=REFERENCE,
    draw_layout=draw_layout,
    details=(ROUNDS, DICE, STANDINGS),
    questions={ROUNDS: ask_about_rounds, DICE: PlaceDiceForm},
    state_if_ended=with_pending_vp,
    emblem=emblem,
)
