"""Between rounds, and the six conflict dice."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from msgspec import Struct

from companion.games.ragami.entries import NextRound, PlaceDice, SetDie
from companion.games.ragami.state import CONFLICT_DICE, FACES, OFF_BOARD, Ragami
from companion.games.words import count, signed
from companion.ui import theme
from companion.ui.kit import Page, short
from companion.ui.marks import BODY, BODY_AND_FOOTER, FOOTER, Rect
from companion.ui.screen import Screen, Sheet
from companion.ui.screens.dice import draw_pad, draw_slot

if TYPE_CHECKING:
    from companion.ui.shell import Shell

CARD_REACH = 2  # how far a card can move a die


def draw_conflict_die(page: Page, rect: Rect, face: int, warn: bool = True) -> None:
    leaving = warn and face == FACES[-1]
    page.die(rect, face or None, theme.bright(theme.WARNING) if leaving else theme.PLAIN)


def ask_dice(shell: Shell) -> None:
    shell.open(PlaceDiceSheet(shell, Rolled()))


class Rolled(Struct, frozen=True):
    dice: tuple[int, ...] = ()


class RollingSheet(Sheet[Ragami, Rolled]):
    slots = CONFLICT_DICE

    def dice_wanted(self) -> Sequence[range]:
        return [FACES] * (self.slots - len(self.draft.dice))

    def take_die(self, face: int) -> None:
        self.change(dice=(*self.draft.dice, face))

    def draw_slots(self, page: Page, cells: Sequence[Rect]) -> None:
        dice = self.draft.dice
        for slot, cell in enumerate(cells[: self.slots]):
            clear = partial(self.change, dice=dice[:slot] + dice[slot + 1 :])
            face = dice[slot] if slot < len(dice) else None
            draw_slot(page, cell, f"slot {slot}", face, slot == len(dice), clear)


class PlaceDiceSheet(RollingSheet):
    def title(self) -> str:
        return "What do the conflict dice on the board show?"

    def draw(self, page: Page) -> None:
        slots, pad = BODY.inset(0, 40).cut_top(124, 36)
        draw_pad(page, pad, self, FACES)
        self.draw_slots(page, slots.columns(CONFLICT_DICE))
        dice, rest = self.draft.dice, page.rest
        label = f"Place {len(dice)} of {CONFLICT_DICE}"
        page.main_key(FOOTER, label, partial(self.done, PlaceDice(dice)), id_="Place")
        page.rest = rest or page.rest


class NextRoundSheet(RollingSheet):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, Rolled())
        self.slots = self.state.dice_to_place if self.shows("dice") else 0

    def title(self) -> str:
        return f"Before round {self.state.round + 1}"

    def _checklist(self) -> list[str]:
        state = self.state
        after = NextRound(0).apply(state)
        at = state.playing.index(after.first_player)
        first, last = (short(state.name(state.playing[i])) for i in (at, at - 1))
        ageing = "Raise each conflict die by 1. Each 6 leaves instead, and closes its space."
        placing = "Roll each conflict die that is off the board; place it with a new chip."
        if self.shows("dice"):
            if FACES[-1] not in state.dice:
                ageing = "Raise each conflict die by 1. None leaves."
            dice = "1 conflict die" if self.slots == 1 else f"{self.slots} conflict dice"
            placing = f"Roll and place {dice}, drawing {count(self.slots, 'chip')}."
            placing = placing if self.slots else "No conflict die is placed."
        return [
            f"{first} takes the first player’s cube.",
            ageing,
            "Raise each Virtue die by 1, plus 1 per Ragami on or beside its block, to 6.",
            placing,
            "Anyone may turn Virtue pips into VP (3 for 1) or move their die.",
            f"{last} rolls the action dice.",
        ]

    def draw(self, page: Page) -> None:
        state = self.state
        keys, steps = BODY.cut_bottom(64) if self.shows("dice") else BODY.cut_bottom(30)
        page.box(steps)
        checklist = self._checklist()
        for number, row in enumerate(steps.inset(14, 8).rows(6, 0), start=1):
            figure, words = row.cut_left(24)
            page.text(figure, number, 20, page.accent, bold=True)
            page.text(words, checklist[number - 1], 20, align="left", name=f"step {number}")
        if not self.shows("dice"):
            question = f"How many chips were drawn? {count(state.chips, 'chip')} left"
            page.note(keys.inset(4), question, 19)
            for chips, rect in enumerate(FOOTER.columns(CONFLICT_DICE + 1, 6)):
                press = partial(self.done, NextRound(chips)) if chips <= state.chips else None
                page.key(rect, str(chips), press, size=28, id_=f"chips {chips}", rest=not chips)
            return
        draw_pad(page, keys, self, FACES)
        start, slots = FOOTER.cut_right(330)
        self.draw_slots(page, slots.cut_left(6 * 60 + 5 * 8)[0].columns(CONFLICT_DICE))
        entry = NextRound(self.slots, self.draft.dice)
        press = None if self.dice_wanted() else partial(self.done, entry)
        label = f"Start round {state.round + 1}" if press else "Enter each new die"
        page.main_key(start, label, press, id_="Start round")


class DieSheet(Screen[Ragami]):
    def __init__(self, shell: Shell, slot: int) -> None:
        super().__init__(shell)
        self.slot = slot

    def title(self) -> str:
        return "What does this conflict die show now?"

    def draw(self, page: Page) -> None:
        now = self.state.dice[self.slot]
        dice, below = BODY_AND_FOOTER.inset(0, 50).cut_top(124, 4)
        for face, cell in zip(FACES, dice.columns(len(FACES)), strict=True):
            page.die(cell, face, theme.CHOSEN if face == now else theme.PLAIN)
            press = self.close if face == now else partial(self.done, SetDie(self.slot, face))
            page.target(cell, f"die {face}", press)
            if now and abs(face - now) <= CARD_REACH:
                words = "now" if face == now else f"card {signed(face - now)}"
                page.note(Rect(cell.x, below.y, cell.w, 30), words, 18, "center")
        press_ = partial(self.done, SetDie(self.slot, OFF_BOARD)) if now else None
        page.key(FOOTER, "It is off the board", press_)
