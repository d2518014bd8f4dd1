"""Mending the order of the track, by swapping two factions of a row."""

from functools import partial

from msgspec import Struct

from companion.basics.refusal import Refused
from companion.games.regime.entries import MendRow
from companion.games.regime.state import Regime, Round
from companion.games.regime.track import (
    FACTION_NAMES,
    ROUNDS,
    ROWS,
    SPACES,
    bands_in,
    in_grid,
    row_of,
    swapped,
)
from companion.open_play import OpenPlay
from companion.ui.games.regime.parts import LOOKS, draw_band_heading, draw_faction
from companion.ui.screens.in_play import PlayForm
from companion.ui.toolkit import Page, theme
from companion.ui.toolkit.layout import BODY, FOOTER, LINE, MAIN_KEY, TIGHT, Rect
from companion.ui.toolkit.theme import SMALL
from language import _


class SwapDraft(Struct, frozen=True):
    round_number: int
    picked: str | None = None  # This is the first of the two factions.


class MendTrackForm(PlayForm[Regime, SwapDraft]):
    def __init__(self, play: OpenPlay[Regime]) -> None:
        super().__init__(play, SwapDraft(play.state.now.number))

    @property
    def round(self) -> Round:
        return self.state.round(self.draft.round_number)

    def undo(self) -> None:
        if self.draft.picked:
            self.change(picked=None)
        else:
            self.back()

    def _pick(self, faction: str) -> None:
        picked = self.draft.picked
        if faction == picked:
            self.change(picked=None)
        elif picked is None or row_of(picked) != row_of(faction):
            self.change(picked=faction)
        else:
            self.change(picked=None)
            self._swap(picked, faction)

    def _swap(self, first: str, second: str) -> None:
        ousted = self.round.track[row_of(first)]
        if first not in ousted and second not in ousted:
            raise Refused(_("Neither is on the track yet"))
        self.play.enter(MendRow(swapped(ousted, first, second), round=self.round.number))

    def draw(self, page: Page) -> None:
        if picked := self.draft.picked:
            page.title = _("Swap {faction} with which?", faction=_(FACTION_NAMES[picked]))
        else:
            page.title = _("Tap two of a row to swap them")
        headings, rows = BODY.down(LINE, 1, gap=TIGHT)
        for band, rect in zip(bands_in(self.round.number), headings.columns(SPACES), strict=True):
            draw_band_heading(page, rect, band)
        for row, line in enumerate(rows.rows(len(ROWS))):
            self._draw_row(page, line, row)
        self._draw_footer(page)

    def _draw_row(self, page: Page, line: Rect, row: int) -> None:
        """Draws the row's factions that are on the track, and then those still in the grid."""
        ousted = self.round.track[row]
        factions = ousted + in_grid(row, ousted)
        bands = bands_in(self.round.number)
        for rect, faction, band in zip(line.columns(SPACES), factions, bands, strict=True):
            if faction in ousted:
                self._draw_key(page, rect, faction, theme.Style(LOOKS[band].fill))
            else:
                self._draw_key(page, rect, faction, theme.IDLE, _("in the grid"))

    def _draw_key(
        self, page: Page, rect: Rect, faction: str, style: theme.Style, note: str = ""
    ) -> None:
        style = theme.chosen_if(faction == self.draft.picked, style)
        page.key(rect, faction, "", partial(self._pick, faction), style)
        _above, name, below = rect.rows(3, 0)
        draw_faction(page, name, faction, style.ink)
        page.text(below, note, SMALL, style.ink)

    def _draw_footer(self, page: Page) -> None:
        tab_shares = [1] * ROUNDS
        *tabs, done = FOOTER.across(*tab_shares, MAIN_KEY)
        for round_, tab in zip(self.state.rounds, tabs, strict=False):
            number = round_.number
            press = partial(self.change_to, SwapDraft(number))
            style = theme.chosen_if(number == self.draft.round_number)
            page.key(tab, f"round {number}", _("Round {n}", n=number), press, style)
        page.main_key(done, "done", _("Done"), self.close)
