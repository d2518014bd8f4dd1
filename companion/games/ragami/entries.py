"""What can happen in Ragami."""

from companion.basics.refusal import Refused, within
from companion.games.base import Entry, SeatEntry, State, add, put
from companion.games.common import Correct, FirstPlayer
from companion.games.ragami.conflict import HELPERS_CUBES
from companion.games.ragami.state import CONFLICT_DICE, FACES, MOST, OFF_BOARD, Ragami
from language import N_, _, listed, ngettext, side_by_side, signed


def check_die(die: int, lowest: int = FACES[0]) -> None:
    within(die, lowest, FACES[-1], _("A conflict die"))


def check_slot(slot: int) -> None:
    within(slot, 0, CONFLICT_DICE - 1, _("The die’s slot"))


def with_checklist_vp(state: Ragami, vp: tuple[int, ...]) -> Ragami:
    """Someone who has left since gaining it still keeps it."""
    if not vp:
        return state
    state.check_one_each(vp, _("The VP between rounds"))
    for seat, amount in enumerate(vp):
        within(amount, 0, MOST - state.vp[seat], _("The VP between rounds"))
        state = state.but(
            vp=add(state.vp, seat, amount), checklist_vp=add(state.checklist_vp, seat, amount)
        )
    return state


def gains_in_words(state: Ragami, vp: tuple[int, ...]) -> str:
    gains = [f"{state.name(seat)} {signed(amount)}" for seat, amount in enumerate(vp) if amount]
    return _("VP: {gains}", gains=", ".join(gains)) if gains else ""


class Vp(Entry, frozen=True, tag="vp"):
    seat: int
    amount: int

    def apply(self, state: Ragami) -> Ragami:
        state.check_seat(self.seat)
        within(
            state.vp[self.seat] + self.amount, 0, MOST, _("{name}’s VP", name=state.name(self.seat))
        )
        return state.but(vp=add(state.vp, self.seat, self.amount))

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
    saints: tuple[int, ...] = ()  # their owners
    helper: int | None = None
    slot: int | None = None  # which of the six dice, if the table follows them

    def apply(self, state: Ragami) -> Ragami:
        state.check_seat(self.seat)
        check_die(self.die)
        if len(set(self.saints)) < len(self.saints):
            raise Refused(_("Each player has only one Saint"))
        if self.seat in self.saints:
            raise Refused(
                _("{name}’s own Saint cannot be at the conflict", name=state.name(self.seat))
            )
        if self.helper is not None:
            state.check_seat(self.helper)
            if self.helper == self.seat:
                raise Refused(_("The helping Ragami must be another player’s"))
            if self.helper in self.saints:
                raise Refused(
                    _(
                        "{name}’s Ragami and Saint cannot share a space",
                        name=state.name(self.helper),
                    )
                )
        vp = add(state.vp, self.seat, self.die)
        for owner in self.saints:
            state.check_seat(owner)
            vp = add(vp, owner, 1)
        dice = state.dice
        if self.slot is not None:
            check_slot(self.slot)
            if dice[self.slot] != self.die:
                raise Refused(_("That conflict die does not show {die}", die=self.die))
            dice = put(dice, self.slot, OFF_BOARD)
        return state.but(vp=vp, conflicts=add(state.conflicts, self.seat, 1), dice=dice)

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
    twice: bool = False  # a card rolled the Power die twice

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
    dice: tuple[int, ...] = ()  # the ones placed, if the table follows them
    vp: tuple[int, ...] = ()  # each seat's from its Virtue die, which belongs to the new round

    def apply(self, state: Ragami) -> Ragami:
        within(self.chips, 0, state.chips, _("The chips drawn"))
        dice = state.aged_dice
        if self.dice and not len(self.dice) == self.chips <= state.dice_to_place:
            raise Refused(
                _(
                    "There is room for {dice_to_place} new dice, with one chip each",
                    dice_to_place=state.dice_to_place,
                )
            )
        for die in self.dice:
            check_die(die)
            dice = put(dice, dice.index(OFF_BOARD), die)
        begun = state.in_round(state.round + 1).but(chips=state.chips - self.chips, dice=dice)
        return with_checklist_vp(begun, self.vp)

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
    """How things stand, when the table starts to follow the rounds."""

    round: int
    chips: int
    first: int  # who has the cube

    def apply(self, state: Ragami) -> State:
        after = Correct("chips", self.chips).apply(Correct("round", self.round).apply(state))
        return FirstPlayer(self.first).apply(after)

    def sentence(self, before: Ragami, after: Ragami) -> str:
        return side_by_side(
            _("Round {n}", n=self.round),
            ngettext("{n} chip left", "{n} chips left", self.chips),
            _("{name} starts", name=before.name(self.first)),
        )


class SetDie(Entry, frozen=True, tag="set_die"):
    """A conflict die moved by a card, or corrected. 0 is off the board."""

    slot: int
    die: int

    def apply(self, state: Ragami) -> Ragami:
        check_slot(self.slot)
        check_die(self.die, OFF_BOARD)
        return state.but(dice=put(state.dice, self.slot, self.die))

    def sentence(self, before: Ragami, after: Ragami) -> str:
        was, now = (die or _("off the board") for die in (before.dice[self.slot], self.die))
        return _("A conflict die went from {was} to {now}", was=was, now=now)


class PlaceDice(Entry, frozen=True, tag="place_dice"):
    """The conflict dice that are on the board, when the table starts to follow them."""

    dice: tuple[int, ...]

    def apply(self, state: Ragami) -> Ragami:
        within(len(self.dice), 0, CONFLICT_DICE, _("The number of conflict dice"))
        for die in self.dice:
            check_die(die)
        return state.but(dice=self.dice + (OFF_BOARD,) * (CONFLICT_DICE - len(self.dice)))

    def sentence(self, before: Ragami, after: Ragami) -> str:
        dice = ", ".join(map(str, self.dice))
        return (
            _("Conflict dice placed: {dice}", dice=dice)
            if dice
            else _("Conflict dice placed: none")
        )


class Finish(Entry, frozen=True, tag="finish"):
    cubes: tuple[int, ...]
    vp: tuple[int, ...] = ()  # each seat's that was still waiting for a new round

    def apply(self, state: Ragami) -> Ragami:
        state.check_one_each(self.cubes, _("The leftover cubes"))
        for seat, cubes in enumerate(self.cubes):
            within(
                cubes, 0, state.numbers["cubes"].high, _("{name}’s cubes", name=state.name(seat))
            )
        return with_checklist_vp(state, self.vp).but(cubes=self.cubes, finished=True)

    def sentence(self, before: Ragami, after: Ragami) -> str:
        ended = ngettext(
            "The game ended, with {n} cube left over",
            "The game ended, with {n} cubes left over",
            sum(self.cubes),
        )
        return side_by_side(ended, gains_in_words(before, self.vp))
