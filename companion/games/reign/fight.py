"""A battle that is still being fought: who may declare a stone, and which die comes next."""

from typing import NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from companion.basics.refusal import Refused
from companion.games.base import put
from companion.games.reign.battle import (
    ATTACKER,
    DEFENDER,
    LEVELS,
    POWER_DIE,
    SIDES,
    Battle,
    attackers_chance,
)
from language import _

# Each die has a slot, numbered in the order of throwing. Each pair is (attacker, defender).
POWER_SLOTS = (0, 1)
BATTLE_SLOTS = (2, 3)
NO_DICE = (None, None, None, None)

NO_LEVEL = 0
NO_STONES = (False, False)


class Roll(NamedTuple):
    """Holds a roll that was made before anyone said which die it was."""

    face: int
    as_power: int | None  # It is None if this roller's Power Die has no such face.

    def face_in(self, slot: int) -> int:
        if slot in BATTLE_SLOTS:
            return self.face
        if self.as_power is None:
            limits = {"value": self.face, "low": POWER_DIE[0], "high": POWER_DIE[-1]}
            raise Refused(_("Rolled {value}, but this die runs from {low} to {high}", **limits))
        return self.as_power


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
    stones: tuple[bool, ...] = NO_STONES
    dice: tuple[int | None, ...] = NO_DICE  # There is one for each slot.
    ties: int = 0  # A tie counts here once the next throw has begun.
    # If the table rolled before it gave the levels, the dice are read from these, in order.
    rolls: tuple[Roll, ...] = ()
    spare_rolls: tuple[Roll, ...] = ()  # These are the last of them, for which no slot is left.

    # The sides

    def seat_of(self, side: int) -> int:
        """Returns that side's seat. Raises Refused if it is not known yet."""
        if side == ATTACKER:
            return self.attacker
        if self.defender is None:
            raise Refused(_("Pick the defender first"))
        return self.defender

    def side_of_seat(self, seat: int) -> int | None:
        if seat == self.attacker:
            return ATTACKER
        if seat == self.defender:
            return DEFENDER
        return None

    def against(self, defender: int) -> Self:
        """Returns the fight with that defender. A change of defender starts the throw again.

        Dice that were rolled beforehand stay, since only the telling was wrong.
        """
        if defender == self.defender:
            return self
        if self.defender is None:
            return replace(self, defender=defender)._read_again()
        # The attacker's stone was settled before the defender had a say, so it stays, with its die.
        stones = put(self.stones, DEFENDER, False)
        kept_slot = POWER_SLOTS[ATTACKER]
        dice = put(NO_DICE, kept_slot, self.dice[kept_slot])
        return replace(self, defender=defender, stones=stones, dice=dice, ties=0)._read_again()

    def led_by(self, attacker: int) -> Self:
        """Returns the fight with another attacker. Stones are declared afresh in another turn."""
        defender = None if self.defender == attacker else self.defender
        dice = tuple(die if slot in BATTLE_SLOTS else None for slot, die in enumerate(self.dice))
        fight = replace(self, attacker=attacker, defender=defender, stones=NO_STONES, dice=dice)
        return replace(fight, ties=0)._read_again()

    # The levels

    def with_level(self, side: int, level: int) -> Self:
        return replace(self, levels=put(self.levels, side, level))._read_again()

    def with_next_level(self, side: int) -> Self:
        """Counts that side's level up by one, and from the highest back to the lowest."""
        if self.levels[side] == LEVELS[-1]:
            return self.with_level(side, LEVELS[0])
        return self.with_level(side, self.levels[side] + 1)

    @property
    def has_levels(self) -> bool:
        return NO_LEVEL not in self.levels

    # The stones

    def check_may_declare(self, side: int) -> None:
        """Raises Refused if that side can now neither add a stone nor take one back."""
        if side == DEFENDER and self.defender is None:
            raise Refused(_("Pick the defender first"))
        if self.rolls:
            # The table is telling what it has already done, and may do so in any order.
            return
        has_battle_die = any(self.dice[slot] for slot in BATTLE_SLOTS)
        if has_battle_die or self.ties:
            raise Refused(_("Choose stones before the Battle Dice"))
        if self._power_die(side):
            raise Refused(_("That Power Die is rolled, so the stone is spent"))
        if side == ATTACKER and self.stones[DEFENDER]:
            raise Refused(_("The attacker chooses first, and the defender has already chosen"))

    def with_stone(self, side: int, has_stone: bool) -> Self:
        return replace(self, stones=put(self.stones, side, has_stone))._read_again()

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

    @property
    def is_declared(self) -> bool:
        return self.defender is not None and self.has_levels

    def waiting_slots(self) -> list[int]:
        """Lists the slots whose dice are to be thrown now, in order."""
        return self._open_slots() if self.is_declared else []

    def _open_slots(self) -> list[int]:
        if self.is_tied:
            return [slot for slot, die in enumerate(self.dice) if die]
        return self._empty_slots()

    def with_die(self, face: int) -> Self:
        """Returns the fight with that face in the first slot that is waiting."""
        return self._without_rolls()._with_next_die(face)

    def without_die(self, slot: int) -> Self:
        return replace(self._without_rolls(), dice=put(self.dice, slot, None))

    def _with_next_die(self, face: int) -> Self:
        slot = self._open_slots()[0]
        if self.is_tied:
            # A tie stays on show until the first die of the next throw.
            return replace(self, dice=put(NO_DICE, slot, face), ties=self.ties + 1)
        return replace(self, dice=put(self.dice, slot, face))

    # Rolling first, and telling afterwards

    @property
    def keeps_next_roll(self) -> bool:
        """Says whether a roll now is kept as it came, so that it can be read again."""
        if not self.rolls:
            return not self.is_declared and self.dice == NO_DICE
        if self._open_slots():
            return True
        # A spare roll is worth keeping only while a stone could still call for it.
        return len(self.spare_rolls) < self.stones.count(False)

    def with_roll(self, roll: Roll) -> Self:
        return replace(self, rolls=(*self.rolls, roll))._read_again()

    def _read_again(self) -> Self:
        """Deals the rolls into the slots in the rulebook's order, Power Dice first."""
        if not self.rolls:
            return self
        fight = replace(self, dice=NO_DICE, ties=0)
        unread = list(self.rolls)
        while unread and (slots := fight._open_slots()):
            roll = unread.pop(0)
            fight = fight._with_next_die(roll.face_in(slots[0]))
        return replace(fight, spare_rolls=tuple(unread))

    def _without_rolls(self) -> Self:
        """Once a die is set by hand, the slots are the truth and the rolls are forgotten."""
        return replace(self, rolls=(), spare_rolls=())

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
