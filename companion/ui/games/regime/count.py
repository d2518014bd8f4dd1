"""Counting together: everyone counts their Unrest, and then everyone counts their Calm."""

from functools import partial

from companion.basics.refusal import Refused
from companion.games.regime.counting import Count, Counting
from companion.games.regime.entries import Totals
from companion.games.regime.state import Regime, Round
from companion.games.regime.track import CALM, ROUNDS, SYMBOLS, UNREST, is_full
from companion.open_play import OpenPlay
from companion.play import Step
from companion.ui.games.regime.count_call import draw_call
from companion.ui.games.regime.kept import drop_seat, keep_counting
from companion.ui.games.regime.parts import LOOKS, draw_band_heading
from companion.ui.games.regime.scorer import Scorer
from companion.ui.screens.in_play import PlayForm
from companion.ui.screens.reference import rule_key
from companion.ui.toolkit import Choice, Page, theme
from companion.ui.toolkit.layout import (
    BELOW_HEADER,
    FINGERTIP,
    GAP,
    HAIR,
    ICON_KEY,
    LINE,
    PAD,
    SMALL_LINE,
    TIGHT,
    Fixed,
    Rect,
)
from companion.ui.toolkit.theme import HEADLINE, NORMAL, TITLE, Font
from language import N_, _, listed

CALL, SEATS, KEYS = BELOW_HEADER.down(1, Fixed(100), Fixed(2 * FINGERTIP + GAP))
NUMBER_KEYS, SIDE_KEYS = KEYS.across(1, ICON_KEY)
RULES_KEY, GO_ON_KEY = SIDE_KEYS.rows(2)
COUNTED_BANDS = (UNREST, CALM)
WARNING_LINE = 3


