"""The battle referee. Side 0 is the attacker, and side 1 the defender."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from msgspec import Struct

from companion.games.base import Refused, put
from companion.games.reign.battle import BATTLE_DIE, LEVELS, POWER_DIE, Battle, attackers_chance
from companion.games.reign.state import Reign
from companion.ui import theme
from companion.ui.kit import Page, seat_colour, short
from companion.ui.marks import BODY, FOOTER, Rect
from companion.ui.screen import Sheet
from companion.ui.screens.dice import draw_pad, draw_slot

if TYPE_CHECKING:
    from companion.ui.shell import Shell

NO_DICE = (None,) * 4  # in the order thrown: both Battle Dice, then both Power Dice


class Fight(Struct, frozen=True):
    defender: int | None
    levels: tuple[int, ...] = (0, 0)
    stones: tuple[bool, ...] = (False, False)
    dice: tuple[int | None, ...] = NO_DICE
    ties: int = 0


class Referee(Sheet[Reign, Fight]):
    def __init__(self, shell: Shell, defender: int | None = None) -> None:
        super().__init__(shell, Fight(defender))
        self.attacker = self.state.turn
        self.rivals = [seat for seat in self.state.standing if seat != self.attacker]
        if len(self.rivals) == 1:
            self.draft = Fight(self.rivals[0])

    # The throw

    def _empty_slots(self) -> list[int]:
        fight = self.draft
        used = (True, True, *fight.stones)
        return [slot for slot, die in enumerate(fight.dice) if used[slot] and die is None]

    def _throw(self) -> Battle | None:
        fight = self.draft
        if fight.defender is None or not all(fight.levels) or self._empty_slots():
            return None
        a, d, power_a, power_d = (die or 0 for die in fight.dice)
        levels = fight.levels[0], fight.levels[1]
        return Battle(self.attacker, fight.defender, levels, (a, d), (power_a, power_d))

    def _waiting(self) -> list[int]:
        fight = self.draft
        if fight.defender is None or not all(fight.levels):
            return []
        if (throw := self._throw()) and throw.tied:
            return [slot for slot, die in enumerate(fight.dice) if die]
        return self._empty_slots()

    def dice_wanted(self) -> Sequence[range]:
        return [BATTLE_DIE if slot < 2 else POWER_DIE for slot in self._waiting()]

    def take_die(self, face: int) -> None:
        fight, slot = self.draft, self._waiting()[0]
        if self._throw():  # a tie, which stays on show until the next die
            self.change(dice=put(NO_DICE, slot, face), ties=fight.ties + 1)
        else:
            self.change(dice=put(fight.dice, slot, face))

    # Declarations

    def seat(self, seat: int, held: bool = False) -> None:
        if seat not in self.rivals:
            raise Refused("The defender’s button picks the defender")
        fight = self.draft
        if seat != fight.defender and (any(fight.stones[1:]) or any(fight.dice) or fight.ties):
            self.change(defender=seat, stones=(fight.stones[0], False), dice=NO_DICE, ties=0)
        else:
            self.change(defender=seat)

    def _declare(self, side: int) -> None:
        fight = self.draft
        seat = (self.attacker, fight.defender)[side]
        if seat is None:
            raise Refused("Pick the defender first")
        if any(fight.dice) or fight.ties:
            raise Refused("Stones are declared before the first throw")
        if side == 0 and fight.stones[1]:
            raise Refused("The attacker declares first, and the defender has answered")
        if not fight.stones[side]:
            self.state.after_stone(seat)
            if self.shows("stones"):
                self.state.check_stone_in_hand(seat)
        self.change(stones=put(fight.stones, side, not fight.stones[side]))

    # The page

    def title(self) -> str:
        fight, throw = self.draft, self._throw()
        if fight.defender is None:
            return f"Whom does {short(self.state.name(self.attacker), 16)} attack?"
        if not all(fight.levels):
            return "Which level is each piece?"
        if throw and throw.tied:
            return f"A tie at {throw.strength(0)}: throw again"
        if throw:
            return f"{throw.strength(0)} against {throw.strength(1)}"
        slot = self._waiting()[0]
        name = short(self.state.name((self.attacker, fight.defender)[slot % 2]))
        first = "" if any(fight.dice) or fight.ties else "Any stones? Then "
        return f"{first}{name}’s {'Battle' if slot < 2 else 'Power'} Die"

    def draw(self, page: Page) -> None:
        fight, throw = self.draft, self._throw()
        pad, sides = BODY.cut_bottom(64)
        names, sides = sides.cut_top(60)
        attacker, rivals = names.columns(2, 24)
        page.box(attacker, seat_colour(self.setup, self.attacker))
        verb, name = attacker.inset(12).cut_right(76)
        page.player(name, self.setup, self.attacker, 20, theme.INK)
        page.text(verb, "attacks", 20, theme.INK, align="right")
        for rect, seat in zip(rivals.columns(len(self.rivals), 6), self.rivals, strict=True):
            chosen, press = seat == fight.defender, partial(self.seat, seat)
            page.player_key(rect, self.setup, seat, chosen, press, f"defender {seat}")
        for side, rect in enumerate(sides.columns(2, 24)):
            self._draw_side(page, rect, side, throw)
        draw_pad(page, pad, self, BATTLE_DIE)
        if fight.defender is None:
            page.rest = f"defender {self.rivals[0]}"
        elif not all(fight.levels):
            page.rest = f"level {fight.levels.index(0)} 1"
        if throw and not throw.tied:
            label = f"{short(self.state.name(throw.loser), 16)} loses the piece"
            page.main_key(FOOTER, label, partial(self.done, throw), id_="Confirm")
        else:
            page.box(FOOTER)
            page.text(FOOTER.inset(12), self._odds(), 22, name="odds")

    def _draw_side(self, page: Page, rect: Rect, side: int, throw: Battle | None) -> None:
        fight = self.draft
        levels, stone, dice = rect.rows(3)
        label, keys = levels.cut_left(64)
        page.note(label.inset(4), "Level", 19)
        for key, level in zip(keys.columns(3, 6), LEVELS, strict=True):
            style = theme.CHOSEN if fight.levels[side] == level else theme.PLAIN
            press = partial(self.change, levels=put(fight.levels, side, level))
            page.key(key, str(level), press, style, 26, id_=f"level {side} {level}")
        label_ = f"Power Stone{self._stone_odds(side)}"
        page.switch(
            stone, label_, fight.stones[side], partial(self._declare, side), f"stone {side}"
        )
        label, slots = dice.cut_left(64)
        page.note(label.inset(4), "Dice", 19)
        waiting = [] if throw else self._waiting()[:1]
        for slot in (side, side + 2) if fight.stones[side] else (side,):
            at = slots.part(slot // 2 * (slots.h + 8), 0, slots.h, slots.h)
            clear = partial(self.change, dice=put(fight.dice, slot, None))
            draw_slot(page, at, f"slot {slot}", fight.dice[slot], slot in waiting, clear)
        if throw:
            after_dice = slots.cut_left((1 + fight.stones[side]) * (slots.h + 8), 0)[1]
            level_at, power = after_dice.cut_left(54)
            page.note(level_at, f"+ {fight.levels[side]}", 32, "center")
            own, name = throw.strength(side), f"power {side}"
            colour = theme.FAINT if own < throw.strength(1 - side) else theme.TEXT
            page.text(power, f"= {own}", 44, colour, bold=True, align="left", name=name)

    def _chance(self, stones: Sequence[bool]) -> int:
        return attackers_chance(self.draft.levels[0] - self.draft.levels[1], *stones)

    def _stone_odds(self, side: int) -> str:
        """This side's chance of winning with a stone and without."""
        if not all(self.draft.levels):
            return ""
        chances = (self._chance(put(self.draft.stones, side, stone)) for stone in (True, False))
        with_one, without = (100 - chance if side else chance for chance in chances)
        return f"\n{with_one}% with, {without}% without"

    def _odds(self) -> str:
        if not all(self.draft.levels):
            return "The odds show once both levels are in"
        name = short(self.state.name(self.attacker), 16)
        return f"{name} wins {self._chance(self.draft.stones)}% of the time"
