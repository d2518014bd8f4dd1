"""The call to count one band, with the factions that score it."""

from companion.games.regime.state import Round
from companion.games.regime.track import CALM, ROWS, UNREST, spaces_of
from companion.ui.games.regime.factions import draw_faction
from companion.ui.games.regime.parts import LOOKS, PLACE
from companion.ui.toolkit import Page
from companion.ui.toolkit.layout import GAP, LINE, SMALL_LINE, TIGHT, WIDE, Fixed, Rect
from companion.ui.toolkit.theme import HEADLINE, LARGE, NORMAL, SMALL
from language import N_, _, listed, ngettext

WORDS_WIDTH = Fixed(236)
TALLEST_CARD = 96
ASIDES = {UNREST: N_("Calm comes next"), CALM: N_("The rest are Points")}


def draw_call(page: Page, rect: Rect, round_: Round, band: int) -> None:
    page.box(rect, LOOKS[band].fill)
    words, cards = rect.inset(GAP, GAP).across(WORDS_WIDTH, 1)
    _draw_words(page, words.inset(GAP, WIDE), band)
    spaces = spaces_of(band, round_.number)
    is_band_filled = all(len(ousted) > spaces[-1] for ousted in round_.track)
    if is_band_filled:
        _draw_factions(page, cards, round_, spaces)
    else:
        _draw_spaces(page, cards, spaces)


def _draw_words(page: Page, rect: Rect, band: int) -> None:
    look = LOOKS[band]
    lead, heading, aside = rect.down(LINE, 1, SMALL_LINE, gap=0)
    page.text(lead, _("Count your"), LARGE, align="left")
    page.text(heading, _(look.heading), HEADLINE, look.ink, bold=True, align="left", name="band")
    page.text(aside, _(ASIDES[band]), SMALL, align="left")


def _draw_factions(page: Page, rect: Rect, round_: Round, spaces: list[int]) -> None:
    """Each line holds the colour, the title and the rank of one space."""
    lines = rect.middle(h=TALLEST_CARD * len(spaces)).rows(len(spaces), TIGHT)
    for line, space in zip(lines, spaces, strict=True):
        for cell, ousted in zip(line.columns(len(ROWS), TIGHT), round_.track, strict=True):
            draw_faction(page, cell, ousted[space])


def _draw_spaces(page: Page, rect: Rect, spaces: list[int]) -> None:
    """Names the spaces to look at on the table, since their factions are not known here."""
    page.box(rect, PLACE, GAP)
    above, below = rect.inset(WIDE, WIDE).down(2, 1, gap=0)
    numbers = listed(space + 1 for space in spaces)
    words = ngettext("Space {numbers}", "Spaces {numbers}", len(spaces), numbers=numbers)
    page.text(above, words, HEADLINE, bold=True, name="spaces")
    page.text(below, _("Look at the track on the table"), NORMAL)
