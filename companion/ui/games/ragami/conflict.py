"""Resolving a conflict: just the die, or the whole sum."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from companion.games.ragami.conflict import DEMONS, POWER_DIE, Conflict
from companion.games.ragami.entries import Fail, Resolve
from companion.games.ragami.state import FACES, Ragami, neutral_saints
from companion.open_play import OpenPlay
from companion.refusal import Refused
from companion.ui.games.ragami.details import DICE
from companion.ui.games.ragami.rounds import DIE_ROW, draw_conflict_die
from companion.ui.screens.in_play import PlaySheet
from companion.ui.toolkit import theme
from companion.ui.toolkit.dice import draw_faces, draw_slot
from companion.ui.toolkit.layout import (
    BELOW_HEADER,
    BODY,
    FOOTER,
    GAP,
    KEY,
    LINE,
    MAIN_KEY,
    TALL_KEY,
    TIGHT,
    WIDE,
    Rect,
)
from companion.ui.toolkit.page import Choice, Dial, Page, short
from companion.ui.toolkit.theme import LARGE, NORMAL
from language import _, ngettext

MOST_PAID = 30
NEUTRAL = -1  # the Ragami that nobody owns, in a game of two


class Attempt(Struct, frozen=True):
    calculating: bool = False
    pick: int | None = None  # among the dice on offer
    saints: frozenset[int] = frozenset()
    neutral_saints: int = 0
    helper: int | None = None
    demons: int = 0
    paid: int | None = None  # until it is set, the shortfall
    throws: int = 1
    thrown: tuple[int, ...] = ()


class ConflictSheet(PlaySheet[Ragami, Attempt]):
    def __init__(self, play: OpenPlay[Ragami], seat: int) -> None:
        super().__init__(play, Attempt())
        self.own = seat
        self.others = [other for other in self.state.playing if other != seat]
        self.follows_dice = play.shows(DICE) and any(self.state.dice)
        self.dice = self.state.dice if self.follows_dice else tuple(FACES)

    def title(self) -> str:
        name = short(self.state.name(self.own), 16)
        if self.draft.calculating:
            return _("{name}’s conflict", name=name)
        return _("{name} resolves which die?", name=name)

    def subtitle(self) -> str:
        if not self.draft.calculating:
            return ""
        power = self.state.trailing_card_power(self.own)
        return _("Pay in cubes, Virtue pips and one card. The trailing card gives you {n}", n=power)

    def right_key(self) -> Choice:
        flip = partial(self.change, calculating=not self.draft.calculating, thrown=())
        return Choice("mode", _("Simple") if self.draft.calculating else _("Calculator"), flip)

    def seat(self, seat: int, held: bool = False) -> None:
        if seat not in self.others:
            raise Refused(_("Other players’ buttons tick their Saints"))
        self._add(saints=self.draft.saints ^ {seat})

    def _add(self, step: str = "", /, **fields: object) -> None:
        if self.draft.thrown:
            raise Refused(_("Nothing may be added after the Power die. Tap it to take it back"))
        self.change(step, **fields)

    def _conflict(self) -> Conflict | None:
        draft = self.draft
        if draft.pick is None:
            return None
        saints = len(draft.saints) + draft.neutral_saints
        unpaid = Conflict(self.dice[draft.pick], draft.demons, saints, draft.helper is not None)
        paid = unpaid.shortfall if draft.paid is None else draft.paid
        return replace(unpaid, paid=paid, thrown=draft.thrown)

    def _resolve(self, pick: int) -> None:
        draft = self.draft
        helper = draft.helper if draft.calculating and draft.helper != NEUTRAL else None
        slot = pick if self.follows_dice else None
        self.done(Resolve(self.own, self.dice[pick], tuple(sorted(draft.saints)), helper, slot))

    def dice_wanted(self) -> Sequence[range]:
        draft = self.draft
        ready = draft.calculating and draft.pick is not None
        return [POWER_DIE] * (draft.throws - len(draft.thrown)) if ready else []

    def take_die(self, face: int) -> None:
        self.change(thrown=(*self.draft.thrown, face))

    def draw(self, page: Page) -> None:
        if self.draft.calculating:
            self._draw_calculator(page)
            return
        parts = BELOW_HEADER.down(1, LINE, TALL_KEY, 1, LINE, DIE_ROW, 1)
        first, saints, then, dice = (parts[i] for i in (1, 2, 4, 5))
        page.note(
            first.inset(TIGHT), _("First tick any Saints there: each owner gains 1 VP"), NORMAL
        )
        page.note(then.inset(TIGHT), _("Then tap the conflict die"), NORMAL)
        self._draw_dice(page, dice)
        self._draw_saints(page, saints.columns(3))

    def _draw_dice(self, page: Page, rect: Rect) -> None:
        calculating = self.draft.calculating
        for pick, cell in enumerate(rect.columns(len(self.dice), GAP)):
            if calculating and pick == self.draft.pick:
                page.die(cell, self.dice[pick], theme.CHOSEN)
            else:
                draw_conflict_die(page, cell, self.dice[pick], warn=self.follows_dice)
            press = partial(self._add, pick=pick) if calculating else partial(self._resolve, pick)
            page.target(cell, f"die {pick + 1}", press if self.dice[pick] else None)
            page.suggest(f"die {pick + 1}")

    def _draw_saints(self, page: Page, cells: Sequence[Rect]) -> None:
        for cell, seat in zip(cells, self.others, strict=False):
            is_there, press = seat in self.draft.saints, partial(self.seat, seat)
            page.person_key(cell, f"saint {seat}", self.person(seat), is_there, press)

    def _draw_calculator(self, page: Page) -> None:
        draft, conflict = self.draft, self._conflict()
        labels, rows = BODY.across(TALL_KEY, 1)
        words = (_("Conflict"), _("Saints"), _("Helper"), _("I pay"), _("Power die"))
        for rect, label in zip(labels.rows(5), words, strict=True):
            page.note(rect, label, NORMAL)
        top, saints, helpers, pay, power = rows.rows(5)
        dice, demons = top.across(1, MAIN_KEY, gap=WIDE)
        self._draw_dice(page, dice)
        dial = Dial(_("Demons"), draft.demons, 0, DEMONS, lambda n: self._add("demons", demons=n))
        page.stepper(
            demons, "demons", dial, ngettext("{n} Demon", "{n} Demons", draft.demons), NORMAL
        )
        self._draw_saints(page, saints.columns(3))
        self._draw_neutral_saints(page, saints.columns(3))
        self._draw_helpers(page, helpers.columns(3))
        paid = conflict.paid if conflict else draft.paid or 0
        stepper, twice = pay.across(MAIN_KEY, 1, gap=WIDE)
        dial = Dial(_("I pay"), paid, 0, MOST_PAID, lambda n: self._add("pay", paid=n))
        page.stepper(stepper, "i pay", dial)
        flip = partial(self._add, throws=3 - draft.throws)
        page.switch(twice, "twice", _("A card throws the Power die twice"), draft.throws == 2, flip)
        *slots, faces = power.across(KEY, KEY, 1)
        for throw, cell in enumerate(slots[: draft.throws]):
            face = draft.thrown[throw] if throw < len(draft.thrown) else None
            is_waiting = throw == len(draft.thrown) and conflict is not None
            clear = partial(self.change, thrown=draft.thrown[:throw])
            draw_slot(page, cell, throw, face, is_waiting, clear)
        draw_faces(page, faces, self, POWER_DIE)
        self._draw_verdict(page, conflict)

    def _draw_neutral_saints(self, page: Page, cells: Sequence[Rect]) -> None:
        seats, there = len(self.state.seats), self.draft.neutral_saints
        if most := neutral_saints(seats):
            press = partial(self._add, neutral_saints=(there + 1) % (most + 1))
            label, style = _("{n} neutral", n=there), theme.chosen_if(there > 0)
            page.key(cells[seats - 1], "neutral saints", label, press, style)

    def _draw_helpers(self, page: Page, cells: Sequence[Rect]) -> None:
        has_neutral = len(self.state.seats) == 2
        for cell, seat in zip(cells, self.others + [NEUTRAL] * has_neutral, strict=False):
            is_helping = self.draft.helper == seat
            press = partial(self._add, helper=None if is_helping else seat)
            if seat == NEUTRAL:
                style = theme.chosen_if(is_helping)
                page.key(cell, "neutral ragami", _("Neutral Ragami"), press, style)
            else:
                page.person_key(cell, f"helper {seat}", self.person(seat), is_helping, press)

    def _draw_verdict(self, page: Page, conflict: Conflict | None) -> None:
        sum_, key = FOOTER.across(4, 3)
        page.box(sum_)
        if conflict is None or self.draft.pick is None:
            page.note(sum_, _("Tap the conflict die"), NORMAL, "center")
            page.main_key(key, "resolve", _("Resolve"), None)
            return
        colour = theme.WARNING if conflict.shortfall else theme.GOOD
        words = _("Need {need}, have {have}", need=conflict.need, have=conflict.have)
        page.text(sum_, words, LARGE, colour, bold=True, name="sum")
        if not conflict.shortfall:
            press = partial(self._resolve, self.draft.pick)
            page.main_key(key, "resolve", _("Resolve for {n} VP", n=conflict.die), press)
        elif self.dice_wanted():
            page.main_key(key, "resolve", _("{n} short: Power die?", n=conflict.shortfall), None)
        else:
            press = partial(self.done, Fail(self.own))
            page.key(key, "failed", _("Failed"), press, theme.bright(theme.WARNING), LARGE)
            page.usual = "failed"
