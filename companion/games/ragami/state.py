"""Keeps Ragami's Virtue Points (VP), conflicts, rounds, chips and the conflict dice."""

from typing import Any, ClassVar, Self

from companion.games.base import HouseRule, Number, Outcome, Setup, State, Term
from companion.games.ranking import TieBreak, by_total, podium
from language import N_, _, ngettext

TARGET = HouseRule("target", N_("VP target"), 1, 99, default=30, unstated=30)
BONUSES = (
    HouseRule("first_bonus", N_("First bonus"), 0, 20, default=7, unstated=7),
    HouseRule("second_bonus", N_("Second bonus"), 0, 20, default=4, unstated=4),
)
BONUS_WORDS = (N_("{bonus} most conflicts"), N_("{bonus} second-most conflicts"))
FACES = range(1, 7)
CONFLICT_DICE = 6
OFF_BOARD = 0
CHIPS = 30
DEMONS_AT_START = 4
SAINTS = 4
CUBES_FOR_A_VP = 2
MOST_VP = 999_999  # No rule caps a score. This only keeps one on the screen.

# In the finale the cubes land first, then the second bonus, and the first bonus last.
CUBES_STAGE = 1
BONUS_STAGES = (3, 2)


def neutral_saints(players: int) -> int:
    return SAINTS - players


def _aged(die: int) -> int:
    if die == OFF_BOARD or die == FACES[-1]:
        return OFF_BOARD
    return die + 1


