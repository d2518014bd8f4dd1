"""The small map, and the words beside it that say when the next zone falls."""

from companion.games.reign.state import Reign
from companion.ui.games.reign.zones import draw_small_map
from companion.ui.toolkit import Page, short, theme
from companion.ui.toolkit.layout import PAD, Fixed, Rect
from companion.ui.toolkit.theme import LARGE, NORMAL, SMALL
from language import _, ngettext

TWO_LINES = 52
LARGEST_MAP = 88
LONGEST_NAME = 10


def draw_outlook(page: Page, rect: Rect, state: Reign) -> None:
    """Says how far off the next fall is, and whose turn brings it, or else how the game ends."""
    words = _draw_map(page, rect, state)
    if _is_first_turn(state):
        _draw_large(page, words, _("Turn over a Disaster Card"), page.accent)
    elif state.final_battle:
        how_to_finish = _("No pieces left? Tap that name.\nThe last player in wins.")
        _draw_sentence(page, words, how_to_finish, page.accent, wrap=True)
    elif state.countdown == 1:
        _draw_sentence(page, words, _("A zone falls after this turn"), page.accent)
    else:
        _draw_distance(page, words, state)


def _draw_distance(page: Page, rect: Rect, state: Reign) -> None:
    first_line, second_line = rect.middle(h=TWO_LINES).down(6, 5, gap=0)
    turns = state.countdown
    when = ngettext("The next zone falls in {n} turn", "The next zone falls in {n} turns", turns)
    who = _("{name} plays the last of them", name=state.short_name(state.turns_to_come()[-1]))
    _draw_sentence(page, first_line, when, theme.TEXT)
    page.text(second_line, who, SMALL, theme.MUTED, align="left", name="last to play")


def draw_brief_outlook(page: Page, rect: Rect, state: Reign) -> None:
    """Says the same in two bold lines, to be read across the room."""
    words = _draw_map(page, rect, state)
    if _is_first_turn(state):
        _draw_large(page, words, _("Turn over a Disaster Card"), page.accent)
    elif state.final_battle:
        _draw_large(page, words, _("Only the centre is left."), theme.TEXT)
    elif state.countdown == 1:
        _draw_large(page, words, _("A zone falls\nafter this turn"), page.accent)
    else:
        _draw_large(page, words, _distance_in_brief(state), theme.TEXT)


def _distance_in_brief(state: Reign) -> str:
    """A seat's name says when only if that seat has no other turn before the fall."""
    *earlier, last = state.turns_to_come()
    name = state.name(last)
    name_fits = short(name, LONGEST_NAME) == name
    if name_fits and last not in earlier:
        return _("A zone falls\nafter {name}", name=name)
    return ngettext("A zone falls\nin {n} turn", "A zone falls\nin {n} turns", state.countdown)


def _is_first_turn(state: Reign) -> bool:
    if state.turns_ended or state.zones_fallen:
        return False
    return state.countdown == state.full_countdown(0)


def _draw_map(page: Page, rect: Rect, state: Reign) -> Rect:
    """Draws at the left of the room, and returns the rest."""
    size = min(rect.h, LARGEST_MAP)
    picture, rest = rect.across(Fixed(size), 1, gap=PAD)
    draw_small_map(page, picture.middle(h=size), state)
    return rest


def _draw_sentence(page: Page, rect: Rect, words: str, ink: str, wrap: bool = False) -> None:
    page.text(rect, words, NORMAL, ink, bold=True, align="left", wrap=wrap, name="outlook")


def _draw_large(page: Page, rect: Rect, words: str, ink: str) -> None:
    page.text(rect, words, LARGE, ink, bold=True, align="left", wrap=True, name="outlook")
