"""Rolls that nobody has asked for: reading them, and showing one large."""

from collections.abc import Sequence

from companion.games.reign.battle import BATTLE_DIE, POWER_DIE
from companion.games.reign.fight import Roll
from companion.ui.games.reign.outlines import rounded_square
from companion.ui.toolkit import Page, shapes, theme
from companion.ui.toolkit.dice import face_for
from companion.ui.toolkit.layout import GAP, LINE, WIDE, Fixed, Rect
from companion.ui.toolkit.marks import Shape
from companion.ui.toolkit.theme import LARGE, TITLE
from language import _

BAND_WIDTH = 440


def read_rolls(dice: Sequence[int], is_six_sided: bool) -> list[Roll]:
    """Reads each value both ways. Raises Refused if one is on no Battle Die."""
    rolls = []
    for value in dice:
        face = face_for(value, BATTLE_DIE, is_six_sided)
        if is_six_sided or value in POWER_DIE:
            rolls.append(Roll(face, as_power=face_for(value, POWER_DIE, is_six_sided)))
        else:
            rolls.append(Roll(face, as_power=None))
    return rolls


def draw_roll(page: Page, rect: Rect, roll: Roll) -> None:
    """Draws the die, with its value as a Power Die below it."""
    die, words = rect.middle(h=0.9 * rect.h).down(1, LINE, gap=GAP)
    _draw_die(page, die, roll.face)
    page.text(words, _as_power(roll), LARGE, page.accent, bold=True, name="roll")


def draw_roll_in_band(page: Page, band: Rect, roll: Roll) -> None:
    """Draws the die, with its value as a Power Die beside it."""
    die, words = band.middle(w=BAND_WIDTH).across(Fixed(band.h), 1, gap=WIDE)
    _draw_die(page, die, roll.face)
    page.text(words, _as_power(roll), TITLE, page.accent, bold=True, align="left", name="roll")


def _draw_die(page: Page, rect: Rect, face: int) -> None:
    """A shape stays square on a wider screen, as a box would not."""
    side = 0.92 * min(rect.size)
    page.marks.append(Shape(rect.centre, rounded_square(side), theme.TEXT))
    page.marks.append(Shape(rect.centre, shapes.pips(face, side), theme.INK))


def _as_power(roll: Roll) -> str:
    if roll.as_power is None:
        return _("Battle Die: {n}", n=roll.face)
    return _("Power Die: {n}", n=roll.as_power)
