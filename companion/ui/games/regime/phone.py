"""Regime on a phone: each faction's band, for a hand that stays there until it is revealed."""

from functools import cached_property

from companion.games.regime import track
from companion.games.regime.entries import Hand, Scoring, ending_if_last
from companion.games.regime.state import Regime
from companion.games.regime.track import (
    CARDS,
    FACTION_NAMES,
    FACTIONS,
    ROUNDS,
    SYMBOLS,
)
from companion.phones.messages import Request
from companion.phones.views import Actions, Band, HandPicker, PhoneKey, Symbol
from companion.play import Operation, Step, Undo
from companion.ui.games.regime.factions import COLOURS
from companion.ui.games.regime.parts import LOOKS
from companion.ui.games.regime.scoring import waiting_for
from companion.ui.games.regime.standings import RoundStandings
from companion.ui.phones.game import Offers, PhoneGame
from companion.ui.toolkit import Screen
from language import _, ngettext


class OnPhones(PhoneGame[Regime]):
    def progress(self) -> str:
        return _("round {n} of {rounds}", n=self.state.now.number, rounds=ROUNDS)

    def actions(self, seat: int, offer: Offers) -> Actions:
        state = self.state

        def reveal(request: Request) -> Scoring:
            return ending_if_last(state, Hand(seat, request.cards, round=state.now.number))

        is_scored = seat not in state.unscored
        picker = HandPicker(
            titles=[_("card {n} of {cards}", n=n, cards=CARDS) for n in range(1, CARDS + 1)],
            symbols=self._symbols,
            bands=[Band(_(look.heading), _(look.initial), look.fill, look.ink) for look in LOOKS],
            unplaced=[_unplaced_in_words(count) for count in range(SYMBOLS + 1)],
            reveal=offer(self._reveal_key(is_scored), reveal),
            is_scored=is_scored,
        )
        return Actions(hand=picker)

    def _reveal_key(self, is_scored: bool) -> PhoneKey:
        state = self.state
        is_full = track.is_full(state.now.track)
        if is_scored and state.unscored:
            label = waiting_for(state, state.unscored)
        elif is_scored:
            label = _("scored")
        elif is_full:
            label = _("Reveal")
        else:
            label = _("Reveal, once the track is full")
        is_live = is_full and not is_scored
        return PhoneKey("reveal", label, is_live, basis=str(state.now.number), is_main=True)

    @cached_property
    def _symbols(self) -> list[list[Symbol]]:
        return [[self._symbol(faction) for faction in factions] for factions in FACTIONS]

    def _symbol(self, faction: str) -> Symbol:
        now = self.state.now
        is_on_track = faction in now.track[track.row_of(faction)]
        band = track.band_of(faction, now.track, now.number) if is_on_track else None
        return Symbol(faction, _(FACTION_NAMES[faction]), COLOURS.get(faction, ""), band)

    def is_own(self, step: Step, seat: int) -> bool:
        return isinstance(step.entry, Hand) and step.entry.seat == seat

    def waits_for(self, screen: Screen, operation: Operation) -> bool:
        # What is open may be about the round that this would take away.
        if self._reopens_round(operation) and not isinstance(screen, RoundStandings):
            return True
        return super().waits_for(screen, operation)

    def _reopens_round(self, operation: Operation) -> bool:
        if not isinstance(operation, Undo):
            return False
        last = self.play.steps[-1].entry
        return isinstance(last, Hand) and last.ends_round


def _unplaced_in_words(count: int) -> str:
    if count == 0:
        return ""
    return ngettext(
        "{n} symbol is not on the track yet", "{n} symbols are not on the track yet", count
    )
