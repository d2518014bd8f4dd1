"""What every way of scoring shares: the sides, and who wins by their totals."""

from typing import Any, ClassVar, Self

from companion.basics.decimals import Points
from companion.basics.refusal import Refused, within
from companion.basics.shortening import short
from companion.games.base import (
    COLOURS,
    Alert,
    Changes,
    HouseRule,
    Latecomer,
    Number,
    Outcome,
    Setup,
    Standing,
    State,
    Term,
)
from companion.games.ranking import (
    Merit,
    TieBreak,
    level_with,
    notes_on_lower_ties,
    places,
    tie_break_phrases,
    tie_in_words,
)
from companion.games.score_sheet import MOST, ScoreSheet
from companion.games.tally.logged_ranks import ordered_by_ranks
from language import N_, _, figure, listed, side_by_side

LARGEST_SCORE = 9_999_999  # One box holds no more than this.
# These two are all that a play without a sheet says of itself.
LOWEST_WINS = HouseRule("lowest_wins", N_("Lowest score wins"), 0, 1, default=0, unstated=0)
TARGET = HouseRule("target", N_("Target"), 0, MOST, default=0, unstated=0)

RowOfBoxes = tuple[Points | None, ...]


def sheet_of(setup: Setup) -> ScoreSheet:
    """Returns the set-up's sheet. A play without one is a counter under its house rules."""
    if setup.sheet:
        return setup.sheet
    return ScoreSheet(
        winning="lowest" if LOWEST_WINS.of(setup) else "highest", target=TARGET.of(setup)
    )


