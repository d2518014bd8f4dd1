"""Scoring a seat: from its cards, or from totals that it has counted itself."""

from __future__ import annotations

from functools import partial
from typing import Any, Protocol, TypeVar

from msgspec import Struct

from companion.games.base import put
from companion.games.regime import track
from companion.games.regime.entries import Hand, Scoring, Totals
from companion.games.regime.state import Regime, Round
from companion.games.regime.track import CARDS, FACTION_NAMES, FACTIONS, ROWS, SPACES, SYMBOLS, Card
from companion.open_play import OpenPlay
from companion.refusal import Refused
from companion.ui.games.regime.parts import (
    BAND_FILL,
    BAND_IDS,
    BAND_INITIALS,
    BAND_INK,
    draw_band_total,
    draw_faction,
)
from companion.ui.screens.in_play import PlaySheet
from companion.ui.toolkit import theme
from companion.ui.toolkit.layout import (
    BODY,
    FOOTER,
    GAP,
    MAIN_KEY,
    SHORT_KEY,
    SMALL_LINE,
    TIGHT,
    WIDE,
    Rect,
)
from companion.ui.toolkit.page import Choice, Page, short
from companion.ui.toolkit.theme import HEADLINE, SMALL, TITLE
from language import N_, _, side_by_side

D = TypeVar("D", bound=Struct)

BLANK: Card = ("", "", "")
QUESTIONS = (N_("Unrest?"), N_("Calm?"), N_("Points?"))


class Scorer(Protocol):
    """Keeps a half-entered hand (None drops it), takes a whole one, and opens the next sheet."""

    def keep(self, sheet: ScoringSheet[Any], cards: tuple[Card, ...] | None) -> None: ...

    def switch(self, sheet: ScoringSheet[Any], to_cards: bool) -> None: ...

    def score(self, sheet: ScoringSheet[Any], entry: Scoring) -> None: ...


class ScoringSheet(PlaySheet[Regime, D]):
    def __init__(
        self, play: OpenPlay[Regime], draft: D, scorer: Scorer, seat: int, round_: Round
    ) -> None:
        super().__init__(play, draft)
        self.scorer, self.own, self.round = scorer, seat, round_
        self.name = short(self.state.name(seat), 16)
        self.is_mending = round_.shown[seat] is not None

    def seat(self, seat: int, held: bool) -> None:
        if seat != self.own or held:
            self.stack.bottom.seat(seat, held)

    def subtitle(self) -> str:
        steps = self.play.history.steps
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
    def __init__(
        self,
        play: OpenPlay[Regime],
        scorer: Scorer,
        seat: int,
        round_: Round,
        kept: tuple[Card, ...] | None,
    ) -> None:
        cards = kept or play.state.remembered_hand(seat, round_.number) or (BLANK,) * CARDS
        super().__init__(play, Cards(cards), scorer, seat, round_)

    def title(self) -> str:
        at = self.draft.at
        return side_by_side(
            _("{name}’s hand · round {n}", name=self.name, n=self.round.number),
            _("tap a card to change it")
            if at is None
            else _("card {n} of {cards}", n=at + 1, cards=CARDS),
        )

    def right_key(self) -> Choice:
        return Choice("totals", _("Totals"), partial(self.scorer.switch, self, False))

    def back(self) -> None:
        if self.is_mending:
            self.scorer.keep(self, None)
        super().back()

    def undo(self) -> None:
        super().undo()
        if self.stack.top is self:
            self.scorer.keep(self, self.draft.cards)

    def _set(self, cards: tuple[Card, ...], chosen: int | None) -> None:
        self.change(cards=cards, chosen=chosen)
        self.scorer.keep(self, cards)

    def _symbol(self, faction: str) -> None:
        cards, at = self.draft.cards, self.draft.at
        if at is None:
            raise Refused(_("Tap the card that has changed, then its three symbols"))
        self._set(put(cards, at, put(cards[at], track.row_of(faction), faction)), at)

    def draw(self, page: Page) -> None:
        cards, at = self.draft.cards, self.draft.at
        top, pad = BODY.down(5, 9)
        asked = None if at is None else cards[at].index("")
        for row, line in enumerate(pad.rows(len(ROWS), TIGHT)):
            for rect, faction in zip(line.columns(SPACES, TIGHT), FACTIONS[row], strict=True):
                page.key(rect, faction, "", partial(self._symbol, faction), in_ring=row == asked)
                draw_faction(page, rect, faction)
        if asked is not None:
            page.suggest(FACTIONS[asked][0])
        for number, rect in enumerate(top.columns(CARDS)):
            self._draw_card(page, rect, number)
        clear, *totals, done = FOOTER.across(SHORT_KEY, 1, 1, 1, 1)
        page.key(
            clear, "clear", _("Clear"), partial(self._set, (BLANK,) * CARDS, None), theme.QUIET
        )
        symbols = [symbol for card in cards for symbol in card if symbol]
        score = track.score_of(symbols, self.round.track, self.round.number)
        for band, rect in enumerate(totals):
            draw_band_total(page, rect, band, score[band])
        press = partial(self.scorer.score, self, Hand(self.own, cards, round=self.round.number))
        page.main_key(done, "done", _("Done"), press if at is None else None)

    def _draw_card(self, page: Page, rect: Rect, number: int) -> None:
        cards = self.draft.cards
        page.box(rect)
        if number == self.draft.at:
            page.outline(rect, page.accent)
        for cell, symbol in zip(rect.inset(GAP, GAP).rows(3, TIGHT), cards[number], strict=True):
            if not symbol:
                page.outline(cell, theme.SLATE, GAP)
                continue
            band = track.band_of(symbol, self.round.track, self.round.number)
            page.box(cell, BAND_FILL[band], GAP)
            name, letter = cell.inset(GAP).across(1, SMALL_LINE, gap=0)
            page.text(name, _(FACTION_NAMES[symbol]), align="left")
            page.text(
                letter, _(BAND_INITIALS[band]), SMALL, BAND_INK[band], bold=True, align="right"
            )
        page.target(rect, f"card {number}", partial(self._set, put(cards, number, BLANK), number))


