"""The keys that each way of scoring gives a side's phone: a counter, a column of boxes, or none."""

from collections.abc import Sequence
from functools import cache, cached_property, partial
from itertools import pairwise
from typing import Generic, TypeVar

from msgspec.structs import replace

from companion.basics import sums
from companion.games.score_sheet import Bonus
from companion.games.tally.categories import CategoriesTally
from companion.games.tally.counter import CounterTally
from companion.games.tally.entries import Add, Score
from companion.games.tally.grid import Cell, GridTally
from companion.games.tally.no_scores import NoScoresTally
from companion.games.tally.rounds import RoundsTally
from companion.games.tally.state import Tally
from companion.phones.messages import Request
from companion.phones.views import Actions, PhoneKey, PhonePad, ScoreBox
from companion.ui.games.tally.pad import entry_for
from companion.ui.games.tally.words import in_box, what_to_type
from companion.ui.phones.game import Offers, moved_on
from companion.ui.phones.pad_words import now_holds
from language import _, figure, listed, signed

T = TypeVar("T", bound=Tally)
G = TypeVar("G", bound=GridTally)

ROUNDS_SHOWN = 30
MOST_NAMES_AWAITED = 2
BLANK = "blank"  # With no basis at all, the page would let a waiting box be sent again.
MOVED = " in "  # In a basis, the place that a round had before a deletion follows this.


class SideKeys(Generic[T]):
    """One of these serves every phone, for one state."""

    def __init__(self, state: T) -> None:
        self.state = state

    def actions(self, side: int, offer: Offers) -> Actions:
        raise NotImplementedError


class NoScoresKeys(SideKeys[NoScoresTally]):
    def actions(self, side: int, offer: Offers) -> Actions:
        return Actions()


class CounterKeys(SideKeys[CounterTally]):
    def actions(self, side: int, offer: Offers) -> Actions:
        def add_step(step: int, request: Request) -> Add:
            return Add(side, step)

        def add_typed(request: Request) -> Add:
            return Add(side, sums.total(sums.checked(request.typed)))

        steps = self.state.sheet.steps
        keys = []
        for step in steps:
            key = PhoneKey(signed(step), signed(step), is_main=step == steps[0])
            keys.append(offer(key, partial(add_step, step)))
        pad = PhonePad(_("Add to {name}’s score", name=self.state.side_name(side)), _("Add"))
        keys.append(offer(PhoneKey("add", _("Add…"), pad=pad), add_typed))
        return Actions(keys)


class ColumnKeys(SideKeys[G]):
    """Gives the side's column of boxes, and a main key for the first one that is due."""

    def __init__(self, state: G) -> None:
        super().__init__(state)
        # These are the same on every phone, so each row's is worked out once.
        self._name = cache(state.row_name)
        self._hint = cache(partial(what_to_type, state))
        self._missing = cache(state.missing)

    def rows_shown(self, side: int) -> Sequence[int]:
        return self.state.rows_on_offer

    def rows_due_from(self, side: int, shown: Sequence[int]) -> list[int]:
        raise NotImplementedError

    def is_open(self, row: int) -> bool:
        return True

    def keys_while_nothing_is_due(self) -> list[PhoneKey]:
        return []

    def bonus_boxes(self, side: int) -> list[ScoreBox]:
        return []

    def actions(self, side: int, offer: Offers) -> Actions:
        rows = self.rows_shown(side)
        due = self.rows_due_from(side, rows)
        row_after = dict(pairwise(due))
        main_keys = [] if due else self.keys_while_nothing_is_due()
        boxes = []
        for row in rows:
            cell = Cell(row, side)
            key = self._box_key(cell, row_after.get(row))
            offer(key, partial(self._fill, cell), partial(self._what_has_changed, cell))
            boxes.append(ScoreBox(key, in_box(self.state.points_in(row, side))))
            if due and row == due[0]:
                label = _("Score {name}", name=key.label)
                main_keys.append(replace(key, label=label, is_main=True))
        return Actions(main_keys, boxes + self.bonus_boxes(side))

    def _box_key(self, cell: Cell, next_row: int | None) -> PhoneKey:
        """Returns the key of one box. Its pad leads on to the next row that is due, if any is."""
        name = self._name(cell.row)
        count = in_box(self.state.box(*cell))
        if next_row is None:
            verb = _("Done")
            then = ""
        else:
            verb = _("Next: {name}", name=self._name(next_row))
            then = f"box {next_row}"
        pad = PhonePad(name, verb, count, self._hint(cell.row), then)
        is_live = self.is_open(cell.row)
        return PhoneKey(f"box {cell.row}", name, is_live, basis=self._basis(cell), pad=pad)

    def _basis(self, cell: Cell) -> str:
        """A box's key takes its number for granted, and that no deletion has moved its round."""
        count = in_box(self.state.box(*cell)) or BLANK
        return count + self._moved_from(cell.row)

    def _moved_from(self, row: int) -> str:
        row_id = self.state.row_id(row)
        return "" if row_id == row else f"{MOVED}{row_id}"

    def _fill(self, cell: Cell, request: Request) -> Score | None:
        return entry_for(self.state, cell, sums.checked(request.typed))

    def _what_has_changed(self, cell: Cell, request: Request) -> str:
        _count, *moved_from = request.basis.partition(MOVED)
        if "".join(moved_from) != self._moved_from(cell.row):
            return moved_on(request)
        if not self.is_open(cell.row):
            return _("{name} has not begun", name=self._name(cell.row))
        return now_holds(in_box(self.state.box(*cell)))


