"""Scoring a seat from its cards."""

from functools import partial
from typing import Protocol

from msgspec import Struct

from companion.basics.refusal import Refused
from companion.games.base import put
from companion.games.regime import track
from companion.games.regime.entries import Hand, Scoring
from companion.games.regime.state import Regime, Round
from companion.games.regime.track import CARDS, FACTION_NAMES, FACTIONS, ROWS, SPACES, Card
from companion.open_play import OpenPlay
from companion.ui.games.regime.parts import LOOKS, draw_band_total, draw_faction
from companion.ui.screens.in_play import PlayForm
from companion.ui.toolkit import Choice, Page, Screen, short, theme
from companion.ui.toolkit.layout import BODY, FOOTER, GAP, SHORT_KEY, SMALL_LINE, TIGHT, Rect
from companion.ui.toolkit.theme import SMALL
from language import N_, _, side_by_side

BLANK: Card = ("", "", "")


class Scorer(Protocol):
    """Keeps a half-entered hand (None drops it), takes a score, and opens the next sheet."""

    def keep(self, round_: int, seat: int, cards: tuple[Card, ...] | None) -> None: ...

    def switch(self, sheet: Screen, round_: int, seat: int, to_cards: bool) -> None: ...

    def score(self, sheet: Screen, entry: Scoring) -> int | None: ...

    def ask(self, seat: int, number: int | None = None) -> None: ...


class Cards(Struct, frozen=True):
    cards: tuple[Card, ...]
    chosen: int | None = None

    @property
    def at(self) -> int | None:
        """The card being entered."""
        open_ = [number for number, card in enumerate(self.cards) if not all(card)]
        return self.chosen if self.chosen in open_ else next(iter(open_), None)


class HandForm(PlayForm[Regime, Cards]):
    seat_hint = N_("Your button: tap to enter your own hand")

    def __init__(
        self,
        play: OpenPlay[Regime],
        scorer: Scorer,
        seat: int,
        round_: Round,
        kept: tuple[Card, ...] | None,
    ) -> None:
        cards = kept or play.state.remembered_hand(seat, round_.number) or (BLANK,) * CARDS
        super().__init__(play, Cards(cards))
        self.scorer, self.own, self.round = scorer, seat, round_
        self.keep = partial(scorer.keep, round_.number, seat)

    def seat(self, seat: int, held: bool) -> None:
        if seat != self.own or held:
            self.stack.bottom.seat(seat, held)

    def hear_phone(self, before: Regime) -> None:
        was, self.round = self.round, self.state.round(self.round.number)
        cards = self.round.cards(self.own)
        if cards and cards != was.cards(self.own):
            self.change(cards=cards, chosen=None)

    def back(self) -> None:
        if self.round.shown[self.own]:
            self.keep(None)
        super().back()

    def undo(self) -> None:
        super().undo()
        if self.stack.top is self:
            self.keep(self.draft.cards)

    def _set(self, cards: tuple[Card, ...], chosen: int | None) -> None:
        self.change(cards=cards, chosen=chosen)
        self.keep(cards)

    def _symbol(self, faction: str) -> None:
        cards, at = self.draft.cards, self.draft.at
        if at is None:
            raise Refused(_("Tap the card that has changed, then its three symbols"))
        self._set(put(cards, at, put(cards[at], track.row_of(faction), faction)), at)

    def draw(self, page: Page) -> None:
        cards, at, steps = self.draft.cards, self.draft.at, self.play.steps
        name = short(self.state.name(self.own), 16)
        page.title = side_by_side(
            _("{name}’s hand · round {n}", name=name, n=self.round.number),
            _("tap a card to change it")
            if at is None
            else _("card {n} of {cards}", n=at + 1, cards=CARDS),
        )
        if steps and isinstance(steps[-1].entry, Scoring):
            page.subtitle = steps[-1].sentence()
        switch = partial(self.scorer.switch, self, self.round.number, self.own, False)
        page.right_key = Choice("count", _("Count"), switch)
        top, pad = BODY.down(5, 9)
        asked = None if at is None else cards[at].index("")
        for row, line in enumerate(pad.rows(len(ROWS), TIGHT)):
            for rect, faction in zip(line.columns(SPACES, TIGHT), FACTIONS[row], strict=True):
                press, is_asked = partial(self._symbol, faction), row == asked
                page.key(rect, faction, "", press, in_ring=is_asked, suggest=is_asked)
                draw_faction(page, rect, faction)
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
        page.main_key(done, "done", _("Done"), self._done if at is None else None)

    def _done(self) -> None:
        hand = Hand(self.own, self.draft.cards, round=self.round.number)
        if (following := self.scorer.score(self, hand)) is not None:
            self.close()
            self.scorer.ask(following)

    def _draw_card(self, page: Page, rect: Rect, number: int) -> None:
        cards = self.draft.cards
        page.tile(rect, page.accent, number == self.draft.at)
        for cell, symbol in zip(rect.inset(GAP, GAP).rows(3, TIGHT), cards[number], strict=True):
            if not symbol:
                page.outline(cell, theme.SLATE, GAP)
                continue
            band = track.band_of(symbol, self.round.track, self.round.number)
            page.box(cell, LOOKS[band].fill, GAP)
            name, letter = cell.inset(GAP).across(1, SMALL_LINE, gap=0)
            page.text(name, _(FACTION_NAMES[symbol]), align="left")
            page.text(
                letter, _(LOOKS[band].initial), SMALL, LOOKS[band].ink, bold=True, align="right"
            )
        page.target(rect, f"card {number}", partial(self._set, put(cards, number, BLANK), number))
