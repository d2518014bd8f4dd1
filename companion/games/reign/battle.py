"""Battles and their odds. Every pair is (attacker, defender), and a "side" is a place in it."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from companion.basics.refusal import Refused, within
from companion.games.base import Entry, add
from companion.games.reign.entries import who_went_out
from companion.games.reign.state import Reign
from language import N_, _, side_by_side

ATTACKER = 0
DEFENDER = 1
SIDES = (ATTACKER, DEFENDER)

LEVELS = range(1, 4)
BATTLE_DIE = range(1, 7)
POWER_DIE = range(1, 4)


class Battle(Entry, frozen=True, tag="battle"):
    """Records the throw that decided a battle."""

    attacker: int
    defender: int
    levels: tuple[int, int]
    dice: tuple[int, int]  # These are the Battle Dice.
    power: tuple[int, int]  # These are the Power Dice. A side that spent no stone has 0.

    def strength(self, side: int) -> int:
        return self.dice[side] + self.levels[side] + self.power[side]

    @property
    def tied(self) -> bool:
        return self.strength(ATTACKER) == self.strength(DEFENDER)

    @property
    def loser(self) -> int:
        if self.strength(ATTACKER) > self.strength(DEFENDER):
            return self.defender
        return self.attacker

    def apply(self, state: Reign) -> Reign:
        self._check_seats(state)
        for side, seat in enumerate((self.attacker, self.defender)):
            within(self.levels[side], LEVELS[0], LEVELS[-1], _("A level"))
            within(self.dice[side], BATTLE_DIE[0], BATTLE_DIE[-1], _("A Battle Die"))
            within(self.power[side], 0, POWER_DIE[-1], _("A Power Die"))
            if self.power[side]:
                state = state.after_stone(seat)
        if self.tied:
            raise Refused(_("A tie at {value} is rolled again", value=self.strength(ATTACKER)))
        pieces = add(state.pieces, self.loser, -1)
        return state.with_pieces(pieces, in_battle=True).after_mover_acts()

    def _check_seats(self, state: Reign) -> None:
        state.check_standing(self.attacker)
        state.check_standing(self.defender)
        if self.attacker == self.defender:
            raise Refused(_("A battle needs two different players"))
        if self.attacker != state.turn:
            raise Refused(
                _(
                    "It is {mover}’s turn, so {attacker} cannot attack",
                    mover=state.name(state.turn),
                    attacker=state.name(self.attacker),
                )
            )

    def sentence(self, before: Reign, after: Reign) -> str:
        if self.loser == self.defender:
            words = N_("{attacker} beat {defender}, {attack} to {defence}")
        else:
            words = N_("{attacker} lost to {defender}, {attack} to {defence}")
        result = _(
            words,
            attacker=before.name(self.attacker),
            defender=before.name(self.defender),
            attack=self.strength(ATTACKER),
            defence=self.strength(DEFENDER),
        )
        return side_by_side(result, who_went_out(before, after))


class ThrowOdds(NamedTuple):
    """Holds the attacker's chances in a single throw, from 0 to 1."""

    win: float
    tie: float


def attackers_chance(lead: int, stones: Sequence[bool], rolled: Sequence[int] = (0, 0)) -> int:
    """Returns the attacker's chance of winning the battle, in per cent.

    `lead` is the attacker's level minus the defender's. `rolled` has each Power Die that is in
    already, or else 0. A tie throws those again too.
    """
    this_throw = _throw_odds(
        lead + rolled[ATTACKER] - rolled[DEFENDER],
        stones[ATTACKER] and not rolled[ATTACKER],
        stones[DEFENDER] and not rolled[DEFENDER],
    )
    # After a tie, fresh throws follow until one of them is no tie.
    fresh_throw = _throw_odds(lead, stones[ATTACKER], stones[DEFENDER])
    win_after_tie = fresh_throw.win / (1 - fresh_throw.tie)
    return round(100 * (this_throw.win + this_throw.tie * win_after_tie))


@cache
def _throw_odds(lead: int, attacker_rolls_power: bool, defender_rolls_power: bool) -> ThrowOdds:
    throws = product(_dice_totals(attacker_rolls_power), _dice_totals(defender_rolls_power))
    margins = [lead + attack - defence for attack, defence in throws]
    wins = [margin for margin in margins if margin > 0]
    return ThrowOdds(win=len(wins) / len(margins), tie=margins.count(0) / len(margins))


def _dice_totals(rolls_power: bool) -> list[int]:
    """Lists one side's total for each way in which its dice can land."""
    if rolls_power:
        return [battle + power for battle, power in product(BATTLE_DIE, POWER_DIE)]
    return list(BATTLE_DIE)
