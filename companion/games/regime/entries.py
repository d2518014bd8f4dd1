"""What can happen in Regime."""

from msgspec.structs import replace

from companion.basics.refusal import Refused, within
from companion.games.base import Entry, put
from companion.games.regime import track
from companion.games.regime.state import Regime, Round
from companion.games.regime.track import (
    CARDS,
    FACTION_NAMES,
    ROUNDS,
    SYMBOLS,
    Card,
    Score,
    called,
    row_of,
)
from language import N_, _, listed, side_by_side

ROW_MENDED = (
    N_("Round {number}’s colours corrected: {order}"),
    N_("Round {number}’s titles corrected: {order}"),
    N_("Round {number}’s ranks corrected: {order}"),
)


def with_row(state: Regime, round_: Round, row: int, ousted: track.Row) -> Regime:
    rows = put(round_.track, row, track.with_last_column(row, ousted))
    return state.with_round(replace(round_, track=rows))


class Oust(Entry, frozen=True, tag="oust"):
    faction: str

    def apply(self, state: Regime) -> Regime:
        row = row_of(self.faction)
        if self.faction in state.now.track[row]:
            raise Refused(_("{faction} is already on the track", faction=called(self.faction)))
        return with_row(state, state.now, row, (*state.now.track[row], self.faction))

    def sentence(self, before: Regime, after: Regime) -> str:
        if before.awaits_carry_over(row_of(self.faction)):
            return _("{faction} carried over", faction=called(self.faction))
        return _("{faction} ousted", faction=called(self.faction))

    def meaning(self, before: Regime, after: Regime) -> object:
        return before.now.number, before.awaits_carry_over(row_of(self.faction))


class InRound(Entry, frozen=True, kw_only=True):
    """An entry that may name an earlier round, to mend it."""

    round: int | None = None

    @property
    def is_correction(self) -> bool:
        return self.round is not None


class MendRow(InRound, frozen=True, tag="mend_row"):
    """One row of the track, left to right, as it lies on the table."""

    factions: tuple[str, ...]

    def apply(self, state: Regime) -> Regime:
        round_ = state.round(self.round)
        rows = set(map(row_of, self.factions))
        if len(rows) != 1 or len(set(self.factions)) < len(self.factions):
            raise Refused(_("Name factions of one row, each once"))
        after = with_row(state, round_, rows.pop(), self.factions)
        if any(map(round_.cards, state.seats)) and not track.is_full(after.round(self.round).track):
            raise Refused(_("Hands were scored on this track, so the row must stay full"))
        return self._with_revolution(state, after, round_.number)

    def _with_revolution(self, before: Regime, after: Regime, number: int) -> Regime:
        """If space 6 has changed, so has the faction that opened the next round."""
        row = row_of(self.factions[0])
        was, now = (track.revolution(s.round(number).track)[row] for s in (before, after))
        if number == len(after.rounds) or not (was and now) or was == now:
            return after
        following = after.round(number + 1).track[row]
        if following[:1] != was:  # already mended by hand
            return after
        swap = {was[0]: now[0], now[0]: was[0]}
        return MendRow(tuple(swap.get(f, f) for f in following), round=number + 1).apply(after)

    def sentence(self, before: Regime, after: Regime) -> str:
        order = ", ".join(_(FACTION_NAMES[faction]) for faction in self.factions)
        number = before.round(self.round).number
        return _(ROW_MENDED[row_of(self.factions[0])], number=number, order=order)

    def meaning(self, before: Regime, after: Regime) -> object:
        """It holds the whole row, but was made as a swap within the row as it then was."""
        round_ = before.round(self.round)
        return round_.number, round_.track[row_of(self.factions[0])]


class MayEndRound(InRound, frozen=True, kw_only=True):
    ends_round: bool = False  # the last seat's does, so that one undo takes both back


class Scoring(MayEndRound, frozen=True):
    seat: int

    def shown(self, round_: Round) -> tuple[Card, ...] | Score:
        raise NotImplementedError

    def apply(self, state: Regime) -> Regime:
        round_ = state.round(self.round)
        # Someone who left may still mend a round that they played.
        if not (self.seat in state.left and round_.shown[self.seat]):
            state.check_seat(self.seat)
        shown = put(round_.shown, self.seat, self.shown(round_))
        after = state.with_round(replace(round_, shown=shown))
        if self.ends_round and round_ in state.ended:
            raise Refused(_("Round {number} has ended already", number=round_.number))
        return EndRound().apply(after) if self.ends_round else after

    def sentence(self, before: Regime, after: Regime) -> str:
        round_ = after.round(before.round(self.round).number)
        name, score = before.name(self.seat), round_.score(self.seat)
        if before.round(self.round).shown[self.seat] is not None:
            return _(
                "{name}’s round {number} corrected: {score}",
                name=name,
                number=round_.number,
                score=score,
            )
        ending = EndRound().sentence(before, after) if self.ends_round else ""
        return side_by_side(f"{name}: {score}", ending)

    def meaning(self, before: Regime, after: Regime) -> object:
        if self.ends_round:
            return EndRound().meaning(before, after)
        return before.round(self.round).number


class Hand(Scoring, frozen=True, tag="hand"):
    cards: tuple[Card, ...]

    def shown(self, round_: Round) -> tuple[Card, ...]:
        if len(self.cards) != CARDS:
            raise Refused(
                _("A hand is {cards} cards, not {count}", cards=CARDS, count=len(self.cards))
            )
        cards = tuple(tuple(sorted(card, key=row_of)) for card in self.cards)
        for number, card in enumerate(cards, start=1):
            if list(map(row_of, card)) != [0, 1, 2]:
                raise Refused(
                    _("Card {number} needs one colour, one title and one rank", number=number)
                )
        if not track.is_full(round_.track):
            raise Refused(
                _(
                    "A hand needs the full track of round {number}; totals do not",
                    number=round_.number,
                )
            )
        return cards


class Totals(Scoring, frozen=True, tag="totals"):
    unrest: int
    calm: int
    points: int

    def shown(self, round_: Round) -> Score:
        score = Score(self.unrest, self.calm, self.points)
        for band, amount in zip((_("Unrest"), _("Calm"), _("Points")), score, strict=True):
            within(amount, 0, SYMBOLS, band)
        if sum(score) != SYMBOLS:
            raise Refused(
                _(
                    "Unrest, Calm and Points must make {symbols}, not {score}",
                    symbols=SYMBOLS,
                    score=sum(score),
                )
            )
        return score


class EndRound(Entry, frozen=True, tag="end_round"):
    def apply(self, state: Regime) -> Regime:
        if state.unscored:
            raise Refused(
                _("Still to be scored: {names}", names=listed(map(state.name, state.unscored)))
            )
        if state.now.number == ROUNDS:
            return state.but(finished=True)
        unscored = (None,) * len(state.seats)
        following = Round(state.now.number + 1, track.revolution(state.now.track), unscored)
        return state.but(rounds=(*state.rounds, following))

    def sentence(self, before: Regime, after: Regime) -> str:
        return (
            _("The game ended")
            if after.finished
            else _("Round {number} ended", number=before.now.number)
        )

    def meaning(self, before: Regime, after: Regime) -> object:
        return before.now.number, track.revolution(before.now.track)
