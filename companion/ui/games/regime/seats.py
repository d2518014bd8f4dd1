"""A seat's totals from the rounds that have ended, as the board and Table view show them."""

from typing import NamedTuple

from companion.games.regime.state import Regime
from companion.games.regime.track import CALM, POINTS, UNREST, BandScore
from companion.ui.games.regime.parts import LOOKS
from companion.ui.toolkit import Page, Person, theme
from companion.ui.toolkit.layout import GAP, HAIR, SMALL_LINE, TIGHT, Fixed, Rect
from companion.ui.toolkit.marks import Shape
from companion.ui.toolkit.theme import GIANT, HEADLINE, LARGE, NORMAL, SMALL, Font
from language import _, ngettext

TICK = (((-8, 0), (-5.5, -2.5), (-2.5, 0.5), (5.5, -7.5), (8, -5), (-2.5, 5.5)),)


class SeatFonts(NamedTuple):
    name: Font
    points: Font
    other_bands: Font


COMPACT = SeatFonts(SMALL, HEADLINE, SMALL)
ROOMY = SeatFonts(NORMAL, GIANT, LARGE)
ROOMY_WIDTH = 140
WIDEST_NUMBERS = 170


def draw_seat(page: Page, rect: Rect, state: Regime, seat: int, score: BandScore) -> None:
    fonts = ROOMY if rect.w >= ROOMY_WIDTH else COMPACT
    page.box(rect)
    name, numbers = rect.inset(TIGHT, HAIR).down(Fixed(fonts.name + TIGHT), 1, gap=0)
    points, other_bands = numbers.middle(w=WIDEST_NUMBERS).across(4, 3, gap=HAIR)
    _draw_name(page, name.inset(TIGHT), state, seat, fonts.name)
    _draw_points(page, points, seat, score.points, fonts)
    if seat in state.left:
        words = _("has left")
        page.text(other_bands, words, SMALL, theme.MUTED, wrap=True, name=f"about {seat}")
        return
    lines = other_bands.middle(h=2 * (fonts.other_bands + GAP)).rows(2, 0)
    for line, band in zip(lines, (UNREST, CALM), strict=True):
        look = LOOKS[band]
        words = f"{_(look.initial)} {score[band]}"
        page.text(line, words, fonts.other_bands, look.ink, bold=True, name=f"{look.id} {seat}")


def _draw_points(page: Page, rect: Rect, seat: int, points: int, fonts: SeatFonts) -> None:
    """The label tells this figure from the standings' total, which has the bonuses too."""
    ink = LOOKS[POINTS].ink
    # Digits fill only the middle of their line, so the label tucks into the foot of it.
    block = rect.middle(h=fonts.points + fonts.name)
    figure = block._replace(y=block.y - TIGHT, h=fonts.points)
    _above, label = block.down(1, Fixed(fonts.name + HAIR), gap=0)
    page.numeral(figure, points, fonts.points, ink, f"points {seat}")
    page.text(label, ngettext("point", "points", points), fonts.name, ink, name=f"unit {seat}")


def _draw_name(page: Page, rect: Rect, state: Regime, seat: int, font: Font) -> None:
    """A seat that has been scored in this round has a tick in place of its badge."""
    person = Person(state.name(seat), state.setup.colour(seat))
    if seat in state.left:
        page.person(rect, person, font, theme.FAINT)
    elif state.now.is_scored(seat):
        tick, words = rect.across(SMALL_LINE, 1, gap=HAIR)
        page.marks.append(Shape(tick.centre, TICK, theme.GOOD))
        page.text(words, person.name, font, theme.GOOD, bold=True, align="left")
    else:
        page.person(rect, person, font)
