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
from companion.ui.toolkit import Choice, Choose, Page, Screen
from companion.ui.toolkit.layout import BELOW_HEADER, TIGHT, Rect
from language import _


def ask_what_is_wrong(results: Screen, play: OpenPlay[State], view: GameView) -> None:
    """Leads to where a finished play is corrected, without taking its ending back."""
    state = play.state
    has_scores = any(standing.total is not None for standing in state.outcome().standings)
    who_won_key = view.winners_key(results, play) if view.winners_key else None
    if has_scores:
        choices = []
        for seat in state.seats:
            correct = results.opening(view.corrections, play, seat)
            choices.append(Choice(f"correct {seat}", state.short_name(seat), correct))
        results.open(Choose(_("Whose score is wrong?"), choices))
    elif who_won_key and who_won_key.press:
        who_won_key.press()
    else:
        results.open(view.corrections(play, 0))


class BehindMenu(PlayScreen[State]):
    def __init__(self, play: OpenPlay[Any], view: GameView) -> None:
        super().__init__(play)
        self.game_view = view


class IfItEndedNow(BehindMenu):
    def draw(self, page: Page) -> None:
        page.title = _("If it ended now")
        state = self.game_view.state_if_ended(self.play)
        outcome = state.outcome()
        columns = self.game_view.columns(state)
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
        elif detail.needs and not self.play.shows(detail.needs):
            self._switch_on([detail.needs, detail])
        else:
            self._switch_on([detail])

    def _switch_on(self, details: list[Detail]) -> None:
        """Switches each on only once its question is answered, so that it never shows a guess."""
        detail, *others = details
        journal_length = len(self.play.journal)

        def go_on() -> None:
            is_answered = len(self.play.journal) > journal_length
            if is_answered:
                self.play.switch_on_with_answer(detail)
            else:
                self.play.switch(detail)
            if others:
                self._switch_on(others)

        ask = self.game_view.questions.get(detail)
        question = ask(self.play) if ask else None
        if question:
            self.open(question, afterwards=go_on)
        else:
            go_on()


class PlayersMenu(PlayScreen[State]):
    def draw(self, page: Page) -> None:
        page.title = _("Players")
        for row, seat in self.tiles(page, BELOW_HEADER, self.state.seats, WIDE_ROWS):
            self._draw_seat(page, row, seat)

    def _draw_seat(self, page: Page, row: Rect, seat: int) -> None:
        if self.play.game.has_first_player(self.state.setup):
            name, first, rename, leave = row.across(4, 2, 2, 2, gap=TIGHT)
        else:
            name, rename, leave = row.across(4, 2, 2, gap=TIGHT)
            first = None
        page.person_tile(name, self.person(seat))
        if first:
            self._draw_first_key(page, first, seat)
        page.key(rename, f"rename {seat}", _("Rename"), partial(self._ask_name, seat))
        self._draw_leave_key(page, leave, seat)

    def _draw_first_key(self, page: Page, rect: Rect, seat: int) -> None:
        press = partial(self._make_first, seat) if self._is_playing(seat) else None
        is_first = seat == self.state.starter
        is_dealer = self.state.setup.sheet is not None
        draw_first_key(page, rect, seat, is_first, press, is_dealer)

    def _draw_leave_key(self, page: Page, rect: Rect, seat: int) -> None:
        label = _("Has left") if seat in self.state.left else _("Drop out")
        press = partial(self.done, Leave(seat)) if self._is_playing(seat) else None
        page.key(rect, f"leave {seat}", label, press)

    def _is_playing(self, seat: int) -> bool:
        return seat not in self.state.left and not self.state.finished

    def _make_first(self, seat: int) -> None:
        if seat != self.state.starter:
            self.done(FirstPlayer(seat))

    def _ask_name(self, seat: int) -> None:
        name = self.state.name(seat)
        question = _("A new name for {name}", name=name)
        self.open(Keyboard(question, partial(self.play.rename, seat), name))
