"""What can happen in Reign, battles aside."""

from companion.basics.refusal import Refused, within
from companion.games.base import Entry, SeatEntry, State, add
from companion.games.common import Correct
from companion.games.reign.state import MOST_PIECES, STONES, Reign
from language import N_, _, listed, ngettext, side_by_side


def who_went_out(before: Reign, after: Reign) -> str:
    names = [before.name(seat) for seat in before.standing if not after.pieces[seat]]
    return (
        ngettext("{names} is out", "{names} are out", len(names), names=listed(names))
        if names
        else ""
    )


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
    """The presses that were forgotten, up to the seat that is really playing."""

    seat: int
    also_played: tuple[int, ...] = ()  # seats on the way that went out in a turn of their own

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
        return after.but(disaster=after.zones_fallen > state.zones_fallen, turn_vouched_for=True)

    def sentence(self, before: Reign, after: Reign) -> str:
        missed, name = after.turns_ended - before.turns_ended, before.name(self.seat)
        caught_up = ngettext(
            "Caught up {n} turn, to {name}", "Caught up {n} turns, to {name}", missed, name=name
        )
        return side_by_side(caught_up, what_fell(after))


class SetTurn(SeatEntry, frozen=True, tag="set_turn"):
    """The countdown is right, but it is another seat's turn."""

    words = N_("It is {name}’s turn")

    def apply(self, state: Reign) -> Reign:
        state.check_standing(self.seat)
        return state.with_turn(self.seat).but(turn_vouched_for=True)


class TakeFallBack(Entry, frozen=True, tag="take_fall_back"):
    """The last zone to fall here is still on the table."""

    countdown: int
    seat: int  # whose turn it really is

    def apply(self, state: Reign) -> State:
        if not state.zones_fallen:
            raise Refused(_("No zone has fallen yet"))
        standing = state.corrected("zones_fallen", state.zones_fallen - 1)
        if self.seat != state.turn:
            standing = SetTurn(self.seat).apply(standing)
        return Correct("countdown", self.countdown).apply(standing)

    def check_new(self, state: Reign) -> None:
        Correct("countdown", self.countdown).check_new(state)

    def sentence(self, before: Reign, after: Reign) -> str:
        return _("The zone is back, and the countdown is {n}", n=self.countdown)

    def meaning(self, before: Reign, after: Reign) -> object:
        return before.zones_fallen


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
        lost = _("{name} lost a piece", name=before.name(self.seat))
        return side_by_side(lost, who_went_out(before, after))


class Casualties(Loss, frozen=True, tag="casualties"):
    lost: tuple[int, ...]

    def apply(self, state: Reign) -> Reign:
        state.check_one_each(self.lost, _("The list of losses"))
        for seat, lost in enumerate(self.lost):
            within(lost, 0, state.pieces[seat], _("{name}’s losses", name=state.name(seat)))
        pieces = tuple(state.pieces[seat] - self.lost[seat] for seat in state.seats)
        return self.leaving(state, pieces, is_toll=True)

    def sentence(self, before: Reign, after: Reign) -> str:
        tolls = [f"{before.name(seat)} −{lost}" for seat, lost in enumerate(self.lost) if lost]
        toll = _("Losses: {tolls}", tolls=", ".join(tolls)) if tolls else _("Losses: none")
        return side_by_side(toll, who_went_out(before, after))


class Out(Loss, frozen=True, tag="out"):
    seats: tuple[int, ...]

    def apply(self, state: Reign) -> Reign:
        if not self.seats or len(set(self.seats)) < len(self.seats):
            raise Refused(_("Name each seat that is out once"))
        for seat in self.seats:
            state.check_standing(seat)
        pieces = tuple(0 if seat in self.seats else state.pieces[seat] for seat in state.seats)
        return self.leaving(state, pieces, is_toll=True)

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
        return self.leaving(state, self.pieces)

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
        return after.after_mover_acts() if self.seat == state.turn else after


class SpendStone(SeatEntry, frozen=True, tag="spend_stone"):
    """A stone in hand, used for extra movement."""

    words = N_("{name} spent a Power Stone on movement")

    def apply(self, state: Reign) -> Reign:
        state.check_standing(self.seat)
        if self.seat != state.turn:
            raise Refused(_("{name} can only move on their own turn", name=state.name(self.seat)))
        after = state.after_stone(self.seat)
        if not state.stones[self.seat]:
            raise Refused(_("{name} has no Power Stone in hand", name=state.name(self.seat)))
        return after.after_mover_acts()


class UseStone(SeatEntry, frozen=True, tag="use_stone"):
    """For movement, or on either side of a fight. From an empty hand, it was collected unseen."""

    words = N_("{name} spent a Power Stone")

    def apply(self, state: Reign) -> Reign:
        state.check_standing(self.seat)
        if not state.stones[self.seat]:
            state.check_stone_on_board()
        return state.after_stone(self.seat).after_mover_acts()


class CountStones(Entry, frozen=True, tag="count_stones"):
    stones: tuple[int, ...]

    def apply(self, state: Reign) -> Reign:
        state.check_one_each(self.stones, _("The count"))
        for seat, stones in enumerate(self.stones):
            within(stones, 0, STONES, state.numbers["stones"].named(state, seat))
        within(sum(self.stones), 0, STONES, _("The stones in all hands"))
        gone = min(state.stones_gone, STONES - sum(self.stones))
        return state.but(stones=self.stones, stones_gone=gone)

    def sentence(self, before: Reign, after: Reign) -> str:
        hands = (f"{before.name(seat)} {stones}" for seat, stones in enumerate(self.stones))
        return _("Power Stones counted: {hands}", hands=", ".join(hands))
