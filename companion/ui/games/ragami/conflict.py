"""Resolving a conflict: tick any Saints, and tap the die."""

from functools import partial

from companion.ui.games.ragami.attempt import AttemptForm
from companion.ui.games.ragami.calculator import Calculator
from companion.ui.games.ragami.rounds import DIE_ROW
from companion.ui.toolkit import Choice, Page
from companion.ui.toolkit.layout import BELOW_HEADER, LINE, TALL_KEY, TIGHT
from companion.ui.toolkit.theme import NORMAL
from language import _


class ConflictForm(AttemptForm):
    def draw(self, page: Page) -> None:
        page.title = _("{name} resolves which die?", name=self.name)
        calculator = Calculator(self.play, self.own, self.draft)
        page.right_key = Choice("calculator", _("Calculator"), partial(self.give_way, calculator))
        parts = BELOW_HEADER.down(1, LINE, TALL_KEY, 1, LINE, DIE_ROW, 1)
        first, saints, then, dice = (parts[i] for i in (1, 2, 4, 5))
        page.note(
            first.inset(TIGHT), _("First tick any Saints there: each owner gains 1 VP"), NORMAL
        )
        page.note(then.inset(TIGHT), _("Then tap the conflict die"), NORMAL)
        self.draw_dice(page, dice, self.resolve)
        for cell, seat in zip(saints.columns(3), self.others, strict=False):
            is_there, press = seat in self.draft.saints, partial(self.seat, seat)
            page.person_key(cell, f"saint {seat}", self.person(seat), is_there, press)
