"""What the table must do before a round's first oust, in words."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.games.regime.state import Regime
from companion.games.regime.track import COLOUR_ROW, RANK_ROW, TITLE_ROW
from companion.ui.games.regime.track_layout import TrackLayout
from companion.ui.toolkit import Page, theme
from companion.ui.toolkit.layout import FINGERTIP, GAP, HAIR, PAD, TIGHT, WIDE, Fixed, Rect
from companion.ui.toolkit.theme import GIANT, HEADLINE, LARGE, NORMAL, SMALL, TITLE, Font
from language import N_, _

BANNER_FILL = "#B5361A"
PLATE_FILL = f"{theme.BACKGROUND}C0"  # The track's places show through it.
PLATE_WIDTH = 560
START_HEIGHT = 116
REVOLUTION_HEIGHT = 148
QUESTION_HEIGHT = 36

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


class Banner(NamedTuple):
    """Says where the revolution's words go. Two boxes make a banner that bends round a key."""

    boxes: Sequence[Rect]
    headline: Rect
    headline_font: Font
    advice: Rect
    advice_font: Font = SMALL
    advice_separator: str = " "


def stacked_banner(rect: Rect) -> Banner:
    headline, advice = rect.inset(GAP, TIGHT).down(Fixed(TITLE + TIGHT), 1, gap=0)
    return Banner([rect], headline, TITLE, advice)


def bent_banner(top: Rect, side: Rect) -> Banner:
    """The headline goes along the top, and the advice down the side."""
    headline, _below = top.down(FINGERTIP, 1, gap=0)
    _above, advice = side.inset(GAP, HAIR).down(Fixed(HEADLINE + TIGHT), 1, gap=0)
    return Banner([top, side], headline, HEADLINE, advice)


def wide_banner(rect: Rect) -> Banner:
    headline, advice = rect.inset(WIDE, GAP).across(2, 3, gap=WIDE)
    return Banner([rect], headline, GIANT, advice, NORMAL, "\n")


def draw_banner(page: Page, banner: Banner, fill: str = BANNER_FILL) -> None:
    for box in banner.boxes:
        page.box(box, fill)
    page.text(banner.headline, _("Revolution"), banner.headline_font, bold=True, name="revolution")
    advice = banner.advice_separator.join(_(sentence) for sentence in ADVICE)
    page.text(banner.advice, advice, banner.advice_font, wrap=True, name="advice")


def is_banner_over_seats(state: Regime, revolution: float | None) -> bool:
    """A table that never ousts here would never see its scores again, so it gets them back."""
    if revolution is not None:
        return True
    return state.is_just_after_revolution and state.is_track_used


def draw_advice_on_track(page: Page, layout: TrackLayout, state: Regime) -> None:
    """Writes over places that are still empty, and leaves them in sight."""
    for row in state.rows_to_ask_about:
        _draw_carry_over_question(page, layout, row)
    if state.is_track_used:
        return
    empty_places = layout.from_space(1)
    if state.is_just_after_revolution:
        _draw_revolution_plate(page, empty_places.middle(w=PLATE_WIDTH, h=REVOLUTION_HEIGHT))
    elif not any(state.now.is_scored(seat) for seat in state.seats):
        _draw_start(page, empty_places.middle(w=PLATE_WIDTH, h=START_HEIGHT), state)


def _draw_start(page: Page, plate: Rect, state: Regime) -> None:
    page.box(plate, PLATE_FILL)
    who, what = plate.inset(PAD, PAD).down(3, 2, gap=0)
    starts = _("{name} starts", name=state.short_name(state.starter))
    page.text(who, starts, TITLE, page.accent, bold=True, name="starter")
    page.text(what, _("Tap each faction as it is ousted"), LARGE, bold=True, name="advice")


def _draw_revolution_plate(page: Page, plate: Rect) -> None:
    headline, advice = plate.inset(PAD, TIGHT).down(FINGERTIP, 1, gap=0)
    draw_banner(page, Banner([plate], headline, HEADLINE, advice, NORMAL, "\n"), PLATE_FILL)


def _draw_carry_over_question(page: Page, layout: TrackLayout, row: int) -> None:
    _first, second, *_others, last = layout.places[row]
    plate = second.to(last).middle(w=PLATE_WIDTH, h=QUESTION_HEIGHT)
    page.box(plate, PLATE_FILL, GAP)
    question = _(CARRY_OVER_QUESTIONS[row])
    page.text(plate.inset(GAP), question, colour=page.accent, bold=True, name=f"carry {row}")
