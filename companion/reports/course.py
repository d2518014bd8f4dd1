"""How the scores went during a finished play, as far as its entries can be trusted.

A correction says that a figure was wrong, but not since when. So whatever came before it is left
out, unless the game keeps its scores round by round and the correction has mended the round.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from companion.basics.decimals import Points
from companion.games.base import State, points
from companion.games.ragami.entries import NextRound, Vp
from companion.games.ragami.state import Ragami
from companion.games.regime.state import Regime
from companion.games.reign.entries import Casualties, CountArmies, Lose, Out
from companion.games.reign.state import Reign
from companion.games.tally.counter import CounterTally
from companion.games.tally.entries import Add
from companion.games.tally.rounds import RoundsTally
from companion.games.tally.state import Tally
from companion.play import Step
from language import _, ngettext

# Each side that has a score is here, by its first seat. More is better, so they are negated where
# the lowest score wins.
Figures = dict[int, Points]


class Checkpoint(NamedTuple):
    figures: Figures
    round: int | None = None  # This round had just ended.
    is_settled: bool = True  # Otherwise some sides may have had points that were yet to be entered.
    with_bonuses: Figures | None = None  # The table may have been shown these standings instead.

    @property
    def readings(self) -> list[Figures]:
        """Returns each way to read the scores. Whatever is said must be true of them all."""
        return [self.figures, self.with_bonuses] if self.with_bonuses else [self.figures]


class Course(NamedTuple):
    """The last checkpoint of a whole course is the end of play, before any bonus."""

    checkpoints: Sequence[Checkpoint] = ()
    is_whole: bool = False  # Nothing has been left out.
    is_by_rounds: bool = False  # Nothing is known of the scores within a round.


def course_of(steps: Sequence[Step]) -> Course:
    match steps[-1].after:
        case Reign():
            return _of_reign(steps)
        case Regime() as regime:
            return _of_regime(regime)
        case Ragami():
            return _of_ragami(steps)
        case CounterTally() as counter:
            return _of_counter(steps, counter)
        case RoundsTally() as rounds:
            return _of_rounds(rounds)
    # Categories are filled in any order, and nothing is known of any other game's entries.
    return Course()


def sides_of(state: State, seats: list[int]) -> list[int]:
    """Lists the sides that those seats are on. Outside the score pad, each seat is its own."""
    return state.sides_of(seats) if isinstance(state, Tally) else seats


def sign_of(state: State) -> int:
    """Returns -1 where the lowest score wins, and otherwise 1."""
    is_lowest = isinstance(state, Tally) and state.sheet.winning == "lowest"
    return -1 if is_lowest else 1


def amount_in_words(state: State, amount: Points) -> str:
    """Writes an amount of whatever the game counts."""
    if isinstance(state, Reign):
        return ngettext("{n} piece", "{n} pieces", int(amount))
    if isinstance(state, Ragami):
        return _("{vp} VP", vp=amount)
    return points(amount).words


# Games that are scored entry by entry


def _since_last(steps: Sequence[Step], is_correction: Callable[[Step], bool]) -> Sequence[Step]:
    """Returns the steps that follow the last correction."""
    for index in reversed(range(len(steps))):
        if is_correction(steps[index]):
            return steps[index + 1 :]
    return steps


def _by_seat(state: State) -> Figures:
    return dict(enumerate(state.scores()))


def _changes_a_score(step: Step) -> bool:
    return step.before.scores() != step.after.scores()


def _of_reign(steps: Sequence[Step]) -> Course:
    are_armies_counted = any(
        isinstance(step.entry, Lose | Casualties | CountArmies) for step in steps
    )
    if not are_armies_counted:
        return Course()
    trusted = _since_last(steps, _sets_an_army)
    checkpoints = [Checkpoint(_by_seat(step.before)) for step in trusted if _changes_a_score(step)]
    checkpoints.append(Checkpoint(_by_seat(steps[-1].after)))
    return Course(checkpoints, is_whole=len(trusted) == len(steps))


def _sets_an_army(step: Step) -> bool:
    """An army that goes all at once may have had losses that nobody entered."""
    goes_at_once = isinstance(step.entry, Out) or step.before.left != step.after.left
    return (goes_at_once or step.entry.is_correction) and _changes_a_score(step)


def _of_ragami(steps: Sequence[Step]) -> Course:
    trusted = _since_last(steps, _corrects_vp)
    numbered = {step.id for step in _since_last(trusted, _corrects_round)}
    checkpoints = []
    for step in trusted:
        before: Any = step.before
        if isinstance(step.entry, NextRound) and step.id in numbered:
            checkpoints.append(Checkpoint(_by_seat(before), before.round))
        elif _changes_a_score(step):
            checkpoints.append(Checkpoint(_by_seat(before)))
    checkpoints.append(Checkpoint(_by_seat(steps[-1].after)))
    return Course(checkpoints, is_whole=len(trusted) == len(steps))


def _corrects_vp(step: Step) -> bool:
    if isinstance(step.entry, Vp):
        return step.entry.amount < 0  # No rule takes VP away.
    return step.entry.is_correction and _changes_a_score(step)


def _corrects_round(step: Step) -> bool:
    is_next_round = isinstance(step.entry, NextRound)
    return step.before.progress() != step.after.progress() and not is_next_round


def _of_counter(steps: Sequence[Step], end: CounterTally) -> Course:
    """A table may enter its scores a side at a time, so they settle once every side has scored."""
    trusted = _since_last(steps, _corrects_counter)
    sign = sign_of(end)
    sides = end.sides
    finishers = set(end.sides_playing)
    yet_to_score = set(finishers)
    checkpoints = []
    for step in trusted:
        after: Any = step.after
        if isinstance(step.entry, Add):
            yet_to_score.discard(end.side_of(step.entry.seat))
        figures = {side: sign * after.score[side] for side in sides if side in after.seats}
        checkpoints.append(Checkpoint(figures, is_settled=not yet_to_score))
        if not yet_to_score:
            yet_to_score = set(finishers)
    return Course(checkpoints, is_whole=len(trusted) == len(steps))


def _corrects_counter(step: Step) -> bool:
    """Going against the counter's first key is how a table takes back too many points."""
    before: Any = step.before
    after: Any = step.after
    if isinstance(step.entry, Add):
        first_key: int = before.sheet.steps[0]
        return step.entry.amount * first_key < 0
    scores_of_earlier_seats = after.score[: len(before.score)]
    return bool(scores_of_earlier_seats != before.score)


