"""Scoring a seat: from its cards, or from totals that it has counted itself."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct

from companion.games.base import Refused, put
from companion.games.regime import track
from companion.games.regime.entries import EndRound, Hand, Scoring, Totals
from companion.games.regime.state import Regime, Round
from companion.games.regime.track import CARDS, FACTIONS, ROWS, SPACES, SYMBOLS, Card
from companion.ui import theme
from companion.ui.kit import Page, short
from companion.ui.marks import BODY, FOOTER, Rect
from companion.ui.regime.parts import BAND_FILL, BAND_INK, BAND_NAMES, draw_band_total, draw_faction
from companion.ui.regime.standings import RoundStandings
from companion.ui.screen import Choice, Sheet

if TYPE_CHECKING:
    from companion.ui.shell import Shell

D = TypeVar("D", bound=Struct)

BLANK: Card = ("", "", "")
# Half-entered hands by round and seat, kept with the play so that they survive a restart.
Kept = dict[int, dict[int, tuple[Annotated[Card, Meta(min_length=3, max_length=3)], ...]]]


def kept_hands(shell: Shell) -> Kept:
    return msgspec.json.decode(shell.sitting.card.draft or "{}", type=Kept)


def scoring_sheet(shell: Shell, seat: int, number: int | None = None) -> HandSheet | TotalsSheet:
    round_ = shell.state(Regime).round(number)
    by_cards = round_.cards(seat) or not shell.sitting.shows("totals")
    if by_cards and track.is_full(round_.track):
        return HandSheet(shell, seat, round_)
    return TotalsSheet(shell, seat, round_)


def resume_hand(shell: Shell) -> None:
    state, kept = shell.state(Regime), kept_hands(shell)
    for round_ in reversed(state.rounds):
        seats = [seat for seat in kept.get(round_.number, ()) if seat in state.playing]
        if seats and track.is_full(round_.track):
            shell.open(HandSheet(shell, seats[-1], round_))
            return


def end_round(shell: Shell) -> None:
    shell.enter(EndRound())
    if not shell.state(Regime).finished:
        shell.close_sheets()
        shell.open(RoundStandings(shell))


class ScoringSheet(Sheet[Regime, D]):
    def __init__(self, shell: Shell, draft: D, seat: int, round_: Round) -> None:
        super().__init__(shell, draft)
        self.own, self.round = seat, round_
        self.mending = round_.shown[seat] is not None

    def whose(self, what: str) -> str:
        return f"{short(self.state.name(self.own), 16)}’s {what} · round {self.round.number}"

    def seat(self, seat: int, held: bool) -> None:
        if seat != self.own or held:
            self.shell.root.seat(seat, held)

    def keep(self, cards: tuple[Card, ...] | None) -> None:
        kept = kept_hands(self.shell)
        hands = kept.setdefault(self.round.number, {})
        hands.pop(self.own, None)
        if cards:
            hands[self.own] = cards
        kept = {number: hands for number, hands in kept.items() if hands}
        draft = msgspec.json.encode(kept).decode() if kept else ""
        if draft != self.shell.sitting.card.draft:
            self.shell.sitting.save(draft=draft)

    def switch_to(self, sheet: type[HandSheet | TotalsSheet]) -> None:
        if sheet is HandSheet and not track.is_full(self.round.track):
            raise Refused("Cards need the full track. Go back to fill it, or enter totals")
        if self.shows("totals") != (sheet is TotalsSheet):
            self.shell.switch("totals")
        self.give_way(sheet(self.shell, self.own, self.round))

    def score(self, entry: Scoring) -> None:
        """Enter it, then move on to the next seat or, after the last, end the round."""
        self.done(entry)
        self.keep(None)
        if self.mending:
            return
        if waiting := self.state.unscored:
            following = next((seat for seat in waiting if seat > self.own), waiting[0])
            self.open(scoring_sheet(self.shell, following))
        else:
            end_round(self.shell)

    def subtitle(self) -> str:
        steps = self.shell.sitting.play.steps
        return steps[-1].sentence() if steps else ""


class Cards(Struct, frozen=True):
    cards: tuple[Card, ...]
    chosen: int | None = None

    @property
    def at(self) -> int | None:
        """The card being entered."""
        open_ = [number for number, card in enumerate(self.cards) if not all(card)]
        return self.chosen if self.chosen in open_ else next(iter(open_), None)


class HandSheet(ScoringSheet[Cards]):
    def __init__(self, shell: Shell, seat: int, round_: Round) -> None:
        cards = (
            kept_hands(shell).get(round_.number, {}).get(seat)
            or shell.state(Regime).remembered_hand(seat, round_.number)
            or (BLANK,) * CARDS
        )
        super().__init__(shell, Cards(cards), seat, round_)

    def title(self) -> str:
        at = self.draft.at
        then = "tap a card to change it" if at is None else f"card {at + 1} of {CARDS}"
        return f"{self.whose('hand')} · {then}"

    def corner(self) -> Choice:
        return "Totals", partial(self.switch_to, TotalsSheet)

    def back(self) -> None:
        if self.mending:
            self.keep(None)
        super().back()

    def undo(self) -> None:
        super().undo()
        if self.shell.screen is self:
            self.keep(self.draft.cards)

    def _set(self, cards: tuple[Card, ...], chosen: int | None) -> None:
        self.change(cards=cards, chosen=chosen)
        self.keep(cards)

    def _symbol(self, faction: str) -> None:
        cards, at = self.draft.cards, self.draft.at
        if at is None:
            raise Refused("Tap the card that has changed, then its three symbols")
        self._set(put(cards, at, put(cards[at], track.row_of(faction), faction)), at)

    def draw(self, page: Page) -> None:
        cards, at = self.draft.cards, self.draft.at
        top, pad = Rect(8, 68, 784, 326).cut_top(112)
        asked = None if at is None else cards[at].index("")
        for row, line in enumerate(pad.rows(len(ROWS), 6)):
            for rect, faction in zip(line.columns(SPACES, 6), FACTIONS[row], strict=True):
                press, ringed = partial(self._symbol, faction), row == asked
                page.key(
                    rect, "", press, id_=faction, in_ring=ringed, rest=ringed and not page.rest
                )
                draw_faction(page, rect, faction, 22)
        for number, rect in enumerate(top.columns(CARDS, 6)):
            self._draw_card(page, rect, number)
        clear, rest = Rect(8, 402, 784, 70).cut_left(126)
        done, totals = rest.cut_right(158)
        page.key(clear, "Clear", partial(self._set, (BLANK,) * CARDS, None), theme.QUIET)
        symbols = [symbol for card in cards for symbol in card if symbol]
        score = track.score_of(symbols, self.round.track, self.round.number)
        for band, rect in enumerate(totals.columns(3)):
            draw_band_total(page, rect, band, score[band])
        hand = Hand(self.own, cards, round=self.round.number)
        page.main_key(done, "Done", partial(self.score, hand) if at is None else None)

    def _draw_card(self, page: Page, rect: Rect, number: int) -> None:
        cards = self.draft.cards
        page.box(rect)
        if number == self.draft.at:
            page.outline(rect, page.accent)
        for cell, symbol in zip(rect.inset(6, 6).rows(3, 4), cards[number], strict=True):
            if not symbol:
                page.outline(cell, theme.SLATE, 8, 1.5)
                continue
            band = track.band_of(symbol, self.round.track, self.round.number)
            page.box(cell, BAND_FILL[band], 8)
            letter, name = cell.inset(10).cut_right(18, 0)
            page.text(name, symbol.title(), 19, align="left")
            page.text(letter, BAND_NAMES[band][0], 18, BAND_INK[band], bold=True, align="right")
        page.target(rect, f"card {number}", partial(self._set, put(cards, number, BLANK), number))


class Counted(Struct, frozen=True):
    amounts: tuple[int | None, ...] = (None, None, None)
    at: int | None = 0


class TotalsSheet(ScoringSheet[Counted]):
    def __init__(self, shell: Shell, seat: int, round_: Round) -> None:
        score = round_.score(seat)
        super().__init__(shell, Counted(tuple(score), 0) if score else Counted(), seat, round_)

    def title(self) -> str:
        at = self.draft.at
        return self.whose("totals") + ("" if at is None else f" · {BAND_NAMES[at]}?")

    def corner(self) -> Choice:
        return "Cards", partial(self.switch_to, HandSheet)

    def _amount(self, amount: int) -> None:
        at = self.draft.at
        if at is None:
            raise Refused("Tap the total that is wrong, then its number")
        amounts = put(self.draft.amounts, at, amount)
        following = at + 1 if self.mending and at < 2 else None
        self.change(amounts=amounts, at=amounts.index(None) if None in amounts else following)

    def draw(self, page: Page) -> None:
        amounts, at = self.draft.amounts, self.draft.at
        slots, pad = BODY.cut_top(116)
        for amount, rect in enumerate(pad.grid(8, 2, 6)):
            page.key(rect, str(amount), partial(self._amount, amount), size=32)
        for band, rect in enumerate(slots.columns(3)):
            draw_band_total(page, rect, band, amounts[band])
            if band == at:
                page.outline(rect, BAND_INK[band], line=3)
                if amounts[band] is None:
                    page.text(rect.inset(16), "?", 64, BAND_INK[band], bold=True, align="right")
            page.target(rect, BAND_NAMES[band], partial(self.change, at=band))
        done, words = FOOTER.cut_right(256)
        made = sum(amount or 0 for amount in amounts)
        colour = (
            theme.MUTED if None in amounts else theme.GOOD if made == SYMBOLS else theme.WARNING
        )
        page.text(words.inset(8), f"That makes {made} of {SYMBOLS}", 22, colour, align="left")
        unrest, calm, points = (amount or 0 for amount in amounts)
        totals = Totals(self.own, unrest, calm, points, round=self.round.number)
        page.main_key(done, "Done", None if None in amounts else partial(self.score, totals))
        if at is not None:
            others = [amount for band, amount in enumerate(amounts) if band != at]
            rest = 0 if None in others else SYMBOLS - sum(amount or 0 for amount in others)
            page.rest = str(max(0, rest))
