"""The seats on the board: each one's name, the turns that it has left, and its army."""

from functools import partial
from typing import NamedTuple

from companion.games.reign import GAME
from companion.games.reign.entries import Lose
from companion.games.reign.state import Reign
from companion.ui.games.reign.details import ARMIES, STONES
from companion.ui.games.reign.losses import fate, lose
from companion.ui.games.reign.seat import SeatOptions
from companion.ui.screens.in_play import PlayScreen
from companion.ui.toolkit import Action, Page, theme
from companion.ui.toolkit.layout import FINGERTIP, GAP, KEY, LINE, TIGHT, Fixed, Rect, Tiles
from companion.ui.toolkit.theme import LARGE, SMALL
from language import _, ngettext

ONE_DIGIT = Fixed(30)
TWO_DIGITS = Fixed(56)
PIECES_WIDTH = Fixed(64)
COUNT_LABEL = Fixed(62)
TURNS_LABEL = Fixed(108)
COUNT_HEIGHT = 50
TAG_WIDTH = Fixed(88)
TAG_HEIGHT = 28
FATE_WIDTH = Fixed(96)
UNIT_HEIGHT = Fixed(34)
ROW_GAP = 6
TALLEST_ROW = 92
ARMY_COLUMNS = Tiles(narrowest=180, side_by_side=True)


class Inks(NamedTuple):
    """Holds the colours of a seat's tile."""

    fill: str
    person: str  # If it is empty, the badge has the seat's own colour.
    figure: str
    label: str


def inks_of(state: Reign, seat: int) -> Inks:
    """The mover's tile is filled with its colour, and that of a seat that is out is faint."""
    if seat == state.turn:
        fill = theme.SEATS[state.setup.colour(seat)]
        return Inks(fill, person=theme.INK, figure=theme.INK, label=theme.INK)
    if not state.pieces[seat]:
        return Inks(theme.TILE, person=theme.FAINT, figure=theme.FAINT, label=theme.MUTED)
    return Inks(theme.TILE, person="", figure=theme.TEXT, label=theme.MUTED)


def draw_army(page: Page, rect: Rect, state: Reign, seat: int) -> None:
    """Draws a seat's pieces as large as its tile allows, or else says that it is out."""
    inks = inks_of(state, seat)
    if pieces := state.pieces[seat]:
        room = rect.inset(TIGHT, TIGHT)
        # Two digits are wider than they are high, and every army is to be the same size.
        height = min(room.h, 0.8 * room.w + UNIT_HEIGHT)
        number, unit = room.middle(h=height).down(1, UNIT_HEIGHT, gap=0)
        page.numeral(number, pieces, colour=inks.figure, name=f"army {seat}")
        page.text(unit, ngettext("piece", "pieces", pieces), LARGE, inks.label, name=f"unit {seat}")
    else:
        words = fate(state, seat)
        page.text(rect.inset(TIGHT), words, LARGE, inks.label, name=f"warning {seat}")


