"""A side, which is one player or a team, as the screen shows it."""

from companion.games.tally.state import Tally
from companion.ui.toolkit import Page, Person, theme
from companion.ui.toolkit.layout import SMALL_LINE, TALL_KEY, TIGHT, Fixed, Rect, Tiles
from companion.ui.toolkit.theme import FIGURE, NORMAL
from language import figure

SIDES = Tiles(narrowest=250, tallest=TALL_KEY)
TOTAL = Fixed(88)
TOTAL_WITH_MEMBERS = Fixed(TOTAL + SMALL_LINE)
MEMBER_WIDTH = 56
NO_TOTAL = "–"


def person_of(state: Tally, side: int) -> Person:
    return Person(state.side_name(side), state.setup.colour(side))


def goes_by_number(state: Tally, side: int) -> bool:
    """Says whether the side is a team whose name does not say who is in it."""
    return 2 < len(state.members(side)) < len(state.seats)


def members_of(state: Tally, side: int, most: int) -> str:
    """Names the members of a team that goes by its number. It is blank for any other side."""
    if not goes_by_number(state, side):
        return ""
    members = state.members(side)
    names = ", ".join(state.short_name(seat, 8) for seat in members[:most])
    if len(members) > most:
        return f"{names} +{len(members) - most}"
    return names


def draw_total(page: Page, rect: Rect, state: Tally, side: int, tallest: int = 60) -> None:
    """Draws the side's name, with its total below."""
    name, number = rect.inset(TIGHT, TIGHT).down(Fixed(26), 1, gap=0)
    person = person_of(state, side)
    if goes_by_number(state, side):
        if rect.h >= TOTAL_WITH_MEMBERS:
            line, number = number.down(SMALL_LINE, 1, gap=0)
            room = max(1, int(rect.w // MEMBER_WIDTH))
            page.note(line.inset(TIGHT, 0), members_of(state, side, room), name=f"members {side}")
        else:  # With room for one line, it says who they are.
            person = person._replace(name=members_of(state, side, 1))
    is_away = side not in state.sides_playing
    page.person(name.inset(TIGHT), person, NORMAL, theme.FAINT if is_away else "")
    number = number.middle(h=tallest)
    total = state.total(side)
    if total is None:
        page.text(number, NO_TOTAL, FIGURE, theme.FAINT, name=f"score {side}")
    else:
        page.text(number, figure(total), FIGURE, theme.TEXT, name=f"score {side}")
