"""These entries are what can happen in Ragami."""

from companion.basics.refusal import Refused, within
from companion.games.base import Entry, SeatEntry, State, add, put
from companion.games.common import Correct, FirstPlayer
from companion.games.ragami.conflict import HELPERS_CUBES
from companion.games.ragami.state import CONFLICT_DICE, FACES, MOST_VP, OFF_BOARD, Ragami
from language import N_, _, listed, ngettext, side_by_side, signed


def check_die(die: int, lowest: int = FACES[0]) -> None:
    within(die, lowest, FACES[-1], _("A conflict die"))


def check_slot(slot: int) -> None:
    within(slot, 0, CONFLICT_DICE - 1, _("The die’s slot"))


def with_checklist_vp(state: Ragami, vp: tuple[int, ...]) -> Ragami:
    """Scores the VP gained between rounds. Someone who has left since then still keeps theirs."""
    if not vp:
        return state
    state.check_one_each(vp, _("The VP between rounds"))
    for seat, amount in enumerate(vp):
        within(amount, 0, MOST_VP - state.vp[seat], _("The VP between rounds"))
        state = state.but(
            vp=add(state.vp, seat, amount),
            checklist_vp=add(state.checklist_vp, seat, amount),
        )
    return state


def die_in_words(die: int) -> str:
    return _("off the board") if die == OFF_BOARD else str(die)


def gains_in_words(state: Ragami, vp: tuple[int, ...]) -> str:
    gains = [f"{state.name(seat)} {signed(amount)}" for seat, amount in enumerate(vp) if amount]
    if not gains:
        return ""
    return _("VP: {gains}", gains=", ".join(gains))


class Vp(Entry, frozen=True, tag="vp"):
    seat: int
    amount: int

    def apply(self, state: Ragami) -> Ragami:
        state.check_seat(self.seat)
        new_vp = state.vp[self.seat] + self.amount
        within(new_vp, 0, MOST_VP, _("{name}’s VP", name=state.name(self.seat)))
        return state.but(vp=put(state.vp, self.seat, new_vp))

    def sentence(self, before: Ragami, after: Ragami) -> str:
        return _(
            "{name} {amount} VP, now {vp}",
            name=before.name(self.seat),
            amount=signed(self.amount),
            vp=after.vp[self.seat],
        )


class Resolve(Entry, frozen=True, tag="resolve"):
    seat: int
    die: int
    saints: tuple[int, ...] = ()  # These seats own the Saints at the conflict.
    helper: int | None = None  # This seat owns the second Ragami there.
    slot: int | None = None  # It says which of the six dice, if the table follows them.

    def apply(self, state: Ragami) -> Ragami:
        state.check_seat(self.seat)
        check_die(self.die)
        self._check_saints(state)
        self._check_helper(state)
        vp = add(state.vp, self.seat, self.die)
        for owner in self.saints:
            state.check_seat(owner)
            vp = add(vp, owner, 1)
        conflicts = add(state.conflicts, self.seat, 1)
        return state.but(vp=vp, conflicts=conflicts, dice=self._dice_left(state))

    def _check_saints(self, state: Ragami) -> None:
        if len(set(self.saints)) < len(self.saints):
            raise Refused(_("Each player has only one Saint"))
        if self.seat in self.saints:
            name = state.name(self.seat)
            raise Refused(_("{name}’s own Saint cannot be at the conflict", name=name))

    def _check_helper(self, state: Ragami) -> None:
        if self.helper is None:
            return
        state.check_seat(self.helper)
        if self.helper == self.seat:
            raise Refused(_("The helping Ragami must be another player’s"))
        if self.helper in self.saints:
            name = state.name(self.helper)
            raise Refused(_("{name}’s Ragami and Saint cannot share a space", name=name))

    def _dice_left(self, state: Ragami) -> tuple[int, ...]:
        if self.slot is None:
            return state.dice
        check_slot(self.slot)
        if state.dice[self.slot] != self.die:
            raise Refused(_("That conflict die does not show {die}", die=self.die))
        return put(state.dice, self.slot, OFF_BOARD)

    def sentence(self, before: Ragami, after: Ragami) -> str:
        parts = [_("{name} resolved a {die}", name=before.name(self.seat), die=self.die)]
        if self.saints:
            owners = listed(_("{name}’s", name=before.name(owner)) for owner in self.saints)
            parts.append(
                ngettext("{owners} Saint +1", "{owners} Saint +1", len(self.saints), owners=owners)
            )
        if self.helper is not None:
            parts.append(
                _(
                    "{name} takes {helpers_cubes} cubes",
                    name=before.name(self.helper),
                    helpers_cubes=HELPERS_CUBES,
                )
            )
        return " · ".join(parts)


