"""What can happen on the score pad. Any member's seat stands for a whole side."""

from msgspec.structs import replace

from companion.basics.refusal import Refused, within
from companion.games.base import COLOURS, Changes, Entry, Latecomer, put
from companion.games.names import check_name
from companion.games.score_sheet import MOST
from companion.games.tally.state import LARGEST_SCORE, MOST_ROUNDS, Tally
from language import _, figure, listed, side_by_side, signed


def side_at(state: Tally, seat: int) -> int:
    state.check_joined(seat)
    return state.side_of(seat)


class Correction(Entry, frozen=True):
    is_correction = True


class Add(Entry, frozen=True, tag="add"):
    seat: int
    amount: int

    def apply(self, state: Tally) -> Tally:
        state.check_scoring("counter")
        if side_at(state, self.seat) not in state.sides_playing:
            state.check_seat(self.seat)
        score = state.score[self.seat] + self.amount
        within(score, -MOST, MOST, _("The new total"))
        return state.counting(self.seat, score)

    def sentence(self, before: Tally, after: Tally) -> str:
        name, score = before.side_name(before.side_of(self.seat)), figure(after.score[self.seat])
        return _("{name} {amount}, now {score}", name=name, amount=signed(self.amount), score=score)


class Score(Correction, frozen=True, tag="score"):
    """Fills one box, or changes it. None makes it blank."""

    seat: int
    row: int  # the round or the category, from 0
    value: int | None

    def apply(self, state: Tally) -> Tally:
        state.check_scoring("rounds", "categories")
        side, blank = side_at(state, self.seat), (None,) * len(state.seats)
        within(self.row, 0, (len(state.sheet.categories) or MOST_ROUNDS) - 1, _("The row"))
        within(self.value or 0, -LARGEST_SCORE, LARGEST_SCORE, _("A score"))
        rows = state.rows + (blank,) * (self.row + 1 - len(state.rows))
        rows = put(rows, self.row, put(rows[self.row], side, self.value))
        while rows and rows[-1] == blank:
            rows = rows[:-1]
        return state.but(rows=rows)

    def sentence(self, before: Tally, after: Tally) -> str:
        side, categories = before.side_of(self.seat), before.sheet.categories
        row = categories[self.row].label if categories else _("round {n}", n=self.row + 1)
        now, was = (
            _("blank") if it is None else figure(it)
            for it in (self.value, before.box(self.row, side))
        )
        words = {"name": before.side_name(side), "row": row, "now": now}
        if before.box(self.row, side) is None:
            return _("{name}, {row}: {now}", **words)
        return _("{name}, {row}: {now} (was {was})", was=was, **words)


class Join(Entry, frozen=True, tag="join"):
    """Someone takes a new last seat."""

    name: str
    team: int = 0
    score: int | None = None  # to start from, on a counter or in rounds

    def apply(self, state: Tally) -> Tally:
        check_name(self.name)
        seats, has_teams = len(state.seats), bool(state.setup.teams)
        within(seats + 1, 1, len(COLOURS), _("The number of players"))
        within(self.team, has_teams, len(COLOURS) * has_teams, _("A team’s number"))
        taken = set(map(state.setup.colour, state.seats))
        colour = next(it for it in COLOURS if it not in taken)
        after = state.changing(Changes(joined=(Latecomer(self.name, colour, self.team),)))
        side = after.side_of(seats)
        return after.but(
            score=(*state.score, state.sheet.start if side == seats else state.score[side]),
            rows=tuple((*row, None) for row in state.rows),
            present=(*state.present, frozenset(range(state.round, MOST_ROUNDS))),
        ).standing_at(seats, self.score)

    def sentence(self, before: Tally, after: Tally) -> str:
        if self.score is None:
            return _("{name} joined", name=after.name(-1))
        return _("{name} joined, on {score}", name=after.name(-1), score=figure(self.score))

    def meaning(self, before: Tally, after: Tally) -> object:
        return len(before.seats)  # Later entries name the seat by its number.


class Rejoin(Entry, frozen=True, tag="rejoin"):
    """Someone who left takes their seat again."""

    seat: int
    score: int | None = None  # to go on from, in place of the one that they left with

    def apply(self, state: Tally) -> Tally:
        state.check_joined(self.seat)
        if self.seat not in state.left:
            raise Refused(_("{name} has not left the game", name=state.name(self.seat)))
        rounds = state.present[self.seat].union(range(state.round, MOST_ROUNDS))
        after = state.but(
            left=state.left - {self.seat}, present=put(state.present, self.seat, rounds)
        )
        return after.standing_at(self.seat, self.score)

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
        return (
            _("The lowest score now wins") if self.lowest_wins else _("The highest score now wins")
        )


class PickWinners(Correction, frozen=True, tag="pick_winners"):
    """After the end. Where the scores decide, it only breaks their tie."""

    winners: tuple[int, ...]

    def apply(self, state: Tally) -> Tally:
        if not state.finished:
            raise Refused(_("Winners are picked once the game has ended"))
        picked = frozenset(side_at(state, seat) for seat in self.winners)
        if state.is_won_by_score and not (picked and picked <= set(state.leaders)):
            raise Refused(_("The winners must be among those with the best score"))
        return state.but(picked=picked)

    def sentence(self, before: Tally, after: Tally) -> str:
        names = [after.side_name(side) for side in sorted(after.picked or ())]
        return _("{names} won", names=listed(names)) if names else _("Nobody won")


class Finish(Entry, frozen=True, tag="finish"):
    winners: tuple[int, ...] | None = None

    def apply(self, state: Tally) -> Tally:
        if self.winners is None and not state.sheet.is_ranked:
            raise Refused(_("This game is not won by its scores, so it needs `winners`"))
        after = state.but(finished=True)
        return after if self.winners is None else PickWinners(self.winners).apply(after)

    def sentence(self, before: Tally, after: Tally) -> str:
        who = "" if self.winners is None else PickWinners(self.winners).sentence(before, after)
        return side_by_side(_("The game ended"), who)
