"""Reign from across the room: the dial, whose turn it is, and the armies if they are counted."""

from companion.games.reign.fight import Roll
from companion.games.reign.state import Reign
from companion.ui.games.reign import fall
from companion.ui.games.reign.armies import draw_army, inks_of
from companion.ui.games.reign.countdown import draw_tracker
from companion.ui.games.reign.losses import fate
from companion.ui.games.reign.rolls import draw_roll_in_band
from companion.ui.games.reign.zones import draw_outlook
from companion.ui.screens.in_play import people_in
from companion.ui.toolkit import Page, theme
from companion.ui.toolkit.layout import GAP, PAD, TABLE_AREA, TALL_KEY, WIDE, Fixed, Rect
from companion.ui.toolkit.theme import GIANT, HEADLINE, TITLE, Font
from language import _, ngettext

TRACKER, BESIDE_TRACKER = TABLE_AREA.inset(0, GAP / 2).across(Fixed(448), 1, gap=WIDE)
OUTLOOK_HEIGHT = Fixed(108)
MOVER_HEIGHT = 200
BADGE_WIDTH = Fixed(48)


def draw(
    page: Page, state: Reign, shows_armies: bool, falling: float | None, roll: Roll | None
) -> None:
    """`falling` is the progress of a zone's fall, if that is playing."""
    if falling is not None and fall.fills_page(falling):
        fall.draw_fall(page, TABLE_AREA, state, falling)
        return
    if state.final_battle and shows_armies and not state.disaster:
        _draw_final_battle(page, state, roll)
        return
    draw_tracker(page, TRACKER, state, roll)
    if shows_armies:
        mover, armies, outlook = BESIDE_TRACKER.down(1, 1, OUTLOOK_HEIGHT)
        _draw_armies(page, armies, state)
    else:
        both = BESIDE_TRACKER.middle(h=MOVER_HEIGHT + 2 * WIDE + OUTLOOK_HEIGHT)
        mover, outlook = both.down(1, OUTLOOK_HEIGHT, gap=2 * WIDE)
    _draw_mover(page, mover, state)
    draw_outlook(page, outlook, state)
    if falling is not None:
        fall.draw_settling(page, TRACKER, falling)


def _draw_mover(page: Page, rect: Rect, state: Reign) -> None:
    person = people_in(state.setup)[state.turn]
    page.box(rect, person.fill, radius=WIDE)
    first_line, second_line = rect.inset(WIDE, PAD).middle(h=150).down(3, 2, gap=0)
    badge, name = first_line.across(BADGE_WIDTH, 1)
    page.badge(*badge.centre, person, 20, theme.INK)
    page.text(
        name, person.name, _font_for(person.name), theme.INK, bold=True, align="left", name="mover"
    )
    turns = _movers_turns(state)
    page.text(
        second_line, turns, HEADLINE, theme.INK, bold=True, align="left", name="mover's turns"
    )


def _font_for(name: str) -> Font:
    """A long name is better small than cut."""
    if len(name) <= 6:
        return GIANT
    if len(name) <= 10:
        return HEADLINE
    return TITLE


def _movers_turns(state: Reign) -> str:
    if not state.pieces[state.turn]:
        return fate(state, state.turn)
    turns = state.turns_left(state.turn)
    if turns is None:
        return _("Your turn")
    if turns == 1:
        return _("Last turn")
    return ngettext("{n} turn", "{n} turns", turns)


def _draw_armies(page: Page, rect: Rect, state: Reign) -> None:
    people = people_in(state.setup)
    cells = rect.grid(across=2, down=1 if len(people) == 2 else 2)
    for seat, (cell, person) in enumerate(zip(cells, people, strict=False)):
        pieces = state.pieces[seat]
        page.box(cell)
        badge, number = cell.inset(GAP).middle(h=72).across(BADGE_WIDTH, 1, gap=0)
        page.badge(*badge.centre, person, 16, "" if pieces else theme.FAINT)
        ink = theme.TEXT if pieces else theme.FAINT
        page.numeral(number, pieces, colour=ink, name=f"army {seat}")


def _draw_final_battle(page: Page, state: Reign, roll: Roll | None) -> None:
    """Gives the armies the whole width, since there is no countdown any more."""
    caption, armies = TABLE_AREA.inset(0, GAP).down(TALL_KEY, 1)
    if roll:
        draw_roll_in_band(page, caption, roll)
    else:
        page.text(caption, _("Final battle"), GIANT, page.accent, bold=True, name="countdown")
    people = people_in(state.setup)
    for seat, column in enumerate(armies.columns(len(people))):
        inks = inks_of(state, seat)
        name, army = column.down(TALL_KEY, 1, gap=0)
        page.box(column, inks.fill)
        page.person(name.inset(PAD), people[seat], TITLE, inks.person)
        draw_army(page, army, state, seat)
