"""A sheet of plain choices."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from math import ceil
from typing import TYPE_CHECKING

from companion.games.base import State
from companion.ui import theme
from companion.ui.kit import Action, Page
from companion.ui.marks import BODY_AND_FOOTER
from companion.ui.screen import Choice, Screen

if TYPE_CHECKING:
    from companion.ui.shell import Shell

DRASTIC = ("Delete", "End game", "Shut down", "Switch off")


class Choose(Screen[State]):
    """It closes as the choice is made. The ring starts on Back, so a stray GO does nothing."""

    def __init__(
        self, shell: Shell, question: str, choices: Sequence[Choice], hint: str = ""
    ) -> None:
        super().__init__(shell)
        self.question, self.choices, self.hint = question, choices, hint

    def title(self) -> str:
        return self.question

    def subtitle(self) -> str:
        return self.hint

    def draw(self, page: Page) -> None:
        across = 2 if len(self.choices) <= 6 else 3
        cells = BODY_AND_FOOTER.grid(across, max(3, ceil(len(self.choices) / across)))
        if len(self.choices) in (1, 2):
            cells = BODY_AND_FOOTER.part(0, 96, BODY_AND_FOOTER.w, 170).columns(len(self.choices))
        for rect, (label, action) in zip(cells, self.choices, strict=False):
            style = theme.DRASTIC if label in DRASTIC else theme.PLAIN
            page.key(rect, label, partial(self._choose, action) if action else None, style, 26)

    def _choose(self, action: Action) -> None:
        self.close()
        action()
