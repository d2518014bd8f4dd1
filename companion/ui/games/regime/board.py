"""Regime's main screen: the Popularity Track, a key for each faction, and the seats' scores."""

from collections.abc import Sequence
from functools import cache, partial

from companion.games.regime import track
from companion.games.regime.entries import Hand, Oust, Scoring
from companion.games.regime.state import Regime
from companion.games.regime.track import (
    COLOUR_ROW,
    FACTIONS,
    RANK_ROW,
    ROUNDS,
    ROWS,
    SPACES,
    TITLE_ROW,
)
from companion.open_play import STANDINGS
from companion.ui.games.regime.advice import (
    Banner,
    bent_banner,
    draw_banner,
    is_banner_over_seats,
    stacked_banner,
    wide_banner,
)
from companion.ui.games.regime.count import CountForm
from companion.ui.games.regime.factions import draw_faction
from companion.ui.games.regime.kept import drop_seat
from companion.ui.games.regime.mend import MendTrackForm
from companion.ui.games.regime.popularity import draw_track
from companion.ui.games.regime.revolution import REVOLUTION
from companion.ui.games.regime.scoring import RoundScoring, all_rounds, waiting_for
from companion.ui.games.regime.seats import draw_seat
from companion.ui.games.regime.standings import totals_with_bonuses
from companion.ui.screens.board import Board
from companion.ui.toolkit import Choice, Page, theme
from companion.ui.toolkit.layout import (
    BELOW_HEADER,
    FINGERTIP,
    GAP,
    PAD,
    TABLE_AREA,
    TIGHT,
    Fixed,
    Rect,
)
from companion.ui.toolkit.theme import LARGE, NORMAL
from language import N_, _, ngettext, side_by_side

TRACK, BELOW_TRACK = BELOW_HEADER.down(1, Fixed(3 * FINGERTIP + 2 * TIGHT))
PAD_AREA, SCORES = BELOW_TRACK.across(Fixed(440), 1)
RING_ROOM = 1.5  # A card is smaller than its key, so that the white ring shows between two.
MOST_SEATS_IN_A_ROW = 3
TABLE_TRACK, TABLE_SEATS = TABLE_AREA.down(1, Fixed(116))
TABLE_CALL = Fixed(48)


