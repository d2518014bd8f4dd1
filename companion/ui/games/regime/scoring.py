"""The course of scoring a round: which sheet comes next, for whom, and what follows the last."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta

from companion.games.regime import entries, track
from companion.games.regime.state import Regime, Round
from companion.games.regime.track import Card
from companion.open_play import OpenPlay
from companion.refusal import Refused
from companion.ui.games.regime.details import TOTALS
from companion.ui.games.regime.hand import HandSheet, ScoringSheet, TotalsSheet
from companion.ui.games.regime.rounds import AllRounds
from companion.ui.games.regime.standings import RoundStandings
from companion.ui.toolkit.screen import Stack
from language import _

# Half-entered hands by round and seat, kept with the play so that they survive a restart.
Kept = dict[int, dict[int, tuple[Annotated[Card, Meta(min_length=3, max_length=3)], ...]]]


def all_rounds(play: OpenPlay[Regime], seat: int | None = None) -> AllRounds:
    screen = AllRounds(play, seat, lambda *where: RoundScoring(screen.stack, play).ask(*where))
    return screen


class RoundScoring:
    def __init__(self, stack: Stack, play: OpenPlay[Regime]) -> None:
        self._stack, self._play = stack, play

    def ask(self, seat: int, number: int | None = None) -> None:
        round_ = self._play.state.round(number)
        by_cards = round_.cards(seat) or not self._play.shows(TOTALS)
        self._open(seat, round_, bool(by_cards) and track.is_full(round_.track))

    def _open(self, seat: int, round_: Round, by_cards: bool) -> None:
        kept = self._kept().get(round_.number, {}).get(seat)
        self._stack.open(
            HandSheet(self._play, self, seat, round_, kept)
            if by_cards
            else TotalsSheet(self._play, self, seat, round_)
        )

    def resume(self) -> None:
        state, kept = self._play.state, self._kept()
        for round_ in reversed(state.rounds):
            seats = [seat for seat in kept.get(round_.number, ()) if seat in state.playing]
            if seats and track.is_full(round_.track):
                self._open(seats[-1], round_, by_cards=True)
                return

    def _kept(self) -> Kept:
        return msgspec.json.decode(self._play.info.draft or "{}", type=Kept)

    def keep(self, sheet: ScoringSheet[Any], cards: tuple[Card, ...] | None) -> None:
        kept = self._kept()
        hands = kept.setdefault(sheet.round.number, {})
        hands.pop(sheet.own, None)
        if cards:
            hands[sheet.own] = cards
        kept = {number: hands for number, hands in kept.items() if hands}
        draft = msgspec.json.encode(kept).decode() if kept else ""
        if draft != self._play.info.draft:
            self._play.save(draft=draft)

    def switch(self, sheet: ScoringSheet[Any], to_cards: bool) -> None:
        if to_cards and not track.is_full(sheet.round.track):
            raise Refused(_("Cards need the full track. Go back to fill it, or enter totals"))
        if self._play.shows(TOTALS) == to_cards:
            self._play.switch(TOTALS)
        sheet.close()
        self._open(sheet.own, sheet.round, to_cards)

    def score(self, sheet: ScoringSheet[Any], entry: entries.Scoring) -> None:
        """Enter it, then move on to the next seat or, after the last, end the round."""
        sheet.done(entry)
        self.keep(sheet, None)
        if sheet.is_mending:
            return
        if waiting := self._play.state.unscored:
            self.ask(next((seat for seat in waiting if seat > sheet.own), waiting[0]))
        else:
            self.end_round()

    def end_round(self) -> None:
        self._play.enter(entries.EndRound())
        if not self._play.state.finished:
            self._stack.close_all()
            self._stack.open(RoundStandings(self._play, all_rounds(self._play)))