# Games that are scored round by round


def _of_regime(end: Regime) -> Course:
    checkpoints = []
    for round_ in end.ended:
        # Whoever left later was still in the running for a bonus.
        absent = frozenset(seat for seat in end.left if not round_.is_scored(seat))
        then = end.but(rounds=end.rounds[: round_.number], left=absent)
        standings = then.outcome().standings
        totals = {seat: standing.total or 0 for seat, standing in enumerate(standings)}
        checkpoints.append(Checkpoint(_by_seat(then), round_.number, with_bonuses=totals))
    return Course(checkpoints, is_whole=True, is_by_rounds=True)


def _of_rounds(end: RoundsTally) -> Course:
    """Leaves out the rounds before a side was given points, and those from a missing score on."""
    sign = sign_of(end)
    sides = end.sides
    first_row = max((allowance.row for allowance in end.allowances), default=0)
    scorers = {allowance.side for allowance in end.allowances}
    checkpoints = []
    for row, (_name, totals) in enumerate(end.milestones()):
        if end.missing(row):
            break
        scorers.update(side for side in sides if end.box(row, side) is not None)
        if row >= first_row:
            figures = {side: sign * totals[side] for side in scorers}
            checkpoints.append(Checkpoint(figures, row + 1))
    return Course(checkpoints, is_whole=len(checkpoints) == len(end.rows), is_by_rounds=True)
