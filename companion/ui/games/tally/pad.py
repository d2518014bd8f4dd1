"""The pad that fills boxes: one, or a run of them from player to player."""

from collections.abc import Sequence

from companion.basics import sums
from companion.games.tally.entries import Score
from companion.games.tally.grid import Cell, GridTally
from companion.games.tally.state import LARGEST_SCORE
from companion.open_play import OpenPlay
from companion.ui.games.tally.sides import person_of
from companion.ui.games.tally.words import in_box, what_to_type
from companion.ui.screens.in_play import PlayScreen
from companion.ui.toolkit import Page, short, theme
from companion.ui.toolkit.layout import GAP, TIGHT, Fixed, Rect, Tiles
from companion.ui.toolkit.number_pad import BESIDE_KEYS, Pad, Typed
from companion.ui.toolkit.theme import LARGE, NORMAL, TITLE
from language import _, side_by_side

SIDES = Tiles(narrowest=180, lowest=24, tallest=52, gap=TIGHT)
MOST_LARGE_SIDES = 4
POSSIBLE_SCORES = range(-LARGEST_SCORE, LARGEST_SCORE + 1)


def entry_for(state: GridTally, cell: Cell, typed: str) -> Score | None:
    """Returns the entry for what was typed, or None if the box holds that already."""
    value = None
    if not sums.is_blank(typed):
        value = state.count_meant(cell.row, sums.total(typed))
    if value == state.box(*cell):
        return None
    return Score(cell.side, cell.row, value)


class ScorePad(Pad, PlayScreen[GridTally]):
    """With nothing typed a box stays blank, so a stray GO scores nothing."""

    replacing = Pad.replacing + "−"

    def __init__(
        self, play: OpenPlay[GridTally], run: Sequence[Cell], skipped: set[Cell] | None = None
    ) -> None:
        """`skipped` gains each box that is left blank on purpose."""
        self.play = play
        self._run = run
        self._skipped = set() if skipped is None else skipped
        self._entry_ids: dict[int, int] = {}  # Each is kept by its box's position in the run.
        self._go_to(0)

    @property
    def _cell(self) -> Cell:
        return self._run[self._position]

    @property
    def _cells_to_come(self) -> Sequence[Cell]:
        return self._run[self._position + 1 :]

    def _go_to(self, position: int) -> None:
        self._position = position
        keys = "" if self._fraction else in_box(self.state.box(*self._cell))
        self.begin(Typed(keys))

    @property
    def _fraction(self) -> str:
        """Returns the box's number if it has decimal places, which the pad cannot go on from."""
        number = self.state.box(*self._cell)
        return "" if isinstance(number, int) else in_box(number)

    @property
    def _keeps_fraction(self) -> bool:
        return bool(self._fraction) and self.draft == Typed("")

    def hear_phone(self, before: GridTally) -> None:
        """Drops the later boxes that a phone has filled, and follows a change to this one."""
        visited = self._run[: self._position + 1]
        still_blank = [cell for cell in self._cells_to_come if self.state.box(*cell) is None]
        self._run = [*visited, *still_blank]
        now = self.state.box(*self._cell)
        was = before.box(*self._cell)
        if now != was:
            self.follow(in_box(now), in_box(was))
            self.stack.notices.say(self.play.last_entry_in_words())

    def undo(self) -> None:
        """Takes back a key at a time, and then goes back to the box before."""
        if self.has_steps_to_undo or self._position == 0:
            super().undo()
            return
        previous = self._position - 1
        if previous in self._entry_ids:
            self.play.take_back(self._entry_ids.pop(previous))
        self._go_to(previous)

    def draw(self, page: Page) -> None:
        state = self.state
        row, side = self._cell
        page.title = side_by_side(state.short_side_name(side, 20), state.row_name(row))
        page.subtitle = what_to_type(state, row)
        if self._fraction:
            page.subtitle = _("What you type replaces {score}", score=self._fraction)
        sides, display, confirm = BESIDE_KEYS.down(Fixed(172), 1, Fixed(76))
        self._draw_sides(page, sides)
        untyped = self._fraction if self._keeps_fraction else _("blank")
        self.draw_pad(page, display, POSSIBLE_SCORES, blank=untyped)
        page.main_key(confirm, "confirm", self._confirm_label(), self._confirm, TITLE)

    def _draw_sides(self, page: Page, area: Rect) -> None:
        """Draws every side with its number, so that nobody seems to be missing."""
        state = self.state
        row, asked = self._cell
        has_room = len(state.sides) <= MOST_LARGE_SIDES
        name_font = LARGE if has_room else NORMAL
        number_font = TITLE if has_room else NORMAL
        for rect, side in zip(SIDES.fill(area, len(state.sides)), state.sides, strict=True):
            person = person_of(state, side)
            inside = rect.inset(GAP)
            if side == asked:
                page.box(rect, person.fill)
                page.person(inside, person, name_font, theme.INK)
            else:
                name, number = inside.across(2, 1, gap=TIGHT)
                page.box(rect, theme.TILE)
                page.person(name, person, name_font)
                score = in_box(state.box(row, side))
                page.text(number, score, number_font, bold=True, align="right")

    def _confirm_label(self) -> str:
        if not self._cells_to_come:
            return _("Done")
        following = self._cells_to_come[0]
        if following.row == self._cell.row:
            name = self.state.side_name(following.side)
        else:
            name = self.state.row_name(following.row)
        return _("Next: {name}", name=short(name, 16, self.state.setup.players))

    def _confirm(self) -> None:
        entry = entry_for(self.state, self._cell, self.draft.keys)
        if entry and not self._keeps_fraction:
            self.play.enter(entry)
            self._entry_ids[self._position] = self.play.steps[-1].id
        if self.state.box(*self._cell) is None:
            self._skipped.add(self._cell)
        if self._cells_to_come:
            self._go_to(self._position + 1)
            self.stack.notices.clear()  # The title must say whose box is next.
        else:
            self.finish()
