"""Regime's main screen: the Popularity Track, and a key for each faction."""

from collections.abc import Sequence
from functools import partial

from companion.games.regime import track
from companion.games.regime.entries import Oust
from companion.games.regime.state import Regime
from companion.games.regime.track import BANDS, FACTIONS, ROUNDS, ROWS, SPACES
from companion.ui import theme
from companion.ui.kit import Page
from companion.ui.marks import Rect
from companion.ui.regime.hand import end_round, resume_hand, scoring_sheet
from companion.ui.regime.mend import MendTrack
from companion.ui.regime.parts import BAND_FILL, BAND_INK, BAND_NAMES, draw_faction
from companion.ui.regime.rounds import AllRounds
from companion.ui.screen import Choice, PlayScreen

TRACK = Rect(8, 66, 784, 148)
GRID = Rect(8, 222, 784, 178)
SEATS = Rect(8, 408, 784, 64)


class Board(PlayScreen[Regime]):
    def title(self) -> str:
        now = self.state.now
        to_go = track.ousts_to_go(now.track)
        last = super().title() if self.shell.sitting.play.journal else "Tap each faction ousted"
        return f"Round {now.number} of {ROUNDS} · {last}" + (f" · {to_go} to go" if to_go else "")

    def menu(self) -> Sequence[Choice]:
        return [("All rounds", partial(self.open, AllRounds(self.shell)))]

    def resumed(self) -> None:
        resume_hand(self.shell)

    def seat(self, seat: int, held: bool) -> None:
        self.shell.close_sheets()
        if held:
            self.open(AllRounds(self.shell, seat))
        else:
            self.state.check_seat(seat)
            self.open(scoring_sheet(self.shell, seat))

    def draw(self, page: Page) -> None:
        state = self.state
        self._draw_grid(page)
        score, seats = SEATS.cut_right(160 if len(state.seats) < 5 else 124, 10)
        if state.unscored:
            page.key(score, "Score", self._score, theme.bright(page.accent), 26, rest=not page.rest)
        else:
            page.main_key(score, "End round", partial(end_round, self.shell), 24)
        sums = state.sums()
        for seat, rect in enumerate(seats.columns(len(state.seats), 6)):
            self._draw_seat(page, rect, seat, sums[seat])
        self._draw_track(page)

    def _score(self) -> None:
        self.open(scoring_sheet(self.shell, self.state.unscored[0]))

    def _oust(self, faction: str) -> None:
        self.shell.enter(Oust(faction))
        if track.is_full(self.state.now.track) and self.state.unscored:
            self._score()

    def _draw_grid(self, page: Page) -> None:
        now = self.state.now
        for row, line in enumerate(GRID.rows(len(ROWS), 5)):
            for rect, faction in zip(line.columns(SPACES, 6), FACTIONS[row], strict=True):
                if faction not in now.track[row]:
                    press = partial(self._oust, faction)
                    page.key(rect, "", press, id_=faction, rest=not page.rest)
                    draw_faction(page, rect, faction, 22)
        if track.is_full(now.track):
            page.note(GRID, "The track is full. Show your hands", 26, "center")

    def _draw_track(self, page: Page) -> None:
        state, now = self.state, self.state.now
        bands = BANDS[now.number - 1]
        columns = TRACK.columns(SPACES, 6)
        for band, name in enumerate(BAND_NAMES):
            first, last = (
                columns[bands.index(band)],
                columns[bands.index(band) + bands.count(band) - 1],
            )
            area = Rect(first.x, TRACK.y, last.right - first.x, TRACK.h)
            page.box(area, BAND_FILL[band])
            page.text(area.cut_top(30)[0], name.upper(), 17, BAND_INK[band], bold=True)
        for row, line in enumerate(TRACK.part(0, 30, TRACK.w, 112).rows(len(ROWS), 4)):
            ousted = now.track[row]
            if state.awaits_carry_over(row):
                page.box(line.inset(6), theme.BACKGROUND, 8)
                question = f"Which {ROWS[row]} carried over from space 6? Tap it first"
                page.text(line.inset(12), question, 19, page.accent, name=f"carry {row}")
                continue
            for space, cell in enumerate(line.columns(SPACES, 6)):
                cell = cell.inset(5)
                if space < len(ousted):
                    page.box(cell, theme.BACKGROUND, 8)
                    draw_faction(page, cell, ousted[space], 19)
                else:
                    colour = theme.MUTED if space == len(ousted) else "#FFFFFF1C"
                    page.outline(cell, colour, 8, 1.5)
        page.target(TRACK, "track", lambda: self.open(MendTrack(self.shell)))

    def _draw_seat(self, page: Page, rect: Rect, seat: int, score: track.Score) -> None:
        state = self.state
        page.box(rect)
        points, words = rect.inset(9, 6).cut_right(min(54, rect.w * 0.3), 2)
        name, below = words.rows(2, 0)
        if len(state.seats) == 5:  # too narrow for both, so the name has a line to itself
            name, points = name._replace(w=rect.w - 14), points.rows(2, 0)[1]
        page.player(name, self.setup, seat, 18)
        about, colour = f"U {score.unrest} · C {score.calm}", theme.MUTED
        if seat in state.left:
            about = "has left"
        elif seat not in state.unscored:
            about, colour = "scored", theme.GOOD
        page.text(below, about, 16, colour, align="left", name=f"about {seat}")
        page.text(
            points,
            score.points,
            min(46, points.h + 2),
            bold=True,
            align="right",
            name=f"points {seat}",
        )
        page.target(rect, f"seat {seat}", partial(self.open, AllRounds(self.shell, seat)))
