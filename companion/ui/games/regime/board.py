"""Regime's main screen: the Popularity Track, and a key for each faction."""

from collections.abc import Sequence
from functools import partial

from companion.games.regime import track
from companion.games.regime.entries import Hand, Oust
from companion.games.regime.state import Regime
from companion.games.regime.track import BANDS, CALM, FACTIONS, POINTS, ROUNDS, ROWS, SPACES, UNREST
from companion.ui.games.regime.mend import MendTrack
from companion.ui.games.regime.parts import LOOKS, draw_band_heading, draw_faction
from companion.ui.games.regime.scoring import RoundScoring, all_rounds, waiting_for
from companion.ui.screens.board import Board
from companion.ui.toolkit import Choice, Page, short, theme
from companion.ui.toolkit.layout import (
    BELOW_HEADER,
    FINGERTIP,
    GAP,
    HAIR,
    PAD,
    SHORT_KEY,
    SMALL_LINE,
    TIGHT,
    Fixed,
    Rect,
    Tiles,
)
from companion.ui.toolkit.theme import FIGURE, HEADLINE, LARGE, NORMAL, SMALL
from language import N_, _, ngettext, side_by_side

TOP, GRID, BOTTOM = BELOW_HEADER.down(1, Fixed(3 * FINGERTIP + 2 * TIGHT), Fixed(116))
TRACK, SCORE_KEY = TOP.across(1, SHORT_KEY)
SEATS = Tiles(narrowest=120, side_by_side=True, gap=TIGHT)
CARRY_OVER = (
    N_("Which colour carried over from space 6? Tap it first"),
    N_("Which title carried over from space 6? Tap it first"),
    N_("Which rank carried over from space 6? Tap it first"),
)


