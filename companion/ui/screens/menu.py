"""The small screens behind a play's menu."""

from functools import partial
from typing import Any

from companion.games.base import State
from companion.games.common import Leave
from companion.open_play import Detail, OpenPlay
from companion.ui.screens.game_view import GameView
from companion.ui.screens.in_play import WIDE_ROWS, PlayScreen
from companion.ui.screens.keyboard import Keyboard
from companion.ui.toolkit.layout import BELOW_HEADER
from companion.ui.toolkit.page import Page
from language import _


class Details(PlayScreen[State]):
    def __init__(self, play: OpenPlay[Any], view: GameView) -> None:
        super().__init__(play)
        self.game_view = view

    def title(self) -> str:
        return _("Details: what the screen shows and asks")

    def draw(self, page: Page) -> None:
        for row, detail in self.tiles(page, BELOW_HEADER, self.game_view.details, WIDE_ROWS):
            flip = partial(self._flip, detail)
            page.switch(row, detail.key, _(detail.label), self.play.shows(detail), flip)

    def _flip(self, detail: Detail) -> None:
        self.play.switch(detail, self.game_view.details)
        ask = self.game_view.questions.get(detail)
        if ask and self.play.shows(detail) and (question := ask(self.play)):
            self.open(question)


class Players(PlayScreen[State]):
    def title(self) -> str:
        return _("Players")

    def draw(self, page: Page) -> None:
        state = self.state
        for row, seat in self.tiles(page, BELOW_HEADER, state.seats, WIDE_ROWS):
            name, rename, leave = row.across(5, 2, 2)
            page.person_tile(name, self.person(seat))
            page.key(rename, f"rename {seat}", _("Rename"), partial(self._ask_name, seat))
            has_left = seat in state.left
            press = None if has_left or state.finished else partial(self.done, Leave(seat))
            page.key(leave, f"leave {seat}", _("Has left") if has_left else _("Leaves"), press)

    def _ask_name(self, seat: int) -> None:
        name = self.state.name(seat)
        question = _("A new name for {name}", name=name)
        self.open(Keyboard(question, partial(self.play.rename, seat), name))
