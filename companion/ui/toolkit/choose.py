"""A screen of plain choices."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from companion.ui.toolkit.layout import BELOW_HEADER, Rect
from companion.ui.toolkit.page import Action, Choice, Page
from companion.ui.toolkit.screen import Screen
from companion.ui.toolkit.theme import LARGE, chosen_if


class Choose(Screen):
    """Asks a question, and closes as the choice is made.

    The ring starts on Back, so that a stray GO does nothing.
    """

    title_font = LARGE

    def __init__(
        self, question: str, choices: Sequence[Choice], hint: str = "", in_force: str = ""
    ) -> None:
        self.question = question
        self.choices = choices
        self.hint = hint
        self.in_force = in_force  # The choice with this id is lit.

    def draw(self, page: Page) -> None:
        page.title = self.question
        page.subtitle = self.hint
        for cell, choice in zip(_cells_for(len(self.choices)), self.choices, strict=False):
            press = partial(self._choose, choice.press) if choice.press else None
            style = chosen_if(choice.id == self.in_force)
            page.offer(cell, choice._replace(press=press), style, LARGE)

    def _choose(self, action: Action) -> None:
        self.close()
        action()


def _cells_for(count: int) -> Sequence[Rect]:
    """Returns at least that many places for keys, in reading order."""
    if count <= 2:
        _above, row, _below = BELOW_HEADER.down(3, 6, 4)
        return row.columns(count)
    across = 2 if count <= 6 else 3
    down = max(3, ceil(count / across))
    return BELOW_HEADER.grid(across, down)
