"""Resolving a conflict: just the die, or the whole sum."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from companion.games.base import Refused
from companion.games.ragami.conflict import DEMONS, POWER_DIE, Conflict
from companion.games.ragami.entries import Fail, Resolve
from companion.games.ragami.state import FACES, Ragami, neutral_saints
from companion.games.words import count
from companion.ui import theme
from companion.ui.kit import Dial, Page, short
from companion.ui.marks import BODY, BODY_AND_FOOTER, FOOTER, Rect
from companion.ui.ragami.rounds import draw_conflict_die
from companion.ui.screen import Choice, Sheet
from companion.ui.screens.dice import draw_pad, draw_slot

if TYPE_CHECKING:
    from companion.ui.shell import Shell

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


class ConflictSheet(Sheet[Ragami, Attempt]):
    def __init__(self, shell: Shell, seat: int) -> None:
        super().__init__(shell, Attempt())
        self.own = seat
        self.others = [other for other in self.state.playing if other != seat]
        self.follows_dice = self.shows("dice") and any(self.state.dice)
        self.dice = self.state.dice if self.follows_dice else tuple(FACES)

    def title(self) -> str:
        name = short(self.state.name(self.own), 16)
        return f"{name}’s conflict" if self.draft.calculating else f"{name} resolves which die?"

    def subtitle(self) -> str:
        if not self.draft.calculating:
            return ""
        power = self.state.trailing_card_power(self.own)
        return f"Pay in cubes, Virtue pips and one card. The trailing card gives you {power}"

    def corner(self) -> Choice:
        flip = partial(self.change, calculating=not self.draft.calculating, thrown=())
        return "Simple" if self.draft.calculating else "Calculator", flip

    def seat(self, seat: int, held: bool = False) -> None:
        if seat not in self.others:
            raise Refused("Other players’ buttons tick their Saints")
        self._add(saints=self.draft.saints ^ {seat})

    def _add(self, step: str = "", /, **fields: object) -> None:
        if self.draft.thrown:
            raise Refused("Nothing may be added after the Power die. Tap it to take it back")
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
        caption, rest = BODY_AND_FOOTER.inset(0, 20).cut_top(32, 8)
        saints, rest = rest.cut_top(96, 36)
        page.note(caption.inset(4), "First tick any Saints there: each owner gains 1 VP", 22)
        caption, dice = rest.cut_top(32, 8)
        page.note(caption.inset(4), "Then tap the conflict die", 22)
        self._draw_dice(page, dice.cut_top(124)[0])
        self._draw_saints(page, saints.columns(3))

    def _draw_dice(self, page: Page, rect: Rect) -> None:
        calculating = self.draft.calculating
        for pick, cell in enumerate(rect.columns(len(self.dice))):
            if calculating and pick == self.draft.pick:
                page.die(cell, self.dice[pick], theme.CHOSEN)
            else:
                draw_conflict_die(page, cell, self.dice[pick], warn=self.follows_dice)
            if self.dice[pick]:
                press = (
                    partial(self._add, pick=pick) if calculating else partial(self._resolve, pick)
                )
                page.target(cell, f"die {pick + 1}", press, rest=not page.rest)

    def _draw_saints(self, page: Page, cells: Sequence[Rect]) -> None:
        for cell, seat in zip(cells, self.others, strict=False):
            there, press = seat in self.draft.saints, partial(self.seat, seat)
            page.player_key(cell, self.setup, seat, there, press, f"saint {seat}")

    def _draw_calculator(self, page: Page) -> None:
        draft, conflict = self.draft, self._conflict()
        labels, rows = BODY.cut_left(92)
        words = ("Conflict", "Saints", "Helper", "I pay", "Power die")
        for rect, label in zip(labels.rows(5, 6), words, strict=True):
            page.note(rect, label, 19)
        dice, saints, helpers, pay, power = rows.rows(5, 6)
        demons, dice = dice.cut_right(260, 16)
        self._draw_dice(page, dice)
        first_die = page.rest
        dial = Dial("Demons", draft.demons, 0, DEMONS, lambda n: self._add("demons", demons=n))
        page.stepper(demons, dial, count(draft.demons, "Demon"), 20)
        self._draw_allies(page, saints.columns(3), helpers.columns(3))
        paid = conflict.paid if conflict else draft.paid or 0
        stepper, twice = pay.cut_left(260, 16)
        page.stepper(stepper, Dial("I pay", paid, 0, 30, lambda n: self._add("pay", paid=n)))
        flip = partial(self._add, throws=3 - draft.throws)
        page.switch(twice, "A card throws the Power die twice", draft.throws == 2, flip, "twice")
        slots, pad = power.cut_left(2 * power.h + 8, 16)
        for throw, cell in enumerate(slots.columns(2)[: draft.throws]):
            face = draft.thrown[throw] if throw < len(draft.thrown) else None
            waiting = throw == len(draft.thrown) and conflict is not None
            clear = partial(self.change, thrown=draft.thrown[:throw])
            draw_slot(page, cell, f"slot {throw}", face, waiting, clear)
        draw_pad(page, pad, self, POWER_DIE)
        self._draw_verdict(page, conflict)
        if conflict is None:
            page.rest = first_die

    def _draw_allies(self, page: Page, saints: list[Rect], helpers: list[Rect]) -> None:
        draft, seats = self.draft, len(self.state.seats)
        self._draw_saints(page, saints)
        if most := neutral_saints(seats):
            there = draft.neutral_saints
            press = partial(self._add, neutral_saints=(there + 1) % (most + 1))
            style = theme.CHOSEN if there else theme.PLAIN
            page.key(saints[seats - 1], f"{there} neutral", press, style, 20, id_="neutral saints")
        for cell, seat in zip(helpers, [*self.others, NEUTRAL], strict=False):
            helping = draft.helper == seat
            press = partial(self._add, helper=None if helping else seat)
            if seat != NEUTRAL:
                page.player_key(cell, self.setup, seat, helping, press, f"helper {seat}")
            elif seats == 2:
                style = theme.CHOSEN if helping else theme.PLAIN
                page.key(cell, "Neutral Ragami", press, style, 20)

    def _draw_verdict(self, page: Page, conflict: Conflict | None) -> None:
        key, sum_ = FOOTER.cut_right(330)
        page.box(sum_)
        if conflict is None or self.draft.pick is None:
            page.note(sum_, "Tap the conflict die", 22, "center")
            page.main_key(key, "Resolve", None)
            return
        colour = theme.WARNING if conflict.shortfall else theme.GOOD
        page.text(
            sum_, f"Need {conflict.need}, have {conflict.have}", 30, colour, bold=True, name="sum"
        )
        if not conflict.shortfall:
            press = partial(self._resolve, self.draft.pick)
            page.main_key(key, f"Resolve for {conflict.die} VP", press, id_="Resolve")
        elif self.dice_wanted():
            page.main_key(key, f"{conflict.shortfall} short: Power die?", None)
        else:
            press = partial(self.done, Fail(self.own))
            page.key(key, "Failed", press, theme.bright(theme.WARNING), 26, rest=True)
