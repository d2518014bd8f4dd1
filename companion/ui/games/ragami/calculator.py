"""Need against have. Each step's number is always in view, and a tap on it opens that step."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from companion.games.ragami.conflict import DEMONS, POWER_DIE, Conflict
from companion.games.ragami.entries import Fail
from companion.games.ragami.state import Ragami, neutral_saints
from companion.ui.games.ragami.attempt import NEUTRAL, AttemptForm
from companion.ui.games.ragami.rounds import DIE_ROW
from companion.ui.toolkit import Action, Dial, Page, theme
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
)
from companion.ui.toolkit.theme import FIGURE, HEADLINE, LARGE, NORMAL
from language import N_, _

MOST_PAID = 30
STEPS = {
    "die": (N_("Conflict"), N_("{name}, which conflict die?")),
    "demons": (N_("Demons"), N_("How many Demons are there?")),
    "help": (N_("Helpers"), N_("Whose Saints or Ragami are there?")),
    "pay": (N_("I pay"), N_("What do you pay, {name}?")),
    "power": (N_("Power die"), N_("The Power die comes last")),
}
NUMBERS, STEP, VERDICT = BELOW_HEADER.down(Fixed(104), 1, Fixed(76), gap=PAD)


class Calculator(AttemptForm):
    step = "die"

    def _go_to(self, step: str) -> None:
        self.step, self.ring = step, None

    def _answer(self, following: str, **fields: object) -> None:
        self.change(**fields)
        self._go_to(following)

    def change(self, step: str = "", /, **fields: object) -> None:
        before = self._conflict()
        super().change(step, **fields)
        after = self._conflict()
        if before.thrown and after.thrown == before.thrown and after.have > before.have:
            self.stack.notices.warn(_("By the rules, nothing is added after the Power die"), 4)

    def undo(self) -> None:
        super().undo()
        if self.draft.pick is None:
            self._go_to("die")

    def hear_phone(self, before: Ragami) -> None:
        super().hear_phone(before)
        if self.draft.pick is None:
            self._go_to("die")

    def _conflict(self) -> Conflict:
        draft = self.draft
        die = 0 if draft.pick is None else self.dice[draft.pick]
        saints = len(draft.saints) + draft.neutral_saints
        unpaid = Conflict(die, draft.demons, saints, draft.helper is not None)
        paid = unpaid.shortfall if draft.paid is None else draft.paid
        return replace(unpaid, paid=paid, thrown=draft.thrown)

    def dice_wanted(self) -> Sequence[range]:
        draft = self.draft
        is_wanted = draft.pick is not None and (self.step == "power" or self._conflict().shortfall)
        return [POWER_DIE] * (draft.throws - len(draft.thrown)) if is_wanted else []

    def take_die(self, face: int) -> None:
        self._answer("power", thrown=(*self.draft.thrown, face), paid=self._conflict().paid)

    def draw(self, page: Page) -> None:
        page.title = _(STEPS[self.step][1], name=self.name)
        conflict = self._conflict()
        if self.step == "die":
            then = "demons" if self.draft.pick is None else "die"
            self.draw_dice(page, STEP.middle(h=DIE_ROW), lambda pick: self._answer(then, pick=pick))
        elif self.step == "demons":
            self._draw_demons(page)
        elif self.step == "help":
            self._draw_help(page)
        elif self.step == "pay":
            self._draw_pay(page, conflict)
        else:
            self._draw_power_die(page)
        self._draw_verdict(page, conflict)
        self._draw_numbers(page, conflict)

    def _draw_numbers(self, page: Page, conflict: Conflict) -> None:
        needed, had = NUMBERS.across(2, 3, gap=2 * WIDE)
        tiles = (*needed.columns(2, TIGHT), *had.columns(3, TIGHT))
        thrown = sum(conflict.thrown) if conflict.thrown else "–"
        numbers = (conflict.die or "?", conflict.demons, conflict.help, conflict.paid, thrown)
        for tile, step, number in zip(tiles, STEPS, numbers, strict=True):
            style = page.bright if step == self.step else theme.PLAIN
            page.key(tile, step, "", partial(self._go_to, step), style)
            label, figure = tile.inset(TIGHT, TIGHT).down(LINE, 1, gap=0)
            page.text(label, _(STEPS[step][0]), colour=style.ink)
            page.text(figure, number, FIGURE, style.ink, name=step)

    def _draw_demons(self, page: Page) -> None:
        for count, key in enumerate(STEP.middle(h=DIE_ROW).columns(DEMONS + 1)):
            press = partial(self._answer, "help", demons=count)
            style = theme.chosen_if(count == self.draft.demons)
            page.key(key, f"demons {count}", str(count), press, style, HEADLINE)
        page.usual = f"demons {self.draft.demons}"

    def _draw_help(self, page: Page) -> None:
        draft, seats = self.draft, len(self.state.seats)
        neutral = neutral_saints(seats)
        owners = self.others + [NEUTRAL] * bool(neutral)
        for column, owner in zip(STEP.columns(len(owners)), owners, strict=True):
            name, saint, ragami = column.down(Fixed(40), 1, 1)
            press: Action
            if owner == NEUTRAL:
                page.text(name, _("Neutral"), LARGE, theme.MUTED, bold=True)
                saints, bright = draft.neutral_saints, theme.CHOSEN
                press = partial(self.change, neutral_saints=(saints + 1) % (neutral + 1))
            else:
                page.person(name.inset(WIDE), self.person(owner))
                saints, bright = owner in draft.saints, theme.bright(self.person(owner).fill)
                press = partial(self.seat, owner)
            label = _("Saints +2") if saints == 2 else _("Saint +1")
            who = "neutral" if owner == NEUTRAL else owner
            page.key(saint, f"saint {who}", label, press, bright if saints else theme.PLAIN, LARGE)
            if owner != NEUTRAL or seats == 2:
                helper, style = (None, bright) if draft.helper == owner else (owner, theme.PLAIN)
                press = partial(self.change, helper=helper, saints=draft.saints - {owner})
                page.key(ragami, f"helper {who}", _("Ragami +2"), press, style, LARGE)

    def _draw_pay(self, page: Page, conflict: Conflict) -> None:
        stepper, words = STEP.down(1, KEY)
        dial = Dial(_("I pay"), conflict.paid, 0, MOST_PAID, lambda n: self.change("pay", paid=n))
        page.stepper(stepper.middle(w=480), "i pay", dial, font=HEADLINE)
        lines = [_("Cubes, one card, and Virtue dots from a block beside the conflict")]
        if self.state.has_trailing_card:
            power = self.state.trailing_card_power(self.own)
            lines.append(_("The last-place card gives you {n}", n=power))
        page.note(words, "\n".join(lines), NORMAL, "center")

    def _draw_power_die(self, page: Page) -> None:
        draft = self.draft
        dice, twice = STEP.down(1, KEY, gap=WIDE)
        *slots, faces = dice.middle(h=TALL_KEY).across(*[TALL_KEY] * draft.throws, 1)
        draw_faces(page, faces, self, POWER_DIE)
        draw_slots(page, slots, draft.thrown, lambda thrown: self.change(thrown=thrown))
        throws = 3 - draft.throws
        flip = partial(self.change, throws=throws, thrown=draft.thrown[:throws])
        page.switch(twice, "twice", _("A card rolls the Power die twice"), draft.throws == 2, flip)

    def _draw_verdict(self, page: Page, conflict: Conflict) -> None:
        sum_, key = VERDICT.across(1, MAIN_KEY)
        page.box(sum_)
        if self.draft.pick is None:
            page.note(sum_, _("Tap the conflict die"), LARGE, "center")
            page.main_key(key, "resolve", _("Resolve"), None)
            return
        colour = theme.WARNING if conflict.shortfall else theme.GOOD
        words = _("Need {need}, have {have}", need=conflict.need, have=conflict.have)
        page.text(sum_.inset(GAP), words, HEADLINE, colour, bold=True, name="sum")
        is_asking = self.step == "demons" or (self.step == "power" and conflict.shortfall)
        asked = page.usual if is_asking else ""
        if not conflict.shortfall:
            press = partial(self.resolve, self.draft.pick)
            page.main_key(key, "resolve", _("Resolve for {n} VP", n=conflict.die), press)
        elif self.dice_wanted():
            throw = None if self.step == "power" else partial(self._go_to, "power")
            page.main_key(
                key, "to power die", _("{n} short: Power die", n=conflict.shortfall), throw
            )
        else:
            press = partial(self.done, Fail(self.own, twice=self.draft.throws == 2))
            page.key(key, "failed", _("Failed"), press, theme.bright(theme.WARNING), LARGE)
            page.usual = "failed"
        page.usual = asked or page.usual
