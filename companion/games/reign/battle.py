"""Battles and their odds. Every pair is (attacker, defender)."""

from collections.abc import Sequence
from functools import cache
from itertools import product

from companion.basics.refusal import Refused, within
from companion.games.base import Entry, add
from companion.games.reign.entries import who_went_out
from companion.games.reign.state import Reign
from language import N_, _, side_by_side

LEVELS = range(1, 4)
BATTLE_DIE = range(1, 7)
POWER_DIE = range(1, 4)


class Battle(Entry, frozen=True, tag="battle"):
    """The deciding throw. A power of 0 is no stone."""

    attacker: int
    defender: int
    levels: tuple[int, int]
    dice: tuple[int, int]
    power: tuple[int, int]

    def strength(self, side: int) -> int:
        return self.dice[side] + self.levels[side] + self.power[side]

    @property
    def tied(self) -> bool:
        return self.strength(0) == self.strength(1)

    @property
    def loser(self) -> int:
        return self.defender if self.strength(0) > self.strength(1) else self.attacker

    def apply(self, state: Reign) -> Reign:
        state.check_standing(self.attacker)
        state.check_standing(self.defender)
        if self.attacker == self.defender:
            raise Refused(_("A battle needs two different players"))
        if self.attacker != state.turn:
            mover, attacker = state.name(state.turn), state.name(self.attacker)
            raise Refused(
                _(
                    "It is {mover}’s turn, so {attacker} cannot attack",
                    mover=mover,
                    attacker=attacker,
                )
            )
        for side, seat in enumerate((self.attacker, self.defender)):
            within(self.levels[side], LEVELS[0], LEVELS[-1], _("A level"))
            within(self.dice[side], BATTLE_DIE[0], BATTLE_DIE[-1], _("A Battle Die"))
            within(self.power[side], 0, POWER_DIE[-1], _("A Power Die"))
            if self.power[side]:
                state = state.after_stone(seat)
        if self.tied:
            raise Refused(_("A tie at {value} is rolled again", value=self.strength(0)))
        return state.with_pieces(add(state.pieces, self.loser, -1), True).after_mover_acts()

    def sentence(self, before: Reign, after: Reign) -> str:
        won = N_("{attacker} beat {defender}, {attack} to {defence}")
        lost = N_("{attacker} lost to {defender}, {attack} to {defence}")
        result = _(
            won if self.loser == self.defender else lost,
            attacker=before.name(self.attacker),
            defender=before.name(self.defender),
            attack=self.strength(0),
            defence=self.strength(1),
        )
        return side_by_side(result, who_went_out(before, after))


def attackers_chance(lead: int, stones: Sequence[bool], rolled: Sequence[int] = (0, 0)) -> int:
    """In per cent. `lead` is the attacker's level minus the defender's.

    `rolled` are the Power Dice that are in already. A tie throws those again too.
    """
    wins, ties = _odds(lead, *stones)
    unrolled = (stone and not die for stone, die in zip(stones, rolled, strict=True))
    wins_now, ties_now = _odds(lead + rolled[0] - rolled[1], *unrolled)
    return round(100 * (wins_now + ties_now * wins / (1 - ties)))


@cache
def _odds(lead: int, *stones: bool) -> tuple[float, float]:
    """Of the attacker winning one throw, and of a tie."""
    attack, defence = (
        list(map(sum, product(BATTLE_DIE, POWER_DIE if stone else [0]))) for stone in stones
    )
    margins = [a + lead - d for a in attack for d in defence]
    return sum(margin > 0 for margin in margins) / len(margins), margins.count(0) / len(margins)
