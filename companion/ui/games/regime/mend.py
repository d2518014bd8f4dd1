"""Mending the order of the track, by swapping two factions of a row."""

from functools import partial

from msgspec import Struct

from companion.basics.refusal import Refused
from companion.games.regime.entries import MendRow
from companion.games.regime.state import Regime
from companion.games.regime.track import BANDS, FACTION_NAMES, ROUNDS, ROWS, SPACES, in_grid, row_of
from companion.open_play import OpenPlay
from companion.ui.games.regime.parts import LOOKS, draw_band_heading, draw_faction
from companion.ui.screens.in_play import PlayForm
from companion.ui.toolkit import Page, theme
from companion.ui.toolkit.layout import BODY, FOOTER, LINE, MAIN_KEY, TIGHT
from companion.ui.toolkit.theme import SMALL
from language import _


class Picked(Struct, frozen=True):
    round: int
    faction: str = ""


class MendTrack(PlayForm[Regime, Picked]):
    def __init__(self, play: OpenPlay[Regime]) -> None:
        super().__init__(play, Picked(play.state.now.number))

    def undo(self) -> None:
        if self.draft.faction:
            self.change(faction="")
        else:
            self.back()

    def _pick(self, faction: str) -> None:
        round_, first = self.state.round(self.draft.round), self.draft.faction
        if not first or first == faction or row_of(first) != row_of(faction):
            self.change(faction="" if first == faction else faction)
            return
        self.change(faction="")
        ousted, swap = round_.track[row_of(faction)], {first: faction, faction: first}
        if first not in ousted and faction not in ousted:
            raise Refused(_("Neither is on the track yet"))
        self.play.enter(MendRow(tuple(swap.get(f, f) for f in ousted), round=round_.number))

    def draw(self, page: Page) -> None:
        page.title = _("Tap two of a row to swap them")
        if picked := self.draft.faction:
            page.title = _("Swap {faction} with which?", faction=_(FACTION_NAMES[picked]))
        round_ = self.state.round(self.draft.round)
        bands = BANDS[round_.number - 1]
        headings, rows = BODY.down(LINE, 1, gap=TIGHT)
        for band, rect in zip(bands, headings.columns(SPACES), strict=True):
            draw_band_heading(page, rect, band)
        for row, line in enumerate(rows.rows(len(ROWS))):
            ousted = round_.track[row]
            for space, faction in enumerate((*ousted, *in_grid(row, ousted))):
                rect, is_placed = line.columns(SPACES)[space], space < len(ousted)
                style = theme.Style(LOOKS[bands[space]].fill) if is_placed else theme.IDLE
                style = theme.chosen_if(faction == picked, style)
                page.key(rect, faction, "", partial(self._pick, faction), style)
                name, below = rect.rows(3, 0)[1:]
                draw_faction(page, name, faction, style.ink)
                page.text(below, "" if is_placed else _("in the grid"), SMALL, style.ink)
        *tabs, done = FOOTER.across(*[1] * ROUNDS, MAIN_KEY)
        for other, rect in zip(self.state.rounds, tabs, strict=False):
            press = partial(self.change, round=other.number, faction="")
            label, style = _("Round {n}", n=other.number), theme.chosen_if(other is round_)
            page.key(rect, f"round {other.number}", label, press, style)
        page.main_key(done, "done", _("Done"), self.close)
