"""The scores on the pad, and who wins by them."""

from collections import Counter
from functools import lru_cache
from typing import Any, ClassVar, NamedTuple, Self

from companion.basics.refusal import Refused, within
from companion.games.base import (
    COLOURS,
    Alert,
    HouseRule,
    Number,
    Outcome,
    Setup,
    Standing,
    State,
    Term,
    points,
    put,
)
from companion.games.names import identity
from companion.games.ranking import places
from companion.games.score_sheet import MOST, Bonus, ScoreSheet
from language import N_, _, figure, listed, ngettext, side_by_side

MOST_ROUNDS = 200
LARGEST_SCORE = 9_999_999  # in one box
# All that a play without a sheet says of itself.
LOWEST_WINS = HouseRule("lowest_wins", N_("Lowest score wins"), 0, 1, default=0, unstated=0)
TARGET = HouseRule("target", N_("Target"), 0, MOST, default=0, unstated=0)

EVERY_ROUND = frozenset(range(MOST_ROUNDS))

Row = tuple[int | None, ...]


class Place(NamedTuple):
    row: int
    side: int


class Allowance(NamedTuple):
    """Points given to a side in place of the rounds that it missed."""

    row: int  # the round at which it sat down
    side: int
    amount: int


def sheet_of(setup: Setup) -> ScoreSheet:
    if setup.sheet:
        return setup.sheet
    return ScoreSheet(
        winning="lowest" if LOWEST_WINS.of(setup) else "highest", target=TARGET.of(setup)
    )


@lru_cache(maxsize=32)
def _rows_of(bonus: Bonus, sheet: ScoreSheet) -> list[int]:
    names = set(map(identity, bonus.of))
    return [row for row, it in enumerate(sheet.categories) if identity(it.name) in names]


