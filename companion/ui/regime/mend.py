"""Mending the order of the track, by swapping two factions of a row."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from msgspec import Struct

from companion.games.base import Refused
from companion.games.regime.entries import MendRow
from companion.games.regime.state import Regime
from companion.games.regime.track import BANDS, ROWS, SPACES, in_grid, row_of
from companion.ui import theme
from companion.ui.kit import Page
from companion.ui.marks import BODY, FOOTER
from companion.ui.regime.parts import BAND_FILL, BAND_INK, BAND_NAMES, draw_faction
from companion.ui.screen import Sheet

if TYPE_CHECKING:
    from companion.ui.shell import Shell


class Picked(Struct, frozen=True):
    round: int | None = None  # None is the present one
    faction: str = ""


class MendTrack(Sheet[Regime, Picked]):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, Picked())

    def title(self) -> str:
        picked = self.draft.faction
        return f"Swap {picked.title()} with which?" if picked else "Tap two of a row to swap them"

    def undo(self) -> None:
        self._pick(self.draft.faction) if self.draft.faction else self.back()

    def _pick(self, faction: str) -> None:
        round_, first = self.state.round(self.draft.round), self.draft.faction
        if not first or first == faction or row_of(first) != row_of(faction):
            self.change(faction="" if first == faction else faction)
            return
        self.change(faction="")
        ousted, swap = round_.track[row_of(faction)], {first: faction, faction: first}
        if first not in ousted and faction not in ousted:
            raise Refused("Neither is on the track yet")
        self.shell.enter(MendRow(tuple(swap.get(f, f) for f in ousted), round=round_.number))

    def draw(self, page: Page) -> None:
        round_ = self.state.round(self.draft.round)
        bands = BANDS[round_.number - 1]
        headings, rows = BODY.cut_top(28, 4)
        for band, rect in zip(bands, headings.columns(SPACES, 6), strict=True):
            page.text(rect, BAND_NAMES[band].upper(), 17, BAND_INK[band], bold=True)
        for row, line in enumerate(rows.rows(len(ROWS))):
            ousted = round_.track[row]
            for space, faction in enumerate((*ousted, *in_grid(row, ousted))):
                rect, placed = line.columns(SPACES, 6)[space], space < len(ousted)
                style = theme.Style(BAND_FILL[bands[space]]) if placed else theme.IDLE
                if faction == self.draft.faction:
                    style = theme.CHOSEN
                page.key(rect, "", partial(self._pick, faction), style, id_=faction)
                draw_faction(page, rect.inset(0, 28), faction, 22, style.ink)
                if not placed:
                    page.text(rect.cut_bottom(28)[0], "in the grid", 15, style.ink)
        done, tabs = FOOTER.cut_right(256)
        for other, rect in zip(self.state.rounds, tabs.columns(3), strict=False):
            style = theme.CHOSEN if other is round_ else theme.PLAIN
            press = partial(self.change, round=other.number, faction="")
            page.key(rect, f"Round {other.number}", press, style, 20)
        page.main_key(done, "Done", self.close)
