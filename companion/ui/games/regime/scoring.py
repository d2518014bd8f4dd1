"""The course of scoring a round: which sheet comes next, for whom, and what follows the last."""

from typing import Annotated

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from companion.basics.refusal import Refused
from companion.games.regime import entries, track
from companion.games.regime.state import Regime, Round
from companion.games.regime.track import Card
from companion.open_play import Detail, OpenPlay
from companion.ui.games.regime.count import CountForm
from companion.ui.games.regime.hand import HandForm
from companion.ui.games.regime.rounds import AllRounds
from companion.ui.games.regime.standings import RoundStandings
from companion.ui.toolkit import Screen, Stack, short
from language import N_, _, listed

COUNT = Detail("totals", N_("Count together, not card by card"))

# Half-entered hands by round and seat, kept with the play so that they survive a restart.
Kept = dict[int, dict[int, tuple[Annotated[Card, Meta(min_length=3, max_length=3)], ...]]]


def all_rounds(play: OpenPlay[Regime], seat: int | None = None) -> AllRounds:
    screen = AllRounds(play, seat, lambda *where: RoundScoring(screen.stack, play).ask(*where))
    return screen


def ending_if_last(state: Regime, entry: entries.Scoring) -> entries.Scoring:
    is_open = state.round(entry.round) not in state.ended
    return replace(entry, ends_round=is_open and state.unscored == [entry.seat])


def waiting_for(state: Regime, seats: list[int]) -> str:
    return _("Waiting for {names}", names=listed(short(state.name(seat)) for seat in seats))


class RoundScoring:
    def __init__(self, stack: Stack, play: OpenPlay[Regime]) -> None:
        self._stack, self._play = stack, play

    @property
    def due(self) -> list[int]:
        """The seats that are still to be scored here, and not by their phones."""
        return [seat for seat in self._play.state.unscored if seat not in self._play.on_phones]

    def ask(self, seat: int, number: int | None = None) -> None:
        round_ = self._play.state.round(number)
        by_cards = round_.cards(seat) or not self._play.shows(COUNT)
        self._open(seat, round_, bool(by_cards) and track.is_full(round_.track))

    def _open(self, seat: int, round_: Round, by_cards: bool) -> None:
        kept = self._kept().get(round_.number, {}).get(seat) or self._undone_hand(seat, round_)
        self._stack.open(
            HandForm(self._play, self, seat, round_, kept)
            if by_cards
            else CountForm(self._play, self, seat, round_)
        )

    def _undone_hand(self, seat: int, round_: Round) -> tuple[Card, ...] | None:
        """So that one wrong card does not cost all five."""
        undone = (step.entry for change in self._play.undone for step in change.new)
        hands = (it for it in undone if isinstance(it, entries.Hand) and not round_.shown[seat])
        return next(
            (it.cards for it in hands if (it.seat, it.round) == (seat, round_.number)), None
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

    def keep(self, round_: int, seat: int, cards: tuple[Card, ...] | None) -> None:
        kept = self._kept()
        hands = kept.setdefault(round_, {})
        hands.pop(seat, None)
        if cards:
            hands[seat] = cards
        kept = {number: hands for number, hands in kept.items() if hands}
        draft = msgspec.json.encode(kept).decode() if kept else ""
        if draft != self._play.info.draft:
            self._play.save(draft=draft)

    def switch(self, sheet: Screen, round_: int, seat: int, to_cards: bool) -> None:
        if to_cards and not track.is_full(self._play.state.round(round_).track):
            raise Refused(_("Cards need the full track. Go back to fill it, or count"))
        if self._play.shows(COUNT) == to_cards:
            self._play.switch(COUNT)
        sheet.close()
        self._open(seat, self._play.state.round(round_), to_cards)

    def score(self, sheet: Screen, entry: entries.Scoring) -> int | None:
        """Enter it. Returns the seat to ask next; if there is none, the sheet has been closed."""
        state = self._play.state
        round_ = state.round(entry.round)
        is_open = round_ not in state.ended
        waiting = [seat for seat in self.due if seat != entry.seat and is_open]
        self._play.enter(entry := ending_if_last(state, entry))
        self.keep(round_.number, entry.seat, None)
        if waiting and (round_.shown[entry.seat] is None or isinstance(sheet, CountForm)):
            return next((seat for seat in waiting if seat > entry.seat), waiting[0])
        sheet.close()
        if entry.ends_round:
            self.show_standings()
        return None

    def end_round(self) -> None:
        self._play.enter(entries.EndRound())
        self.show_standings()

    def show_standings(self) -> None:
        if not self._play.state.finished:
            self._stack.open_alone(RoundStandings(self._play, all_rounds(self._play)))
