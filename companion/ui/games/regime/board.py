"""Regime's main screen: the Popularity Track, and a key for each faction."""

from collections.abc import Sequence
from functools import partial

from companion.games.regime import track
from companion.games.regime.entries import Oust
from companion.games.regime.state import Regime
from companion.games.regime.track import BANDS, FACTIONS, ROUNDS, ROWS, SPACES
from companion.ui.games.regime.mend import MendTrack
from companion.ui.games.regime.parts import BAND_FILL, draw_band_heading, draw_faction
from companion.ui.games.regime.scoring import RoundScoring, all_rounds
from companion.ui.screens.board import Board
from companion.ui.toolkit import theme
from companion.ui.toolkit.layout import (
    BELOW_HEADER,
    FINGERTIP,
    GAP,
    HAIR,
    KEY,
    LINE,
    PAD,
    TIGHT,
    Fixed,
    Rect,
    Tiles,
)
from companion.ui.toolkit.page import Choice, Page
from companion.ui.toolkit.theme import FIGURE, LARGE, SMALL
from language import N_, _, side_by_side

TRACK, GRID, BOTTOM = BELOW_HEADER.down(1, Fixed(3 * FINGERTIP + 2 * TIGHT), KEY)
SEATS = Tiles(narrowest=120, side_by_side=True, gap=TIGHT)
EMPTY_SPACE = "#FFFFFF1C"
CARRY_OVER = (
    N_("Which colour carried over from space 6? Tap it first"),
    N_("Which title carried over from space 6? Tap it first"),
    N_("Which rank carried over from space 6? Tap it first"),
)


class RegimeBoard(Board[Regime]):
    @property
    def scoring(self) -> RoundScoring:
        return RoundScoring(self.stack, self.play)

    def title(self) -> str:
        now = self.state.now
        to_go = track.ousts_to_go(now.track)
        return side_by_side(
            _("Round {n} of {rounds}", n=now.number, rounds=ROUNDS),
            super().title() if self.play.history.journal else _("Tap each faction ousted"),
            _("{n} to go", n=to_go) if to_go else "",
        )

    def menu(self) -> Sequence[Choice]:
        return [Choice("all rounds", _("All rounds"), partial(self._open_rounds, None))]

    def resumed(self) -> None:
        self.scoring.resume()

    def seat(self, seat: int, held: bool) -> None:
        self.stack.close_all()
        if held:
            self._open_rounds(seat)
        else:
            self.state.check_seat(seat)
            self.scoring.ask(seat)

    def _open_rounds(self, seat: int | None) -> None:
        self.open(all_rounds(self.play, seat))

    def draw(self, page: Page) -> None:
        state, sums = self.state, self.state.sums()
        self._draw_grid(page)
        seats, key = BOTTOM.across(5, 1)
        if state.unscored:
            press = partial(self.scoring.ask, state.unscored[0])
            page.key(key, "score", _("Score"), press, theme.bright(page.accent), LARGE)
            page.suggest("score")
        else:
            page.main_key(key, "end round", _("End round"), self.scoring.end_round)
        for rect, seat in self.tiles(page, seats, state.seats, SEATS):
            self._draw_seat(page, rect, seat, sums[seat])
        self._draw_track(page)

    def _oust(self, faction: str) -> None:
        self.play.enter(Oust(faction))
        if track.is_full(self.state.now.track) and self.state.unscored:
            self.scoring.ask(self.state.unscored[0])

    def _draw_grid(self, page: Page) -> None:
        now = self.state.now
        for row, line in enumerate(GRID.rows(len(ROWS), TIGHT)):
            for rect, faction in zip(line.columns(SPACES, TIGHT), FACTIONS[row], strict=True):
                if faction not in now.track[row]:
                    page.key(rect, faction, "", partial(self._oust, faction))
                    page.suggest(faction)
                    draw_faction(page, rect, faction)
        if track.is_full(now.track):
            page.note(GRID, _("The track is full. Show your hands"), LARGE, "center")

    def _draw_track(self, page: Page) -> None:
        state, now = self.state, self.state.now
        bands, columns = BANDS[now.number - 1], TRACK.columns(SPACES, TIGHT)
        for band, fill in enumerate(BAND_FILL):
            first = bands.index(band)
            area = columns[first].to(columns[first + bands.count(band) - 1])
            page.box(area, fill)
            draw_band_heading(page, area.down(LINE, 1)[0], band)
        lines = TRACK.down(LINE, 1, 1, 1, Fixed(HAIR), gap=TIGHT)[1:-1]
        for row, (line, ousted) in enumerate(zip(lines, now.track, strict=True)):
            if state.awaits_carry_over(row):
                page.box(line.inset(GAP), theme.BACKGROUND, GAP)
                page.text(
                    line.inset(PAD), _(CARRY_OVER[row]), colour=page.accent, name=f"carry {row}"
                )
                continue
            for space, cell in enumerate(line.columns(SPACES, TIGHT)):
                cell = cell.inset(TIGHT)
                if space < len(ousted):
                    page.box(cell, theme.BACKGROUND, GAP)
                    draw_faction(page, cell, ousted[space])
                else:
                    page.outline(cell, theme.MUTED if space == len(ousted) else EMPTY_SPACE, GAP)
        page.target(TRACK, "track", lambda: self.open(MendTrack(self.play)))

    def _draw_seat(self, page: Page, rect: Rect, seat: int, score: track.Score) -> None:
        state, inside = self.state, rect.inset(GAP, TIGHT)
        page.box(rect)
        words, points = inside.across(7, 3, gap=HAIR)
        name, below = words.rows(2, 0)
        if rect.w < 140:  # The name needs a line to itself.
            name, points = inside.rows(2, 0)[0], points.rows(2, 0)[1]
        page.person(name, self.person(seat), SMALL)
        about, colour = (
            _("U {unrest} · C {calm}", unrest=score.unrest, calm=score.calm),
            theme.MUTED,
        )
        if seat in state.left:
            about = _("has left")
        elif seat not in state.unscored:
            about, colour = _("scored"), theme.GOOD
        page.text(below, about, SMALL, colour, align="left", name=f"about {seat}")
        page.text(points.middle(h=46), score.points, FIGURE, align="right", name=f"points {seat}")
        page.target(rect, f"seat {seat}", partial(self._open_rounds, seat))
