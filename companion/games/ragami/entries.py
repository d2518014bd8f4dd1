"""What can happen in Ragami."""

from companion.games.base import Entry, Refused, add, put, within
from companion.games.ragami.conflict import HELPERS_CUBES
from companion.games.ragami.state import CONFLICT_DICE, FACES, MOST, OFF_BOARD, Ragami
from companion.games.words import count, listed, signed


def check_die(die: int, lowest: int = FACES[0]) -> None:
    within(die, lowest, FACES[-1], "A conflict die")


def check_slot(slot: int) -> None:
    within(slot, 0, CONFLICT_DICE - 1, "The die’s slot")


class Vp(Entry, frozen=True, tag="vp"):
    seat: int
    amount: int

    def apply(self, state: Ragami) -> Ragami:
        state.check_seat(self.seat)
        within(state.vp[self.seat] + self.amount, 0, MOST, f"{state.name(self.seat)}’s VP")
        return state.but(vp=add(state.vp, self.seat, self.amount))

    def sentence(self, before: Ragami, after: Ragami) -> str:
        return f"{before.name(self.seat)} {signed(self.amount)} VP, to {after.vp[self.seat]}"


class Resolve(Entry, frozen=True, tag="resolve"):
    seat: int
    die: int
    saints: tuple[int, ...] = ()  # their owners
    helper: int | None = None
    slot: int | None = None  # which of the six dice, if the table follows them

    def apply(self, state: Ragami) -> Ragami:
        state.check_seat(self.seat)
        check_die(self.die)
        if len(set(self.saints)) < len(self.saints):
            raise Refused("Each player has only one Saint")
        if self.seat in self.saints:
            raise Refused(f"{state.name(self.seat)}’s own Saint cannot be at the conflict")
        if self.helper is not None:
            state.check_seat(self.helper)
            if self.helper == self.seat:
                raise Refused("The helping Ragami must be another player’s")
            if self.helper in self.saints:
                raise Refused(f"{state.name(self.helper)}’s Ragami and Saint cannot share a space")
        vp = add(state.vp, self.seat, self.die)
        for owner in self.saints:
            state.check_seat(owner)
            vp = add(vp, owner, 1)
        dice = state.dice
        if self.slot is not None:
            check_slot(self.slot)
            if dice[self.slot] != self.die:
                raise Refused(f"That conflict die does not show {self.die}")
            dice = put(dice, self.slot, OFF_BOARD)
        return state.but(vp=vp, conflicts=add(state.conflicts, self.seat, 1), dice=dice)

    def sentence(self, before: Ragami, after: Ragami) -> str:
        parts = [f"{before.name(self.seat)} resolved a {self.die}"]
        if self.saints:
            parts.append(f"{listed(f'{before.name(owner)}’s' for owner in self.saints)} Saint +1")
        if self.helper is not None:
            parts.append(f"{before.name(self.helper)} takes {HELPERS_CUBES} cubes")
        return " · ".join(parts)


class Fail(Entry, frozen=True, tag="fail"):
    seat: int

    def apply(self, state: Ragami) -> Ragami:
        state.check_seat(self.seat)
        return state

    def sentence(self, before: Ragami, after: Ragami) -> str:
        return f"{before.name(self.seat)} failed · nothing is spent; move to a block next door"


class NextRound(Entry, frozen=True, tag="next_round"):
    chips: int
    dice: tuple[int, ...] = ()  # the ones placed, if the table follows them

    def apply(self, state: Ragami) -> Ragami:
        within(self.chips, 0, state.chips, "The chips drawn")
        dice = state.aged_dice
        if self.dice and not len(self.dice) == self.chips <= state.dice_to_place:
            raise Refused(f"There is room for {state.dice_to_place} new dice, with one chip each")
        for die in self.dice:
            check_die(die)
            dice = put(dice, dice.index(OFF_BOARD), die)
        return state.in_round(state.round + 1).but(chips=state.chips - self.chips, dice=dice)

    def sentence(self, before: Ragami, after: Ragami) -> str:
        starter = after.name(after.first_player)
        return f"Round {after.round} began · {count(self.chips, 'chip')} drawn · {starter} starts"


class SetDie(Entry, frozen=True, tag="set_die"):
    """A conflict die moved by a card, or corrected. 0 is off the board."""

    slot: int
    die: int

    def apply(self, state: Ragami) -> Ragami:
        check_slot(self.slot)
        check_die(self.die, OFF_BOARD)
        return state.but(dice=put(state.dice, self.slot, self.die))

    def sentence(self, before: Ragami, after: Ragami) -> str:
        was, now = (die or "off the board" for die in (before.dice[self.slot], self.die))
        return f"A conflict die went from {was} to {now}"


class PlaceDice(Entry, frozen=True, tag="place_dice"):
    """The conflict dice that are on the board, when the table starts to follow them."""

    dice: tuple[int, ...]

    def apply(self, state: Ragami) -> Ragami:
        within(len(self.dice), 0, CONFLICT_DICE, "The number of conflict dice")
        for die in self.dice:
            check_die(die)
        return state.but(dice=self.dice + (OFF_BOARD,) * (CONFLICT_DICE - len(self.dice)))

    def sentence(self, before: Ragami, after: Ragami) -> str:
        return f"Conflict dice placed: {', '.join(map(str, self.dice)) or 'none'}"


class Finish(Entry, frozen=True, tag="finish"):
    cubes: tuple[int, ...]

    def apply(self, state: Ragami) -> Ragami:
        state.check_one_each(self.cubes, "The leftover cubes")
        for seat, cubes in enumerate(self.cubes):
            within(cubes, 0, state.numbers["cubes"].high, f"{state.name(seat)}’s cubes")
        return state.but(cubes=self.cubes, finished=True)

    def sentence(self, before: Ragami, after: Ragami) -> str:
        return f"The game ended, with {count(sum(self.cubes), 'cube')} left over"
