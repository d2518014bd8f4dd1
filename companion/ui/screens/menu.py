"""The small screens behind a play's menu."""

from functools import partial
from typing import Any

from companion.games.base import State
from companion.games.common import FirstPlayer, Leave
from companion.open_play import Detail, OpenPlay
from companion.ui.screens.game_view import GameView
from companion.ui.screens.in_play import WIDE_ROWS, PlayScreen, draw_first_key
from companion.ui.screens.keyboard import Keyboard
from companion.ui.screens.standings import draw_standings
from companion.ui.toolkit import Page
from companion.ui.toolkit.layout import BELOW_HEADER, TIGHT
from language import _


class BehindMenu(PlayScreen[State]):
    def __init__(self, play: OpenPlay[Any], view: GameView) -> None:
        super().__init__(play)
        self.game_view = view


class IfItEndedNow(BehindMenu):
    def draw(self, page: Page) -> None:
        page.title = _("If it ended now")
        outcome, columns = self.state.outcome(), self.game_view.columns(self.state)
        rows, reason = BELOW_HEADER.down(8, 1)
        draw_standings(self, page, rows, self.state.setup, outcome, columns=columns)
        page.text(reason, outcome.reason, wrap=True)


class Details(BehindMenu):
    def draw(self, page: Page) -> None:
        page.title = _("Details: what the screen shows and asks")
        for row, detail in self.tiles(page, BELOW_HEADER, self.game_view.details, WIDE_ROWS):
            flip = partial(self._flip, detail)
            page.switch(row, detail.key, _(detail.label), self.play.shows(detail), flip)

    def _flip(self, detail: Detail) -> None:
        if self.play.shows(detail):
            self.play.switch(detail, self.game_view.details)
        else:
            self._switch_on([it for it in (detail.needs, detail) if it and not self.play.shows(it)])

    def _switch_on(self, details: list[Detail]) -> None:
        """Each only once its question is answered, so that it never shows a guess."""
        detail, *others = details
        length = len(self.play.journal)

        def go_on() -> None:
            is_answered = len(self.play.journal) > length
            (self.play.switch_on_with_answer if is_answered else self.play.switch)(detail)
            if others:
                self._switch_on(others)

        ask = self.game_view.questions.get(detail)
        if ask and (question := ask(self.play)):
            self.open(question, afterwards=go_on)
        else:
            go_on()


class Players(PlayScreen[State]):
    def draw(self, page: Page) -> None:
        page.title = _("Players")
        state = self.state
        for row, seat in self.tiles(page, BELOW_HEADER, state.seats, WIDE_ROWS):
            has_first = self.play.game.has_first_player(state.setup)
            name, *first, rename, leave = row.across(4, *[2] * (2 + has_first), gap=TIGHT)
            page.person_tile(name, self.person(seat))
            is_in = seat not in state.left and not state.finished
            if first:
                press = partial(self._make_first, seat) if is_in else None
                is_dealer = bool(state.setup.sheet)
                draw_first_key(page, first[0], seat, seat == state.starter, press, is_dealer)
            page.key(rename, f"rename {seat}", _("Rename"), partial(self._ask_name, seat))
            label = _("Has left") if seat in state.left else _("Drop out")
            page.key(
                leave, f"leave {seat}", label, partial(self.done, Leave(seat)) if is_in else None
            )

    def _make_first(self, seat: int) -> None:
        if seat != self.state.starter:
            self.done(FirstPlayer(seat))

    def _ask_name(self, seat: int) -> None:
        name = self.state.name(seat)
        question = _("A new name for {name}", name=name)
        self.open(Keyboard(question, partial(self.play.rename, seat), name))
