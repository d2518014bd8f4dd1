"""What can happen in Reign, battles aside."""

from typing import ClassVar

from companion.games.base import Entry, Refused, add, within
from companion.games.reign.state import MOST_PIECES, STONES, Reign
from companion.games.words import count, listed


def who_went_out(before: Reign, after: Reign) -> str:
    names = [before.name(seat) for seat in before.standing if not after.pieces[seat]]
    return f" · {listed(names)} {'is' if len(names) == 1 else 'are'} out" if names else ""


def what_fell(after: Reign) -> str:
    return f" · zone {after.zones_fallen} fell" if after.disaster else ""


class EndTurn(Entry, frozen=True, tag="end_turn"):
    ends_turn: ClassVar = True

    def apply(self, state: Reign) -> Reign:
        return state.after_turn()

    def sentence(self, before: Reign, after: Reign) -> str:
        return f"{before.name(before.turn)} ended turn {after.turns_ended}{what_fell(after)}"

    def meaning(self, before: Reign, after: Reign) -> object:
        return before.turn


class CatchUp(Entry, frozen=True, tag="catch_up"):
    """The presses that were forgotten, up to the seat that is really playing."""

    seat: int
    also_played: tuple[int, ...] = ()  # seats on the way that went out in a turn of their own

    ends_turn: ClassVar = True

    def apply(self, state: Reign) -> Reign:
        state.check_standing(self.seat)
        if state.turn == self.seat:
            raise Refused(f"It is already {state.name(self.seat)}’s turn")
        if not set(self.also_played) <= set(state.may_have_played_before(self.seat)):
            raise Refused("Only a seat on the way, which has just gone out, can also have played")
        after = state.after_turn()
        for seat in state.seats_up_to(self.seat):
            if state.pieces[seat] or seat in self.also_played:
                after = after.but(turn=seat).after_turn()
        return after.but(disaster=after.zones_fallen > state.zones_fallen)

    def sentence(self, before: Reign, after: Reign) -> str:
        missed = count(after.turns_ended - before.turns_ended, "turn")
        return f"Caught up {missed}, to {before.name(self.seat)}{what_fell(after)}"


class Loss(Entry, frozen=True, kw_only=True):
    """An entry that may put the seat to move out of the game."""

    # Whether that seat went out before it had played. None leaves it to the kind of entry.
    before_turn: bool | None = None

    def leaving(self, state: Reign, pieces: tuple[int, ...], is_toll: bool = False) -> Reign:
        assumed = is_toll and state.turn_untouched
        return state.after_losses(pieces, assumed if self.before_turn is None else self.before_turn)

    def meaning(self, before: Reign, after: Reign) -> object:
        was_asked = self.before_turn is not None
        put_mover_out = before.pieces[before.turn] and not after.pieces[before.turn]
        return before.turn if was_asked or put_mover_out else None


class Lose(Loss, frozen=True, tag="lose"):
    seat: int

    def apply(self, state: Reign) -> Reign:
        state.check_standing(self.seat)
        return self.leaving(state, add(state.pieces, self.seat, -1))

    def sentence(self, before: Reign, after: Reign) -> str:
        return f"{before.name(self.seat)} lost a piece{who_went_out(before, after)}"


class Casualties(Loss, frozen=True, tag="casualties"):
    lost: tuple[int, ...]

    def apply(self, state: Reign) -> Reign:
        state.check_one_each(self.lost, "The toll")
        for seat, lost in enumerate(self.lost):
            within(lost, 0, state.pieces[seat], f"{state.name(seat)}’s losses")
        pieces = tuple(state.pieces[seat] - self.lost[seat] for seat in state.seats)
        return self.leaving(state, pieces, is_toll=True)

    def sentence(self, before: Reign, after: Reign) -> str:
        tolls = [f"{before.name(seat)} −{lost}" for seat, lost in enumerate(self.lost) if lost]
        return f"Casualties: {', '.join(tolls) or 'none'}{who_went_out(before, after)}"


class Out(Loss, frozen=True, tag="out"):
    seats: tuple[int, ...]

    def apply(self, state: Reign) -> Reign:
        if not self.seats or len(set(self.seats)) < len(self.seats):
            raise Refused("Name each seat that is out once")
        for seat in self.seats:
            state.check_standing(seat)
        pieces = tuple(0 if seat in self.seats else state.pieces[seat] for seat in state.seats)
        return self.leaving(state, pieces, is_toll=True)

    def sentence(self, before: Reign, after: Reign) -> str:
        return f"{listed(map(before.name, self.seats))} went out"


class CountArmies(Loss, frozen=True, tag="count_armies"):
    pieces: tuple[int, ...]

    @property
    def is_correction(self) -> bool:
        return True

    def apply(self, state: Reign) -> Reign:
        state.check_one_each(self.pieces, "The count")
        for seat, pieces in enumerate(self.pieces):
            most = 0 if seat in state.left else MOST_PIECES
            within(pieces, 0, most, f"{state.name(seat)}’s pieces")
        return self.leaving(state, self.pieces)

    def sentence(self, before: Reign, after: Reign) -> str:
        armies = (f"{before.name(seat)} {pieces}" for seat, pieces in enumerate(self.pieces))
        return f"Armies counted: {', '.join(armies)}"


class CollectStone(Entry, frozen=True, tag="collect_stone"):
    seat: int

    def apply(self, state: Reign) -> Reign:
        state.check_standing(self.seat)
        if sum(state.stones) + state.stones_gone >= STONES:
            raise Refused(f"All {STONES} Power Stones have been collected")
        after = state.but(stones=add(state.stones, self.seat, 1))
        return after.after_mover_acts() if self.seat == state.turn else after

    def sentence(self, before: Reign, after: Reign) -> str:
        return f"{before.name(self.seat)} collected a Power Stone"


class SpendStone(Entry, frozen=True, tag="spend_stone"):
    """A stone used for extra movement."""

    seat: int

    def apply(self, state: Reign) -> Reign:
        state.check_standing(self.seat)
        if self.seat != state.turn:
            raise Refused(f"{state.name(self.seat)} can only move on their own turn")
        after = state.after_stone(self.seat)
        state.check_stone_in_hand(self.seat)
        return after.after_mover_acts()

    def sentence(self, before: Reign, after: Reign) -> str:
        return f"{before.name(self.seat)} spent a Power Stone on movement"
