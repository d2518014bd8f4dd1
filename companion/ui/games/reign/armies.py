"""The seats on the board: each one's name, the turns that it has left, and its army."""

from functools import partial

from companion.games.reign import GAME
from companion.games.reign.entries import Lose
from companion.games.reign.state import Reign
from companion.ui.games.reign.details import ARMIES, STONES
from companion.ui.games.reign.losses import fate, lose
from companion.ui.games.reign.seat import SeatOptions
from companion.ui.screens.in_play import PlayScreen
from companion.ui.toolkit import Action, Page, theme
from companion.ui.toolkit.layout import FINGERTIP, KEY, LINE, PAD, TIGHT, Fixed, Rect, Tiles
from companion.ui.toolkit.theme import FIGURE, LARGE, SMALL, TITLE
from language import _, ngettext

COUNT_WIDTH = Fixed(128)  # This holds a figure and its word.
ARMY_ROWS = Tiles()
ARMY_COLUMNS = Tiles(narrowest=180, side_by_side=True)


class ArmiesPanel:
    """Draws the seats: in rows beside the countdown, or in columns in the final battle."""

    def __init__(self, board: PlayScreen[Reign]) -> None:
        self._board = board
        self._play = board.play
        self._state = board.state

    def draw_rows(self, page: Page, area: Rect) -> None:
        for row, seat in self._board.tiles(page, area, self._state.seats, ARMY_ROWS):
            self._draw_row(page, row, seat)

    def draw_columns(self, page: Page, area: Rect) -> None:
        for column, seat in self._board.tiles(page, area, self._state.seats, ARMY_COLUMNS):
            self._draw_column(page, column, seat)

    def _draw_row(self, page: Page, row: Rect, seat: int) -> None:
        turns = self._state.turns_left(seat)
        shows_army = self._play.shows(ARMIES)
        count_widths = []
        if turns is not None:
            count_widths.append(COUNT_WIDTH)
        if shows_army:
            count_widths.append(COUNT_WIDTH)
            row, minus = row.across(1, KEY, gap=TIGHT)
        name, *counts = row.across(1, *count_widths, gap=TIGHT)

        page.target(row, f"seat {seat}", self._opening_options(seat))
        self._draw_name(page, name, seat)
        for tile in counts:
            page.box(tile)
        if turns is not None:
            self._draw_turns_left(page, counts[0], seat, turns)
        if shows_army:
            self._draw_pieces(page, counts[-1], seat)
            page.key(minus, f"lose {seat}", "−1", self._losing_a_piece(seat), font=LARGE)

    def _draw_turns_left(self, page: Page, tile: Rect, seat: int, turns: int) -> None:
        if not self._state.pieces[seat]:
            page.text(tile, fate(self._state, seat), colour=theme.MUTED, name=f"warning {seat}")
            return
        _draw_count(
            page,
            tile,
            turns,
            label=_("last\nturn") if turns == 1 else _("turns\nleft"),
            is_urgent=turns <= 1,
            count_name=f"turns {seat}",
            label_name=f"warning {seat}",
        )

    def _draw_pieces(self, page: Page, tile: Rect, seat: int) -> None:
        pieces = self._state.pieces[seat]
        label = ngettext("piece", "pieces", pieces)
        _draw_count(page, tile, pieces, label, count_name=f"army {seat}")

    def _draw_column(self, page: Page, column: Rect, seat: int) -> None:
        name, army, minus = column.down(KEY, 1, KEY, gap=TIGHT)
        self._draw_name(page, name, seat)
        page.box(army)
        if pieces := self._state.pieces[seat]:
            page.text(army, pieces, FIGURE, name=f"army {seat}")
        else:
            page.text(army, fate(self._state, seat), TITLE, theme.MUTED, name=f"warning {seat}")
        page.target(name.to(army), f"seat {seat}", self._opening_options(seat))
        page.key(minus, f"lose {seat}", _("−1 piece"), self._losing_a_piece(seat), font=LARGE)

    def _draw_name(self, page: Page, tile: Rect, seat: int) -> None:
        person = self._board.person(seat)
        if seat == self._state.turn:
            fill = person.fill
            name_ink = theme.INK
            about_ink = theme.INK
        else:
            fill = theme.TILE
            # With no ink given, the badge has the seat's own colour.
            name_ink = "" if self._state.pieces[seat] else theme.FAINT
            about_ink = theme.MUTED
        about = self._about(seat)
        both_lines = tile.middle(h=FINGERTIP).inset(PAD)
        first_line, second_line = both_lines.down(3, 2, gap=0)
        _under_badge, under_name = second_line.across(LINE, 1, gap=TIGHT)

        page.box(tile, fill)
        page.person(first_line if about else both_lines, person, ink=name_ink)
        page.text(under_name, about, SMALL, about_ink, align="left", name=f"about {seat}")

    def _about(self, seat: int) -> str:
        """Returns the words that go under the seat's name: its stones, or else its faction."""
        state = self._state
        if self._play.shows(STONES) and state.pieces[seat]:
            return ngettext("{n} stone", "{n} stones", state.stones[seat])
        if state.setup.roles:
            return _(GAME.roles[state.setup.roles[seat]])
        return ""

    def _opening_options(self, seat: int) -> Action:
        return self._board.opening(SeatOptions, self._play, seat)

    def _losing_a_piece(self, seat: int) -> Action | None:
        if not self._state.pieces[seat]:
            return None
        return partial(lose, self._board.stack, self._play, seat, pieces=1, loss=Lose(seat))


def _draw_count(
    page: Page,
    tile: Rect,
    count: int,
    label: str,
    *,
    count_name: str,
    label_name: str = "",
    is_urgent: bool = False,
) -> None:
    """Draws a figure with its label beside it. The two names are those of their readouts."""
    number, words = tile.middle(h=68).inset(TIGHT, TIGHT).across(5, 4, gap=TIGHT)
    count_ink = page.accent if is_urgent else theme.TEXT
    label_ink = page.accent if is_urgent else theme.MUTED
    wraps = "\n" in label
    page.text(number, count, FIGURE, count_ink, align="right", name=count_name)
    page.text(
        words, label, SMALL, label_ink, bold=is_urgent, align="left", wrap=wraps, name=label_name
    )