class Tally(State, frozen=True, kw_only=True):
    """Seats that share a score are a side, which is known by its first seat and scores there."""

    score: tuple[int, ...]  # on the counter
    rows: tuple[Row, ...] = ()  # a round or a category each
    present: tuple[frozenset[int], ...]  # the rounds for which each seat is at the table
    allowances: tuple[Allowance, ...] = ()
    picked: frozenset[int] | None = None  # the sides that the table says won

    numbers: ClassVar = {"score": Number(N_("{name}’s score"), -MOST, MOST)}

    @property
    def sheet(self) -> ScoreSheet:
        return sheet_of(self.setup)

    @property
    def is_scored_at_the_end(self) -> bool:
        sheet = self.sheet
        if sheet.scoring == "categories" and not sheet.in_turns:
            return True
        return not self.rows and set(self.score) == {sheet.start}

    # Sides

    def side_of(self, seat: int) -> int:
        sheet, teams = self.sheet, self.setup.teams
        return (
            0 if sheet.winning == "together" else teams.index(teams[seat]) if sheet.teams else seat
        )

    @property
    def sides(self) -> list[int]:
        return [seat for seat in self.seats if self.side_of(seat) == seat]

    @property
    def sides_playing(self) -> list[int]:
        return sorted(set(map(self.side_of, self.playing)))

    def members(self, side: int) -> list[int]:
        sheet = self.sheet
        is_shared = sheet.teams or sheet.winning == "together"
        return [seat for seat in self.seats if self.side_of(seat) == side] if is_shared else [side]

    def side_name(self, side: int) -> str:
        members = self.members(side)
        if len(members) == len(self.seats) > 1:
            return _("Everyone")
        if len(members) > 2:
            return _("Team {n}", n=self.setup.teams[side])
        return " & ".join(map(self.name, members))

    def check_joined(self, seat: int) -> None:
        if len(self.seats) <= seat < len(COLOURS):
            raise Refused(_("That player has not joined the game"))
        within(seat, 0, len(self.seats) - 1, _("The seat"))

    def check_seat(self, seat: int) -> None:
        self.check_joined(seat)
        super().check_seat(seat)

    def check_scoring(self, *ways: str) -> None:
        if self.sheet.scoring not in ways:
            raise Refused(_("This game’s scoring is “{way}”", way=self.sheet.scoring))

    # Scores

    def box(self, row: int, side: int) -> int | None:
        return self.rows[row][side] if row < len(self.rows) else None

    def points_in(self, row: int, side: int) -> int | None:
        count, categories = self.box(row, side), self.sheet.categories
        return categories[row].points(count) if categories and count is not None else count

    def towards(self, bonus: Bonus, side: int) -> int | None:
        filled = [
            it
            for row in _rows_of(bonus, self.sheet)
            if (it := self.points_in(row, side)) is not None
        ]
        return sum(filled) if filled else None

    def has_earned(self, bonus: Bonus, side: int) -> bool:
        so_far = self.towards(bonus, side)
        return so_far is not None and so_far >= bonus.reaching

    def _parts(self, side: int) -> list[tuple[str, int]]:
        """Of a side's total, by name. None of them is a blank."""
        sheet = self.sheet
        if sheet.scoring == "counter":
            return [("", self.score[side])]
        boxes = [(row, it[side]) for row, it in enumerate(self.rows)]
        if not sheet.categories:
            filled = [count for _row, count in boxes if count is not None]
            allowed = [(_("for rounds missed"), n)] if (n := self.allowed(side)) else []
            return ([("", sum(filled))] if filled else []) + allowed
        parts = [
            (sheet.categories[row].label, sheet.categories[row].points(count))
            for row, count in boxes
            if count is not None
        ]
        return parts + [(it.label, it.points) for it in sheet.bonuses if self.has_earned(it, side)]

    def allowed(self, side: int) -> int:
        return sum(it.amount for it in self.allowances if it.side == side)

    def total(self, side: int) -> int | None:
        parts = self._parts(side)
        return sum(amount for _name, amount in parts) if parts else None

    @property
    def target_reached(self) -> bool:
        sheet = self.sheet
        if not sheet.target:
            return False
        if sheet.start > sheet.target:
            return min(self.scores()) <= sheet.target
        return max(self.scores()) >= sheet.target

    def corrected(self, what: str, value: Any) -> Self:
        self.check_scoring("counter")
        changed = [seat for seat in self.seats if value[seat] != self.score[seat]]
        return self.counting(changed[0], value[changed[0]]) if changed else self

    def counting(self, seat: int, score: int) -> Self:
        members = self.members(self.side_of(seat))
        return self.but(
            score=tuple(score if it in members else self.score[it] for it in self.seats)
        )

    # Rounds

    def missing(self, row: int) -> list[int]:
        """The sides that are due a score there."""
        is_round = self.sheet.scoring == "rounds"
        if not is_round and self.sheet.categories[row].optional:
            return []
        seats = [it for it in self.seats if row in self.present[it]] if is_round else self.playing
        return [
            side for side in sorted(set(map(self.side_of, seats))) if self.box(row, side) is None
        ]

    @property
    def round(self) -> int:
        """The one being scored, from 0."""
        last = len(self.rows) - 1
        return last if self.rows and self.missing(last) else min(last + 1, MOST_ROUNDS - 1)

    def is_passed_over(self, row: int, side: int) -> bool:
        """A round's blank, where scoring has gone on to a later seat or round."""
        if self.sheet.scoring != "rounds" or side not in self.missing(row):
            return False
        return row < self.round or any(self.box(row, it) is not None for it in self.seats[side:])

    def dealer(self, round_: int) -> int:
        dealer = self.setup.first - 1
        for each in range(round_ + 1):
            seats = [it for it in self.seats if each in self.present[it]] or self.playing
            dealer = next((seat for seat in seats if seat > dealer), seats[0])
        return dealer

    def without(self, seat: int) -> Self:
        stayed = self.present[seat].intersection(range(self.round))
        return super().without(seat).but(present=put(self.present, seat, stayed))

    def standing_at(self, seat: int, score: int | None) -> Self:
        """With that total for someone who has just sat down. None leaves it as it is."""
        if score is None:
            return self
        self.check_scoring("counter", "rounds")
        most = self.largest_start
        within(score, -most, most, _("A score"))
        if self.sheet.scoring == "counter":
            return self.counting(seat, score)
        side = self.side_of(seat)
        allowance = Allowance(self.round, side, score - (self.total(side) or 0))
        return self.but(allowances=(*self.allowances, allowance))

    @property
    def largest_start(self) -> int:
        return MOST if self.sheet.scoring == "counter" else LARGEST_SCORE

    # The result

    def unscored(self) -> list[Place]:
        """The blanks that look forgotten. A category skipped on the way to a later one is not."""
        if not self.rows:
            return []
        rows = range(len(self.sheet.categories) or len(self.rows))
        blanks = [Place(row, side) for row in rows for side in self.missing(row)]
        if self.sheet.scoring == "rounds":
            return blanks
        if self.sheet.in_turns:
            to_go = Counter(side for _row, side in blanks)
            fewest = min(to_go[side] for side in self.sides_playing)
            return [it for it in blanks if to_go[it.side] > fewest or self.total(it.side) is None]
        last = {
            side: row
            for row in rows
            for side in self.sides
            if self.box(row, side) is not None and not self.sheet.categories[row].optional
        }
        used = {row for row in rows for side in self.sides if self.box(row, side) is not None}
        return [it for it in blanks if it.row in used and it.row > last.get(it.side, -1)]

    @property
    def is_won_by_score(self) -> bool:
        """Then picking only breaks a tie. A side on its own can lose, whatever it scored."""
        return self.sheet.is_ranked and len(self.sides) > 1

    def _merits(self) -> dict[int, tuple[int, ...]]:
        sign, playing = -1 if self.sheet.winning == "lowest" else 1, self.sides_playing
        totals = {side: self.total(side) for side in self.sides}
        return {
            side: (side in playing, it is not None, sign * (it or 0)) for side, it in totals.items()
        }

    @property
    def leaders(self) -> list[int]:
        """The sides with the best score, in a game that is won by it."""
        merits = self._merits() if self.is_won_by_score else {}
        best = max(merits.values(), default=())
        return [side for side, merit in merits.items() if merit == best and best[1]]

    @property
    def last_place_score(self) -> int | None:
        """Among those who are playing and have a score."""
        totals = [it for side in self.sides_playing if (it := self.total(side)) is not None]
        return (max if self.sheet.winning == "lowest" else min)(totals, default=None)

    def _places(self) -> dict[int, int]:
        picked, sides = self.picked or frozenset(), self.sides
        if not self.is_won_by_score:
            winners = sides if self.picked is None and self.sheet.is_ranked else picked
            return {side: 1 if side in winners else 1 + max(1, len(winners)) for side in sides}
        if not (leaders := self.leaders):
            return dict.fromkeys(sides, 2)
        merits = [
            (*merit, side in picked and side in leaders) for side, merit in self._merits().items()
        ]
        return dict(zip(sides, places(merits), strict=True))

    def outcome(self) -> Outcome:
        by_side = self._places()
        rounds = range(len(self.rows) * (self.sheet.scoring == "rounds"))
        gaps = [side for row in rounds for side in self.missing(row)]
        standings = []
        for seat in self.seats:
            side = self.side_of(seat)
            terms = (
                Term(n, f"{figure(n)} {name}") if name else points(n)
                for name, n in self._parts(side)
            )
            note = side_by_side(
                _("team {n}", n=self.setup.teams[seat]) if self.setup.teams else "",
                _("left early") if seat in self.left else "",
                ngettext("{n} score missing", "{n} scores missing", gaps.count(side))
                if side in gaps
                else "",
            )
            standings.append(Standing(by_side[side], tuple(terms), note))
        return Outcome(tuple(standings), self._reason(by_side), has_places=bool(self.leaders))

    def _reason(self, by_side: dict[int, int]) -> str:
        if len(level := self.leaders) < 2:
            return ""
        winners = [side for side in level if by_side[side] == 1]
        total = figure(self.total(level[0]) or 0)
        if winners == level:
            return _("Tied on {total}, so the win is shared", total=total)
        return _(
            "Tied on {total}: the table gave it to {names}",
            total=total,
            names=listed(map(self.side_name, winners)),
        )

    def alert(self, before: Self) -> Alert | None:
        return Alert.WARNING if self.target_reached and not before.target_reached else None

    def scores(self) -> tuple[int, ...]:
        return tuple(self.total(self.side_of(seat)) or 0 for seat in self.seats)

    def milestones(self) -> list[tuple[str, tuple[int, ...]]]:
        names = [it.label for it in self.sheet.categories] or range(1, MOST_ROUNDS + 1)
        sides = list(map(self.side_of, self.seats))
        so_far, milestones = (0,) * len(sides), []
        for row in range(len(self.rows)):
            so_far = tuple(
                n + (self.points_in(row, side) or 0) for n, side in zip(so_far, sides, strict=True)
            )
            due = [it for it in self.allowances if it.row <= row or row == len(self.rows) - 1]
            totals = tuple(
                n + sum(it.amount for it in due if it.side == side)
                for n, side in zip(so_far, sides, strict=True)
            )
            milestones.append((str(names[row]), totals))
        return milestones

    def progress(self) -> int:
        rounds = len(self.rows) if self.finished else self.round + 1
        return rounds if self.sheet.scoring == "rounds" and rounds > 1 else 0

    def report(self) -> dict[str, Any]:
        seats: list[dict[str, Any]] = [{"total": self.total(self.side_of(it))} for it in self.seats]
        for seat, about in enumerate(seats):
            side = self.side_of(seat)
            if self.sheet.scoring == "rounds":
                about["rounds"] = [row[side] for row in self.rows]
                if allowed := self.allowed(side):
                    about["for_rounds_missed"] = allowed
            elif self.sheet.scoring == "categories":
                about["categories"] = dict(self._parts(side))
            if self.setup.teams:
                about["team"] = self.setup.teams[seat]
        return {"seats": seats}


def start(setup: Setup) -> Tally:
    if setup.sheet and any(setup.house_rules.values()):
        raise Refused(_("With a sheet, give `winning` and `target` there, and not as house rules"))
    seats = len(setup.players)
    return Tally(
        setup=setup, score=(sheet_of(setup).start,) * seats, present=(EVERY_ROUND,) * seats
    )
