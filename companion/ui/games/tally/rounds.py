"""How the grid shows rounds: by number, with a caption that says who deals."""

from functools import partial

from companion.games.tally.entries import DeleteRound
from companion.games.tally.grid import Cell
from companion.games.tally.rounds import RoundsTally
from companion.ui.games.tally.grid_look import Caption, GridLook
from companion.ui.toolkit import Choice, Page, theme
from companion.ui.toolkit.layout import Fixed, Rect
from language import N_, _, ngettext, side_by_side


class RoundsLook(GridLook[RoundsTally]):
    up_label = N_("Earlier")
    down_label = N_("Later")
    label_width = Fixed(44)
    most_lines = 3
    needs_caption = True
    ends_at_target = True

    def row_being_scored(self) -> int:
        return self.play.state.round

    def name_on_main_key(self, cell: Cell) -> str:
        return self.play.state.side_name(cell.side)

    def draw_label(self, page: Page, rect: Rect, row: int) -> None:
        ink = theme.TEXT if row == self.play.state.round else theme.MUTED
        page.text(rect, row + 1, colour=ink, bold=True)

    def caption(self, row: int) -> Caption:
        state = self.play.state
        words = side_by_side(state.row_name(row), self._about_deal(row))
        if warning := self._about_earlier_gap():
            return Caption(side_by_side(words, warning), theme.WARNING)
        due = len(state.missing(row))
        if due and self._has_begun(row):
            words = side_by_side(words, ngettext("{n} still to score", "{n} still to score", due))
        return Caption(words)

    def other_answers_to(self, blanks: list[Cell]) -> list[Choice]:
        for row, _side in blanks:
            if self.play.state.is_emptied(row):
                delete = partial(self.play.enter, DeleteRound(row))
                return [Choice("delete round", _("Delete round {n}", n=row + 1), delete)]
        return []

    def _has_begun(self, row: int) -> bool:
        return row < len(self.play.state.rows)

    def _about_deal(self, row: int) -> str:
        state = self.play.state
        dealer = state.short_name(state.dealer(row))
        if self._has_begun(row):
            return _("{name} dealt", name=dealer)
        return _("{name} deals", name=dealer)

    def _about_earlier_gap(self) -> str:
        """Names the first score that is missing from an earlier round, if any is."""
        state = self.play.state
        for row in range(state.round):
            if state.is_emptied(row):
                return _("round {n} is empty: Menu can delete it", n=row + 1)
            if sides := state.missing(row):
                name = state.short_side_name(sides[0])
                return _("{name} has no score in round {n}", name=name, n=row + 1)
        return ""
