"""Deleting a round that was entered by mistake."""

from functools import partial
from typing import Any

from companion.games.tally.entries import DeleteRound
from companion.games.tally.rounds import RoundsTally
from companion.open_play import OpenPlay
from companion.ui.games.tally.sides import NO_TOTAL
from companion.ui.games.tally.words import in_box
from companion.ui.screens.in_play import PlayScreen
from companion.ui.toolkit import Choice, Choose, Page, Screen
from companion.ui.toolkit.layout import ICON_KEY, PAD, Rect
from language import _, side_by_side


def delete_round_keys(board: Screen, play: OpenPlay[Any]) -> list[Choice]:
    """Returns the menu's key for deleting a round, in a game that is scored by rounds."""
    if not isinstance(play.state, RoundsTally):
        return []
    press = board.opening(RoundsToDelete, play) if play.state.rows else None
    return [Choice("delete round", _("Delete a round"), press)]


class RoundsToDelete(PlayScreen[RoundsTally]):
    def draw(self, page: Page) -> None:
        page.title = _("Which round is a mistake?")
        latest_first = range(len(self.state.rows))[::-1]
        for rect, row in self.list_rows(page, latest_first, _("Nothing has been scored")):
            self._draw_round(page, rect, row)

    def _draw_round(self, page: Page, rect: Rect, row: int) -> None:
        page.key(rect, f"round {row}", "", partial(self._ask, row))
        name, scores = rect.inset(PAD).across(ICON_KEY, 1)
        page.text(name, self.state.row_name(row), bold=True, align="left")
        page.text(scores, self._scores_in(row), align="right", name=f"scores {row}")

    def _scores_in(self, row: int) -> str:
        if self.state.is_emptied(row):
            return _("no scores")
        boxes = [in_box(self.state.box(row, side)) for side in self.state.sides]
        return side_by_side(*(box or NO_TOTAL for box in boxes))

    def _ask(self, row: int) -> None:
        answers = [
            Choice("keep", _("Keep"), lambda: None),
            Choice(
                "delete round", _("Delete"), partial(self.done, DeleteRound(row)), is_drastic=True
            ),
        ]
        self.open(Choose(_("Delete round {n}?", n=row + 1), answers, self._scores_in(row)))
