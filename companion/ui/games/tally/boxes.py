"""One box of the grid, as the screen shows it."""

from collections.abc import Callable
from functools import partial

from companion.basics.decimals import Points
from companion.games.score_sheet import Bonus
from companion.games.tally.categories import CategoriesTally
from companion.games.tally.grid import Cell, GridTally
from companion.ui.toolkit import Page, theme
from companion.ui.toolkit.layout import TIGHT, Rect
from companion.ui.toolkit.theme import LARGE, NORMAL, SMALL
from language import _, figure, signed

# A line of the grid is a row of boxes, known by its number, or else a bonus.
GridLine = int | Bonus


def line_name(state: GridTally, line: GridLine) -> str:
    if isinstance(line, Bonus):
        return state.sheet.label_of(line)
    return state.row_name(line)


def box_id(line: GridLine, side: int) -> str:
    return f"box {line} {side}"


def draw_box(
    page: Page, rect: Rect, state: GridTally, line: GridLine, side: int, tap: Callable[[Cell], None]
) -> None:
    """Draws a filled box solid, an unused one hollow, and one that was passed over with a "?"."""
    if isinstance(line, Bonus):
        assert isinstance(state, CategoriesTally)  # No other sheet has bonuses.
        _draw_bonus(page, rect, state, line, side)
        return
    id_ = box_id(line, side)
    page.target(rect, id_, partial(tap, Cell(line, side)))
    count = state.box(line, side)
    points = state.points_in(line, side)
    if count is not None and points is not None:
        _draw_filled(page, rect, id_, count, points)
    elif state.is_passed_over(line, side):
        _draw_blank(page, rect, id_, theme.WARNING, "?")
    elif side in state.missing(line):
        _draw_blank(page, rect, id_, theme.SLATE)
    else:
        _draw_blank(page, rect, id_, theme.KEY)


def _draw_filled(page: Page, rect: Rect, id_: str, count: Points, points: Points) -> None:
    page.box(rect, theme.KEY)
    number = rect.inset(TIGHT)
    if count != points:
        counted, number = number.across(2, 3, gap=0)
        page.text(counted, f"({figure(count)})", SMALL, theme.MUTED)
    page.text(number, figure(points), LARGE, name=id_)


def _draw_blank(page: Page, rect: Rect, id_: str, outline: str, mark: str = "") -> None:
    page.outline(rect, outline)
    page.text(rect, mark, LARGE, theme.WARNING, bold=True, name=id_)


def _draw_bonus(page: Page, rect: Rect, state: CategoriesTally, bonus: Bonus, side: int) -> None:
    name = f"{bonus.name} {side}"
    if state.has_earned(bonus, side):
        page.text(rect, signed(bonus.points), LARGE, theme.GOOD, bold=True, name=name)
    else:
        so_far = figure(state.towards(bonus, side) or 0)
        words = _("{so_far} of {sum}", so_far=so_far, sum=figure(bonus.reaching))
        page.note(rect.middle(h=40), words, NORMAL, "center", name=name)
