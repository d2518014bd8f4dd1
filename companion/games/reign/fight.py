"""A battle that is still being fought: who may declare a stone, and which die comes next."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from companion.basics.refusal import Refused
from companion.games.base import put
from companion.games.reign.battle import ATTACKER, DEFENDER, SIDES, Battle, attackers_chance
from language import _

# Each die has a slot, numbered in the order of throwing. Each pair is (attacker, defender).
POWER_SLOTS = (0, 1)
BATTLE_SLOTS = (2, 3)
NO_DICE = (None, None, None, None)

NO_LEVEL = 0


def side_of(slot: int) -> int:
    """Returns the side that throws the die for that slot."""
    if slot in POWER_SLOTS:
        return POWER_SLOTS.index(slot)
    return BATTLE_SLOTS.index(slot)


class Fight(Struct, frozen=True):
    """Holds what is known of a battle so far. Only its deciding throw becomes an entry."""

    attacker: int
    defender: int | None = None
    levels: tuple[int, ...] = (NO_LEVEL, NO_LEVEL)
    stones: tuple[bool, ...] = (False, False)
    dice: tuple[int | None, ...] = NO_DICE  # There is one for each slot.
    ties: int = 0  # A tie counts here once the next throw has begun.

    # The sides

    def seat_of(self, side: int) -> int:
        """Returns that side's seat. Raises Refused if it is not known yet."""
        if side == ATTACKER:
            return self.attacker
        if self.defender is None:
            raise Refused(_("Pick the defender first"))
        return self.defender

    def against(self, defender: int) -> Self:
        """Returns the fight with that defender. A change of defender starts the throw again."""
        if defender == self.defender:
            return self
        # The attacker's stone was settled before the defender had a say, so it stays, with its die.
        stones = put(self.stones, DEFENDER, False)
        kept_slot = POWER_SLOTS[ATTACKER]
        dice = put(NO_DICE, kept_slot, self.dice[kept_slot])
        return replace(self, defender=defender, stones=stones, dice=dice, ties=0)

    @property
    def has_levels(self) -> bool:
        return NO_LEVEL not in self.levels

    # The stones

    def check_may_declare(self, side: int) -> None:
        """Raises Refused if that side can now neither add a stone nor take one back."""
        if side == DEFENDER and self.defender is None:
            raise Refused(_("Pick the defender first"))
        has_battle_die = any(self.dice[slot] for slot in BATTLE_SLOTS)
        if has_battle_die or self.ties:
            raise Refused(_("Choose stones before the Battle Dice"))
        if self._power_die(side):
            raise Refused(_("That Power Die is rolled, so the stone is spent"))
        if side == ATTACKER and self.stones[DEFENDER]:
            raise Refused(_("The attacker chooses first, and the defender has already chosen"))

    def _power_die(self, side: int) -> int:
        """Returns that side's Power Die, or 0 if it has rolled none."""
        return self.dice[POWER_SLOTS[side]] or 0

    # The throw

    def slots_of(self, side: int) -> list[int]:
        """Lists the slots of the dice that this side throws."""
        if self.stones[side]:
            return [POWER_SLOTS[side], BATTLE_SLOTS[side]]
        return [BATTLE_SLOTS[side]]

    def _empty_slots(self) -> list[int]:
        in_use = sorted(self.slots_of(ATTACKER) + self.slots_of(DEFENDER))
        return [slot for slot in in_use if self.dice[slot] is None]

    def throw(self) -> Battle | None:
        """Returns the throw once every die is in. It may be a tie."""
        if self.defender is None or not self.has_levels or self._empty_slots():
            return None
        attack, defence = (self.dice[slot] or 0 for slot in BATTLE_SLOTS)
        return Battle(
            self.attacker,
            self.defender,
            levels=(self.levels[ATTACKER], self.levels[DEFENDER]),
            dice=(attack, defence),
            power=(self._power_die(ATTACKER), self._power_die(DEFENDER)),
        )

    @property
    def is_tied(self) -> bool:
        throw = self.throw()
        return throw is not None and throw.tied

    def waiting_slots(self) -> list[int]:
        """Lists the slots whose dice are to be thrown now, in order."""
        if self.defender is None or not self.has_levels:
            return []
        if self.is_tied:
            return [slot for slot, die in enumerate(self.dice) if die]
        return self._empty_slots()

    def with_die(self, face: int) -> Self:
        """Returns the fight with that face in the first slot that is waiting."""
        slot = self.waiting_slots()[0]
        if self.is_tied:
            # A tie stays on show until the first die of the next throw.
            return replace(self, dice=put(NO_DICE, slot, face), ties=self.ties + 1)
        return replace(self, dice=put(self.dice, slot, face))

    # The odds

    def chance(self, side: int) -> int:
        """Returns that side's chance of winning, in per cent. Both levels must be in."""
        return self._chance(side, self.stones)

    def chance_if(self, side: int, has_stone: bool) -> int:
        """Returns the chance that this side would have with a stone, or without."""
        return self._chance(side, put(self.stones, side, has_stone))

    def _chance(self, side: int, stones: tuple[bool, ...]) -> int:
        if self.is_tied:
            # The dice of a tie are on show, but count no more.
            rolled = [0, 0]
        else:
            rolled = [self._power_die(each) if stones[each] else 0 for each in SIDES]
        lead = self.levels[ATTACKER] - self.levels[DEFENDER]
        attackers = attackers_chance(lead, stones, rolled)
        return attackers if side == ATTACKER else 100 - attackers