class Counted(Struct, frozen=True):
    amounts: tuple[int | None, ...] = (None, None, None)
    at: int | None = 0


class TotalsSheet(ScoringSheet[Counted]):
    def __init__(self, play: OpenPlay[Regime], scorer: Scorer, seat: int, round_: Round) -> None:
        score = round_.score(seat)
        super().__init__(play, Counted(tuple(score)) if score else Counted(), scorer, seat, round_)

    def title(self) -> str:
        whose = _("{name}’s totals · round {n}", name=self.name, n=self.round.number)
        return side_by_side(whose, "" if self.draft.at is None else _(QUESTIONS[self.draft.at]))

    def right_key(self) -> Choice:
        return Choice("cards", _("Cards"), partial(self.scorer.switch, self, True))

    def _amount(self, amount: int) -> None:
        at = self.draft.at
        if at is None:
            raise Refused(_("Tap the total that is wrong, then its number"))
        amounts = put(self.draft.amounts, at, amount)
        following = at + 1 if self.is_mending and at < 2 else None
        self.change(amounts=amounts, at=amounts.index(None) if None in amounts else following)

    def draw(self, page: Page) -> None:
        amounts, at = self.draft.amounts, self.draft.at
        slots, pad = BODY.down(5, 9)
        for amount, rect in enumerate(pad.grid(8, 2)):
            page.key(rect, str(amount), str(amount), partial(self._amount, amount), font=TITLE)
        for band, rect in enumerate(slots.columns(3)):
            draw_band_total(page, rect, band, amounts[band])
            if band == at:
                page.outline(rect, BAND_INK[band], line=3)
            if band == at and amounts[band] is None:
                page.text(rect.inset(WIDE), "?", HEADLINE, BAND_INK[band], bold=True, align="right")
            page.target(rect, BAND_IDS[band], partial(self.change, at=band))
        words, done = FOOTER.across(1, MAIN_KEY)
        unrest, calm, points = (amount or 0 for amount in amounts)
        made, is_filled = unrest + calm + points, None not in amounts
        colour = theme.MUTED if not is_filled else theme.GOOD if made == SYMBOLS else theme.WARNING
        so_far = _("That makes {n} of {symbols}", n=made, symbols=SYMBOLS)
        page.text(words.inset(GAP), so_far, colour=colour, align="left")
        totals = Totals(self.own, unrest, calm, points, round=self.round.number)
        press = partial(self.scorer.score, self, totals) if is_filled else None
        page.main_key(done, "done", _("Done"), press)
        if at is not None:  # The ring waits on the number that would make up the 15.
            others = [amount for band, amount in enumerate(amounts) if band != at]
            missing = 0 if None in others else SYMBOLS - sum(amount or 0 for amount in others)
            page.usual = str(max(0, missing))