class CountForm(PlayForm[Regime, Counting]):
    """Nothing is entered until every seat that is counting has given both of its numbers."""

    seat_hint = N_("Your button: tap to add one, hold for 0")

    def __init__(
        self, play: OpenPlay[Regime], scorer: Scorer, round_: Round, counting: Counting
    ) -> None:
        super().__init__(play, counting)
        self.scorer = scorer
        self.round_number = round_.number
        # For each band, these are the seats that GO last named.
        self._named: dict[int, list[int]] = {}

    @property
    def round(self) -> Round:
        return self.state.round(self.round_number)

    # Who has counted what

    def _count_of(self, seat: int) -> Count:
        """Returns the numbers that the seat has given here, or else those it was scored with."""
        if seat in self.draft.counts:
            return self.draft.counts[seat]
        if score := self.round.score(seat):
            return Count(score.unrest, score.calm)
        return Count()

    def _counting_seats(self) -> list[int]:
        """Lists the seats that are due, and any others that have joined in."""
        seats = set(self.draft.counts)
        if not self.state.has_ended(self.round):
            seats.update(self.scorer.due)
        if self.draft.asked is not None:
            seats.add(self.draft.asked)
        return sorted(seats)

    def _lacking(self, band: int) -> list[int]:
        """Lists the seats without a number in that band, clockwise from the one that is asked."""
        seats = [seat for seat in self._counting_seats() if self._count_of(seat)[band] is None]
        asked = self.draft.asked or 0
        later = [seat for seat in seats if seat >= asked]
        earlier = [seat for seat in seats if seat < asked]
        return later + earlier

    def _to_ask(self, band: int) -> list[int]:
        """Lists those seats, or else a seat that is correcting its score and has Calm to come."""
        asked = self.draft.asked
        if lacking := self._lacking(band):
            return lacking
        if band == CALM and asked is not None and self.round.is_scored(asked):
            return [asked]
        return []

    # Keys, buttons and phones

    def seat(self, seat: int, held: bool) -> None:
        if not self.round.is_scored(seat):
            self.state.check_seat(seat)
        if self.round.cards(seat) and seat not in self._counting_seats():
            name = self.state.short_name(seat)
            raise Refused(_("{name} has been scored by cards", name=name))
        count = self._count_of(seat)
        so_far = count[self.draft.band] or 0
        number = 0 if held else so_far + 1
        self.change_to(self.draft.with_number(seat, count, number, is_by_press=True))
        self._keep()
        self.ring = None
        self.stack.notices.tick()

    def _take_number(self, seat: int, number: int) -> None:
        count = self._count_of(seat)
        self.change_to(self.draft.with_number(seat, count, number, is_by_press=False))
        if lacking := self._lacking(self.draft.band):
            self._move_to(lacking[0], self.draft.band)
        elif self.draft.pressing:
            self._keep()
            self.ring = None
        else:
            self._leave_band()

    def _go_on(self) -> None:
        if lacking := self._lacking(self.draft.band):
            self._move_to(lacking[0], self.draft.band)
            self._named[self.draft.band] = lacking
            names = listed(self.state.short_name(seat) for seat in sorted(lacking))
            raise Refused(_("Still to count: {names}", names=names))
        self._leave_band(is_own_step=True)

    def _leave_band(self, is_own_step: bool = False) -> None:
        """Goes to the other band if anyone is to be asked, and otherwise enters the scores."""
        band = self._other_band()
        seats = self._to_ask(band)
        if not seats:
            self._score()
        elif is_own_step:
            self._ask(min(seats), band)
        else:
            self._move_to(min(seats), band)

    def _other_band(self) -> int:
        return CALM if self.draft.band == UNREST else UNREST

    def _ask(self, seat: int, band: int) -> None:
        """Asks that seat for that band, as a step that UNDO takes back."""
        self.change_to(self.draft.asking(seat, band))
        self._keep()

    def _move_to(self, seat: int, band: int) -> None:
        """Asks that seat for that band, as part of the last step."""
        self.draft = self.draft.asking(seat, band)
        self._keep()

    def _keep(self) -> None:
        keep_counting(self.play, self.round, self.draft)

    def _score(self) -> None:
        entries = []
        for seat, count in sorted(self.draft.counts.items()):
            if score := count.score():
                entries.append(Totals(seat, *score, round=self.round_number))
        self.scorer.score_counts(self, entries)

    def back(self) -> None:
        """Keeps the count for later, but not a correction that has been given up."""
        has_ended = self.state.has_ended(self.round)
        for seat, count in self.draft.counts.items():
            is_unfinished = count.score() is None or seat == self.draft.asked
            if has_ended or (self.round.is_scored(seat) and is_unfinished):
                drop_seat(self.play, self.round_number, seat)
        super().back()

    def undo(self) -> None:
        """Takes back one step at a time, and then the Calm of each seat that was just scored."""
        if self.has_steps_to_undo:
            super().undo()
            self._keep()
        elif totals := self._totals_just_entered():
            self.play.undo()
            counting = self.draft.with_count(totals.seat, Count(totals.unrest))
            self.begin(counting.asking(totals.seat, CALM))
            self._keep()
        else:
            self.back()

    def _totals_just_entered(self) -> Totals | None:
        """Returns the last entry, if it is a count of this round, which is still open."""
        if not self.play.done or self.state.has_ended(self.round):
            return None
        change = self.play.done[-1]
        if not isinstance(change, Step) or not isinstance(change.entry, Totals):
            return None
        return change.entry if change.entry.round == self.round_number else None

    @property
    def is_unused(self) -> bool:
        return not self.draft.has_begun

    def hear_phone(self, before: Regime) -> None:
        """A seat that its phone has scored drops out of the count, which closes with the last."""
        round_before = before.round(self.round_number)
        for seat in self._counting_seats():
            if self.round.shown[seat] != round_before.shown[seat]:
                self.begin(self.draft.without(seat))
                self.stack.notices.say(self.play.last_entry_in_words())
        is_track_reopened = is_full(round_before.track) and not is_full(self.round.track)
        has_round_ended = self.state.has_ended(self.round) and not before.has_ended(round_before)
        is_pointless = is_track_reopened or has_round_ended
        if not self._counting_seats() or (is_pointless and self.is_unused):
            self.withdraw()
            return
        lacking = self._lacking(self.draft.band)
        if self.draft.asked is None and lacking:
            self._move_to(lacking[0], self.draft.band)
        elif self.round.track != round_before.track:
            self._keep()  # The numbers were counted from the table, which the track has caught up.

    # The page

    def draw(self, page: Page) -> None:
        self._draw_header(page)
        draw_call(page, CALL, self.round, self.draft.band)
        self._draw_go_on_key(page)
        self._draw_number_keys(page)
        for seat, rect in enumerate(SEATS.columns(len(self.state.seats))):
            self._draw_seat(page, rect, seat)
        page.offer(RULES_KEY, rule_key(self, self.play, "Scoring a round"), theme.QUIET)

    def _draw_header(self, page: Page) -> None:
        page.title = _("Round {n} of {rounds}", n=self.round_number, rounds=ROUNDS)
        switch = None
        if self.draft.asked is not None:
            switch = partial(self.scorer.switch_to_cards, self, self.draft.asked, self.round_number)
        page.right_key = Choice("by cards", _("By cards"), switch)

    def _draw_go_on_key(self, page: Page) -> None:
        """The ring rests here, so that GO never gives a seat a number that nobody chose."""
        is_last_band = self.draft.band == CALM or not self._to_ask(CALM)
        label = _("Done") if is_last_band else _("Now Calm")
        style = theme.PLAIN if self._lacking(self.draft.band) else page.bright
        page.key(GO_ON_KEY, "go on", label, self._go_on, style, suggest=True)

    def _draw_number_keys(self, page: Page) -> None:
        seat = self.draft.asked
        for number, rect in enumerate(NUMBER_KEYS.grid((SYMBOLS + 1) // 2, 2)):
            press = None
            if seat is not None and number <= self._count_of(seat).most_in(self.draft.band):
                press = partial(self._take_number, seat, number)
            page.key(rect, str(number), str(number), press, font=TITLE)

    def _draw_seat(self, page: Page, rect: Rect, seat: int) -> None:
        person = self.person(seat)
        self._draw_tile(page, rect, seat)
        name, numbers = rect.inset(GAP, TIGHT).down(LINE, 1, gap=0)
        if seat in self.state.left and not self.round.is_scored(seat):
            page.person(name, person, NORMAL, theme.FAINT)
            page.note(numbers, _("has left"), align="center", name=f"about {seat}")
            return
        page.person(name, person, NORMAL)
        count = self._count_of(seat)
        is_on_phone = count == Count() and seat not in self._counting_seats()
        if is_on_phone:
            page.note(numbers, _("by phone"), align="center", name=f"about {seat}")
            page.target(rect, f"seat {seat}", partial(self._ask, seat, UNREST))
        elif self.draft.band == UNREST and count.calm is None:
            _draw_number(page, numbers, seat, UNREST, count.unrest, HEADLINE)
            page.target(rect, f"seat {seat}", partial(self._ask, seat, UNREST))
        else:
            self._draw_both_numbers(page, rect, numbers, seat)

    def _draw_tile(self, page: Page, rect: Rect, seat: int) -> None:
        """A seat that GO has named keeps a warning edge until it has counted."""
        page.box(rect)
        edge = rect
        band = self.draft.band
        if seat in self._named.get(band, ()) and seat in self._lacking(band):
            page.outline(rect, theme.WARNING, line=WARNING_LINE)
            edge = rect.inset(WARNING_LINE + HAIR, WARNING_LINE + HAIR)
        if seat == self.draft.asked:
            corner = PAD - (edge.x - rect.x)
            page.outline(edge, self.person(seat).fill, corner)

    def _draw_both_numbers(self, page: Page, tile: Rect, numbers: Rect, seat: int) -> None:
        """Each half of the tile sets its own number. The one that is being counted is larger."""
        count = self._count_of(seat)
        halves = zip(COUNTED_BANDS, tile.columns(2, 0), numbers.columns(2, 0), strict=True)
        for band, half, cell in halves:
            if band == self.draft.band:
                _draw_number(page, cell, seat, band, count[band], HEADLINE)
            else:
                number, heading = cell.down(1, SMALL_LINE, gap=0)
                _draw_number(page, number, seat, band, count[band], TITLE)
                draw_band_heading(page, heading, band)
            page.target(half, f"{LOOKS[band].id} {seat}", partial(self._ask, seat, band))


def _draw_number(
    page: Page, rect: Rect, seat: int, band: int, number: int | None, font: Font
) -> None:
    look = LOOKS[band]
    name = f"{look.id} {seat}"
    if number is None:
        page.text(rect, "?", font, theme.MUTED, bold=True, name=name)
    else:
        page.numeral(rect, number, font, look.ink, name)
