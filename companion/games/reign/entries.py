"""What can happen in Reign, battles aside."""

from companion.basics.refusal import Refused, within
from companion.games.base import Entry, SeatEntry, State, add
from companion.games.common import Correct
from companion.games.reign.state import MOST_PIECES, MOST_STONES, Reign
from language import N_, _, listed, ngettext, side_by_side


def who_went_out(before: Reign, after: Reign) -> str:
    names = [before.name(seat) for seat in before.standing if not after.pieces[seat]]
    if not names:
        return ""
    return ngettext("{names} is out", "{names} are out", len(names), names=listed(names))


def what_fell(after: Reign) -> str:
    return _("a zone fell") if after.disaster else ""


class EndTurn(Entry, frozen=True, tag="end_turn"):
    ends_turn = True

    def apply(self, state: Reign) -> Reign:
        return state.after_turn()

    def sentence(self, before: Reign, after: Reign) -> str:
        ended = _(
            "{name} ended turn {number}", name=before.name(before.turn), number=after.turns_ended
        )
        return side_by_side(ended, what_fell(after))

    def meaning(self, before: Reign, after: Reign) -> object:
        return before.turn


class CatchUp(Entry, frozen=True, tag="catch_up"):
    """Makes up for forgotten presses of End turn, up to the seat that is really playing."""

    seat: int
    also_played: tuple[int, ...] = ()  # These seats on the way went out in a turn of their own.

    ends_turn = True

    def apply(self, state: Reign) -> Reign:
        state.check_standing(self.seat)
        if state.turn == self.seat:
            raise Refused(_("It is already {name}’s turn", name=state.name(self.seat)))
        if not set(self.also_played) <= set(state.may_have_played_before(self.seat)):
            raise Refused(
                _("Only a seat on the way, which has just gone out, can also have played")
            )
        after = state.after_turn()
        for seat in state.seats_up_to(self.seat):
            if state.pieces[seat] or seat in self.also_played:
                after = after.but(turn=seat).after_turn()
        zone_fell = after.zones_fallen > state.zones_fallen
        return after.but(disaster=zone_fell, turn_vouched_for=True)

    def sentence(self, before: Reign, after: Reign) -> str:
        missed = after.turns_ended - before.turns_ended
        name = before.name(self.seat)
        caught_up = ngettext(
            "Caught up {n} turn, to {name}", "Caught up {n} turns, to {name}", missed, name=name
        )
        return side_by_side(caught_up, what_fell(after))


class SetTurn(SeatEntry, frozen=True, tag="set_turn"):
    """Gives the turn to another seat, when the countdown is right as it is."""

    words = N_("It is {name}’s turn")

    def apply(self, state: Reign) -> Reign:
        state.check_standing(self.seat)
        return state.with_turn(self.seat).but(turn_vouched_for=True)


class TakeFallBack(Entry, frozen=True, tag="take_fall_back"):
    """Puts back the last zone that fell here, since it is still on the table."""

    countdown: int
    seat: int  # It is really this seat's turn.

    def apply(self, state: Reign) -> State:
        if not state.zones_fallen:
            raise Refused(_("No zone has fallen yet"))
        after = state.corrected("zones_fallen", state.zones_fallen - 1)
        if self.seat != state.turn:
            after = SetTurn(self.seat).apply(after)
        return Correct("countdown", self.countdown).apply(after)

    def check_new(self, state: Reign) -> None:
        Correct("countdown", self.countdown).check_new(state)

    def sentence(self, before: Reign, after: Reign) -> str:
        return _("The zone is back, and the countdown is {n}", n=self.countdown)

    def meaning(self, before: Reign, after: Reign) -> object:
        return before.zones_fallen


class Loss(Entry, frozen=True, kw_only=True):
    """Takes pieces off the board, and so may put the mover out of the game."""

    # This says whether the mover went out before it had played. None leaves it to `_leaving`.
    before_turn: bool | None = None

    def apply(self, state: Reign) -> Reign:
        raise NotImplementedError

    def _leaving(self, state: Reign, pieces: tuple[int, ...], is_toll: bool = False) -> Reign:
        """Returns the state in which the armies have only these pieces left."""
        before_turn = self.before_turn
        if before_turn is None:
            # A disaster takes its toll before the next turn is played.
            before_turn = is_toll and state.turn_untouched
        return state.after_losses(pieces, before_turn)

    def meaning(self, before: Reign, after: Reign) -> object:
        mover = before.turn
        was_asked = self.before_turn is not None
        puts_mover_out = before.pieces[mover] > 0 and after.pieces[mover] == 0
        if was_asked or puts_mover_out:
            return mover
        return None


class Lose(Loss, frozen=True, tag="lose"):
    seat: int

    def apply(self, state: Reign) -> Reign:
        state.check_standing(self.seat)
        return self._leaving(state, add(state.pieces, self.seat, -1))

    def sentence(self, before: Reign, after: Reign) -> str:
        lost = _("{name} lost a piece", name=before.name(self.seat))
        return side_by_side(lost, who_went_out(before, after))


