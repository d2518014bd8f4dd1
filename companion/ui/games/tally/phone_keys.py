"""The keys that each way of scoring gives a side's phone: a counter, a column of boxes, or none."""

from collections.abc import Sequence
from functools import partial
from itertools import islice, pairwise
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
from companion.ui.games.tally.words import in_box
from companion.ui.phones.game import Offers
from language import _, figure, signed

T = TypeVar("T", bound=Tally)
G = TypeVar("G", bound=GridTally)

ROUNDS_SHOWN = 30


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
        # These are the same on every phone, so they are worked out once.
        self._rows = self.rows_shown()
        self._names = {row: state.row_name(row) for row in self._rows}
        self._worths = {row: state.worth(row) for row in self._rows}
        self._missing = {row: state.missing(row) for row in state.rows_due}

    def rows_shown(self) -> Sequence[int]:
        return self.state.rows_on_offer

    def bonus_boxes(self, side: int) -> list[ScoreBox]:
        return []

    def actions(self, side: int, offer: Offers) -> Actions:
        due = self._rows_due_from(side)
        row_after = dict(pairwise(due))
        main_keys = []
        boxes = []
        for row in self._rows:
            cell = Cell(row, side)
            key = offer(self._box_key(cell, row_after.get(row)), partial(self._fill, cell))
            boxes.append(ScoreBox(key, in_box(self.state.points_in(row, side))))
            if due and row == due[0]:
                label = _("Score {name}", name=key.label)
                main_keys.append(replace(key, label=label, is_main=True))
        return Actions(main_keys, boxes + self.bonus_boxes(side))

    def _rows_due_from(self, side: int) -> list[int]:
        if self.state.sheet.in_turns:  # The player picks which box a turn fills.
            return []
        return [row for row, sides in self._missing.items() if side in sides]

    def _box_key(self, cell: Cell, next_row: int | None) -> PhoneKey:
        """Returns the key of one box. Its pad leads on to the next row that is due, if any is."""
        name = self._names[cell.row]
        count = in_box(self.state.box(*cell))
        if next_row is None:
            verb = _("Done")
            then = ""
        else:
            verb = _("Next: {name}", name=self._names[next_row])
            then = f"box {next_row}"
        pad = PhonePad(name, verb, count, self._worths[cell.row], then)
        return PhoneKey(f"box {cell.row}", name, basis=self._basis(cell), pad=pad)

    def _basis(self, cell: Cell) -> str:
        """A box's key takes its number for granted, and that no deletion has moved its round."""
        count = in_box(self.state.box(*cell))
        row_id = self.state.row_id(cell.row)
        return count if row_id == cell.row else f"{count} in {row_id}"

    def _fill(self, cell: Cell, request: Request) -> Score | None:
        return entry_for(self.state, cell, sums.checked(request.typed))


class RoundsKeys(ColumnKeys[RoundsTally]):
    def rows_shown(self) -> Sequence[int]:
        latest_first = reversed(self.state.rows_on_offer)
        return list(islice(latest_first, ROUNDS_SHOWN))


class CategoriesKeys(ColumnKeys[CategoriesTally]):
    def bonus_boxes(self, side: int) -> list[ScoreBox]:
        return [self._bonus_box(bonus, side) for bonus in self.state.sheet.bonuses]

    def _bonus_box(self, bonus: Bonus, side: int) -> ScoreBox:
        key = PhoneKey("", self.state.sheet.label_of(bonus), is_live=False)
        if self.state.has_earned(bonus, side):
            return ScoreBox(key, figure(bonus.points))
        return ScoreBox(key, "")
