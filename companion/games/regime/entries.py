"""What can happen in Regime."""

from msgspec.structs import replace

from companion.basics.refusal import Refused, within
from companion.games.base import Entry, put
from companion.games.regime import track
from companion.games.regime.state import Regime, Round, Shown
from companion.games.regime.track import (
    CARDS,
    COLOUR_ROW,
    FACTION_NAMES,
    RANK_ROW,
    ROUNDS,
    SYMBOLS,
    TITLE_ROW,
    BandScore,
    Card,
    called,
    row_of,
)
from language import N_, _, listed, side_by_side

ROW_MENDED = {
    COLOUR_ROW: N_("Round {number}’s colours corrected: {order}"),
    TITLE_ROW: N_("Round {number}’s titles corrected: {order}"),
    RANK_ROW: N_("Round {number}’s ranks corrected: {order}"),
}


def _with_row(state: Regime, round_: Round, row: int, ousted: track.Row) -> Regime:
    ousted = track.with_last_space_filled(row, ousted)
    return state.with_round(replace(round_, track=put(round_.track, row, ousted)))


class Oust(Entry, frozen=True, tag="oust"):
    faction: str

    def apply(self, state: Regime) -> Regime:
        row = row_of(self.faction)
        ousted = state.now.track[row]
        if self.faction in ousted:
            raise Refused(_("{faction} is already on the track", faction=called(self.faction)))
        return _with_row(state, state.now, row, (*ousted, self.faction))

    def sentence(self, before: Regime, after: Regime) -> str:
        if before.awaits_carry_over(row_of(self.faction)):
            return _("{faction} carried over", faction=called(self.faction))
        return _("{faction} ousted", faction=called(self.faction))

    def meaning(self, before: Regime, after: Regime) -> object:
        return before.now.number, before.awaits_carry_over(row_of(self.faction))


class InRound(Entry, frozen=True, kw_only=True):
    """Lets an entry name an earlier round, to mend it."""

    round: int | None = None

    @property
    def is_correction(self) -> bool:
        return self.round is not None


class MendRow(InRound, frozen=True, tag="mend_row"):
    """Sets one row of the track, left to right, to how it lies on the table."""

    factions: tuple[str, ...]

    @property
    def row(self) -> int:
        return row_of(self.factions[0])

    def apply(self, state: Regime) -> Regime:
        round_ = state.round(self.round)
        rows = {row_of(faction) for faction in self.factions}
        has_repeats = len(set(self.factions)) < len(self.factions)
        if len(rows) != 1 or has_repeats:
            raise Refused(_("Name factions of one row, each once"))
        after = _with_row(state, round_, self.row, self.factions)
        has_hands = any(round_.cards(seat) for seat in state.seats)
        if has_hands and not track.is_full(after.round(self.round).track):
            raise Refused(_("Hands were scored on this track, so the row must stay full"))
        return self._with_next_round_mended(state, after, round_.number)

    def _with_next_round_mended(self, before: Regime, after: Regime, number: int) -> Regime:
        """Changes the faction that opened the next round, if the one in space 6 has changed."""
        if number == after.now.number:
            return after
        old = track.in_last_space(before.round(number).track[self.row])
        new = track.in_last_space(after.round(number).track[self.row])
        if old is None or new is None or old == new:
            return after
        following = after.round(number + 1).track[self.row]
        if not following or following[0] != old:
            # The table has already mended the next round.
            return after
        return MendRow(track.swapped(following, old, new), round=number + 1).apply(after)

    def sentence(self, before: Regime, after: Regime) -> str:
        order = ", ".join(_(FACTION_NAMES[faction]) for faction in self.factions)
        number = before.round(self.round).number
        return _(ROW_MENDED[self.row], number=number, order=order)

    def meaning(self, before: Regime, after: Regime) -> object:
        # The entry holds the whole row, but was made as a swap within the row as it then was.
        round_ = before.round(self.round)
        return round_.number, round_.track[self.row]


class MayEndRound(InRound, frozen=True, kw_only=True):
    # The last seat's score also ends the round, so that one undo takes both back.
    ends_round: bool = False


class Scoring(MayEndRound, frozen=True):
    """Scores one seat in one round."""

    seat: int

    def shown(self, round_: Round) -> Shown:
        """Returns what the seat has shown. Raises Refused if that cannot be scored."""
        raise NotImplementedError

    def apply(self, state: Regime) -> Regime:
        round_ = state.round(self.round)
        # Someone who left may still mend a round that they played.
        played_before_leaving = self.seat in state.left and round_.is_scored(self.seat)
        if not played_before_leaving:
            state.check_seat(self.seat)
        shown = put(round_.shown, self.seat, self.shown(round_))
        after = state.with_round(replace(round_, shown=shown))
        if not self.ends_round:
            return after
        if state.has_ended(round_):
            raise Refused(_("Round {number} has ended already", number=round_.number))
        return EndRound().apply(after)

    def sentence(self, before: Regime, after: Regime) -> str:
        round_before = before.round(self.round)
        name = before.name(self.seat)
        score = after.round(round_before.number).score(self.seat)
        if round_before.is_scored(self.seat):
            return _(
                "{name}’s round {number} corrected: {score}",
                name=name,
                number=round_before.number,
                score=score,
            )
        ending = EndRound().sentence(before, after) if self.ends_round else ""
        return side_by_side(f"{name}: {score}", ending)

    def meaning(self, before: Regime, after: Regime) -> object:
        if self.ends_round:
            return EndRound().meaning(before, after)
        return before.round(self.round).number


def ending_if_last(state: Regime, entry: Scoring) -> Scoring:
    """Returns the entry, set to end its round if that round is waiting for no other score."""
    is_open = not state.has_ended(state.round(entry.round))
    is_last = state.unscored == [entry.seat]
    return replace(entry, ends_round=is_open and is_last)


class Hand(Scoring, frozen=True, tag="hand"):
    cards: tuple[Card, ...]

    def shown(self, round_: Round) -> tuple[Card, ...]:
        if len(self.cards) != CARDS:
            raise Refused(
                _("A hand is {cards} cards, not {count}", cards=CARDS, count=len(self.cards))
            )
        cards = tuple(tuple(sorted(card, key=row_of)) for card in self.cards)
        for number, card in enumerate(cards, start=1):
            rows = [row_of(faction) for faction in card]
            if rows != [COLOUR_ROW, TITLE_ROW, RANK_ROW]:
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

    def shown(self, round_: Round) -> BandScore:
        within(self.unrest, 0, SYMBOLS, _("Unrest"))
        within(self.calm, 0, SYMBOLS, _("Calm"))
        within(self.points, 0, SYMBOLS, _("Points"))
        score = BandScore(self.unrest, self.calm, self.points)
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
            names = listed(state.name(seat) for seat in state.unscored)
            raise Refused(_("Still to be scored: {names}", names=names))
        if state.now.number == ROUNDS:
            return state.but(finished=True)
        following = Round(
            number=state.now.number + 1,
            track=track.revolution(state.now.track),
            shown=(None,) * len(state.seats),
        )
        return state.but(rounds=(*state.rounds, following))

    def sentence(self, before: Regime, after: Regime) -> str:
        if after.finished:
            return _("The game ended")
        return _("Round {number} ended", number=before.now.number)

    def meaning(self, before: Regime, after: Regime) -> object:
        return before.now.number, track.revolution(before.now.track)
