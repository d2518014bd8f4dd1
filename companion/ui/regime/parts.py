"""What Regime's screens have in common: band colours and faction labels."""

from companion.games.regime.track import row_of
from companion.ui import shapes, theme
from companion.ui.kit import Page
from companion.ui.marks import Rect, Shape

BAND_NAMES = ("Unrest", "Calm", "Points")
BAND_FILL = ("#3D2024", "#1B2E42", "#372F1A")
BAND_INK = ("#FF8F87", "#8CC8FF", "#E9C46A")
DOTS = {
    "red": "#E5484D",
    "orange": "#F7922F",
    "purple": "#A976E8",
    "grey": "#A0A6AD",
    "green": "#46B26A",
    "blue": "#4C8DF6",
}


def draw_faction(page: Page, rect: Rect, faction: str, size: float, ink: str = theme.TEXT) -> None:
    if faction in DOTS:
        dot, rect = rect.inset(6).cut_left(24, 0)
        page.marks.append(Shape(dot.centre, shapes.disc(8), DOTS[faction]))
    page.text(rect.inset(4), faction.title(), size + 5 * (row_of(faction) == 2), ink)


def draw_band_total(page: Page, rect: Rect, band: int, amount: int | None) -> None:
    page.box(rect, BAND_FILL[band])
    lettering = 17 if rect.h < 100 else 26
    label, number = rect.inset(12).cut_left(4.25 * lettering, 0)
    page.text(label, BAND_NAMES[band].upper(), lettering, BAND_INK[band], bold=True, align="left")
    text, size = "" if amount is None else amount, min(80, rect.h - 14)
    page.text(number, text, size, bold=True, align="right", name=BAND_NAMES[band])
