"""The revolution on the track: the three cards slide from space 6 to space 1, and words follow."""

from companion.games.regime.state import Regime
from companion.games.regime.track import COLOUR_ROW, RANK_ROW, TITLE_ROW, Row
from companion.ui.games.regime.factions import draw_faction, draw_unknown_faction, fill_of
from companion.ui.games.regime.parts import LOOKS, PLACE
from companion.ui.games.regime.track_layout import TrackLayout
from companion.ui.toolkit import Cue, Moment, Page, theme
from companion.ui.toolkit.layout import GAP, LINE, PAD, Fixed, Rect
from companion.ui.toolkit.motion import during, gently, rect_between
from companion.ui.toolkit.theme import GIANT
from language import N_, _

REVOLUTION = Moment("revolution", Cue.REVOLUTION)
BANNER = "#B5361A"
FIRST_SPACE_UNDER_WORDS = 2  # The words leave the fallen cards and the next places in sight.
WORDS_HEIGHT = 176

# These are shares of the moment.
FIRST_CARD_LEAVES = 0.1
BETWEEN_CARDS = 0.1
SLIDE = 0.42
BANDS_SHIFT = (0.1, 0.6)
WORDS_APPEAR = (0.7, 0.9)
# Each streak behind a card lags by a share of the moment, and has a share of the card's height.
STREAKS = ((0.04, 0.8), (0.08, 0.5), (0.13, 0.2))
STREAK_OPACITY = 0.2

ADVICE = (
    N_("The most popular fall to space 1."),
    N_("The rest return to the grid. Keep your hands."),
    N_("If the deck is empty, reshuffle the discards."),
)
CARRY_OVER_QUESTIONS = {
    COLOUR_ROW: N_("Which colour carried over from space 6? Tap it first"),
    TITLE_ROW: N_("Which title carried over from space 6? Tap it first"),
    RANK_ROW: N_("Which rank carried over from space 6? Tap it first"),
}


def draw_revolution(page: Page, layout: TrackLayout, state: Regime, progress: float) -> None:
    """Draws one frame of the moment."""
    _draw_shifting_bands(page, layout, state.now.number, gently(during(progress, *BANDS_SHIFT)))
    for places in layout.places:
        for place in places:
            page.box(place, PLACE, GAP)
    for row, ousted in enumerate(state.now.track):
        since_leaving = progress - FIRST_CARD_LEAVES - row * BETWEEN_CARDS
        _draw_falling_card(page, layout.places[row], ousted, since_leaving)
    if opacity := during(progress, *WORDS_APPEAR):
        draw_revolution_words(page, layout, state, opacity)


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
            page.box(streak, _faded(fill, STREAK_OPACITY), GAP)
    if ousted:
        draw_faction(page, card, ousted[0])
    else:
        draw_unknown_faction(page, card)


def _on_its_way(places: list[Rect], since_leaving: float) -> Rect:
    return rect_between(places[-1], places[0], gently(during(since_leaving, 0, SLIDE)))


def draw_revolution_words(
    page: Page, layout: TrackLayout, state: Regime, opacity: float = 1
) -> None:
    """Says what the table must do, over places that are still empty."""
    banner = layout.from_space(FIRST_SPACE_UNDER_WORDS)
    ink = _faded(theme.TEXT, opacity)
    page.box(banner, _faded(BANNER, opacity), GAP)
    words = banner.inset(PAD).middle(h=WORDS_HEIGHT)
    headline, *lines, _margin = words.down(1, LINE, LINE, LINE, Fixed(GAP), gap=0)
    page.text(headline, _("Revolution"), GIANT, ink, bold=True, name="revolution")
    # Questions take the place of the last lines of advice.
    rows = state.rows_to_ask_about
    advice_count = len(lines) - len(rows)
    for line, advice in zip(lines[:advice_count], ADVICE, strict=False):
        page.text(line, _(advice), colour=ink)
    for line, row in zip(lines[advice_count:], rows, strict=True):
        draw_carry_over_question(page, line, row, ink)


def draw_carry_over_question(page: Page, rect: Rect, row: int, ink: str) -> None:
    page.text(rect, _(CARRY_OVER_QUESTIONS[row]), colour=ink, bold=True, name=f"carry {row}")


def _faded(colour: str, opacity: float) -> str:
    return f"{colour}{round(255 * opacity):02X}"
