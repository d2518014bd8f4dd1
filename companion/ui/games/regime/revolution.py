"""The revolution on the track: the three cards slide from space 6 to space 1."""

from companion.games.regime.state import Regime
from companion.games.regime.track import Row
from companion.ui.games.regime.factions import draw_faction, draw_unknown_faction, fill_of
from companion.ui.games.regime.parts import LOOKS, PLACE
from companion.ui.games.regime.track_layout import TrackLayout
from companion.ui.toolkit import Cue, Moment, Page, theme
from companion.ui.toolkit.layout import GAP, Rect
from companion.ui.toolkit.motion import during, faded, gently, rect_between

REVOLUTION = Moment("revolution", Cue.REVOLUTION)

# These are shares of the moment.
FIRST_CARD_LEAVES = 0.1
BETWEEN_CARDS = 0.1
SLIDE = 0.42
BANDS_SHIFT = (0.1, 0.6)
# Each streak behind a card lags by a share of the moment, and has a share of the card's height.
STREAKS = ((0.04, 0.8), (0.08, 0.5), (0.13, 0.2))
STREAK_OPACITY = 0.2


def draw_revolution(page: Page, layout: TrackLayout, state: Regime, progress: float) -> None:
    """Draws one frame of the moment."""
    _draw_shifting_bands(page, layout, state.now.number, gently(during(progress, *BANDS_SHIFT)))
    for places in layout.places:
        for place in places:
            page.box(place, PLACE, GAP)
    for row, ousted in enumerate(state.now.track):
        since_leaving = progress - FIRST_CARD_LEAVES - row * BETWEEN_CARDS
        _draw_falling_card(page, layout.places[row], ousted, since_leaving)


def _draw_shifting_bands(page: Page, layout: TrackLayout, round_number: int, shift: float) -> None:
    for band in range(len(LOOKS)):
        before = layout.band_area(band, round_number - 1)
        after = layout.band_area(band, round_number)
        layout.draw_band(page, rect_between(before, after, shift), band)


def _draw_falling_card(page: Page, places: list[Rect], ousted: Row, since_leaving: float) -> None:
    card = _on_its_way(places, since_leaving)
    fill = fill_of(ousted[0]) if ousted else theme.SLATE
    for lag, share_of_height in STREAKS:
        earlier = _on_its_way(places, since_leaving - lag)
        if earlier != card:
            streak = card.to(earlier).middle(h=card.h * share_of_height)
            page.box(streak, faded(fill, STREAK_OPACITY), GAP)
    if ousted:
        draw_faction(page, card, ousted[0])
    else:
        draw_unknown_faction(page, card)


def _on_its_way(places: list[Rect], since_leaving: float) -> Rect:
    return rect_between(places[-1], places[0], gently(during(since_leaving, 0, SLIDE)))
