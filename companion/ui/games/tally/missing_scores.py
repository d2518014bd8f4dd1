"""The question that is asked when a game is ended with scores missing."""

from collections.abc import Callable

from companion.games.tally.grid import Cell, GridTally
from companion.ui.toolkit import Choice, Choose, short
from language import listed, ngettext, side_by_side

MOST_NAMES = 4


class MissingScores(Choose):
    """Phones may give the scores meanwhile, so the question changes with the play."""

    def __init__(
        self,
        question: str,
        answers: list[Choice],
        hint: str,
        ask_afresh: Callable[[], Choose | None],
    ) -> None:
        super().__init__(question, answers, hint)
        self._ask_afresh = ask_afresh

    def hear_phone(self, before: GridTally) -> None:
        afresh = self._ask_afresh()
        if afresh is None:
            self.finish()
            return
        self.question = afresh.question
        self.choices = afresh.choices
        self.hint = afresh.hint


def whose_are_missing(state: GridTally, blanks: list[Cell]) -> str:
    sides = sorted({cell.side for cell in blanks})
    names = [state.short_side_name(side, 16) for side in sides]
    if len(names) > MOST_NAMES:
        named = names[: MOST_NAMES - 1]
        names = [*named, ngettext("{n} more", "{n} more", len(sides) - len(named))]
    return ngettext(
        "{names} has a score missing",
        "{names} have scores missing",
        len(sides),
        names=listed(names),
    )


def rows_in_words(state: GridTally, blanks: list[Cell]) -> str:
    rows = sorted({cell.row for cell in blanks})
    return short(side_by_side(*map(state.row_name, rows)), 60)
