"""Picking a name from the recent ones, or typing a new one."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from companion.games.base import State
from companion.ui.kit import Page
from companion.ui.marks import BODY, FOOTER
from companion.ui.screen import Screen
from companion.ui.screens.keyboard import Keyboard

if TYPE_CHECKING:
    from companion.ui.shell import Shell


def ask_recent(
    shell: Shell, question: str, recent: Sequence[str], choose: Callable[[str], None]
) -> None:
    screen = (
        Recent(shell, question, recent, choose) if recent else Keyboard(shell, question, choose)
    )
    shell.open(screen)


class Recent(Screen[State]):
    def __init__(
        self, shell: Shell, question: str, recent: Sequence[str], choose: Callable[[str], None]
    ) -> None:
        super().__init__(shell)
        self.question, self.recent, self.choose = question, recent, choose

    def title(self) -> str:
        return self.question

    def draw(self, page: Page) -> None:
        for rect, name in zip(BODY.grid(3, 5, 6), self.recent, strict=False):
            page.key(rect, name, partial(self._choose, name), size=24, id_=f"recent {name}")
        keyboard = Keyboard(self.shell, self.question, self.choose)
        page.main_key(FOOTER, "Type a name", partial(self.give_way, keyboard))

    def _choose(self, name: str) -> None:
        self.choose(name)
        self.close()
