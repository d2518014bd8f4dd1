"""Works out places, bonuses and tie-breaks. Seat order never decides any of them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.basics.decimals import Points
from companion.games.base import Outcome, Standing, State, Term
from language import _, figure, listed


class TieBreak(NamedTuple):
    deed: str  # It reads like "{names} resolved more conflicts, {best} to {nearest}".
    values: Sequence[int]  # Each seat has one.
    most_wins: bool = True

    def merit(self, seat: int) -> int:
        """Returns the seat's value, with its sign turned if need be so that higher is better."""
        return self.values[seat] if self.most_wins else -self.values[seat]


def places(merits: Sequence[tuple[Points, ...]]) -> list[int]:
    """Returns each merit's place. The highest comes first, and a tie goes 1, 1, 3."""
    best_first = sorted(merits, reverse=True)
    return [best_first.index(merit) + 1 for merit in merits]


def podium(merits: Mapping[int, int], second_after_tie: bool = True) -> dict[int, int]:
    """Maps the seats with the best merit to 0, and those with the next best to 1."""
    if not merits:
        return {}
    best_first = sorted(set(merits.values()), reverse=True)
    is_first_tied = list(merits.values()).count(best_first[0]) > 1
    steps = 1 if is_first_tied and not second_after_tie else 2
    rewarded = best_first[:steps]
    return {seat: rewarded.index(merit) for seat, merit in merits.items() if merit in rewarded}


def by_total(
    state: State, terms: Sequence[Sequence[Term]], tie_breaks: Sequence[TieBreak] = ()
) -> Outcome:
    """Ranks the seats by the sum of their terms. Whoever left comes after those who stayed."""
    totals = [sum(term.amount for term in seat_terms) for seat_terms in terms]
    merits = []
    for seat in state.seats:
        has_stayed = seat not in state.left
        tie_break_merits = [tie_break.merit(seat) for tie_break in tie_breaks]
        merits.append((has_stayed, totals[seat], *tie_break_merits))

    standings = []
    for seat, place in enumerate(places(merits)):
        note = _("left early") if seat in state.left else ""
        standings.append(Standing(place, tuple(terms[seat]), note))
    outcome = Outcome(tuple(standings))

    winners = outcome.winners
    winning_total = totals[winners[0]]
    tied = [seat for seat in state.playing if totals[seat] == winning_total]
    if len(tied) == 1:
        return outcome
    how = _one_after_another(_tie_break_phrases(state, winners, tied, tie_breaks))
    reason = _("Tied on {total}: {how}", total=figure(winning_total), how=how)
    return Outcome(outcome.standings, reason)


def _tie_break_phrases(
    state: State, winners: list[int], tied: list[int], tie_breaks: Sequence[TieBreak]
) -> list[str]:
    """Returns a phrase for each tie-break that put someone out, and one for a shared win."""
    phrases = []
    for tie_break in tie_breaks:
        values = tie_break.values
        best = values[winners[0]]
        beaten = [values[seat] for seat in tied if values[seat] != best]
        tied = [seat for seat in tied if values[seat] == best]
        if beaten:
            nearest = max(beaten) if tie_break.most_wins else min(beaten)
            names = listed(map(state.name, tied))
            phrases.append(_(tie_break.deed, names=names, best=best, nearest=nearest))
    if len(winners) > 1 and phrases:
        phrases.append(_("stayed level"))
    elif len(winners) > 1:
        phrases.append(_("still tied, so the win is shared"))
    return phrases


def _one_after_another(phrases: list[str]) -> str:
    words, *later = phrases
    for phrase in later:
        words = _("{first}, then {next}", first=words, next=phrase)
    return words