class RegimeBoard(Board[Regime]):
    seat_hint = N_("Your button: tap to score your hand, hold for your rounds")
    has_table_view = True
    # This is the round that a phone ended, until its standings have been shown.
    _unannounced_round: int | None = None
    _has_phone_filled_track = False  # This holds until the scoring has been opened.

    @property
    def scoring(self) -> RoundScoring:
        return RoundScoring(self.stack, self.play)

    def menu(self) -> Sequence[Choice]:
        return [Choice("all rounds", _("All rounds"), self.opening(all_rounds, self.play))]

    def resumed(self) -> None:
        self.scoring.resume()

    # Keys and buttons

    def undo(self) -> None:
        ended_before = len(self.state.ended)
        super().undo()
        if len(self.state.ended) < ended_before:
            self.reopened()

    def reopened(self) -> None:
        """Leads straight back to the score that ended the round, now that it is taken back."""
        self.scoring.ask_first_due()

    def seat(self, seat: int, held: bool) -> None:
        self.stack.close_all()
        if held:
            self.open(all_rounds(self.play, seat))
        else:
            self.state.check_seat(seat)
            self.scoring.ask(seat)

    def _oust(self, faction: str) -> None:
        self.play.enter(Oust(faction))
        if track.is_full(self.state.now.track):
            self.scoring.ask_first_due()

    # Phones

    def hear_phone(self, before: Regime) -> None:
        super().hear_phone(before)
        operation = self.play.journal[-1]
        if isinstance(operation, Hand):
            drop_seat(self.play, before.now.number, operation.seat)
        if isinstance(operation, Oust):
            is_scoring = any(isinstance(screen, CountForm) for screen in self.stack.screens)
            self._has_phone_filled_track = track.is_full(self.state.now.track) and not is_scoring
        if len(self.state.ended) > len(before.ended):
            self._unannounced_round = len(self.state.ended)
        self._follow_phones()

    def on_top(self) -> None:
        if self._unannounced_round is not None or self._has_phone_filled_track:
            # It waits a moment, since whatever closed may be about to open something else.
            self.after(0, self._follow_phones)

    def _follow_phones(self) -> None:
        """Opens what a touch would have opened, once nothing covers the board."""
        if self.stack.top is not self:
            return
        has_ended_round = self._unannounced_round == len(self.state.ended)
        is_time_to_score = self._has_phone_filled_track and track.is_full(self.state.now.track)
        self._unannounced_round = None
        self._has_phone_filled_track = False
        if has_ended_round:
            self.scoring.show_standings()
        elif is_time_to_score:
            self.scoring.ask_first_due()

    # The page

    def draw(self, page: Page) -> None:
        self.draw_header(page)
        self._draw_pad(page)
        self._draw_scores(page)
        draw_track(page, TRACK, self.state, self.progress_of(REVOLUTION))
        page.target(TRACK, "track", self.opening(MendTrackForm, self.play))

    def draw_table_view(self, page: Page) -> None:
        self._draw_from_afar(page, self._has_banner())

    def draw_for_phones(self, page: Page) -> None:
        """Phones have no standings between rounds, so no banner may hide the new scores."""
        with self.stack.motion.stilled():
            self._draw_from_afar(page, has_banner=False)
        if self.state.ended and self.play.shows(STANDINGS):
            page.title = side_by_side(totals_with_bonuses(self.state), page.title)

    def _draw_from_afar(self, page: Page, has_banner: bool) -> None:
        self.draw_header(page)
        track_area = TABLE_TRACK
        if track.is_full(self.state.now.track):
            track_area, call = TABLE_TRACK.down(1, TABLE_CALL)
            page.box(call, page.accent)
            words = side_by_side(*self._call_for_hands())
            page.text(call.inset(PAD), words, LARGE, theme.INK, bold=True, wrap=True, name="full")
        draw_track(page, track_area, self.state, self.progress_of(REVOLUTION))
        if has_banner:
            draw_banner(page, wide_banner(TABLE_SEATS))
            return
        sums = self.state.sums()
        for seat, rect in enumerate(TABLE_SEATS.columns(len(sums), TIGHT)):
            draw_seat(page, rect, self.state, seat, sums[seat])

    def _has_banner(self) -> bool:
        return is_banner_over_seats(self.state, self.progress_of(REVOLUTION))

    def draw_header(self, page: Page) -> None:
        super().draw_header(page)
        news = page.title
        if not self.play.journal:
            news = ""  # The empty track says who starts.
        elif self._has_just_ended_round():
            news = _("Round {number} ended", number=len(self.state.ended))
        round_ = _("Round {n} of {rounds}", n=self.state.now.number, rounds=ROUNDS)
        page.title = side_by_side(round_, news, self._ousts_to_go())

    def _has_just_ended_round(self) -> bool:
        """The standings have shown the score that ended it, so the header need not."""
        operation = self.play.journal[-1]
        return isinstance(operation, Scoring) and operation.ends_round

    def _ousts_to_go(self) -> str:
        """Returns the count in words, or nothing unless the table is ousting or about to."""
        steps = self.play.steps
        is_ousting = not steps or isinstance(steps[-1].entry, Oust)
        to_go = track.ousts_to_go(self.state.now.track)
        if to_go and (is_ousting or self._has_just_ended_round()):
            return ngettext("{n} to go", "{n} to go", to_go)
        return ""

    def _draw_pad(self, page: Page) -> None:
        if track.is_full(self.state.now.track):
            page.box(PAD_AREA)
            words = "\n".join(self._call_for_hands())
            page.text(PAD_AREA.inset(PAD, PAD), words, LARGE, bold=True, wrap=True, name="full")
            return
        for row, line in enumerate(PAD_AREA.rows(len(ROWS), TIGHT)):
            self._draw_pad_row(page, line, row)
        # The ring starts on the middle row if it can, from which every row is one press away.
        for row in (TITLE_ROW, COLOUR_ROW, RANK_ROW):
            page.suggest(ROWS[row])

    def _draw_pad_row(self, page: Page, line: Rect, row: int) -> None:
        """An ousted faction leaves a hole, so that no key ever moves."""
        ousted = self.state.now.track[row]
        for rect, faction in zip(line.columns(SPACES, TIGHT), FACTIONS[row], strict=True):
            card = rect.inset(RING_ROOM, RING_ROOM)
            # The hole is always there under the card, so an oust need not draw it.
            page.outline(card.inset(1, 1), theme.KEY, GAP, line=1)
            if faction not in ousted:
                draw_faction(page, card, faction)
                page.target(rect, faction, partial(self._oust, faction))
        page.group(line, ROWS[row], FACTIONS[row])

    def _call_for_hands(self) -> list[str]:
        unscored = self.state.unscored
        if unscored and not self.scoring.due:
            return [_("Hands are revealed on the phones"), waiting_for(self.state, unscored)]
        return [_("The track is full. Show your hands")]

    def _draw_scores(self, page: Page) -> None:
        sums = self.state.sums()
        *tiles, key = _tiles_and_score_key(len(sums))
        self._draw_score_key(page, key)
        if self._has_banner():
            draw_banner(page, _banner_over(tiles))
            return
        for seat, rect in enumerate(tiles):
            draw_seat(page, rect, self.state, seat, sums[seat])
            page.target(rect, f"seat {seat}", self.opening(all_rounds, self.play, seat))

    def _draw_score_key(self, page: Page, rect: Rect) -> None:
        if not self.state.unscored:
            page.main_key(rect, "end round", _("End round"), self.scoring.end_round, NORMAL)
            return
        style = page.bright if track.is_full(self.state.now.track) else theme.PLAIN
        page.key(rect, "score", _("Score"), self.scoring.ask_next, style, LARGE, suggest=True)


def _banner_over(tiles: Sequence[Rect]) -> Banner:
    """Covers the seats' tiles, and leaves Score where it always is."""
    block = tiles[0].to(tiles[-1])
    top_right = tiles[:MOST_SEATS_IN_A_ROW][-1]
    if top_right.right > block.right:
        return bent_banner(tiles[0].to(top_right), block)
    return stacked_banner(block)


@cache
def _tiles_and_score_key(seats: int) -> Sequence[Rect]:
    """Returns a place for each seat, and then one for Score, which is always in the corner."""
    if seats <= MOST_SEATS_IN_A_ROW:
        tiles, key = SCORES.down(1, FINGERTIP, gap=TIGHT)
        return (*tiles.columns(seats, TIGHT), key)
    upper, lower = (line.columns(MOST_SEATS_IN_A_ROW, TIGHT) for line in SCORES.rows(2, TIGHT))
    if seats == len(upper) + len(lower) - 1:
        return (*upper, *lower)
    return (*upper[:-1], *lower[:-1], upper[-1].to(lower[-1]))
