"""Every seat's three rounds. Any of them can be entered again from here."""

from collections.abc import Callable
from functools import partial

from companion.games.regime.state import Regime
from companion.games.regime.track import ROUNDS, Score
from companion.open_play import OpenPlay
from companion.ui.games.regime.mend import MendTrack
from companion.ui.games.regime.parts import LOOKS
from companion.ui.screens.in_play import PlayScreen
from companion.ui.toolkit import Choice, Column, Columns, Page, theme
from companion.ui.toolkit.layout import BELOW_HEADER, GAP, SMALL_LINE, TALL_KEY, TIGHT, Rect, Tiles
from companion.ui.toolkit.theme import LARGE, NORMAL, SMALL
from language import _


class AllRounds(PlayScreen[Regime]):
    def __init__(
        self, play: OpenPlay[Regime], seat: int | None, ask: Callable[[int, int], None]
    ) -> None:
        """`ask` opens a seat's sheet for a round."""
        super().__init__(play)
        self.asked_by, self.ask = seat, ask

    def draw(self, page: Page) -> None:
        page.title = _("All rounds: tap one to enter it again")
        page.right_key = Choice("track", _("Track"), self.opening(MendTrack, self.play))
        state, sums = self.state, self.state.sums()
        rounds = [Column(_("Round {n}", n=number + 1)) for number in range(ROUNDS)]
        table = Columns(page, BELOW_HEADER, [Column("", 1.15), *rounds, Column(_("So far"))])
        initials, rows = table.body.down(SMALL_LINE, 1, gap=TIGHT)
        for rect in table.cells(initials)[1:]:
            for band, cell in enumerate(rect.inset(GAP).columns(3, 0)):
                page.text(cell, _(LOOKS[band].initial), SMALL, LOOKS[band].ink, bold=True)
        for row, seat in self.tiles(page, rows, state.seats, Tiles(tallest=TALL_KEY)):
            name, *cells, total = table.cells(row)
            page.tile(name, self.person(seat).fill, seat == self.asked_by)
            page.person(name.inset(GAP), self.person(seat), NORMAL)
            for round_, cell in zip(state.rounds, cells, strict=False):
                score, id_ = round_.score(seat), f"round {round_.number} seat {seat}"
                may_enter = score or seat not in state.left
                press = partial(self.ask, seat, round_.number) if may_enter else None
                page.key(cell, id_, "" if score else _("Score"), press)
                if score:
                    _draw_score(page, cell, score, id_)
            page.box(total)
            _draw_score(page, total, sums[seat], f"sum {seat}")


def _draw_score(page: Page, rect: Rect, score: Score, name: str) -> None:
    for band, cell in enumerate(rect.inset(GAP).columns(3, 0)):
        colour = theme.TEXT if band == 2 else LOOKS[band].ink
        page.text(cell, score[band], LARGE, colour, bold=band == 2, name=f"{name} {LOOKS[band].id}")
