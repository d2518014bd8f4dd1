"""A side, which is one player or a team, as the screen shows it."""

from collections.abc import Callable
from functools import partial

from companion.games.score_sheet import Bonus, Category, ScoreSheet
from companion.games.tally.state import Place, Tally
from companion.ui.toolkit import Page, Person, short, theme
from companion.ui.toolkit.layout import SMALL_LINE, TIGHT, Fixed, Rect
from companion.ui.toolkit.theme import FIGURE, LARGE, NORMAL, SMALL
from language import _, figure, ngettext, side_by_side, signed

TOTAL = Fixed(88)
TOTAL_WITH_MEMBERS = Fixed(TOTAL + SMALL_LINE)


def person_of(state: Tally, side: int) -> Person:
    return Person(state.side_name(side), state.setup.colour(side))


def members_of(state: Tally, side: int, most: int) -> str:
    """For a team that goes by its number. Blank for any other side."""
    members = state.members(side)
    if not 2 < len(members) < len(state.seats):
        return ""
    names = ", ".join(short(state.name(seat), 8) for seat in members[:most])
    return f"{names} +{len(members) - most}" if len(members) > most else names


def draw_total(page: Page, rect: Rect, state: Tally, side: int, tallest: int = 60) -> None:
    name, number = rect.inset(TIGHT, TIGHT).down(Fixed(26), 1, gap=0)
    person, members = person_of(state, side), members_of(state, side, max(1, int(rect.w // 56)))
    if members and rect.h >= TOTAL_WITH_MEMBERS:
        line, number = number.down(SMALL_LINE, 1, gap=0)
        page.note(line.inset(TIGHT, 0), members, name=f"members {side}")
    elif members:  # With room for one line, it says who they are.
        person = person._replace(name=members_of(state, side, 1))
    is_away, total = side not in state.sides_playing, state.total(side)
    page.person(name.inset(TIGHT), person, NORMAL, theme.FAINT if is_away else "")
    shown, ink = ("–", theme.FAINT) if total is None else (figure(total), theme.TEXT)
    page.text(number.middle(h=tallest), shown, FIGURE, ink, name=f"score {side}")


def _draw_bonus(page: Page, rect: Rect, state: Tally, bonus: Bonus, side: int) -> None:
    name = f"{bonus.name} {side}"
    if state.has_earned(bonus, side):
        page.text(rect, signed(bonus.points), LARGE, theme.GOOD, bold=True, name=name)
    else:
        so_far = figure(state.towards(bonus, side) or 0)
        words = _("{so_far} of {sum}", so_far=so_far, sum=figure(bonus.reaching))
        page.note(rect.middle(h=40), words, NORMAL, "center", name=name)


def draw_box(
    page: Page, rect: Rect, state: Tally, row: int | Bonus, side: int, tap: Callable[[Place], None]
) -> None:
    """A filled box is solid, an unused one hollow, and one that was passed over has a "?"."""
    if isinstance(row, Bonus):
        _draw_bonus(page, rect, state, row, side)
        return
    count, points, id_ = state.box(row, side), state.points_in(row, side), f"box {row} {side}"
    page.target(rect, id_, partial(tap, Place(row, side)))
    if count is None or points is None:
        is_due, is_late = side in state.missing(row), state.is_passed_over(row, side)
        page.outline(rect, theme.WARNING if is_late else theme.SLATE if is_due else theme.KEY)
        page.text(rect, "?" * is_late, LARGE, theme.WARNING, bold=True, name=id_)
        return
    page.box(rect, theme.KEY)
    number = rect.inset(TIGHT)
    if count != points:
        counted, number = number.across(2, 3, gap=0)
        page.text(counted, f"({figure(count)})", SMALL, theme.MUTED)
    page.text(number, figure(points), LARGE, name=id_)


def in_box(number: int | None) -> str:
    return "" if number is None else figure(number)


def row_name(state: Tally, row: int | Bonus) -> str:
    if isinstance(row, Bonus):
        return row.label
    categories = state.sheet.categories
    return categories[row].label if categories else _("Round {n}", n=row + 1)


def worth(row: Category | Bonus) -> str:
    """Blank for a row whose number is its points."""
    if isinstance(row, Bonus):
        return _("{points} for reaching {sum}", points=signed(row.points), sum=figure(row.reaching))
    points = figure(row.points(row.per))
    if row.per > 1:
        return ngettext(
            "{points} point for every {per}",
            "{points} points for every {per}",
            row.times,
            points=points,
            per=row.per,
        )
    return "" if points == "1" else _("{points} each", points=points)


def in_words(sheet: ScoreSheet) -> str:
    winning = {"lowest": _("lowest wins"), "together": _("all together")}.get(sheet.winning, "")
    return side_by_side(winning, _("to {n}", n=sheet.target) if sheet.target else "")
