"""Every seat's three rounds. Any of them can be entered again from here."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from companion.games.regime.state import Regime
from companion.games.regime.track import ROUNDS, Score
from companion.ui import theme
from companion.ui.kit import Page, seat_colour
from companion.ui.marks import BODY_AND_FOOTER, Rect
from companion.ui.regime.hand import scoring_sheet
from companion.ui.regime.mend import MendTrack
from companion.ui.regime.parts import BAND_INK, BAND_NAMES
from companion.ui.screen import Choice, Screen

if TYPE_CHECKING:
    from companion.ui.shell import Shell


class AllRounds(Screen[Regime]):
    def __init__(self, shell: Shell, seat: int | None = None) -> None:
        super().__init__(shell)
        self.asked_by = seat

    def title(self) -> str:
        return "All rounds: tap one to enter it again"

    def corner(self) -> Choice:
        return "Track", lambda: self.open(MendTrack(self.shell))

    def draw(self, page: Page) -> None:
        state, sums = self.state, self.state.sums()
        headings, rows = BODY_AND_FOOTER.cut_top(46, 4)
        titles = [*(f"Round {number + 1}" for number in range(ROUNDS)), "Ended rounds"]
        for rect, title in zip(self._cells(headings)[1:], titles, strict=True):
            top, below = rect.rows(2, 0)
            page.note(top, title, 17, "center")
            for band, cell in enumerate(below.inset(6).columns(3, 0)):
                page.text(cell, BAND_NAMES[band][0], 17, BAND_INK[band], bold=True)
        for seat, row in enumerate(rows.rows(len(state.seats), 6, 84)):
            name, *cells, total = self._cells(row)
            page.box(name)
            if seat == self.asked_by:
                page.outline(name, seat_colour(self.setup, seat))
            page.player(name.inset(10), self.setup, seat, 21)
            for round_, cell in zip(state.rounds, cells, strict=False):
                score, id_ = round_.score(seat), f"round {round_.number} seat {seat}"
                press = partial(self._enter, seat, round_.number)
                playing = score or seat not in state.left
                page.key(cell, "" if score else "Score", press if playing else None, id_=id_)
                if score:
                    self._draw_score(page, cell, score, id_)
            page.box(total)
            self._draw_score(page, total, sums[seat], f"sum {seat}")

    def _enter(self, seat: int, number: int) -> None:
        self.open(scoring_sheet(self.shell, seat, number))

    @staticmethod
    def _cells(row: Rect) -> list[Rect]:
        name, rest = row.cut_left(170, 6)
        return [name, *rest.columns(ROUNDS + 1, 6)]

    @staticmethod
    def _draw_score(page: Page, rect: Rect, score: Score, name: str) -> None:
        for band, cell in enumerate(rect.inset(6).columns(3, 0)):
            colour = theme.TEXT if band == 2 else BAND_INK[band]
            page.text(
                cell, score[band], 28, colour, bold=band == 2, name=f"{name} {BAND_NAMES[band]}"
            )
