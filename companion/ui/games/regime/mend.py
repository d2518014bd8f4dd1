"""Mending the order of the track, by swapping two factions of a row."""

from functools import partial

from msgspec import Struct

from companion.basics.refusal import Refused
from companion.games.regime.entries import MendRow
from companion.games.regime.state import Regime, Round
from companion.games.regime.track import (
    FACTION_NAMES,
    ROUNDS,
    in_grid,
    row_of,
    swapped,
)
from companion.open_play import OpenPlay
from companion.ui.games.regime.factions import draw_faction
from companion.ui.games.regime.parts import PLACE
from companion.ui.games.regime.track_layout import track_in
from companion.ui.screens.in_play import PlayForm
from companion.ui.screens.reference import rule_key
from companion.ui.toolkit import Page, theme
from companion.ui.toolkit.layout import BODY, FOOTER, GAP, MAIN_KEY, SMALL_LINE, TIGHT, Rect
from companion.ui.toolkit.theme import SMALL
from language import _

SMALL_CARD_WIDTH = 76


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
        page.right_key = rule_key(self, self.play, "A turn")
        layout = track_in(BODY)
        layout.draw_bands(page, self.round.number)
        for row, places in enumerate(layout.places):
            self._draw_row(page, places, row)
        self._draw_footer(page)

    def _draw_row(self, page: Page, places: list[Rect], row: int) -> None:
        """Draws the row's factions that are on the track, and then those still in the grid."""
        ousted = self.round.track[row]
        for place, faction in zip(places, ousted + in_grid(row, ousted), strict=True):
            if faction in ousted:
                draw_faction(page, place, faction)
            else:
                _draw_faction_in_grid(page, place, faction)
            if faction == self.draft.picked:
                _draw_picked_frame(page, place)
            page.target(place, faction, partial(self._pick, faction))

    def _draw_footer(self, page: Page) -> None:
        tab_shares = [1] * ROUNDS
        *tabs, done = FOOTER.across(*tab_shares, MAIN_KEY)
        for round_, tab in zip(self.state.rounds, tabs, strict=False):
            number = round_.number
            press = partial(self.change_to, SwapDraft(number))
            style = theme.chosen_if(number == self.draft.round_number)
            page.key(tab, f"round {number}", _("Round {n}", n=number), press, style)
        page.main_key(done, "done", _("Done"), self.close)


def _draw_faction_in_grid(page: Page, place: Rect, faction: str) -> None:
    page.box(place, PLACE, GAP)
    card, below = place.inset(TIGHT, GAP).down(1, SMALL_LINE, gap=TIGHT)
    draw_faction(page, card.middle(w=SMALL_CARD_WIDTH), faction)
    page.text(below, _("in the grid"), SMALL, theme.MUTED)


def _draw_picked_frame(page: Page, place: Rect) -> None:
    """A dark line inside the bright one sets the frame off from a card of any colour."""
    page.outline(place, theme.INK, GAP, line=TIGHT)
    page.outline(place.inset(-TIGHT, -TIGHT), page.accent, line=TIGHT + 1)