class ArmiesPanel:
    """Draws the seats: in rows beside the countdown, or in columns in the final battle."""

    def __init__(self, board: PlayScreen[Reign]) -> None:
        self._board = board
        self._play = board.play
        self._state = board.state

    def draw_rows(self, page: Page, area: Rect) -> Rect:
        """Draws a row for each seat, and returns the room that is left below them."""
        seats = self._state.seats
        most_room, _least_left = area.down(1, KEY, gap=ROW_GAP)
        rows = most_room.rows(len(seats), ROW_GAP, TALLEST_ROW)
        for row, seat in zip(rows, seats, strict=True):
            self._draw_row(page, row, seat)
        used = Fixed(rows[-1].bottom - area.y)
        _rows, left = area.down(used, 1, gap=ROW_GAP)
        return left

    def draw_columns(self, page: Page, area: Rect) -> None:
        for column, seat in self._board.tiles(page, area, self._state.seats, ARMY_COLUMNS):
            self._draw_column(page, column, seat)

    def _draw_row(self, page: Page, row: Rect, seat: int) -> None:
        shows_army = self._play.shows(ARMIES)
        if shows_army:
            row, minus = row.across(1, FINGERTIP, gap=TIGHT)
        inks = inks_of(self._state, seat)
        page.box(row, inks.fill)
        page.target(row, f"seat {seat}", self._opening_options(seat))

        # The counts are placed from the right, and the name has what they leave.
        room = row.inset(TIGHT)
        if shows_army:
            room = self._draw_pieces(page, room, seat, inks)
            page.key(minus, f"lose {seat}", "−1", self._losing_a_piece(seat), font=LARGE)
        room = self._draw_turns_left(page, room, seat, inks)
        self._draw_name(page, room, seat, inks)

    def _draw_turns_left(self, page: Page, room: Rect, seat: int, inks: Inks) -> Rect:
        """Draws at the right of the room, and returns the rest."""
        state = self._state
        turns = state.turns_left(seat)
        if turns is None:
            return room
        if not state.pieces[seat]:
            rest, words = room.across(1, FATE_WIDTH, gap=TIGHT)
            page.text(words, fate(state, seat), colour=inks.label, name=f"warning {seat}")
            return rest
        if self._play.shows(ARMIES):
            rest, tag = room.across(1, TAG_WIDTH, gap=TIGHT)
            self._draw_turns_tag(page, tag, seat, turns)
            return rest
        if turns == 0:
            inks = inks._replace(figure=theme.FAINT, label=theme.FAINT)
        elif turns == 1 and seat != state.turn:
            inks = inks._replace(figure=page.accent, label=page.accent)
        width = ONE_DIGIT if turns < 10 else TWO_DIGITS
        rest, number, words = room.middle(h=COUNT_HEIGHT).across(1, width, TURNS_LABEL, gap=TIGHT)
        label = ngettext("turn before\nthe fall", "turns before\nthe fall", turns)
        page.numeral(number, turns, colour=inks.figure, name=f"turns {seat}")
        name = f"warning {seat}"
        page.text(
            words, label, SMALL, inks.label, bold=turns == 1, align="left", wrap=True, name=name
        )
        return rest

    def _draw_turns_tag(self, page: Page, rect: Rect, seat: int, turns: int) -> None:
        """Beside an army the turns are only a tag, so that the row has one large figure."""
        name = f"warning {seat}"
        if turns == 0:
            page.text(rect, _("plays after\nthe fall"), SMALL, theme.FAINT, wrap=True, name=name)
            return
        tag = rect.middle(h=TAG_HEIGHT)
        words = ngettext("{n} turn", "{n} turns", turns)
        page.box(tag, theme.BACKGROUND, radius=TAG_HEIGHT / 2)
        ink = page.accent if turns == 1 else theme.MUTED
        page.text(tag, words, SMALL, ink, bold=turns == 1, name=name)

    def _draw_pieces(self, page: Page, room: Rect, seat: int, inks: Inks) -> Rect:
        """Draws at the right of the room, and returns the rest."""
        pieces = self._state.pieces[seat]
        line = room.middle(h=COUNT_HEIGHT)
        rest, number, words = line.across(1, PIECES_WIDTH, COUNT_LABEL, gap=TIGHT)
        page.numeral(number, pieces, colour=inks.figure, name=f"army {seat}")
        page.text(words, ngettext("piece", "pieces", pieces), SMALL, inks.label, align="left")
        return rest

    def _draw_column(self, page: Page, column: Rect, seat: int) -> None:
        tile, minus = column.down(1, KEY, gap=TIGHT)
        name, army = tile.down(KEY, 1, gap=0)
        inks = inks_of(self._state, seat)
        page.box(tile, inks.fill)
        self._draw_name(page, name.inset(TIGHT), seat, inks)
        draw_army(page, army, self._state, seat)
        page.target(tile, f"seat {seat}", self._opening_options(seat))
        page.key(minus, f"lose {seat}", _("−1 piece"), self._losing_a_piece(seat), font=LARGE)

    def _draw_name(self, page: Page, room: Rect, seat: int, inks: Inks) -> None:
        about = self._about(seat)
        _margin, both_lines = room.middle(h=COUNT_HEIGHT).across(Fixed(GAP), 1, gap=0)
        first_line, second_line = both_lines.down(3, 2, gap=0)
        _under_badge, under_name = second_line.across(LINE, 1, gap=TIGHT)
        page.person(first_line if about else both_lines, self._board.person(seat), ink=inks.person)
        page.text(under_name, about, SMALL, inks.label, align="left", name=f"about {seat}")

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
