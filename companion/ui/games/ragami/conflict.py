"""This is the quick way to resolve a conflict: tick any Saints, and tap the die."""

from functools import partial

from companion.ui.games.ragami.attempt import AttemptForm
from companion.ui.games.ragami.calculator import Calculator
from companion.ui.games.ragami.dice import DIE_ROW
from companion.ui.screens.reference import rule_key
from companion.ui.toolkit import Choice, Page, theme
from companion.ui.toolkit.layout import (
    BELOW_HEADER,
    FINGERTIP,
    ICON_KEY,
    LINE,
    TALL_KEY,
    TIGHT,
    Rect,
)
from companion.ui.toolkit.theme import NORMAL
from language import _

MOST_OTHER_PLAYERS = 3


class ConflictForm(AttemptForm):
    def draw(self, page: Page) -> None:
        page.title = _("{name} resolves which die?", name=self.name)
        calculator = Calculator(self.play, self.own_seat, self.draft)
        page.right_key = Choice("calculator", _("Calculator"), partial(self.give_way, calculator))
        rows = BELOW_HEADER.down(FINGERTIP, TALL_KEY, 1, LINE, DIE_ROW, 1)
        top, saints, _between, dice_caption, dice, _below = rows
        saints_caption, rules = top.across(1, ICON_KEY)
        words = _("First tick any Saints there: each owner gains 1 VP")
        page.note(saints_caption.inset(TIGHT), words, NORMAL)
        page.note(dice_caption.inset(TIGHT), _("Then tap the conflict die"), NORMAL)
        self.draw_dice(page, dice, self.resolve)
        self._draw_saints(page, saints)
        page.offer(rules, rule_key(self, self.play, "Success and failure"), theme.QUIET)

    def _draw_saints(self, page: Page, row: Rect) -> None:
        for cell, seat in zip(row.columns(MOST_OTHER_PLAYERS), self.others, strict=False):
            is_there = seat in self.draft.saints
            press = partial(self.seat, seat)
            page.person_key(cell, f"saint {seat}", self.person(seat), is_there, press)
