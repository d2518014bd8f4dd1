"""Works out places, bonuses and tie-breaks. Seat order never decides any of them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from companion.basics.decimals import Points
from companion.games.base import Outcome, Standing, State, Term
from language import _, figure, listed, side_by_side


class TieBreak(NamedTuple):
    deed: str  # It reads like "{names} resolved more conflicts, {best} to {nearest}".
    values: Sequence[int]  # Each seat has one.
    most_wins: bool = True
    row: str = ""  # On a score sheet, the deed names this {row}.
    in_words: Callable[[int], str] = figure  # It may say what a value counts, like "3 Unrest".

    def merit(self, seat: int) -> int:
        """Returns the seat's value, with its sign turned if need be so that higher is better."""
        return self.values[seat] if self.most_wins else -self.values[seat]


class Merit(NamedTuple):
    """Sides are ranked by these, in this order. More is always better."""

    is_playing: bool
    has_total: bool
    points: Points  # They are negated where the lowest score wins.
    tie_breaks: tuple[int, ...]


def places(merits: Sequence[tuple[Any, ...]]) -> list[int]:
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
    merits = {}
    for seat in state.seats:
        has_stayed = seat not in state.left
        numbers = tuple(tie_break.merit(seat) for tie_break in tie_breaks)
        merits[seat] = Merit(has_stayed, has_total=True, points=totals[seat], tie_breaks=numbers)

    tie_notes = notes_on_lower_ties(merits, tie_breaks)
    standings = []
    for seat, place in enumerate(places(list(merits.values()))):
        leaving = _("left early") if seat in state.left else ""
        note = side_by_side(leaving, tie_notes.get(seat, ""))
        standings.append(Standing(place, tuple(terms[seat]), note))
    outcome = Outcome(tuple(standings))

    winners = outcome.winners
    winning_total = totals[winners[0]]
    tied = [seat for seat in state.playing if totals[seat] == winning_total]
    if len(tied) == 1:
        return outcome
    phrases = tie_break_phrases(tie_breaks, tied, winners[0], state.name)
    if len(winners) > 1 and phrases:
        phrases.append(_("stayed level"))
    elif len(winners) > 1:
        phrases.append(_("still tied, so the win is shared"))
    return Outcome(outcome.standings, tie_in_words(winning_total, phrases))


def tie_break_phrases(
    tie_breaks: Sequence[TieBreak], tied: list[int], winner: int, name_of: Callable[[int], str]
) -> list[str]:
    """Returns a phrase for each tie-break that put one of the tied seats out."""
    phrases = []
    for tie_break in tie_breaks:
        values = tie_break.values
        best = values[winner]
        beaten = [values[seat] for seat in tied if values[seat] != best]
        tied = [seat for seat in tied if values[seat] == best]
        if beaten:
            nearest = max(beaten) if tie_break.most_wins else min(beaten)
            phrase = _(
                tie_break.deed,
                names=listed(map(name_of, tied)),
                row=tie_break.row,
                best=figure(best),
                nearest=figure(nearest),
            )
            phrases.append(phrase)
    return phrases


def tie_in_words(total: Points, phrases: list[str]) -> str:
    """Says what the tie was on, and what followed, one phrase after another."""
    how, *later = phrases
    for phrase in later:
        how = _("{first}, then {next}", first=how, next=phrase)
    return _("Tied on {total}: {how}", total=figure(total), how=how)


def level_with(side: int, merits: Mapping[int, Merit]) -> list[int]:
    """Lists the sides that only a tie-break could part from this one, and the side itself."""
    own = merits[side]
    return [
        other for other, merit in merits.items() if merit._replace(tie_breaks=own.tie_breaks) == own
    ]


def notes_on_lower_ties(
    merits: Mapping[int, Merit], tie_breaks: Sequence[TieBreak]
) -> dict[int, str]:
    """Gives the numbers that broke each tie below first place, of which no sentence tells."""
    best_side = max(merits, key=lambda side: merits[side])
    at_the_top = level_with(best_side, merits)
    notes = {}
    for side in merits:
        numbers = _deciding_numbers(side, level_with(side, merits), tie_breaks)
        if numbers and side not in at_the_top:
            notes[side] = _("tie-break: {numbers}", numbers=", ".join(numbers))
    return notes


def _deciding_numbers(side: int, level: list[int], tie_breaks: Sequence[TieBreak]) -> list[str]:
    """Lists the side's number in each tie-break that parted it from another."""
    numbers = []
    for tie_break in tie_breaks:
        own = tie_break.values[side]
        still_level = [other for other in level if tie_break.values[other] == own]
        if still_level != level:
            numbers.append(tie_break.in_words(own))
        level = still_level
    return numbers
