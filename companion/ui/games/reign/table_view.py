"""Reign from across the room: the dial, whose turn it is, and the armies if they are counted."""

from companion.games.reign.fight import Roll
from companion.games.reign.state import Reign
from companion.ui.games.reign import fall
from companion.ui.games.reign.armies import draw_army, inks_of
from companion.ui.games.reign.countdown import draw_tracker
from companion.ui.games.reign.losses import fate
from companion.ui.games.reign.outlook import draw_brief_outlook
from companion.ui.games.reign.rolls import draw_roll_in_band
from companion.ui.screens.in_play import people_in
from companion.ui.toolkit import Page, theme
from companion.ui.toolkit.layout import (
    GAP,
    LINE,
    PAD,
    SMALL_LINE,
    TABLE_AREA,
    TALL_KEY,
    TIGHT,
    WIDE,
    Fixed,
    Rect,
)
from companion.ui.toolkit.theme import GIANT, HEADLINE, LARGE, NORMAL, SMALL, TITLE, Font
from language import _, ngettext

TRACKER, BESIDE_TRACKER = TABLE_AREA.inset(0, GAP / 2).across(Fixed(448), 1, gap=WIDE)
OUTLOOK_HEIGHT = Fixed(76)
TALL_CARD = Fixed(260)
LOW_CARD = Fixed(166)
NAME_HEIGHT = Fixed(84)
CAPTION_HEIGHT = Fixed(34)
ARMY_WIDTH = Fixed(70)
ARMY_HEIGHT = 60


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
        mover, armies, outlook = BESIDE_TRACKER.down(LOW_CARD, 1, OUTLOOK_HEIGHT)
        _draw_low_card(page, mover, state)
        _draw_armies(page, armies, state)
    else:
        both = BESIDE_TRACKER.middle(h=TALL_CARD + 2 * WIDE + TALL_KEY)
        mover, outlook = both.down(TALL_CARD, 1, gap=2 * WIDE)
        _draw_tall_card(page, mover, state)
    draw_brief_outlook(page, outlook, state)
    if falling is not None:
        fall.draw_settling(page, TRACKER, falling)


def _draw_tall_card(page: Page, rect: Rect, state: Reign) -> None:
    who, turns, caption = rect.inset(GAP, WIDE).down(1, Fixed(58), CAPTION_HEIGHT, gap=0)
    _draw_mover(page, rect, who, state)
    if _has_turns_to_count(state):
        page.text(caption, _("before the fall"), LARGE, theme.INK, bold=True, name="until")
    else:
        turns = turns.to(caption)
    page.text(turns, _movers_turns(state), HEADLINE, theme.INK, bold=True, name="mover's turns")


def _draw_low_card(page: Page, rect: Rect, state: Reign) -> None:
    who, turns = rect.inset(GAP, GAP).down(1, CAPTION_HEIGHT, gap=0)
    _draw_mover(page, rect, who, state)
    words = _movers_turns(state)
    if _has_turns_to_count(state):
        count = state.turns_to_come().count(state.turn)
        words = ngettext("has {n} turn before the fall", "has {n} turns before the fall", count)
    page.text(turns, words, LARGE, theme.INK, bold=True, name="mover's turns")


def _draw_mover(page: Page, card: Rect, room: Rect, state: Reign) -> None:
    """Fills the card with the mover's colour. The badge is above the name, so both are centred."""
    person = people_in(state.setup)[state.turn]
    badge, name = room.down(1, NAME_HEIGHT, gap=0)
    page.box(card, person.fill, radius=WIDE)
    page.badge(*badge.centre, person, 0.42 * badge.h, theme.INK)
    page.text(name, person.name, _font_for(person.name), theme.INK, bold=True, name="mover")


def _font_for(name: str) -> Font:
    """A long name is better small than cut."""
    if len(name) <= 6:
        return GIANT
    if len(name) <= 10:
        return HEADLINE
    return TITLE


def _has_turns_to_count(state: Reign) -> bool:
    return state.turn in state.standing and not state.final_battle


def _movers_turns(state: Reign) -> str:
    if not state.pieces[state.turn]:
        return fate(state, state.turn)
    turns = state.turns_left(state.turn)
    if turns is None:
        return _("is playing")
    return ngettext("has {n} turn", "has {n} turns", turns)


def _draw_armies(page: Page, rect: Rect, state: Reign) -> None:
    caption, armies = rect.down(LINE, 1, gap=0)
    page.text(caption, _("Pieces"), NORMAL, theme.MUTED, bold=True, name="unit")
    people = people_in(state.setup)
    has_whole_rows = len(people) == 2
    cells = armies.grid(across=1 if has_whole_rows else 2, down=2)
    for seat, (cell, person) in enumerate(zip(cells, people, strict=False)):
        pieces = state.pieces[seat]
        faint = "" if pieces else theme.FAINT
        who, number = cell.inset(GAP).across(1, ARMY_WIDTH, gap=0)
        page.box(cell)
        if has_whole_rows:
            page.person(who.inset(GAP), person, LARGE, faint)
        else:
            badge, name = who.inset(0, TIGHT).down(1, SMALL_LINE, gap=0)
            page.badge(*badge.centre, person, 13, faint)
            page.text(name, person.name, SMALL, faint or theme.TEXT, bold=True)
        ink = faint or theme.TEXT
        page.numeral(number.middle(h=ARMY_HEIGHT), pieces, colour=ink, name=f"army {seat}")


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
