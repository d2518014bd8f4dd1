"""The Popularity Track, as the board and Table view show it."""

from companion.games.regime.state import Regime
from companion.games.regime.track import ROWS, bands_in
from companion.ui.games.regime.advice import draw_advice_on_track
from companion.ui.games.regime.factions import draw_faction, draw_unknown_faction
from companion.ui.games.regime.parts import LOOKS, PLACE
from companion.ui.games.regime.revolution import draw_revolution
from companion.ui.games.regime.track_layout import TrackLayout, track_in
from companion.ui.toolkit import Page
from companion.ui.toolkit.layout import GAP, Rect
from language import _


def draw_track(page: Page, rect: Rect, state: Regime, revolution: float | None) -> None:
    """`revolution` is how far that moment has come, or None for the still picture."""
    layout = track_in(rect)
    if revolution is not None:
        draw_revolution(page, layout, state, revolution)
        return
    layout.draw_bands(page, state.now.number)
    for row in range(len(ROWS)):
        _draw_row(page, layout, state, row)
    draw_advice_on_track(page, layout, state)


def _draw_row(page: Page, layout: TrackLayout, state: Regime, row: int) -> None:
    ousted = state.now.track[row]
    for space, place in enumerate(layout.places[row]):
        if space < len(ousted):
            draw_faction(page, place, ousted[space])
        elif space > len(ousted):
            page.box(place, PLACE, GAP)
        elif state.awaits_carry_over(row):
            draw_unknown_faction(page, place)
        else:
            _draw_next_place(page, place, row, bands_in(state.now.number)[space])


def _draw_next_place(page: Page, place: Rect, row: int, band: int) -> None:
    """Shows where the row's next oust lands, in the colour of what it will score there."""
    ink = LOOKS[band].ink
    page.outline(place, ink, GAP)
    page.text(place, _("next"), colour=ink, name=f"next {row}")
