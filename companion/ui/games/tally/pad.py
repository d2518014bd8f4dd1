"""The pad that fills boxes: one, or a run of them from player to player."""

from collections.abc import Sequence

from companion.basics import sums
from companion.games.tally.entries import Score
from companion.games.tally.state import LARGEST_SCORE, Place, Tally
from companion.open_play import OpenPlay
from companion.ui.games.tally.sides import in_box, person_of, row_name, worth
from companion.ui.screens.in_play import PlayScreen
from companion.ui.toolkit import Page, short, theme
from companion.ui.toolkit.layout import PAD, TALL_KEY, TIGHT, Fixed, Rect
from companion.ui.toolkit.number_pad import BESIDE_KEYS, Pad, Typed
from companion.ui.toolkit.theme import LARGE, TITLE
from language import _, figure, side_by_side

NEIGHBOURS = 3


def filling(state: Tally, box: Place, keys: str) -> Score | None:
    """The entry for what was typed. None if the box holds that already."""
    value = sums.total(keys) if any(map(str.isdigit, keys)) else None
    categories = state.sheet.categories
    if value and categories and categories[box.row].negative:
        value = abs(value)  # The row takes it away, with or without a sign.
    return None if value == state.box(*box) else Score(box.side, box.row, value)


class ScorePad(Pad, PlayScreen[Tally]):
    """With nothing typed a box stays blank, so a stray GO scores nothing."""

    replacing = Pad.replacing + "−"

    def __init__(
        self, play: OpenPlay[Tally], boxes: Sequence[Place], passed: set[Place] | None = None
    ) -> None:
        """`passed` gains each box that is left blank on purpose."""
        self.play, self.boxes = play, boxes
        self._passed = set() if passed is None else passed
        self._entered: dict[int, int] = {}  # the id of each entry, by its place in the run
        self._go_to(0)

    def _go_to(self, at: int) -> None:
        self.at, self.box = at, self.boxes[at]
        self.begin(Typed(in_box(self.state.box(*self.box))))

    def hear_phone(self, before: Tally) -> None:
        state, later = self.state, self.boxes[self.at + 1 :]
        self.boxes = [*self.boxes[: self.at + 1], *(it for it in later if state.box(*it) is None)]
        if (count := state.box(*self.box)) != before.box(*self.box):
            self.follow(in_box(count), in_box(before.box(*self.box)))
            self.stack.notices.say(self.play.last_entry_in_words())

    def undo(self) -> None:
        """A key at a time, and then back to the box before."""
        if self._earlier or not self.at:
            super().undo()
            return
        if self.at - 1 in self._entered:
            self.play.take_back(self._entered.pop(self.at - 1))
        self._go_to(self.at - 1)

    def draw(self, page: Page) -> None:
        page.title = side_by_side(
            short(self.state.side_name(self.box.side), 20), row_name(self.state, self.box.row)
        )
        if categories := self.state.sheet.categories:
            page.subtitle = worth(categories[self.box.row])
        people, display, key = BESIDE_KEYS.down(Fixed(164), 1, Fixed(76))
        self._draw_people(page, people)
        self.draw_pad(page, display, range(-LARGEST_SCORE, LARGEST_SCORE + 1), blank=_("blank"))
        label = _("Done")
        if self.at + 1 < len(self.boxes):
            row, side = self.boxes[self.at + 1]
            following = (
                self.state.side_name(side) if row == self.box.row else row_name(self.state, row)
            )
            label = _("Next: {name}", name=short(following, 16))
        page.main_key(key, "confirm", label, self._confirm, TITLE)

    def _draw_people(self, page: Page, area: Rect) -> None:
        state, sides = self.state, self.state.sides
        first = max(0, min(sides.index(self.box.side) - 1, len(sides) - NEIGHBOURS))
        for rect, side in zip(area.rows(NEIGHBOURS, TIGHT), sides[first:], strict=False):
            person, is_asked = person_of(state, side), side == self.box.side
            page.box(rect, person.fill if is_asked else theme.TILE)
            name, number = rect.inset(PAD).across(1, TALL_KEY)
            page.person(name, person, LARGE, theme.INK if is_asked else "")
            if not is_asked and (count := state.box(self.box.row, side)) is not None:
                page.text(number, figure(count), TITLE, bold=True, align="right")

    def _confirm(self) -> None:
        if entry := filling(self.state, self.box, self.draft.keys):
            self.play.enter(entry)
            self._entered[self.at] = self.play.steps[-1].id
        if self.state.box(*self.box) is None:
            self._passed.add(self.box)
        if self.at + 1 < len(self.boxes):
            self._go_to(self.at + 1)
            self.stack.notices.clear()  # The title must say whose box is next.
        else:
            self.finish()
