"""Virtue Points, conflicts, rounds, chips and the conflict dice."""

from typing import Any, ClassVar, Self

from companion.games.base import Alert, HouseRule, Number, Outcome, Setup, State, Term
from companion.games.ranking import TieBreak, by_total, podium
from language import N_, _

TARGET = HouseRule("target", N_("VP target"), 1, 99, default=30, unstated=30)
BONUSES = (
    HouseRule("first_bonus", N_("First bonus"), 0, 20, default=7, unstated=7),
    HouseRule("second_bonus", N_("Second bonus"), 0, 20, default=4, unstated=4),
)
FACES = range(1, 7)
CONFLICT_DICE = 6
OFF_BOARD = 0
CHIPS = 30
DEMONS_AT_START = 4
MOST = 999_999  # no rule caps a score; this only keeps one on the screen


def neutral_saints(players: int) -> int:
    return 4 - players


class Ragami(State, frozen=True, kw_only=True):
    vp: tuple[int, ...]
    conflicts: tuple[int, ...]
    cubes: tuple[int, ...]  # left over at the end
    checklist_vp: tuple[int, ...]  # the part of `vp` that was gained between rounds
    chips: int
    first_player: int
    round: int = 1
    dice: tuple[int, ...] = (OFF_BOARD,) * CONFLICT_DICE

    numbers: ClassVar = {
        "vp": Number(N_("{name}’s VP"), 0, MOST),
        "conflicts": Number(N_("{name}’s resolved conflicts"), 0, 99),
        "cubes": Number(N_("{name}’s leftover cubes"), 0, 99),
        "chips": Number(N_("The number of chips"), 0, CHIPS),
        "round": Number(N_("The round"), 1, 99),
    }
    chart_title: ClassVar = N_("VP from start to finish")

    @property
    def last_round(self) -> bool:
        """It stands even if whoever reached the target has since left."""
        return not self.chips or max(self.vp) >= TARGET.of(self.setup)

    def in_round(self, number: int) -> Self:
        """The first player moves one seat on each round, past anyone who has left."""
        first, playing = self.first_player, self.playing
        for _step in range(1 + (number - self.round - 1) % len(playing)):
            first = next((seat for seat in playing if seat > first), playing[0])
        return self.but(round=number, first_player=first)

    @property
    def starter(self) -> int:
        return self.first_player

    def started_by(self, seat: int) -> Self:
        """They have the cube now, and it has come one seat on with each round."""
        first = (seat - (self.round - 1)) % len(self.seats)
        return super().started_by(first).but(first_player=seat)

    def corrected(self, what: str, value: Any) -> Self:
        return self.in_round(value) if what == "round" else super().corrected(what, value)

    @property
    def trailing(self) -> list[int]:
        fewest = min(self.vp[seat] for seat in self.playing)
        return [seat for seat in self.playing if self.vp[seat] == fewest]

    @property
    def has_trailing_card(self) -> bool:
        return len(self.seats) > 2

    def trailing_card_power(self, seat: int) -> int:
        """The card that gives 4 to a player trailing alone, 2 if tied, and otherwise 1."""
        if seat not in self.trailing:
            return 1
        return 4 if len(self.trailing) == 1 else 2

    @property
    def aged_dice(self) -> tuple[int, ...]:
        """The dice after a round: each rises by 1, and a 7 leaves the board."""
        return tuple(die + 1 if die and die + 1 in FACES else OFF_BOARD for die in self.dice)

    @property
    def dice_to_place(self) -> int:
        """How many dice the next round places; each takes a chip."""
        return min(self.aged_dice.count(OFF_BOARD), self.chips)

    def bonuses(self) -> dict[int, Term]:
        entrants = {seat: self.conflicts[seat] for seat in self.playing if self.conflicts[seat]}
        feats = N_("{bonus} most conflicts"), N_("{bonus} second-most conflicts")
        amounts = [rule.of(self.setup) for rule in BONUSES]
        return {
            seat: Term(amounts[step], _(feats[step], bonus=amounts[step]), stage=3 - step)
            for seat, step in podium(entrants).items()
        }

    def alert(self, before: Self) -> Alert | None:
        return Alert.WARNING if self.last_round and not before.last_round else None

    def scores(self) -> tuple[int, ...]:
        return self.vp

    def progress(self) -> int:
        return self.round if self.round > 1 else 0  # The table may not be counting rounds.

    def outcome(self) -> Outcome:
        terms = [[Term(vp, _("{vp} VP", vp=vp))] for vp in self.vp]
        for seat, cubes in enumerate(self.cubes):
            if cubes // 2:
                terms[seat].append(Term(cubes // 2, _("{vp} from cubes", vp=cubes // 2), stage=1))
        for seat, bonus in self.bonuses().items():
            terms[seat].append(bonus)
        deed = N_("{names} resolved more conflicts, {best} to {nearest}")
        return by_total(self, terms, [TieBreak(deed, self.conflicts)])

    def report(self) -> dict[str, Any]:
        bonuses = self.bonuses()
        return {
            "round": self.round,
            "chips": self.chips,
            "last_round": self.last_round,
            "seats": [
                {
                    "vp": self.vp[seat],
                    "conflicts": self.conflicts[seat],
                    "bonus": bonuses[seat].amount if seat in bonuses else 0,
                    "total": standing.total,
                }
                for seat, standing in enumerate(self.outcome().standings)
            ],
        }


def start(setup: Setup) -> Ragami:
    zeros = (0,) * len(setup.players)
    chips = CHIPS - CONFLICT_DICE - DEMONS_AT_START - neutral_saints(len(zeros))
    return Ragami(
        setup=setup,
        vp=zeros,
        conflicts=zeros,
        cubes=zeros,
        checklist_vp=zeros,
        chips=chips,
        first_player=setup.first,
    )