class Fail(SeatEntry, frozen=True, tag="fail"):
    twice: bool = False  # A card rolled the Power die twice.

    words = N_("{name} failed · nothing is spent; move to a block next door")

    def apply(self, state: Ragami) -> Ragami:
        state.check_seat(self.seat)
        return state

    def sentence(self, before: State, after: State) -> str:
        if not self.twice:
            return super().sentence(before, after)
        return _(
            "{name} failed · discard the card that rolled twice; move to a block next door",
            name=before.name(self.seat),
        )


class NextRound(Entry, frozen=True, tag="next_round"):
    chips: int
    dice: tuple[int, ...] = ()  # These are newly placed, if the table follows the dice.
    vp: tuple[int, ...] = ()  # Each seat's VP from its Virtue die belongs to the new round.

    def apply(self, state: Ragami) -> Ragami:
        within(self.chips, 0, state.chips, _("The chips drawn"))
        if self.dice:
            self._check_room(state)
        dice = state.aged_dice
        for die in self.dice:
            check_die(die)
            free_slot = dice.index(OFF_BOARD)
            dice = put(dice, free_slot, die)
        begun = state.in_round(state.round + 1)
        begun = begun.but(chips=state.chips - self.chips, dice=dice)
        return with_checklist_vp(begun, self.vp)

    def _check_room(self, state: Ragami) -> None:
        has_a_chip_each = len(self.dice) == self.chips
        if not has_a_chip_each or len(self.dice) > state.dice_to_place:
            raise Refused(
                _(
                    "There is room for {dice_to_place} new dice, with one chip each",
                    dice_to_place=state.dice_to_place,
                )
            )

    def sentence(self, before: Ragami, after: Ragami) -> str:
        starter = after.name(after.first_player)
        drawn = ngettext("{n} chip drawn", "{n} chips drawn", self.chips)
        return side_by_side(
            _("Round {round} began", round=after.round),
            drawn,
            _("{name} starts", name=starter),
            gains_in_words(before, self.vp),
        )


class SetRound(Entry, frozen=True, tag="set_round"):
    """Says how things stand when the table starts to follow the rounds."""

    round: int
    chips: int
    first: int  # This seat has the first player's cube.

    def apply(self, state: Ragami) -> State:
        in_round = Correct("round", self.round).apply(state)
        with_chips = Correct("chips", self.chips).apply(in_round)
        return FirstPlayer(self.first).apply(with_chips)

    def sentence(self, before: Ragami, after: Ragami) -> str:
        return side_by_side(
            _("Round {n}", n=self.round),
            ngettext("{n} chip left", "{n} chips left", self.chips),
            _("{name} starts", name=before.name(self.first)),
        )


class SetDie(Entry, frozen=True, tag="set_die"):
    """A card moved a conflict die, or it was corrected. A die of 0 is off the board."""

    slot: int
    die: int

    def apply(self, state: Ragami) -> Ragami:
        check_slot(self.slot)
        check_die(self.die, lowest=OFF_BOARD)
        return state.but(dice=put(state.dice, self.slot, self.die))

    def sentence(self, before: Ragami, after: Ragami) -> str:
        was = die_in_words(before.dice[self.slot])
        now = die_in_words(self.die)
        return _("A conflict die went from {was} to {now}", was=was, now=now)


class PlaceDice(Entry, frozen=True, tag="place_dice"):
    """Says which conflict dice are on the board when the table starts to follow them."""

    dice: tuple[int, ...]

    def apply(self, state: Ragami) -> Ragami:
        within(len(self.dice), 0, CONFLICT_DICE, _("The number of conflict dice"))
        for die in self.dice:
            check_die(die)
        off_board = (OFF_BOARD,) * (CONFLICT_DICE - len(self.dice))
        return state.but(dice=self.dice + off_board)

    def sentence(self, before: Ragami, after: Ragami) -> str:
        if not self.dice:
            return _("Conflict dice placed: none")
        return _("Conflict dice placed: {dice}", dice=", ".join(map(str, self.dice)))


class Finish(Entry, frozen=True, tag="finish"):
    cubes: tuple[int, ...]
    vp: tuple[int, ...] = ()  # This is each seat's VP that was still waiting for a new round.

    def apply(self, state: Ragami) -> Ragami:
        state.check_one_each(self.cubes, _("The leftover cubes"))
        most_cubes = state.numbers["cubes"].high
        for seat, cubes in enumerate(self.cubes):
            within(cubes, 0, most_cubes, _("{name}’s cubes", name=state.name(seat)))
        return with_checklist_vp(state, self.vp).but(cubes=self.cubes, finished=True)

    def sentence(self, before: Ragami, after: Ragami) -> str:
        ended = ngettext(
            "The game ended, with {n} cube left over",
            "The game ended, with {n} cubes left over",
            sum(self.cubes),
        )
        return side_by_side(ended, gains_in_words(before, self.vp))
