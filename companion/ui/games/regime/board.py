"""Regime's main screen: the Popularity Track, a key for each faction, and the seats' scores."""

from collections.abc import Sequence
from functools import partial

from companion.games.regime import track
from companion.games.regime.entries import Hand, Oust
from companion.games.regime.state import Regime
from companion.games.regime.track import (
    CALM,
    COLOUR_ROW,
    FACTIONS,
    POINTS,
    RANK_ROW,
    ROUNDS,
    ROWS,
    SPACES,
    TITLE_ROW,
    UNREST,
    BandScore,
)
from companion.ui.games.regime.kept_hands import drop_hand
from companion.ui.games.regime.mend import MendTrackForm
from companion.ui.games.regime.parts import LOOKS, draw_band_heading, draw_faction
from companion.ui.games.regime.popularity import draw_track
from companion.ui.games.regime.scoring import RoundScoring, all_rounds, waiting_for
from companion.ui.screens.board import Board
from companion.ui.toolkit import Choice, Page, short, theme
from companion.ui.toolkit.layout import (
    BELOW_HEADER,
    FINGERTIP,
    GAP,
    HAIR,
    SHORT_KEY,
    SMALL_LINE,
    TIGHT,
    Fixed,
    Rect,
    Tiles,
)
from companion.ui.toolkit.theme import FIGURE, HEADLINE, LARGE, NORMAL, SMALL
from language import N_, _, ngettext, side_by_side

TOP, GRID, SEATS = BELOW_HEADER.down(1, Fixed(3 * FINGERTIP + 2 * TIGHT), Fixed(116))
TRACK, SCORE_KEY = TOP.across(1, SHORT_KEY)
SEAT_TILES = Tiles(narrowest=120, side_by_side=True, gap=TIGHT)
HEADING_WIDTH = 60  # With no more room than this, a band is shown by its initial.


class RegimeBoard(Board[Regime]):
    seat_hint = N_("Your button: tap to score your hand, hold for your rounds")
    # This is the round that a phone ended, until its standings have been shown.
    _unannounced_round: int | None = None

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
            drop_hand(self.play, before.now.number, operation.seat)
        if len(self.state.ended) > len(before.ended):
            self._unannounced_round = len(self.state.ended)
            self._announce()

    def on_top(self) -> None:
        if self._unannounced_round is not None:
            # It waits a moment, since whatever closed may be about to open something else.
            self.after(0, self._announce)

    def _announce(self) -> None:
        """Shows the standings for a round that a phone ended, once nothing covers the board."""
        if self.stack.top is not self:
            return
        is_still_the_latest = self._unannounced_round == len(self.state.ended)
        self._unannounced_round = None
        if is_still_the_latest:
            self.scoring.show_standings()

    # The page

    def draw(self, page: Page) -> None:
        self.draw_header(page)
        self._draw_grid(page)
        self._draw_score_key(page)
        sums = self.state.sums()
        for rect, seat in self.tiles(page, SEATS, self.state.seats, SEAT_TILES):
            self._draw_seat(page, rect, seat, sums[seat])
        draw_track(page, TRACK, self.state)
        page.target(TRACK, "track", self.opening(MendTrackForm, self.play))

    def draw_header(self, page: Page) -> None:
        super().draw_header(page)
        news = page.title
        if not self.play.journal:
            name = short(self.state.name(self.state.starter))
            news = _("{name} starts: tap each ousted faction", name=name)
        round_ = _("Round {n} of {rounds}", n=self.state.now.number, rounds=ROUNDS)
        page.title = side_by_side(round_, news, self._ousts_to_go())

    def _ousts_to_go(self) -> str:
        """Returns the count in words, or nothing unless the table is busy ousting."""
        steps = self.play.steps
        is_ousting = not steps or isinstance(steps[-1].entry, Oust)
        to_go = track.ousts_to_go(self.state.now.track)
        if is_ousting and to_go:
            return ngettext("{n} to go", "{n} to go", to_go)
        return ""

    def _draw_grid(self, page: Page) -> None:
        for row, line in enumerate(GRID.rows(len(ROWS), TIGHT)):
            self._draw_grid_row(page, line, row)
        # The ring starts on the middle row if it can, from which every row is one press away.
        for row in (TITLE_ROW, COLOUR_ROW, RANK_ROW):
            page.suggest(ROWS[row])
        if track.is_full(self.state.now.track):
            page.note(GRID, self._call_for_hands(), LARGE, "center", name="full")

    def _draw_grid_row(self, page: Page, line: Rect, row: int) -> None:
        ousted = self.state.now.track[row]
        for rect, faction in zip(line.columns(SPACES, TIGHT), FACTIONS[row], strict=True):
            if faction not in ousted:
                page.key(rect, faction, "", partial(self._oust, faction))
                draw_faction(page, rect, faction)
        page.group(line, ROWS[row], FACTIONS[row])

    def _call_for_hands(self) -> str:
        unscored = self.state.unscored
        if unscored and not self.scoring.due:
            return _("Tap Reveal on your phone") + "\n" + waiting_for(self.state, unscored)
        return _("The track is full. Show your hands")

    def _draw_score_key(self, page: Page) -> None:
        if not self.state.unscored:
            page.main_key(SCORE_KEY, "end round", _("End round"), self.scoring.end_round, NORMAL)
            return
        # A seat with a phone is asked here only when there is nobody else.
        seats = self.scoring.due or self.state.unscored
        press = partial(self.scoring.ask, seats[0])
        page.key(SCORE_KEY, "score", _("Score"), press, page.bright, LARGE, suggest=True)

    def _draw_seat(self, page: Page, rect: Rect, seat: int, score: BandScore) -> None:
        page.box(rect)
        name, numbers = rect.inset(TIGHT, TIGHT).down(Fixed(24), 1, gap=0)
        points, other_bands = numbers.across(8, 9, gap=HAIR)
        unrest, calm = other_bands.rows(2, HAIR)
        self._draw_name(page, name, seat)
        _draw_points(page, points, seat, score.points)
        _draw_chip(page, unrest, seat, UNREST, score.unrest)
        _draw_chip(page, calm, seat, CALM, score.calm)
        page.target(rect, f"seat {seat}", self.opening(all_rounds, self.play, seat))

    def _draw_name(self, page: Page, rect: Rect, seat: int) -> None:
        if seat not in self.state.unscored:
            rect, corner = rect.across(1, FINGERTIP, gap=0)
            if seat in self.state.left:
                page.text(corner, _("has left"), SMALL, theme.MUTED, name=f"about {seat}")
            else:
                page.text(corner, _("scored"), SMALL, theme.GOOD, name=f"about {seat}")
        page.person(rect.inset(TIGHT), self.person(seat), NORMAL)


def _draw_points(page: Page, rect: Rect, seat: int, points: int) -> None:
    number, label = rect.down(1, SMALL_LINE, gap=0)
    page.text(number, points, FIGURE, name=f"points {seat}")
    draw_band_heading(page, label, POINTS)


def _draw_chip(page: Page, rect: Rect, seat: int, band: int, amount: int) -> None:
    look = LOOKS[band]
    page.box(rect, look.fill, GAP)
    label, number = rect.inset(HAIR).across(1, FINGERTIP, gap=0)
    words = look.heading if label.w > HEADING_WIDTH else look.initial
    page.text(label, _(words), SMALL, look.ink, bold=True)
    page.text(number, amount, HEADLINE, look.ink, bold=True, name=f"{look.id} {seat}")
