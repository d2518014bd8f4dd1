"""What Regime's screens have in common: band colours and faction labels."""

from typing import NamedTuple

from companion.games.regime.track import FACTION_NAMES, RANK_ROW, row_of
from companion.ui.toolkit import Page, theme
from companion.ui.toolkit.layout import GAP, PAD, SMALL_LINE, TIGHT, Rect
from companion.ui.toolkit.marks import Align
from companion.ui.toolkit.theme import FIGURE, LARGE, NORMAL, SMALL
from language import N_, _


class BandLook(NamedTuple):
    id: str
    heading: str
    initial: str
    fill: str
    ink: str


# A band is an index into these.
LOOKS = (
    BandLook("unrest", N_("UNREST"), N_("U"), "#3D2024", "#FF8F87"),
    BandLook("calm", N_("CALM"), N_("C"), "#1B2E42", "#8CC8FF"),
    BandLook("points", N_("POINTS"), N_("P"), "#372F1A", "#E9C46A"),
)
DOTS = {
    "red": "#E5484D",
    "orange": "#F7922F",
    "purple": "#A976E8",
    "grey": "#A0A6AD",
    "green": "#46B26A",
    "blue": "#4C8DF6",
}


def draw_faction(
    page: Page, rect: Rect, faction: str, ink: str = theme.TEXT, is_key: bool = True
) -> None:
    words = rect.inset(TIGHT)
    if faction in DOTS:
        dot, words = words.across(SMALL_LINE, 1, gap=TIGHT)
        page.dot(dot, DOTS[faction], GAP)
    is_rank = row_of(faction) == RANK_ROW
    font = LARGE if is_rank and is_key else NORMAL
    page.text(words, _(FACTION_NAMES[faction]), font, ink)


def draw_band_heading(page: Page, rect: Rect, band: int, align: Align = "center") -> None:
    page.text(rect, _(LOOKS[band].heading), SMALL, LOOKS[band].ink, bold=True, align=align)


def draw_band_total(page: Page, rect: Rect, band: int, amount: int) -> None:
    page.box(rect, LOOKS[band].fill)
    label, number = rect.inset(PAD, TIGHT).columns(2, 0)
    draw_band_heading(page, label, band, "left")
    page.text(number, amount, FIGURE, align="right", name=LOOKS[band].id)
