"""Regime on a phone: each faction's band, for a hand that stays there until it is revealed."""

from functools import cached_property, partial
from zlib import crc32

from companion.games.regime import track
from companion.games.regime.entries import Hand, Oust, Scoring, ending_if_last
from companion.games.regime.state import Regime
from companion.games.regime.track import (
    CARDS,
    FACTION_NAMES,
    FACTIONS,
    ROUNDS,
    SYMBOLS,
)
from companion.phones.messages import Request
from companion.phones.views import Actions, Band, HandPicker, PhoneKey, ShownHand, Symbol
from companion.play import Operation, Step, Undo
from companion.ui.games.regime.count import CountForm
from companion.ui.games.regime.factions import COLOURS
from companion.ui.games.regime.hand import HandForm
from companion.ui.games.regime.oust_keys import OustKeys, is_for_round
from companion.ui.games.regime.parts import LOOKS
from companion.ui.games.regime.scoring import waiting_for
from companion.ui.games.regime.standings import RoundStandings
from companion.ui.phones.game import Offers, PhoneGame, moved_on
from companion.ui.toolkit import Screen
from language import _, ngettext


class OnPhones(PhoneGame[Regime]):
    def progress(self) -> str:
        return _("round {n} of {rounds}", n=self.state.now.number, rounds=ROUNDS)

    def actions(self, seat: int, offer: Offers) -> Actions:
        state = self.state

        def reveal(request: Request) -> Scoring:
            return ending_if_last(state, Hand(seat, request.cards, round=state.now.number))

        shown = self._shown_hand(seat)
        reveal_key = self._reveal_key(seat, shown)
        picker = HandPicker(
            titles=[_("card {n} of {cards}", n=n, cards=CARDS) for n in range(1, CARDS + 1)],
            symbols=self._symbols,
            bands=[Band(_(look.heading), _(look.initial), look.fill, look.ink) for look in LOOKS],
            unplaced=[_unplaced_in_words(count) for count in range(SYMBOLS + 1)],
            reveal=offer(reveal_key, reveal, partial(self._why_not_revealed, seat)),
            oust=self._ousts.offered(offer),
            round=state.now.number,
            about=self._about_hand(seat),
            shown=shown,
            score=state.now.score(seat),
        )
        return Actions(hand=picker)

    @cached_property
    def _ousts(self) -> OustKeys:
        return OustKeys(self.state)

    def _shown_hand(self, seat: int) -> ShownHand | None:
        for round_ in reversed(self.state.rounds):
            if cards := round_.cards(seat):
                return ShownHand(round_.number, cards)
        return None

    def _about_hand(self, seat: int) -> str:
        now = self.state.now
        if now.cards(seat):
            return _("Your hand is scored for this round.")
        if now.is_scored(seat):
            return _("Counted on the device, not from these cards.")
        if self.state.ended and not self.state.ended[-1].cards(seat):
            return _("Check your cards: the last round was counted.")
        return ""

    def _reveal_key(self, seat: int, shown: ShownHand | None) -> PhoneKey:
        state = self.state
        is_scored = state.now.is_scored(seat)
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
        # The phone builds its hand on the last one shown, which the device may yet correct.
        basis = f"{state.now.number} {crc32(repr(shown).encode())}"
        return PhoneKey("reveal", label, is_live, basis, is_main=True)

    def _why_not_revealed(self, seat: int, request: Request) -> str:
        now = self.state.now
        if not is_for_round(request, now.number) or not track.is_full(now.track):
            return moved_on(request)
        if score := now.score(seat):
            return _("Your hand is already scored: {score}", score=score)
        return _("Your cards were corrected on the device. Check them, then reveal")

    @cached_property
    def _symbols(self) -> list[list[Symbol]]:
        return [[self._symbol(faction) for faction in factions] for factions in FACTIONS]

    def _symbol(self, faction: str) -> Symbol:
        now = self.state.now
        is_on_track = faction in now.track[track.row_of(faction)]
        band = track.band_of(faction, now.track, now.number) if is_on_track else None
        return Symbol(faction, _(FACTION_NAMES[faction]), COLOURS.get(faction, ""), band)

    def is_own(self, step: Step, seat: int) -> bool:
        if not isinstance(step.entry, Hand) or not isinstance(step.before, Regime):
            return False
        was_scored = step.before.round(step.entry.round).is_scored(step.entry.seat)
        is_correction = was_scored or self.was_entered_again(step)
        return step.entry.seat == seat and not is_correction

    def waits_for(self, screen: Screen, operation: Operation) -> bool:
        # What is open may be about the round that this would take away.
        if self._reopens_round(operation) and not isinstance(screen, RoundStandings):
            return True
        # What has been entered there rests on the track as it is.
        if self._takes_back_oust(operation) and isinstance(screen, CountForm | HandForm):
            return not screen.is_unused
        return super().waits_for(screen, operation)

    def _takes_back_oust(self, operation: Operation) -> bool:
        return isinstance(operation, Undo) and isinstance(self.play.steps[-1].entry, Oust)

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
