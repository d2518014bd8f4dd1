"""Regime on a phone: each faction's band, for a hand that stays there until it is revealed."""

from functools import cached_property

from companion.games.regime import entries, track
from companion.games.regime.state import Regime
from companion.games.regime.track import CARDS, FACTION_NAMES, FACTIONS, ROUNDS, SYMBOLS
from companion.phones.messages import Request
from companion.phones.views import Actions, Band, HandPicker, PhoneKey, Symbol, Tile
from companion.play import Operation, Step, Undo
from companion.ui.games.regime.parts import DOTS, LOOKS
from companion.ui.games.regime.scoring import ending_if_last, waiting_for
from companion.ui.games.regime.standings import RoundStandings
from companion.ui.phones.game import Offers, PhoneGame
from companion.ui.toolkit import Screen
from language import _, ngettext, side_by_side


class OnPhones(PhoneGame[Regime]):
    def progress(self) -> str:
        return _("round {n} of {rounds}", n=self.state.now.number, rounds=ROUNDS)

    def tiles(self) -> list[Tile]:
        state, tiles = self.state, []
        for seat, (*others, points) in enumerate(state.sums()):
            about = side_by_side(*(f"{_(LOOKS[at].initial)} {n}" for at, n in enumerate(others)))
            is_in = not state.finished and state.now.shown[seat] is not None
            tiles.append(
                self.tile(seat, points, _("has left") if seat in state.left else about, is_in)
            )
        return tiles

    @cached_property
    def _symbols(self) -> list[list[Symbol]]:
        now = self.state.now
        bands = {it: track.band_of(it, now.track, now.number) for row in now.track for it in row}
        return [
            [Symbol(it, _(FACTION_NAMES[it]), DOTS.get(it, ""), bands.get(it)) for it in row]
            for row in FACTIONS
        ]

    def actions(self, seat: int, offer: Offers) -> Actions:
        state, now = self.state, self.state.now
        is_scored, is_full = seat not in state.unscored, track.is_full(now.track)

        def reveal(request: Request) -> entries.Scoring:
            return ending_if_last(state, entries.Hand(seat, request.cards, round=now.number))

        label = _("Reveal") if is_full else _("Reveal, once the track is full")
        if is_scored:
            label = waiting_for(state, state.unscored) if state.unscored else _("scored")
        key = PhoneKey("reveal", label, is_full and not is_scored, str(now.number), is_main=True)
        bands = [Band(_(it.heading), _(it.initial), it.fill, it.ink) for it in LOOKS]
        unplaced = [
            ngettext(
                "{n} symbol is not on the track yet", "{n} symbols are not on the track yet", n
            )
            for n in range(1, SYMBOLS + 1)
        ]
        titles = [_("card {n} of {cards}", n=n + 1, cards=CARDS) for n in range(CARDS)]
        hand = HandPicker(
            titles, self._symbols, bands, ["", *unplaced], offer(key, reveal), is_scored
        )
        return Actions(hand=hand)

    def is_own(self, step: Step, seat: int) -> bool:
        return isinstance(step.entry, entries.Hand) and step.entry.seat == seat

    def waits_for(self, screen: Screen, operation: Operation) -> bool:
        """What is open may be about the round that this would take away."""
        last = self.play.steps[-1].entry if isinstance(operation, Undo) else None
        reopens = isinstance(last, entries.Hand) and last.ends_round
        is_in_the_way = reopens and not isinstance(screen, RoundStandings)
        return is_in_the_way or super().waits_for(screen, operation)
