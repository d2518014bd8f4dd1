"""Compares the power that a conflict needs with the power that the player has.

Each question's answer is always in view, and a tap on it opens that question again.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from companion.games.ragami.conflict import MOST_DEMONS, POWER_DIE, Conflict
from companion.games.ragami.entries import Fail
from companion.games.ragami.state import Ragami, neutral_saints
from companion.ui.games.ragami.attempt import NEUTRAL, AttemptForm
from companion.ui.games.ragami.dice import DIE_ROW
from companion.ui.screens.reference import rule_key
from companion.ui.toolkit import Dial, Page, theme
from companion.ui.toolkit.dice import draw_faces, draw_slots
from companion.ui.toolkit.layout import (
    BELOW_HEADER,
    GAP,
    KEY,
    LINE,
    MAIN_KEY,
    PAD,
    TALL_KEY,
    TIGHT,
    WIDE,
    Fixed,
    Rect,
)
from companion.ui.toolkit.theme import FIGURE, HEADLINE, LARGE, NORMAL
from language import N_, _

MOST_PAID = 30
ANSWERS_AREA, QUESTION_AREA, VERDICT_AREA = BELOW_HEADER.down(Fixed(104), 1, Fixed(76), gap=PAD)


class CalculatorQuestion(NamedTuple):
    id: str
    label: str  # It is shown above the answer.
    title: str  # It heads the page while the question is open.


DIE = CalculatorQuestion("die", N_("Conflict"), N_("{name}, which conflict die?"))
DEMONS = CalculatorQuestion("demons", N_("Demons"), N_("How many Demons are there?"))
HELP = CalculatorQuestion("help", N_("Helpers"), N_("Whose Saints or Ragami are there?"))
PAY = CalculatorQuestion("pay", N_("I pay"), N_("What do you pay, {name}?"))
POWER = CalculatorQuestion("power", N_("Power die"), N_("The Power die comes last"))


class Calculator(AttemptForm):
    question = DIE

    def _ask(self, question: CalculatorQuestion) -> None:
        self.question = question
        self.ring = None

    def _conflict(self) -> Conflict:
        draft = self.draft
        unpaid = Conflict(
            die=0 if draft.pick is None else self.dice[draft.pick],
            demons=draft.demons,
            saints=len(draft.saints) + draft.neutral_saints,
            helped=draft.helper is not None,
        )
        paid = unpaid.shortfall if draft.paid is None else draft.paid
        return replace(unpaid, paid=paid, thrown=draft.thrown)

    # Answering

    def change(self, step: str = "", /, **fields: object) -> None:
        before = self._conflict()
        super().change(step, **fields)
        after = self._conflict()
        was_already_thrown = before.thrown and after.thrown == before.thrown
        if was_already_thrown and after.have > before.have:
            self.stack.notices.warn(_("By the rules, nothing is added after the Power die"), 4)

    def undo(self) -> None:
        super().undo()
        if self.draft.pick is None:
            self._ask(DIE)

    def hear_phone(self, before: Ragami) -> None:
        super().hear_phone(before)
        if self.draft.pick is None:
            self._ask(DIE)

    def _pick_die(self, pick: int) -> None:
        is_first_pick = self.draft.pick is None
        self.change(pick=pick)
        self._ask(DEMONS if is_first_pick else DIE)

    def _set_demons(self, demons: int) -> None:
        self.change(demons=demons)
        self._ask(HELP)

    def _add_neutral_saint(self) -> None:
        """Counts one more neutral Saint, or goes back to none once they are all counted."""
        saints = self.draft.neutral_saints + 1
        if saints > neutral_saints(len(self.state.seats)):
            saints = 0
        self.change(neutral_saints=saints)

    def _toggle_helper(self, owner: int) -> None:
        helper = None if self.draft.helper == owner else owner
        # A Saint and the Ragami of its colour cannot share a space.
        self.change(helper=helper, saints=self.draft.saints - {owner})

    def _set_paid(self, paid: int) -> None:
        self.change("pay", paid=paid)

    def _toggle_throwing_twice(self) -> None:
        if self.draft.throws_twice:
            first_throw = self.draft.thrown[:1]
            self.change(throws_twice=False, thrown=first_throw)
        else:
            self.change(throws_twice=True)

    def dice_wanted(self) -> Sequence[range]:
        draft = self.draft
        if draft.pick is None:
            return []
        if self.question is not POWER and not self._conflict().shortfall:
            return []
        throws_left = draft.throws - len(draft.thrown)
        return [POWER_DIE] * throws_left

    def take_die(self, face: int) -> None:
        # Throwing settles the payment, which until now may have followed what was missing.
        self.change(thrown=(*self.draft.thrown, face), paid=self._conflict().paid)
        self._ask(POWER)

    # Drawing

    def draw(self, page: Page) -> None:
        page.title = _(self.question.title, name=self.name)
        page.right_key = rule_key(self, self.play, "Conflicts")
        conflict = self._conflict()
        self._draw_question(page, conflict)
        usual_answer = page.usual
        self._draw_verdict(page, conflict)
        if usual_answer and self._awaits_answer(conflict):
            page.usual = usual_answer  # The ring stays off the main key for now.
        self._draw_answers(page, conflict)

    def _awaits_answer(self, conflict: Conflict) -> bool:
        if self.question is POWER:
            return conflict.shortfall > 0
        return self.question is DEMONS

    def _draw_answers(self, page: Page, conflict: Conflict) -> None:
        need, have = ANSWERS_AREA.across(2, 3, gap=2 * WIDE)
        die, demons = need.columns(2, TIGHT)
        helpers, pay, power = have.columns(3, TIGHT)
        self._draw_answer(page, die, DIE, conflict.die or "?")
        self._draw_answer(page, demons, DEMONS, conflict.demons)
        self._draw_answer(page, helpers, HELP, conflict.help)
        self._draw_answer(page, pay, PAY, conflict.paid)
        self._draw_answer(page, power, POWER, sum(conflict.thrown) if conflict.thrown else "–")

    def _draw_answer(
        self, page: Page, tile: Rect, question: CalculatorQuestion, answer: int | str
    ) -> None:
        style = page.bright if question is self.question else theme.PLAIN
        page.key(tile, question.id, "", partial(self._ask, question), style)
        label, figure = tile.inset(TIGHT, TIGHT).down(LINE, 1, gap=0)
        page.text(label, _(question.label), colour=style.ink)
        page.text(figure, answer, FIGURE, style.ink, name=question.id)

    def _draw_question(self, page: Page, conflict: Conflict) -> None:
        if self.question is DIE:
            self.draw_dice(page, QUESTION_AREA.middle(h=DIE_ROW), self._pick_die)
        elif self.question is DEMONS:
            self._draw_demons(page)
        elif self.question is HELP:
            self._draw_help(page)
        elif self.question is PAY:
            self._draw_pay(page, conflict)
        else:
            self._draw_power_die(page)

    def _draw_demons(self, page: Page) -> None:
        keys = QUESTION_AREA.middle(h=DIE_ROW).columns(MOST_DEMONS + 1)
        for count, key in enumerate(keys):
            press = partial(self._set_demons, count)
            style = theme.chosen_if(count == self.draft.demons)
            page.key(key, f"demons {count}", str(count), press, style, HEADLINE)
        page.usual = f"demons {self.draft.demons}"

    def _draw_help(self, page: Page) -> None:
        owners = list(self.others)
        if neutral_saints(len(self.state.seats)):
            owners.append(NEUTRAL)
        for column, owner in zip(QUESTION_AREA.columns(len(owners)), owners, strict=True):
            name, saint, ragami = column.down(Fixed(40), 1, 1)
            if owner == NEUTRAL:
                self._draw_neutral_pieces(page, name, saint, ragami)
            else:
                self._draw_pieces_of(page, name, saint, ragami, owner)

    def _draw_pieces_of(self, page: Page, name: Rect, saint: Rect, ragami: Rect, seat: int) -> None:
        person = self.person(seat)
        bright = theme.bright(person.fill)
        page.person(name.inset(WIDE), person)

        style = bright if seat in self.draft.saints else theme.PLAIN
        page.key(saint, f"saint {seat}", _("Saint +1"), partial(self.seat, seat), style, LARGE)

        style = bright if self.draft.helper == seat else theme.PLAIN
        press = partial(self._toggle_helper, seat)
        page.key(ragami, f"helper {seat}", _("Ragami +2"), press, style, LARGE)

    def _draw_neutral_pieces(self, page: Page, name: Rect, saint: Rect, ragami: Rect) -> None:
        page.text(name, _("Neutral"), LARGE, theme.MUTED, bold=True)

        saints = self.draft.neutral_saints
        label = _("Saints +2") if saints == 2 else _("Saint +1")
        style = theme.chosen_if(saints > 0)
        page.key(saint, "saint neutral", label, self._add_neutral_saint, style, LARGE)

        if self.state.has_neutral_ragami:
            style = theme.chosen_if(self.draft.helper == NEUTRAL)
            press = partial(self._toggle_helper, NEUTRAL)
            page.key(ragami, "helper neutral", _("Ragami +2"), press, style, LARGE)

    def _draw_pay(self, page: Page, conflict: Conflict) -> None:
        stepper, words = QUESTION_AREA.down(1, KEY)
        dial = Dial(_("I pay"), conflict.paid, 0, MOST_PAID, self._set_paid)
        page.stepper(stepper.middle(w=480), "i pay", dial, font=HEADLINE)
        lines = [_("Cubes, one card, and Virtue dots from a block beside the conflict")]
        if self.state.has_trailing_card:
            power = self.state.trailing_card_power(self.own_seat)
            lines.append(_("The last-place card gives you {n}", n=power))
        page.note(words, "\n".join(lines), NORMAL, "center")

    def _draw_power_die(self, page: Page) -> None:
        draft = self.draft
        dice, switch = QUESTION_AREA.down(1, KEY, gap=WIDE)
        slot_widths = [TALL_KEY] * draft.throws
        *slots, faces = dice.middle(h=TALL_KEY).across(*slot_widths, 1)
        draw_faces(page, faces, self, POWER_DIE)
        draw_slots(page, slots, draft.thrown, lambda thrown: self.change(thrown=thrown))
        label = _("A card rolls the Power die twice")
        page.switch(switch, "twice", label, draft.throws_twice, self._toggle_throwing_twice)

    def _draw_verdict(self, page: Page, conflict: Conflict) -> None:
        verdict, key = VERDICT_AREA.across(1, MAIN_KEY)
        page.box(verdict)
        pick = self.draft.pick
        if pick is None:
            page.note(verdict, _("Tap the conflict die"), LARGE, "center")
            page.main_key(key, "resolve", _("Resolve"), None)
            return
        colour = theme.WARNING if conflict.shortfall else theme.GOOD
        words = _("Need {need}, have {have}", need=conflict.need, have=conflict.have)
        page.text(verdict.inset(GAP), words, HEADLINE, colour, bold=True, name="sum")
        self._draw_main_key(page, key, conflict, pick)

    def _draw_main_key(self, page: Page, key: Rect, conflict: Conflict, pick: int) -> None:
        if not conflict.shortfall:
            label = _("Resolve for {n} VP", n=conflict.die)
            page.main_key(key, "resolve", label, partial(self.resolve, pick))
        elif self.dice_wanted():
            label = _("{n} short: Power die", n=conflict.shortfall)
            ask_for_throw = None if self.question is POWER else partial(self._ask, POWER)
            page.main_key(key, "to power die", label, ask_for_throw)
        else:
            fail = partial(self.done, Fail(self.own_seat, twice=self.draft.throws_twice))
            page.key(key, "failed", _("Failed"), fail, theme.bright(theme.WARNING), LARGE)
            page.usual = "failed"
