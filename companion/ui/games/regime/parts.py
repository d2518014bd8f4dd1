"""How the three bands look on all of Regime's screens."""

from typing import NamedTuple

from companion.ui.toolkit import Page
from companion.ui.toolkit.layout import GAP, TIGHT, Rect
from companion.ui.toolkit.theme import HEADLINE, SMALL, Font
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
PLACE = "#00000048"  # An empty place darkens whichever band it is in.


def draw_band_heading(page: Page, rect: Rect, band: int, font: Font = SMALL) -> None:
    page.text(rect, _(LOOKS[band].heading), font, LOOKS[band].ink, bold=True)


def draw_band_total(page: Page, rect: Rect, band: int, amount: int) -> None:
    page.box(rect, LOOKS[band].fill)
    label, number = rect.inset(GAP, TIGHT).across(3, 2, gap=0)
    draw_band_heading(page, label, band)
    page.text(number, amount, HEADLINE, bold=True, name=LOOKS[band].id)
