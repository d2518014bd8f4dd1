"""Every seat's three rounds. Any of them can be entered again from here."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.games.regime.state import Regime, Round
from companion.games.regime.track import CALM, POINTS, ROUNDS, UNREST, BandScore
from companion.open_play import OpenPlay
from companion.ui.games.regime.mend import MendTrackForm
from companion.ui.games.regime.parts import LOOKS
from companion.ui.screens.in_play import PlayScreen
from companion.ui.screens.reference import rule_key
from companion.ui.toolkit import Choice, Column, Columns, Page, theme
from companion.ui.toolkit.layout import (
    BELOW_HEADER,
    FINGERTIP,
    GAP,
    SMALL_LINE,
    TALL_KEY,
    Rect,
    Tiles,
)
from companion.ui.toolkit.theme import LARGE, NORMAL, SMALL
from language import _


class AllRounds(PlayScreen[Regime]):
    """Shows the scores. `ask` opens the form for a seat, a round's number and a band."""

    def __init__(
        self, play: OpenPlay[Regime], asked_by: int | None, ask: Callable[[int, int, int], None]
    ) -> None:
        super().__init__(play)
        self.asked_by = asked_by
        self.ask = ask

    def draw(self, page: Page) -> None:
        page.title = _("All rounds: tap one to enter it again")
        page.right_key = Choice("track", _("Track"), self.opening(MendTrackForm, self.play))
        rounds = [Column(_("Round {n}", n=number)) for number in range(1, ROUNDS + 1)]
        table = Columns(page, BELOW_HEADER, [Column("", 1.15), *rounds, Column(_("So far"))])
        headings, rows = BELOW_HEADER.down(FINGERTIP, 1)
        _round_names, initials = headings.down(1, SMALL_LINE)
        _above_names, *above_scores = table.cells(initials)
        for rect in above_scores:
            _draw_initials(page, rect)
        sums = self.state.sums()
        for row, seat in self.tiles(page, rows, self.state.seats, Tiles(tallest=TALL_KEY)):
            self._draw_seat(page, table.cells(row), seat, sums[seat])
        corner, *_others = table.cells(headings)
        page.offer(corner, rule_key(self, self.play, "Scoring a round"), theme.QUIET)

    def _draw_seat(self, page: Page, cells: Sequence[Rect], seat: int, so_far: BandScore) -> None:
        name, *round_cells, total = cells
        person = self.person(seat)
        page.tile(name, person.fill, has_edge=seat == self.asked_by)
        page.person(name.inset(GAP), person, NORMAL)
        for round_, cell in zip(self.state.rounds, round_cells, strict=False):
            self._draw_round(page, cell, seat, round_)
        page.box(total)
        _draw_score(page, total, so_far, f"sum {seat}")

    def _draw_round(self, page: Page, rect: Rect, seat: int, round_: Round) -> None:
        id_ = f"round {round_.number} seat {seat}"
        ask = partial(self.ask, seat, round_.number)
        score = round_.score(seat)
        if not score:
            has_left = seat in self.state.left
            page.key(rect, id_, _("Score"), None if has_left else partial(ask, UNREST))
            return
        page.box(rect, theme.PLAIN.fill)
        _draw_score(page, rect, score, id_)
        if round_.cards(seat):
            page.target(rect, id_, partial(ask, UNREST))
        else:
            # Whoever taps the Calm means to correct it. For buttons, the form is shorter.
            unrest, calm = rect.across(FINGERTIP, 1, gap=0)
            page.target(unrest, id_, partial(ask, UNREST))
            page.target(calm, f"{id_} calm", partial(ask, CALM), in_ring=False)


def _band_cells(rect: Rect) -> Sequence[Rect]:
    return rect.inset(GAP).columns(len(LOOKS), 0)


def _draw_initials(page: Page, rect: Rect) -> None:
    for look, cell in zip(LOOKS, _band_cells(rect), strict=True):
        page.text(cell, _(look.initial), SMALL, look.ink, bold=True)


def _draw_score(page: Page, rect: Rect, score: BandScore, name: str) -> None:
    for band, cell in enumerate(_band_cells(rect)):
        look = LOOKS[band]
        is_points = band == POINTS
        colour = theme.TEXT if is_points else look.ink
        page.text(cell, score[band], LARGE, colour, bold=is_points, name=f"{name} {look.id}")