class RegimeBoard(Board[Regime]):
    seat_hint = N_("Your button: tap to score your hand, hold for your rounds")
    _unannounced = 0  # the round that a phone ended, until its standings have been shown

    @property
    def scoring(self) -> RoundScoring:
        return RoundScoring(self.stack, self.play)

    def menu(self) -> Sequence[Choice]:
        return [Choice("all rounds", _("All rounds"), self.opening(all_rounds, self.play))]

    def resumed(self) -> None:
        self.scoring.resume()

    def undo(self) -> None:
        ended = len(self.state.ended)
        super().undo()
        if len(self.state.ended) < ended:
            self.reopened()

    def reopened(self) -> None:
        """Taking back the score that ended a round leads straight back to that score."""
        if due := self.scoring.due:
            self.scoring.ask(due[0])

    def hear_phone(self, before: Regime) -> None:
        super().hear_phone(before)
        if isinstance(hand := self.play.journal[-1], Hand):
            self.scoring.keep(before.now.number, hand.seat, None)
        if len(self.state.ended) > len(before.ended):
            self._unannounced = len(self.state.ended)
            self._announce()

    def on_top(self) -> None:
        if self._unannounced:  # By then, whatever closed may have opened something else.
            self.after(0, self._announce)

    def _announce(self) -> None:
        if self.stack.top is self:
            ended, self._unannounced = self._unannounced, 0
            if ended and ended == len(self.state.ended):
                self.scoring.show_standings()

    def seat(self, seat: int, held: bool) -> None:
        self.stack.close_all()
        if held:
            self.open(all_rounds(self.play, seat))
        else:
            self.state.check_seat(seat)
            self.scoring.ask(seat)

    def draw(self, page: Page) -> None:
        self.draw_header(page)
        state, sums = self.state, self.state.sums()
        self._draw_grid(page)
        if state.unscored:
            press = partial(self.scoring.ask, (self.scoring.due or state.unscored)[0])
            page.key(SCORE_KEY, "score", _("Score"), press, page.bright, LARGE, suggest=True)
        else:
            page.main_key(SCORE_KEY, "end round", _("End round"), self.scoring.end_round, NORMAL)
        for rect, seat in self.tiles(page, BOTTOM, state.seats, SEATS):
            self._draw_seat(page, rect, seat, sums[seat])
        self._draw_track(page)

    def draw_header(self, page: Page) -> None:
        super().draw_header(page)
        now, play = self.state.now, self.play
        is_ousting = not play.steps or isinstance(play.steps[-1].entry, Oust)
        to_go = track.ousts_to_go(now.track) if is_ousting else 0
        name = short(self.state.name(self.state.starter))
        page.title = side_by_side(
            _("Round {n} of {rounds}", n=now.number, rounds=ROUNDS),
            page.title if play.journal else _("{name} starts: tap each ousted faction", name=name),
            ngettext("{n} to go", "{n} to go", to_go) if to_go else "",
        )

    def _oust(self, faction: str) -> None:
        self.play.enter(Oust(faction))
        if track.is_full(self.state.now.track) and (due := self.scoring.due):
            self.scoring.ask(due[0])

    def _draw_grid(self, page: Page) -> None:
        now = self.state.now
        for row, line in enumerate(GRID.rows(len(ROWS), TIGHT)):
            for rect, faction in zip(line.columns(SPACES, TIGHT), FACTIONS[row], strict=True):
                if faction not in now.track[row]:
                    page.key(rect, faction, "", partial(self._oust, faction))
                    draw_faction(page, rect, faction)
            page.group(line, ROWS[row], FACTIONS[row])
        for row in (1, 0, 2):  # From the middle, every row is one press away.
            page.suggest(ROWS[row])
        if track.is_full(now.track):
            words, unscored = _("The track is full. Show your hands"), self.state.unscored
            if unscored and not self.scoring.due:
                words = _("Tap Reveal on your phone") + "\n" + waiting_for(self.state, unscored)
            page.note(GRID, words, LARGE, "center", name="full")

    def _draw_bands(self, page: Page) -> None:
        bands, columns = BANDS[self.state.now.number - 1], TRACK.columns(SPACES, TIGHT)
        for band, look in enumerate(LOOKS):
            first = bands.index(band)
            area = columns[first].to(columns[first + bands.count(band) - 1])
            page.box(area, look.fill)
            draw_band_heading(page, area.down(SMALL_LINE, 1)[0], band)

    def _draw_track(self, page: Page) -> None:
        state, now = self.state, self.state.now
        is_used = any(any(it.track) for it in state.rounds)  # A table may count without it.
        is_asked = [is_used and state.awaits_carry_over(row) for row in range(len(ROWS))]
        lines = TRACK.down(SMALL_LINE, 1, 1, 1, Fixed(HAIR), gap=HAIR)[1:-1]
        if all(is_asked):
            page.box(TRACK)
            lines = TRACK.inset(0, TIGHT).rows(len(ROWS), 0)
        else:
            self._draw_bands(page)
        for row, (line, ousted) in enumerate(zip(lines, now.track, strict=True)):
            if is_asked[row]:
                page.box(line.inset(GAP), theme.TILE, GAP)
                words = _(CARRY_OVER[row])
                page.text(line.inset(PAD), words, colour=page.accent, name=f"carry {row}")
                continue
            for space, cell in enumerate(line.columns(SPACES, TIGHT)):
                cell = cell.inset(TIGHT)
                if space < len(ousted):
                    page.box(cell, theme.BACKGROUND, GAP)
                    draw_faction(page, cell, ousted[space], is_key=False)
                elif space == len(ousted):
                    page.outline(cell, theme.MUTED, GAP, 1)
        page.target(TRACK, "track", self.opening(MendTrack, self.play))

    def _draw_seat(self, page: Page, rect: Rect, seat: int, score: track.Score) -> None:
        state = self.state
        page.box(rect)
        name, numbers = rect.inset(TIGHT, TIGHT).down(Fixed(24), 1, gap=0)
        if seat not in state.unscored:
            name, corner = name.across(1, FINGERTIP, gap=0)
            about, ink = (
                (_("has left"), theme.MUTED) if seat in state.left else (_("scored"), theme.GOOD)
            )
            page.text(corner, about, SMALL, ink, name=f"about {seat}")
        page.person(name.inset(TIGHT), self.person(seat), NORMAL)
        points, others = numbers.across(8, 9, gap=HAIR)
        number, label = points.down(1, SMALL_LINE, gap=0)
        page.text(number, score.points, FIGURE, name=f"points {seat}")
        draw_band_heading(page, label, POINTS)
        for band, chip in zip((UNREST, CALM), others.rows(2, HAIR), strict=True):
            id_, heading, initial, fill, ink = LOOKS[band]
            page.box(chip, fill, GAP)
            label, number = chip.inset(HAIR).across(1, FINGERTIP, gap=0)
            page.text(label, _(heading if label.w > 60 else initial), SMALL, ink, bold=True)
            page.text(number, score[band], HEADLINE, ink, bold=True, name=f"{id_} {seat}")
        page.target(rect, f"seat {seat}", self.opening(all_rounds, self.play, seat))