class Casualties(Loss, frozen=True, tag="casualties"):
    """Takes from each army the pieces that fell with a zone."""

    lost: tuple[int, ...]

    def apply(self, state: Reign) -> Reign:
        state.check_one_each(self.lost, _("The list of losses"))
        for seat, lost in enumerate(self.lost):
            within(lost, 0, state.pieces[seat], _("{name}’s losses", name=state.name(seat)))
        pieces = tuple(state.pieces[seat] - self.lost[seat] for seat in state.seats)
        return self._leaving(state, pieces, is_toll=True)

    def sentence(self, before: Reign, after: Reign) -> str:
        tolls = [f"{before.name(seat)} −{lost}" for seat, lost in enumerate(self.lost) if lost]
        toll = _("Losses: {tolls}", tolls=", ".join(tolls)) if tolls else _("Losses: none")
        return side_by_side(toll, who_went_out(before, after))


class Out(Loss, frozen=True, tag="out"):
    seats: tuple[int, ...]

    def apply(self, state: Reign) -> Reign:
        has_repeats = len(set(self.seats)) < len(self.seats)
        if not self.seats or has_repeats:
            raise Refused(_("Name each seat that is out once"))
        for seat in self.seats:
            state.check_standing(seat)
        pieces = tuple(0 if seat in self.seats else state.pieces[seat] for seat in state.seats)
        return self._leaving(state, pieces, is_toll=True)

    def sentence(self, before: Reign, after: Reign) -> str:
        names = listed(map(before.name, self.seats))
        return ngettext("{names} went out", "{names} went out", len(self.seats), names=names)


class CountArmies(Loss, frozen=True, tag="count_armies"):
    pieces: tuple[int, ...]

    is_correction = True

    def apply(self, state: Reign) -> Reign:
        state.check_one_each(self.pieces, _("The count"))
        for seat, pieces in enumerate(self.pieces):
            most = 0 if seat in state.left else MOST_PIECES
            within(pieces, 0, most, _("{name}’s pieces", name=state.name(seat)))
        return self._leaving(state, self.pieces)

    def check_new(self, state: Reign) -> None:
        state.check_one_each(self.pieces, _("The count"))
        for seat in state.playing:
            Correct("pieces", self.pieces[seat], seat).check_new(state)

    def sentence(self, before: Reign, after: Reign) -> str:
        armies = (f"{before.name(seat)} {pieces}" for seat, pieces in enumerate(self.pieces))
        return _("Armies counted: {armies}", armies=", ".join(armies))


class CollectStone(SeatEntry, frozen=True, tag="collect_stone"):
    words = N_("{name} collected a Power Stone")

    def apply(self, state: Reign) -> Reign:
        state.check_standing(self.seat)
        state.check_stone_on_board()
        after = state.but(stones=add(state.stones, self.seat, 1))
        if self.seat == state.turn:
            return after.after_mover_acts()
        return after


class SpendStone(SeatEntry, frozen=True, tag="spend_stone"):
    """Spends a stone in hand on extra movement."""

    words = N_("{name} spent a Power Stone on movement")

    def apply(self, state: Reign) -> Reign:
        state.check_standing(self.seat)
        if self.seat != state.turn:
            raise Refused(_("{name} can only move on their own turn", name=state.name(self.seat)))
        state.check_no_stone_used(self.seat)
        if not state.stones[self.seat]:
            raise Refused(_("{name} has no Power Stone in hand", name=state.name(self.seat)))
        return state.after_stone(self.seat).after_mover_acts()


class UseStone(SeatEntry, frozen=True, tag="use_stone"):
    """Spends a stone on movement, or on either side of a fight."""

    words = N_("{name} spent a Power Stone")

    def apply(self, state: Reign) -> Reign:
        state.check_standing(self.seat)
        if not state.stones[self.seat]:
            # The hand is empty here, so the stone must have been collected unseen.
            state.check_stone_on_board()
        return state.after_stone(self.seat).after_mover_acts()


class CountStones(Entry, frozen=True, tag="count_stones"):
    stones: tuple[int, ...]

    def apply(self, state: Reign) -> Reign:
        state.check_one_each(self.stones, _("The count"))
        for seat, stones in enumerate(self.stones):
            within(stones, 0, MOST_STONES, state.numbers["stones"].named(state, seat))
        in_hands = sum(self.stones)
        within(in_hands, 0, MOST_STONES, _("The stones in all hands"))
        gone = min(state.stones_gone, MOST_STONES - in_hands)
        return state.but(stones=self.stones, stones_gone=gone)

    def sentence(self, before: Reign, after: Reign) -> str:
        hands = (f"{before.name(seat)} {stones}" for seat, stones in enumerate(self.stones))
        return _("Power Stones counted: {hands}", hands=", ".join(hands))
