"""A game's rules in brief."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from companion.games import game_called
from companion.games.base import State
from companion.ui import shapes, theme
from companion.ui.kit import Page
from companion.ui.marks import BODY, FOOTER, Shape
from companion.ui.screen import Screen, look_of

if TYPE_CHECKING:
    from companion.ui.shell import Shell


class Reference(Screen[State]):
    def __init__(self, shell: Shell, game: str) -> None:
        super().__init__(shell)
        self.name, self.look = game_called(game).name, look_of(game)
        self.topic = next(iter(self.look.reference))

    def accent(self) -> str:
        return self.look.accent

    def title(self) -> str:
        return f"{self.name}: the rules in brief"

    def draw(self, page: Page) -> None:
        topics = self.look.reference
        page.box(BODY)
        lines = topics[self.topic]
        for row, line in zip(BODY.inset(16, 8).rows(len(lines), 0, 100), lines, strict=True):
            bullet, words = row.cut_left(16)
            page.marks.append(Shape(bullet.centre, shapes.disc(4), page.accent))
            page.text(words, line, 21, align="left", wrap=True)
        for rect, topic in zip(FOOTER.columns(len(topics)), topics, strict=True):
            style = theme.bright(page.accent) if topic == self.topic else theme.PLAIN
            press = partial(setattr, self, "topic", topic)
            page.key(rect, topic, press, style if len(topics) > 1 else theme.QUIET, 20)