class Tally(State, frozen=True, kw_only=True):
    """Seats that share a score are a side, which is known by its first seat and scores there."""

    score: tuple[int, ...]  # Only a counter changes these, but `Correct` reads them in any play.
    rows: tuple[RowOfBoxes, ...] = ()  # Each is a round or a category.
    picked: frozenset[int] | None = None  # The table says that these sides won.
    picked_from: frozenset[int] = frozenset()  # These sides were tied when it said so.
    ranks: tuple[int, ...] = ()  # A log gave the seats these ranks, or 0 for none.

    numbers: ClassVar = {"score": Number(N_("{name}’s score"), -MOST, MOST)}
    has_dealer: ClassVar[bool] = False
    largest_start: ClassVar[int] = 0  # At 0, a latecomer cannot be given a score to start from.

    @classmethod
    def start(cls, setup: Setup) -> Self:
        return cls(setup=setup, score=(sheet_of(setup).start,) * len(setup.players))

    @property
    def sheet(self) -> ScoreSheet:
        return sheet_of(self.setup)

    # Each way of scoring says what a side has scored.

    def total(self, side: int) -> Points | None:
        """Returns None while the side has no score at all."""
        raise NotImplementedError

    def terms(self, side: int) -> tuple[Term, ...]:
        """Returns the parts that add up to the side's total. A blank is no part."""
        raise NotImplementedError

    def note_on(self, side: int) -> str:
        """Returns what the standings should add about the side's total."""
        return ""

    def row_id(self, row: int) -> int:
        """Returns a number that stays with the row, even when an earlier round is deleted."""
        return row

    def report_on(self, side: int) -> dict[str, Any]:
        """Returns what `score --json` gives beside the side's total."""
        return {}

    def tie_breaks(self) -> list[TieBreak]:
        """Returns what decides between equal totals, in order."""
        return []

    # Each way of scoring accepts the changes that suit it, and refuses the rest.

    def adding(self, seat: int, amount: int) -> Self:
        """Returns the state with the amount added to the seat's counter."""
        raise self._wrong_way()

    def filling(self, seat: int, row: int, value: int | None) -> Self:
        """Returns the state with the value in one of the seat's boxes."""
        raise self._wrong_way()

    def starting_from(self, seat: int, score: int) -> Self:
        """Returns the state with that total for someone who has just sat down."""
        raise self._wrong_way()

    def corrected(self, what: str, value: Any) -> Self:
        raise self._wrong_way()

    def without_round(self, row: int) -> Self:
        """Returns the state with that round gone, and the later ones moved up."""
        raise self._wrong_way()

    def _wrong_way(self) -> Refused:
        return Refused(_("This game’s scoring is “{way}”", way=self.sheet.scoring))

    # Sides

    def side_of(self, seat: int) -> int:
        sheet = self.sheet
        if sheet.winning == "together":
            return 0
        if sheet.teams:
            teams = self.setup.teams
            return teams.index(teams[seat])
        return seat

    @property
    def sides(self) -> list[int]:
        return [seat for seat in self.seats if self.side_of(seat) == seat]

    @property
    def sides_playing(self) -> list[int]:
        return self.sides_of(self.playing)

    def sides_of(self, seats: list[int]) -> list[int]:
        return sorted(set(map(self.side_of, seats)))

    def members(self, side: int) -> list[int]:
        sheet = self.sheet
        if sheet.teams or sheet.winning == "together":
            return [seat for seat in self.seats if self.side_of(seat) == side]
        return [side]

    def side_name(self, side: int) -> str:
        members = self.members(side)
        if len(members) > 1 and len(members) == len(self.seats):
            return _("Everyone")
        if len(members) > 2:
            return _("Team {n}", n=self.setup.teams[side])
        return " & ".join(map(self.name, members))

    def short_side_name(self, side: int, most: int = 12) -> str:
        return short(self.side_name(side), most, self.setup.players)

    # Coming and going

    def check_joined(self, seat: int) -> None:
        if len(self.seats) <= seat < len(COLOURS):
            raise Refused(_("That player has not joined the game"))
        within(seat, 0, len(self.seats) - 1, _("The seat"))

    def check_seat(self, seat: int) -> None:
        self.check_joined(seat)
        super().check_seat(seat)

    def joined_by(self, latecomer: Latecomer) -> Self:
        """Returns the state with a new last seat. Someone who joins a side shares its score."""
        seat = len(self.seats)
        after = self.changing(Changes(joined=(latecomer,)))
        side = after.side_of(seat)
        score = self.sheet.start if side == seat else self.score[side]
        rows = tuple((*row, None) for row in self.rows)
        return after.but(score=(*self.score, score), rows=rows)

    def rejoined_by(self, seat: int) -> Self:
        return self.but(left=self.left - {seat})

    # Totals

    def scores(self) -> tuple[Points, ...]:
        return tuple(self.total(self.side_of(seat)) or 0 for seat in self.seats)

    @property
    def target_reached(self) -> bool:
        target = self.sheet.score_to_reach
        if target is None:
            return False
        counts_down = self.sheet.start > target
        if counts_down:
            return min(self.scores()) <= target
        return max(self.scores()) >= target

    def alert(self, before: Self) -> Alert | None:
        if self.target_reached and not before.target_reached:
            return Alert.WARNING
        return None

    @property
    def last_place_score(self) -> Points | None:
        """Returns the worst total among the sides that are playing and have one."""
        totals = [total for total in map(self.total, self.sides_playing) if total is not None]
        if self.sheet.winning == "lowest":
            return max(totals, default=None)
        return min(totals, default=None)

    # Who wins

    @property
    def is_won_by_score(self) -> bool:
        """Says whether the totals decide who wins, so that picking only breaks a tie.

        A side on its own can lose, whatever it scored.
        """
        return self.sheet.is_ranked and len(self.sides) > 1

    @property
    def leaders(self) -> list[int]:
        """Lists the sides with the best score and tie-breaks, in a game that is won by them."""
        if not self.is_won_by_score:
            return []
        merits = self._merits()
        best = max(merits.values())
        if not best.has_total:
            return []
        return [side for side, merit in merits.items() if merit == best]

    @property
    def tie_winners(self) -> set[int]:
        """Returns the leaders that the table has picked."""
        if not self.picked:
            return set()
        leaders = set(self.leaders)
        # The rule has not been applied to anyone whom a correction has since brought level.
        if self.sheet.tie_rule and not leaders <= self.picked_from:
            return set()
        return leaders.intersection(self.picked)

    @property
    def awaits_tie_rule(self) -> bool:
        """Says whether there is a tie for first place, which the sheet's rule has yet to settle."""
        return bool(self.sheet.tie_rule) and len(self.leaders) > 1 and not self.tie_winners

    def _merits(self) -> dict[int, Merit]:
        sign = -1 if self.sheet.winning == "lowest" else 1
        playing = self.sides_playing
        tie_breaks = self.tie_breaks()
        merits = {}
        for side in self.sides:
            total = self.total(side)
            numbers = tuple(tie_break.merit(side) for tie_break in tie_breaks)
            merits[side] = Merit(side in playing, total is not None, sign * (total or 0), numbers)
        return merits

    def _places_by_score(self, leaders: list[int]) -> dict[int, int]:
        if not leaders:  # Nobody has scored, so nobody wins.
            return dict.fromkeys(self.sides, 2)
        tie_winners = self.tie_winners
        merits = [(*merit, side in tie_winners) for side, merit in self._merits().items()]
        return dict(zip(self.sides, places(merits), strict=True))

    def _places_as_picked(self) -> dict[int, int]:
        winners = self.picked or frozenset()
        if self.picked is None and self.sheet.is_ranked:  # A lone side wins until it says not.
            winners = frozenset(self.sides)
        losers_place = 1 + max(1, len(winners))
        return {side: 1 if side in winners else losers_place for side in self.sides}

    def outcome(self) -> Outcome:
        leaders = self.leaders
        if self.is_won_by_score:
            place_of = self._places_by_score(leaders)
        else:
            place_of = self._places_as_picked()
        has_places = bool(leaders)
        if self.ranks:
            place_of = ordered_by_ranks(place_of, self.ranks)
            has_places = has_places or 1 in place_of.values()
        tie_notes = notes_on_lower_ties(self._merits(), self.tie_breaks())
        standings = tuple(self._standing(seat, place_of, tie_notes) for seat in self.seats)
        return Outcome(standings, self._about_tie(leaders, place_of), has_places)

    def _standing(self, seat: int, place_of: dict[int, int], tie_notes: dict[int, str]) -> Standing:
        side = self.side_of(seat)
        notes = []
        if self.setup.teams:
            notes.append(_("team {n}", n=self.setup.teams[seat]))
        if seat in self.left:
            notes.append(_("left early"))
        notes.append(self.note_on(side))
        notes.append(tie_notes.get(side, ""))
        return Standing(place_of[side], self.terms(side), side_by_side(*notes))

    def _about_tie(self, leaders: list[int], place_of: dict[int, int]) -> str:
        if not leaders:
            return ""
        first = leaders[0]
        total = self.total(first) or 0
        level = level_with(first, self._merits())
        by_rows = tie_break_phrases(self.tie_breaks(), level, first, self.side_name)
        if len(leaders) == 1:
            return tie_in_words(total, by_rows) if by_rows else ""
        if self.awaits_tie_rule:
            rule = self.sheet.tie_rule_in_words
            return _("Tied on {total}. {rule}", total=figure(total), rule=rule)
        winners = [side for side in leaders if place_of[side] == 1]
        if winners != leaders:
            return tie_in_words(total, [*by_rows, self._about_pick(winners)])
        if by_rows:
            return tie_in_words(total, [*by_rows, _("stayed level")])
        if rows := [tie_break.row for tie_break in self.tie_breaks()]:
            words = N_("Tied on {total} and level on {rows}, so the win is shared")
            return _(words, total=figure(total), rows=listed(rows))
        return _("Tied on {total}, so the win is shared", total=figure(total))

    def _about_pick(self, winners: list[int]) -> str:
        names = listed(map(self.side_name, winners))
        if self.sheet.tie_rule:
            return _("the tie-break went to {names}", names=names)
        return _("the table gave it to {names}", names=names)

    def report(self) -> dict[str, Any]:
        seats = []
        for seat in self.seats:
            side = self.side_of(seat)
            about = {"total": self.total(side), **self.report_on(side)}
            if self.setup.teams:
                about["team"] = self.setup.teams[seat]
            seats.append(about)
        return {"seats": seats}
