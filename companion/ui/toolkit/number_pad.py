"""One number: typed, summed or turned."""

from functools import partial

from msgspec import Struct

from companion.basics import sums
from companion.basics.refusal import within
from companion.ui.toolkit import theme
from companion.ui.toolkit.layout import BELOW_HEADER, PAD, SMALL_LINE, TALL_KEY, TIGHT, WIDE, Rect
from companion.ui.toolkit.page import Dial, Page
from companion.ui.toolkit.screen import Form
from companion.ui.toolkit.theme import FIGURE, LARGE, SMALL, TITLE
from language import _, figure

BESIDE_KEYS, KEYS = BELOW_HEADER.columns(2, PAD)
LONGEST_SUM_ON_ONE_LINE = 28
DELETE = "delete"
PAD_KEYS = (
    "1",  "2", "3",  DELETE,
    "4",  "5", "6",  "−",
    "7",  "8", "9",  "+",
    None, "0", None, "×",
)  # fmt: skip
KEYBOARD_SIGNS = {"-": "−", "*": "×"}


class Typed(Struct, frozen=True):
    keys: str
    is_fresh: bool = True  # Nothing is typed yet, so a digit replaces the number.


class Pad(Form[Typed]):
    """Draws the keys and the display. The number starts open, so GO alone confirms it."""

    replacing = "0123456789"  # These keys start afresh. The others go on from the number.
    text_keys = "12345"

    def typed(self, text: str) -> None:
        for letter in text:
            key = KEYBOARD_SIGNS.get(letter, letter)
            if key in PAD_KEYS:
                self._type(key)

    def draw_pad(self, page: Page, display: Rect, limits: range, blank: str = "") -> None:
        """`blank` is a word that shows in place of 0 until a number is typed."""
        value = sums.total(self.draft.keys)
        self._draw_display(page, display, value, limits, blank)
        page.open_number = Dial(page.title, value, limits[0], limits[-1], self._turn)
        for rect, key in zip(KEYS.grid(4, 4), PAD_KEYS, strict=True):
            if key == DELETE:
                page.key(rect, key, _("Delete"), self._delete, theme.QUIET, in_ring=False)
            elif key:
                style = theme.PLAIN if key.isdigit() else theme.QUIET
                page.key(rect, key, key, partial(self._type, key), style, TITLE, in_ring=False)

    def _draw_display(self, page: Page, rect: Rect, value: int, limits: range, blank: str) -> None:
        keys = self.draft.keys
        total = figure(value)
        is_allowed = value in limits
        colour = theme.TEXT if is_allowed else theme.WARNING
        page.box(rect)
        working, number, warning = rect.inset(WIDE, TIGHT).down(3, 5, SMALL_LINE, gap=0)

        typed_sum = "" if keys in ("", total) else sums.spaced(keys)
        font = SMALL if len(typed_sum) > LONGEST_SUM_ON_ONE_LINE else LARGE
        page.text(working, typed_sum, font, theme.MUTED, align="right", wrap=True, name="sum")
        if blank and sums.is_blank(keys):
            page.text(number, blank, TITLE, theme.FAINT, align="right", name="number")
        else:
            page.text(number.middle(h=128), total, FIGURE, colour, align="right", name="number")
        if not is_allowed:
            words = _("It must be from {low} to {high}", low=figure(limits[0]), high=limits[-1])
            page.text(warning, words, SMALL, colour, align="right")

    def follow(self, now: str, was: str) -> None:
        """Follows a number that has changed elsewhere, even into a sum on it, such as 12+3."""
        keys = self.draft.keys
        if not self.has_steps_to_undo:
            self.begin(Typed(now))
        elif was and keys.startswith(tuple(was + sign for sign in sums.SIGNS)):
            self.begin(Typed(now + keys.removeprefix(was), is_fresh=False))

    def _turn(self, value: int) -> None:
        self.change("turn", keys=figure(value), is_fresh=True)

    def _type(self, key: str) -> None:
        starts_afresh = self.draft.is_fresh and key in self.replacing
        keys = "" if starts_afresh else self.draft.keys
        self.change(keys=sums.typed(keys, key), is_fresh=False)

    def _delete(self) -> None:
        self.change(keys=self.draft.keys[:-1], is_fresh=False)


class NumberPad(Pad):
    def __init__(self, dial: Dial, verb: str = "") -> None:
        keys = figure(dial.value) if dial.value else ""
        super().__init__(Typed(keys))
        self.dial = dial
        self.verb = verb or _("Set")
        if dial.minus_starts_afresh:
            self.replacing += "−"

    def draw(self, page: Page) -> None:
        page.title = self.dial.label
        display, confirm = BESIDE_KEYS.down(1, TALL_KEY)
        self.draw_pad(page, display, range(self.dial.low, self.dial.high + 1))
        page.main_key(confirm, "confirm", self.verb, self._confirm, TITLE)

    def _confirm(self) -> None:
        value = sums.total(self.draft.keys)
        within(value, self.dial.low, self.dial.high, _("The number"))
        self.dial.set(value)
        self.close()
