"""One number: typed, summed or turned."""

from functools import partial

from msgspec import Struct

from companion.refusal import within
from companion.ui.toolkit import sums, theme
from companion.ui.toolkit.layout import BELOW_HEADER, LINE, PAD, TALL_KEY, WIDE, Rect
from companion.ui.toolkit.page import Dial, Page
from companion.ui.toolkit.screen import Sheet
from companion.ui.toolkit.theme import FIGURE, LARGE, TITLE
from language import _, figure

DELETE = "delete"
PAD_KEYS = (*"123", DELETE, *"456−789+", "", "0", "", "×")


class Typed(Struct, frozen=True):
    keys: str
    is_fresh: bool = True  # nothing is typed yet, so a digit replaces the number


class NumberPad(Sheet[Typed]):
    """Its number is open from the start, so GO alone confirms it."""

    def __init__(self, dial: Dial, verb: str = "") -> None:
        super().__init__(Typed(figure(dial.value) if dial.value else ""))
        self.dial, self.verb = dial, verb or _("Set")

    def title(self) -> str:
        return self.dial.label

    def draw(self, page: Page) -> None:
        dial, value = self.dial, sums.total(self.draft.keys)
        left, pad = BELOW_HEADER.columns(2, PAD)
        display, confirm = left.down(1, TALL_KEY)
        self._draw_display(page, display, value)
        page.open_number = Dial(dial.label, value, dial.low, dial.high, self._turn)
        for rect, key in zip(pad.grid(4, 4), PAD_KEYS, strict=True):
            if key == DELETE:
                page.key(rect, key, _("Delete"), self._delete, theme.QUIET, in_ring=False)
            elif key:
                style = theme.PLAIN if key.isdigit() else theme.QUIET
                page.key(rect, key, key, partial(self._type, key), style, TITLE, in_ring=False)
        page.main_key(confirm, "confirm", self.verb, partial(self._confirm, value), TITLE)

    def _draw_display(self, page: Page, rect: Rect, value: int) -> None:
        dial, keys = self.dial, self.draft.keys
        page.box(rect)
        working, number, limits = rect.inset(WIDE, PAD).down(3, 4, LINE)
        as_typed = "" if keys in ("", figure(value)) else sums.spaced(keys)
        page.note(working, as_typed, LARGE, "right", name="sum")
        fits = dial.low <= value <= dial.high
        colour = theme.TEXT if fits else theme.WARNING
        page.text(number, figure(value), FIGURE, colour, align="right", name="number")
        if not fits:
            words = _("It must be from {low} to {high}", low=figure(dial.low), high=dial.high)
            page.text(limits, words, colour=colour, align="right")

    def _turn(self, value: int) -> None:
        self.change("turn", keys=figure(value), is_fresh=True)

    def _type(self, key: str) -> None:
        keys = "" if self.draft.is_fresh and key.isdigit() else self.draft.keys
        self.change(keys=sums.typed(keys, key), is_fresh=False)

    def _delete(self) -> None:
        self.change(keys=self.draft.keys[:-1], is_fresh=False)

    def _confirm(self, value: int) -> None:
        within(value, self.dial.low, self.dial.high, _("The number"))
        self.dial.set(value)
        self.close()
