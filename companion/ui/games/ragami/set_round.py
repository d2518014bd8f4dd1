"""Asks how the game stands, when a table starts to follow the rounds in the middle of it."""

from functools import partial

from companion.games.ragami.entries import SetRound
from companion.games.ragami.state import Ragami
from companion.open_play import OpenPlay
from companion.ui.screens.in_play import PlayForm
from companion.ui.screens.reference import rule_key
from companion.ui.toolkit import Page
from companion.ui.toolkit.layout import BODY, FOOTER, LINE, PAD, Rect
from language import _


class SetRoundForm(PlayForm[Ragami, SetRound]):
    def __init__(self, play: OpenPlay[Ragami]) -> None:
        state = play.state
        super().__init__(play, SetRound(state.round, state.chips, state.starter))

    def draw(self, page: Page) -> None:
        page.title = _("How does the game stand?")
        page.right_key = rule_key(self, self.play, "Between rounds")
        round_row, chips_row, question, seats = BODY.down(1, 1, LINE, 1)
        self._draw_stepper(page, round_row, "round", _("Which round is it?"))
        self._draw_stepper(page, chips_row, "chips", _("Location chips left to draw"))
        page.text(question.inset(PAD), _("Who has the first player’s cube?"), align="left")
        self._draw_seats(page, seats)
        page.main_key(FOOTER, "set", _("Set"), partial(self.done, self.draft))

    def _draw_stepper(self, page: Page, row: Rect, what: str, label: str) -> None:
        number = self.state.numbers[what]
        dial = self.dial_for(label, what, number.low, number.high)
        page.labelled_stepper(row, what, dial)

    def _draw_seats(self, page: Page, row: Rect) -> None:
        playing = self.state.playing
        for rect, seat in zip(row.columns(len(playing)), playing, strict=True):
            is_first = seat == self.draft.first
            press = partial(self.change, "first", first=seat)
            page.person_key(rect, f"first {seat}", self.person(seat), is_first, press)
