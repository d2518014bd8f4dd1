"""A screen of plain choices."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from companion.ui.toolkit.layout import BELOW_HEADER
from companion.ui.toolkit.page import Action, Choice, Page
from companion.ui.toolkit.screen import Screen
from companion.ui.toolkit.theme import LARGE, chosen_if


class Choose(Screen):
    """It closes as the choice is made. The ring starts on Back, so a stray GO does nothing."""

    title_font = LARGE

    def __init__(
        self, question: str, choices: Sequence[Choice], hint: str = "", in_force: str = ""
    ) -> None:
        self.question, self.choices, self.hint, self.in_force = question, choices, hint, in_force

    def draw(self, page: Page) -> None:
        page.title, page.subtitle = self.question, self.hint
        count = len(self.choices)
        across = 2 if count <= 6 else 3
        cells = BELOW_HEADER.grid(across, max(3, ceil(count / across)))
        if count <= 2:
            cells = list(BELOW_HEADER.down(3, 6, 4)[1].columns(count))
        for rect, choice in zip(cells, self.choices, strict=False):
            press = partial(self._choose, choice.press) if choice.press else None
            page.offer(
                rect, choice._replace(press=press), chosen_if(choice.id == self.in_force), LARGE
            )

    def _choose(self, action: Action) -> None:
        self.close()
        action()
