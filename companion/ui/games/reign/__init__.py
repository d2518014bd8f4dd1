"""Reign on the screen."""

from companion.games.reign.state import FIRST_COUNTDOWN, Reign
from companion.open_play import OpenPlay
from companion.ui.games.reign.board import ReignBoard
from companion.ui.games.reign.details import ARMIES, STONES
from companion.ui.games.reign.laying_out import draw_layout
from companion.ui.games.reign.losses import ArmiesForm
from companion.ui.games.reign.reference import REFERENCE
from companion.ui.games.reign.stones import stones_form
from companion.ui.games.reign.zones import draw_zone_ring
from companion.ui.screens.game_view import GameView
from companion.ui.screens.log import Log
from companion.ui.toolkit import Page, Screen
from companion.ui.toolkit.layout import Rect
from companion.ui.toolkit.theme import HEADLINE


def corrections(play: OpenPlay[Reign], seat: int) -> Screen:
    return ArmiesForm(play) if play.shows(ARMIES) else Log(play)


def ask_armies(play: OpenPlay[Reign]) -> Screen | None:
    """Returns a form for counting the armies, unless nothing has happened yet."""
    return ArmiesForm(play) if play.steps else None


def ask_stones(play: OpenPlay[Reign]) -> Screen | None:
    """Returns a form for counting the stones, unless nothing has happened yet."""
    return stones_form(play) if play.steps else None


def emblem(page: Page, rect: Rect) -> None:
    draw_zone_ring(page, rect, fallen=2, colour=VIEW.accent)
    page.text(rect, FIRST_COUNTDOWN.default, HEADLINE, bold=True)


VIEW = GameView(
    accent="#FF8A4C",
    board=ReignBoard,
    corrections=corrections,
    reference=REFERENCE,
    draw_layout=draw_layout,
    details=(ARMIES, STONES),
    questions={ARMIES: ask_armies, STONES: ask_stones},
    emblem=emblem,
)
