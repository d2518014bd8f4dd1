"""How the grid shows categories: by name, each with what it is worth."""

from companion.games.tally.categories import CategoriesTally
from companion.games.tally.entries import Score
from companion.games.tally.grid import Cell
from companion.ui.games.tally.grid_look import Caption, GridLook
from companion.ui.toolkit import Page
from companion.ui.toolkit.layout import SMALL_LINE, TIGHT, Fixed, Rect
from language import N_


class CategoriesLook(GridLook[CategoriesTally]):
    up_label = N_("Up")
    down_label = N_("Down")
    label_width = Fixed(150)
    most_lines = 4
    needs_caption = False
    ends_at_target = False

    def row_being_scored(self) -> int:
        """Returns the row that the last entry filled, or else the first row."""
        steps = self.play.steps
        if steps and isinstance(steps[-1].entry, Score):
            return steps[-1].entry.row
        return 0

    def name_on_main_key(self, cell: Cell) -> str:
        return self.play.state.row_name(cell.row)

    def draw_label(self, page: Page, rect: Rect, row: int) -> None:
        name = self.play.state.row_name(row)
        worth = self.play.state.worth(row)
        if worth:
            above, below = rect.inset(0, TIGHT).down(1, SMALL_LINE, gap=0)
            page.text(above, name, align="left")
            page.note(below, worth)
        else:
            page.text(rect, name, align="left", wrap=True)

    def caption(self, row: int) -> Caption:
        return Caption(self.play.state.row_name(row))
