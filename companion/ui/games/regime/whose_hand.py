"""Asks whose hand to score on the device, when several phones have yet to reveal."""

from functools import partial

from companion.games.regime.state import Regime
from companion.open_play import OpenPlay
from companion.ui.games.regime.scorer import Scorer
from companion.ui.screens.in_play import WIDE_ROWS, PlayScreen
from companion.ui.toolkit import Page, theme
from companion.ui.toolkit.layout import BELOW_HEADER, PAD, SHORT_KEY, Rect
from companion.ui.toolkit.theme import LARGE, NORMAL
from language import _


class WhoseHand(PlayScreen[Regime]):
    """Phones go on revealing meanwhile. Every seat keeps its place, so that no key moves."""

    def __init__(self, play: OpenPlay[Regime], scorer: Scorer) -> None:
        super().__init__(play)
        self.scorer = scorer

    def seat(self, seat: int, held: bool) -> None:
        self.stack.bottom.seat(seat, held)

    def hear_phone(self, before: Regime) -> None:
        if len(self.state.ended) > len(before.ended):
            self.close()

    def _ask(self, seat: int) -> None:
        self.close()
        self.scorer.ask(seat)

    def draw(self, page: Page) -> None:
        page.title = _("Whose hand?")
        for rect, seat in self.tiles(page, BELOW_HEADER, self.state.playing, WIDE_ROWS):
            self._draw_seat(page, rect, seat)

    def _draw_seat(self, page: Page, rect: Rect, seat: int) -> None:
        if seat in self.state.unscored:
            page.key(rect, f"seat {seat}", "", partial(self._ask, seat))
            page.person(rect.inset(PAD), self.person(seat), LARGE)
            return
        name, about = rect.inset(PAD).across(1, SHORT_KEY)
        page.box(rect)
        page.person(name, self.person(seat), LARGE, theme.FAINT)
        page.note(about, _("scored"), NORMAL, "right", name=f"about {seat}")
