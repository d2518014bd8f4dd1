"""What can happen on the score pad. Any member's seat stands for a whole side."""

from msgspec.structs import replace

from companion.basics.refusal import Refused, within
from companion.games.base import COLOURS, Changes, Entry, Latecomer
from companion.games.names import check_name
from companion.games.tally.grid import GridTally
from companion.games.tally.state import Tally
from language import _, figure, listed, side_by_side, signed


class Correction(Entry, frozen=True):
    is_correction = True


class Add(Entry, frozen=True, tag="add"):
    seat: int
    amount: int

    def apply(self, state: Tally) -> Tally:
        return state.adding(self.seat, self.amount)

    def sentence(self, before: Tally, after: Tally) -> str:
        name = before.side_name(before.side_of(self.seat))
        score = figure(after.score[self.seat])
        return _("{name} {amount}, now {score}", name=name, amount=signed(self.amount), score=score)


class Score(Correction, frozen=True, tag="score"):
    """Fills one box, or changes it."""

    seat: int
    row: int  # This is the round or the category, counting from 0.
    value: int | None  # None makes the box blank.

    def apply(self, state: Tally) -> Tally:
        return state.filling(self.seat, self.row, self.value)

    def sentence(self, before: GridTally, after: GridTally) -> str:
        side = before.side_of(self.seat)
        name = before.side_name(side)
        row = before.row_in_sentence(self.row)
        now = _("blank") if self.value is None else figure(self.value)
        was = before.box(self.row, side)
        if was is None:
            return _("{name}, {row}: {now}", name=name, row=row, now=now)
        return _("{name}, {row}: {now} (was {was})", name=name, row=row, now=now, was=figure(was))

    def meaning(self, before: Tally, after: Tally) -> object:
        return before.row_id(self.row)


class DeleteRound(Correction, frozen=True, tag="delete_round"):
    """Takes out a round that was entered by mistake. The later ones move up."""

    row: int

    def apply(self, state: Tally) -> Tally:
        return state.without_round(self.row)

    def sentence(self, before: Tally, after: Tally) -> str:
        return _("Round {n} is deleted", n=self.row + 1)

    def meaning(self, before: Tally, after: Tally) -> object:
        return before.row_id(self.row)


class Join(Entry, frozen=True, tag="join"):
    """Someone takes a new last seat."""

    name: str
    team: int = 0
    score: int | None = None  # They start from this, on a counter or in rounds.

    def apply(self, state: Tally) -> Tally:
        check_name(self.name)
        seat = len(state.seats)
        within(seat + 1, 1, len(COLOURS), _("The number of players"))
        has_teams = bool(state.setup.teams)
        first_team = 1 if has_teams else 0
        last_team = len(COLOURS) if has_teams else 0
        within(self.team, first_team, last_team, _("A team’s number"))
        after = state.joined_by(Latecomer(self.name, _free_colour(state), self.team))
        if self.score is None:
            return after
        return after.starting_from(seat, self.score)

    def sentence(self, before: Tally, after: Tally) -> str:
        name = after.name(after.seats[-1])
        if self.score is None:
            return _("{name} joined", name=name)
        return _("{name} joined, on {score}", name=name, score=figure(self.score))

    def meaning(self, before: Tally, after: Tally) -> object:
        return len(before.seats)  # Later entries name the seat by its number.


def _free_colour(state: Tally) -> str:
    taken = set(map(state.setup.colour, state.seats))
    return next(colour for colour in COLOURS if colour not in taken)


class Rejoin(Entry, frozen=True, tag="rejoin"):
    """Someone who left takes their seat again."""

    seat: int
    score: int | None = None  # They go on from this, in place of the score that they left with.

    def apply(self, state: Tally) -> Tally:
        state.check_joined(self.seat)
        if self.seat not in state.left:
            raise Refused(_("{name} has not left the game", name=state.name(self.seat)))
        after = state.rejoined_by(self.seat)
        if self.score is None:
            return after
        return after.starting_from(self.seat, self.score)

    def sentence(self, before: Tally, after: Tally) -> str:
        name = before.name(self.seat)
        if self.score is None:
            return _("{name} came back", name=name)
        return _("{name} came back, on {score}", name=name, score=figure(self.score))


class WayOfWinning(Correction, frozen=True, tag="way_of_winning"):
    lowest_wins: bool

    def apply(self, state: Tally) -> Tally:
        if not state.sheet.is_ranked:
            raise Refused(_("This game is not won by its scores"))
        sheet = replace(state.sheet, winning="lowest" if self.lowest_wins else "highest")
        return state.changing(Changes(sheet=sheet))

    def sentence(self, before: Tally, after: Tally) -> str:
        if self.lowest_wins:
            return _("The lowest score now wins")
        return _("The highest score now wins")


class PickWinners(Correction, frozen=True, tag="pick_winners"):
    """Says who won, after the end. Where the scores decide, it only breaks their tie."""

    winners: tuple[int, ...]

    def apply(self, state: Tally) -> Tally:
        if not state.finished:
            raise Refused(_("Winners are picked once the game has ended"))
        for seat in self.winners:
            state.check_joined(seat)
        picked = frozenset(map(state.side_of, self.winners))
        if state.is_won_by_score and (not picked or not picked.issubset(state.leaders)):
            raise Refused(_("The winners must be among those with the best score"))
        return state.but(picked=picked, picked_from=frozenset(state.leaders))

    def sentence(self, before: Tally, after: Tally) -> str:
        if not after.picked:
            return _("Nobody won")
        names = [after.side_name(side) for side in sorted(after.picked)]
        return _("{names} won", names=listed(names))


class Finish(Entry, frozen=True, tag="finish"):
    winners: tuple[int, ...] | None = None

    def apply(self, state: Tally) -> Tally:
        after = state.but(finished=True)
        if self.winners is not None:
            return PickWinners(self.winners).apply(after)
        if not state.sheet.is_ranked:
            raise Refused(_("This game is not won by its scores, so it needs `winners`"))
        return after

    def sentence(self, before: Tally, after: Tally) -> str:
        ended = _("The game ended")
        if self.winners is None:
            return ended
        return side_by_side(ended, PickWinners(self.winners).sentence(before, after))
