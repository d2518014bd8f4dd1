"""Places, bonuses and tie-breaks. Seat order never decides any of them."""

from collections.abc import Mapping, Sequence
from functools import reduce
from typing import NamedTuple

from companion.games.base import Outcome, Standing, State, Term
from language import _, figure, listed


class TieBreak(NamedTuple):
    deed: str  # "{names} resolved more conflicts, {best} to {nearest}"
    values: Sequence[int]
    most_wins: bool = True


def places(merits: Sequence[tuple[int, ...]]) -> list[int]:
    """Competition places (1, 1, 3), the highest merit first."""
    return [1 + sum(other > merit for other in merits) for merit in merits]


def podium(merits: Mapping[int, int], second_after_tie: bool = True) -> dict[int, int]:
    """The seats with the best merit map to 0, and those with the next distinct one to 1."""
    best = sorted(set(merits.values()), reverse=True)[:2]
    if not second_after_tie and best and list(merits.values()).count(best[0]) > 1:
        best = best[:1]
    return {seat: best.index(merit) for seat, merit in merits.items() if merit in best}


def by_total(
    state: State, terms: Sequence[Sequence[Term]], tie_breaks: Sequence[TieBreak] = ()
) -> Outcome:
    """Rank on the sum of each seat's terms. Whoever left comes after those who stayed."""
    totals = [sum(term.amount for term in seat_terms) for seat_terms in terms]
    tests = [TieBreak("", totals), *tie_breaks]
    merits = [
        (seat not in state.left, *(t.values[seat] * (1 if t.most_wins else -1) for t in tests))
        for seat in state.seats
    ]
    standings = tuple(
        Standing(place, tuple(terms[seat]), _("left early") if seat in state.left else "")
        for seat, place in enumerate(places(merits))
    )
    winners = Outcome(standings).winners
    level = [seat for seat in state.playing if totals[seat] == totals[winners[0]]]
    if len(level) == 1:
        return Outcome(standings)
    steps = _tie_break_steps(state, winners, level, tie_breaks)
    how = reduce(lambda first, next_: _("{first}, then {next}", first=first, next=next_), steps)
    return Outcome(
        standings, _("Tied on {total}: {how}", total=figure(totals[winners[0]]), how=how)
    )


def _tie_break_steps(
    state: State, winners: list[int], level: list[int], tie_breaks: Sequence[TieBreak]
) -> list[str]:
    steps = []
    for test in tie_breaks:
        best = test.values[winners[0]]
        beaten = [test.values[seat] for seat in level if test.values[seat] != best]
        level = [seat for seat in level if test.values[seat] == best]
        if beaten:
            nearest = max(beaten) if test.most_wins else min(beaten)
            steps.append(
                _(test.deed, names=listed(map(state.name, level)), best=best, nearest=nearest)
            )
    if len(winners) > 1:
        steps.append(_("still tied, so the win is shared"))
    return steps
