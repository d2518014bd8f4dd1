"""Scoring a seat from its cards."""

from functools import partial

from msgspec import Struct

from companion.basics.refusal import Refused
from companion.games.base import put
from companion.games.regime import track
from companion.games.regime.entries import Hand, Scoring
from companion.games.regime.state import Regime, Round
from companion.games.regime.track import CARDS, FACTIONS, ROWS, SPACES, Card
from companion.open_play import OpenPlay
from companion.ui.games.regime.factions import draw_faction
from companion.ui.games.regime.kept import drop_seat, keep_hand
from companion.ui.games.regime.parts import LOOKS, draw_band_total
from companion.ui.games.regime.scorer import Scorer
from companion.ui.screens.in_play import PlayForm
from companion.ui.screens.reference import rule_key
from companion.ui.toolkit import Choice, Page, theme
from companion.ui.toolkit.layout import BODY, FOOTER, GAP, SHORT_KEY, TIGHT, Fixed, Rect
from companion.ui.toolkit.theme import SMALL
from language import N_, _, side_by_side

NO_SYMBOL = ""
BLANK_CARD: Card = (NO_SYMBOL,) * len(ROWS)
BLANK_HAND = (BLANK_CARD,) * CARDS

CARDS_SHOWN, KEYS = BODY.down(2, 3)
LESSER_KEY = Fixed(88)
BAND_LETTER = Fixed(26)


class HandDraft(Struct, frozen=True):
    cards: tuple[Card, ...]
    chosen: int | None = None  # This is the place of the card that was touched last.

    @property
    def open_place(self) -> int | None:
        """Returns the place of the card that is being entered, or None if all are complete."""
        unfinished = [place for place, card in enumerate(self.cards) if NO_SYMBOL in card]
        if self.chosen in unfinished:
            return self.chosen
        return unfinished[0] if unfinished else None

    @property
    def asked_row(self) -> int | None:
        """Returns the first row from which the open card still needs a symbol."""
        place = self.open_place
        if place is None:
            return None
        return self.cards[place].index(NO_SYMBOL)

    def symbols(self) -> list[str]:
        """Lists the symbols that have been entered so far."""
        symbols = []
        for card in self.cards:
            symbols += [symbol for symbol in card if symbol != NO_SYMBOL]
        return symbols


class HandForm(PlayForm[Regime, HandDraft]):
    seat_hint = N_("Your button: tap to enter your own hand")

    def __init__(
        self,
        play: OpenPlay[Regime],
        scorer: Scorer,
        seat: int,
        round_: Round,
        kept: tuple[Card, ...] | None,
    ) -> None:
        cards = kept or play.state.remembered_hand(seat, round_.number) or BLANK_HAND
        super().__init__(play, HandDraft(cards))
        self.scorer = scorer
        self.own_seat = seat
        self.round = round_

    # Keys, buttons and phones

    def seat(self, seat: int, held: bool) -> None:
        if seat != self.own_seat or held:
            self.stack.bottom.seat(seat, held)

    @property
    def is_unused(self) -> bool:
        return not self.has_steps_to_undo

    def hear_phone(self, before: Regime) -> None:
        cards_before = self.round.cards(self.own_seat)
        self.round = self.state.round(self.round.number)
        cards = self.round.cards(self.own_seat)
        if not track.is_full(self.round.track):
            self.withdraw()  # The last oust has been taken back, and cards need the full track.
        elif cards and cards != cards_before:
            self.change(cards=cards, chosen=None)

    def back(self) -> None:
        if self.round.is_scored(self.own_seat):
            drop_seat(self.play, self.round.number, self.own_seat)
        super().back()

    def undo(self) -> None:
        super().undo()
        is_still_open = self.stack.top is self
        if is_still_open:
            self._keep()

    def _keep(self) -> None:
        keep_hand(self.play, self.round.number, self.own_seat, self.draft.cards)

    def _set_card(self, place: int, card: Card) -> None:
        self.change(cards=put(self.draft.cards, place, card), chosen=place)
        self._keep()

    def _clear(self) -> None:
        self.change(cards=BLANK_HAND, chosen=None)
        self._keep()

    def _take_symbol(self, faction: str) -> None:
        place = self.draft.open_place
        if place is None:
            raise Refused(_("Tap the card that has changed, then its three symbols"))
        card = put(self.draft.cards[place], track.row_of(faction), faction)
        self._set_card(place, card)

    def _score(self) -> None:
        hand = Hand(self.own_seat, self.draft.cards, round=self.round.number)
        self.scorer.score_hand(self, hand)

    # The page

    def draw(self, page: Page) -> None:
        self._draw_header(page)
        self._draw_keys(page)
        for place, rect in enumerate(CARDS_SHOWN.columns(CARDS)):
            self._draw_card(page, rect, place)
        self._draw_footer(page)

    def _draw_header(self, page: Page) -> None:
        name = self.state.short_name(self.own_seat, 16)
        whose = _("{name}’s hand · round {n}", name=name, n=self.round.number)
        place = self.draft.open_place
        if place is None:
            prompt = _("tap a card to change it")
        else:
            prompt = _("card {n} of {cards}", n=place + 1, cards=CARDS)
        page.title = side_by_side(whose, prompt)
        steps = self.play.steps
        if steps and isinstance(steps[-1].entry, Scoring):
            page.subtitle = steps[-1].sentence()
        switch = partial(self.scorer.switch_to_counting, self, self.own_seat, self.round.number)
        page.right_key = Choice("count", _("Count"), switch)

    def _draw_keys(self, page: Page) -> None:
        asked_row = self.draft.asked_row
        for row, line in enumerate(KEYS.rows(len(ROWS))):
            is_asked = row == asked_row
            for rect, faction in zip(line.columns(SPACES), FACTIONS[row], strict=True):
                press = partial(self._take_symbol, faction)
                page.target(rect, faction, press, in_ring=is_asked, suggest=is_asked)
                draw_faction(page, rect, faction)

    def _draw_card(self, page: Page, rect: Rect, place: int) -> None:
        page.tile(rect, page.accent, has_edge=place == self.draft.open_place)
        cells = rect.inset(GAP, GAP).rows(len(ROWS), TIGHT)
        for cell, symbol in zip(cells, self.draft.cards[place], strict=True):
            if symbol == NO_SYMBOL:
                page.outline(cell, theme.SLATE, GAP)
            else:
                self._draw_symbol(page, cell, symbol)
        page.target(rect, f"card {place}", partial(self._set_card, place, BLANK_CARD))

    def _draw_symbol(self, page: Page, rect: Rect, symbol: str) -> None:
        look = LOOKS[track.band_of(symbol, self.round.track, self.round.number)]
        page.box(rect, look.fill, GAP)
        card, letter = rect.across(1, BAND_LETTER, gap=0)
        draw_faction(page, card, symbol)
        page.text(letter, _(look.initial), SMALL, look.ink, bold=True)

    def _draw_footer(self, page: Page) -> None:
        rules, clear, *totals, done = FOOTER.across(LESSER_KEY, LESSER_KEY, 1, 1, 1, SHORT_KEY)
        page.key(clear, "clear", _("Clear"), self._clear, theme.QUIET)
        score = track.score_of(self.draft.symbols(), self.round.track, self.round.number)
        for band, rect in enumerate(totals):
            draw_band_total(page, rect, band, score[band])
        is_complete = self.draft.open_place is None
        page.main_key(done, "done", _("Done"), self._score if is_complete else None)
        page.offer(rules, rule_key(self, self.play, "Scoring a round"), theme.QUIET)