class RoundsKeys(ColumnKeys[RoundsTally]):
    """A column grows only by its own side's scores, so nobody else's can move a box."""

    def rows_shown(self, side: int) -> Sequence[int]:
        latest_first = range(self._top_row(side), -1, -1)
        return latest_first[:ROUNDS_SHOWN]

    def _top_row(self, side: int) -> int:
        """Returns the round that follows the side's last score, passing over any that it missed."""
        top = self.state.rows_on_offer[-1]
        for row in reversed(self.state.rows_on_offer):
            if self.state.box(row, side) is not None:
                break
            if side in self._missing(row):
                top = row
        return top

    def rows_due_from(self, side: int, shown: Sequence[int]) -> list[int]:
        if self._is_at_its_end:
            return []  # The next round's box is still there, for a table that plays on.
        blank_rows = [row for row in sorted(shown) if self.state.box(row, side) is None]
        return [row for row in blank_rows if self.is_open(row) and side in self._missing(row)]

    def is_open(self, row: int) -> bool:
        """A score in the next round would move the whole table on, which is the device's to do."""
        return row <= self._round

    @cached_property
    def _round(self) -> int:
        return self.state.round

    @cached_property
    def _is_at_its_end(self) -> bool:
        return self.state.is_due_to_end

    def keys_while_nothing_is_due(self) -> list[PhoneKey]:
        if self._is_at_its_end:
            return [PhoneKey("waiting", _("End the game on the device"), False, is_main=True)]
        names = [self.state.short_side_name(side) for side in self._missing(self._round)]
        if not names:
            return []
        if len(names) > MOST_NAMES_AWAITED:
            label = _("Waiting for the others")
        else:
            label = _("Waiting for {names}", names=listed(names))
        return [PhoneKey("waiting", label, is_live=False, is_main=True)]


class CategoriesKeys(ColumnKeys[CategoriesTally]):
    def rows_due_from(self, side: int, shown: Sequence[int]) -> list[int]:
        if self.state.sheet.in_turns:  # The player picks which box a turn fills.
            return []
        return [row for row in self.state.rows_due if side in self._missing(row)]

    def bonus_boxes(self, side: int) -> list[ScoreBox]:
        return [self._bonus_box(bonus, side) for bonus in self.state.sheet.bonuses]

    def _bonus_box(self, bonus: Bonus, side: int) -> ScoreBox:
        key = PhoneKey("", self.state.sheet.label_of(bonus), is_live=False)
        if self.state.has_earned(bonus, side):
            return ScoreBox(key, figure(bonus.points))
        return ScoreBox(key, "")