class Ragami(State, frozen=True, kw_only=True):
    vp: tuple[int, ...]
    conflicts: tuple[int, ...]
    cubes: tuple[int, ...]  # These are left over at the end.
    checklist_vp: tuple[int, ...]  # This part of `vp` was gained between rounds.
    chips: int
    first_player: int
    round: int = 1
    dice: tuple[int, ...] = (OFF_BOARD,) * CONFLICT_DICE

    numbers: ClassVar = {
        "vp": Number(N_("{name}’s VP"), 0, MOST_VP),
        "conflicts": Number(N_("{name}’s resolved conflicts"), 0, 99),
        "cubes": Number(N_("{name}’s leftover cubes"), 0, 99),
        "chips": Number(N_("The number of chips"), 0, CHIPS),
        "round": Number(N_("The round"), 1, 99),
    }
    chart_title: ClassVar = N_("VP from start to finish")

    @property
    def target(self) -> int:
        return TARGET.of(self.setup)

    @property
    def at_target(self) -> list[int]:
        """Returns the seats that have reached the VP target."""
        return [seat for seat in self.seats if self.vp[seat] >= self.target]

    def share_of_target(self, seat: int) -> float:
        """Returns how far that seat has come towards the target, from 0 to 1."""
        return min(1, self.vp[seat] / self.target)

    @property
    def last_round(self) -> bool:
        """Says whether this is the last round, even if whoever reached the target has left."""
        return self.chips == 0 or max(self.vp) >= self.target

    @property
    def turn_order(self) -> list[int]:
        """Returns the seats that are playing, clockwise from the first player."""
        from_first = [seat for seat in self.playing if seat >= self.first_player]
        before_first = [seat for seat in self.playing if seat < self.first_player]
        return from_first + before_first

    def in_round(self, number: int) -> Self:
        """Returns the state in that round. The first player moves one seat on with each round."""
        playing = len(self.playing)
        passes = (number - self.round) % playing
        if passes == 0:
            passes = playing  # A whole lap still takes the cube from someone who has left.
        first = self.first_player
        for _pass in range(passes):
            first = self._next_playing(first)
        return self.but(round=number, first_player=first)

    def _next_playing(self, seat: int) -> int:
        """Returns the next seat clockwise, past anyone who has left."""
        playing = self.playing
        for other in playing:
            if other > seat:
                return other
        return playing[0]

    @property
    def starter(self) -> int:
        return self.first_player

    def started_by(self, seat: int) -> Self:
        """Gives that seat the cube now, and counts back a seat a round to find who began."""
        rounds_played = self.round - 1
        began = (seat - rounds_played) % len(self.seats)
        return super().started_by(began).but(first_player=seat)

    def corrected(self, what: str, value: Any) -> Self:
        if what == "round":
            return self.in_round(value)
        return super().corrected(what, value)

    @property
    def trailing(self) -> list[int]:
        """Returns the seats that have the fewest VP."""
        fewest = min(self.vp[seat] for seat in self.playing)
        return [seat for seat in self.playing if self.vp[seat] == fewest]

    @property
    def has_neutral_ragami(self) -> bool:
        return len(self.seats) == 2

    @property
    def has_trailing_card(self) -> bool:
        return len(self.seats) > 2

    def trailing_card_power(self, seat: int) -> int:
        """Returns what the last-place card gives: 4 if trailing alone, 2 if tied, or else 1."""
        if seat not in self.trailing:
            return 1
        return 4 if len(self.trailing) == 1 else 2

    @property
    def aged_dice(self) -> tuple[int, ...]:
        """Returns the dice after a round: each rises by 1, and a 7 leaves the board."""
        return tuple(_aged(die) for die in self.dice)

    @property
    def dice_to_place(self) -> int:
        """Returns how many dice the next round places. Each takes a chip."""
        return min(self.aged_dice.count(OFF_BOARD), self.chips)

    def bonuses(self) -> dict[int, Term]:
        """Returns the bonus for resolved conflicts of each seat that would gain one."""
        entrants = {seat: self.conflicts[seat] for seat in self.playing if self.conflicts[seat]}
        bonuses = {}
        for seat, rank in podium(entrants).items():
            amount = BONUSES[rank].of(self.setup)
            words = _(BONUS_WORDS[rank], bonus=amount)
            bonuses[seat] = Term(amount, words, BONUS_STAGES[rank])
        return bonuses

    def scores(self) -> tuple[int, ...]:
        return self.vp

    def progress(self) -> int:
        return self.round if self.round > 1 else 0  # The table may not be counting rounds.

    def outcome(self) -> Outcome:
        terms = [[Term(vp, _("{vp} VP", vp=vp))] for vp in self.vp]
        for seat, cubes in enumerate(self.cubes):
            vp = cubes // CUBES_FOR_A_VP
            if vp:
                terms[seat].append(Term(vp, _("{vp} from cubes", vp=vp), CUBES_STAGE))
        for seat, bonus in self.bonuses().items():
            terms[seat].append(bonus)
        deed = N_("{names} resolved more conflicts, {best} to {nearest}")
        return by_total(self, terms, [TieBreak(deed, self.conflicts, in_words=resolved_in_words)])

    def report(self) -> dict[str, Any]:
        bonuses = self.bonuses()
        seats = []
        for seat, standing in enumerate(self.outcome().standings):
            figures = {
                "vp": self.vp[seat],
                "conflicts": self.conflicts[seat],
                "bonus": bonuses[seat].amount if seat in bonuses else 0,
                "total": standing.total,
            }
            seats.append(figures)
        return {
            "round": self.round,
            "chips": self.chips,
            "last_round": self.last_round,
            "seats": seats,
        }


def resolved_in_words(conflicts: int) -> str:
    return ngettext("{n} resolved", "{n} resolved", conflicts)


def start(setup: Setup) -> Ragami:
    players = len(setup.players)
    zeros = (0,) * players
    # Set-up uses a chip to place each conflict die, Demon and neutral Saint.
    chips = CHIPS - CONFLICT_DICE - DEMONS_AT_START - neutral_saints(players)
    return Ragami(
        setup=setup,
        vp=zeros,
        conflicts=zeros,
        cubes=zeros,
        checklist_vp=zeros,
        chips=chips,
        first_player=setup.first,
    )
