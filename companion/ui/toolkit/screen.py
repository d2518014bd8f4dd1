"""Screens, and the stack that they are on."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil, prod
from typing import Any, Generic, ParamSpec, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from companion.basics.refusal import Refused
from companion.ui.toolkit import theme
from companion.ui.toolkit.layout import BODY, KEY, PAGER, TIGHT, Rect, Tiles
from companion.ui.toolkit.notices import Notices
from companion.ui.toolkit.page import Action, Dial, Page, Person
from companion.ui.toolkit.theme import NORMAL
from companion.ui.toolkit.timers import Timers
from language import _

D = TypeVar("D")
F = TypeVar("F", bound=Struct)
P = ParamSpec("P")
T = TypeVar("T")

TOO_NEW = 0.25  # seconds: a touch this soon after a screen appears was meant for the one before
DOUBLE_PRESS = 0.5  # seconds: the same press again this soon was not meant


class RingPlace(Struct, frozen=True):
    """Where the ring has been moved to, and which control was the usual one at the time."""

    control: str
    usual: str
    is_open: bool = False
    group: str = ""  # the one that it has gone into


class Stack:
    """The top screen shows. The bottom one is Home or a play's, and the rest are over it."""

    def __init__(self, timers: Timers, notices: Notices) -> None:
        self.timers, self.notices = timers, notices
        self.screens: list[Screen] = []
        self.is_locked = False
        self.opened_at = self.shown_at = timers.moment
        self._is_drawn = False

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    @property
    def bottom(self) -> Screen:
        return self.screens[0]

    @property
    def accent(self) -> str:
        return next((it.accent for it in reversed(self.screens) if it.accent), theme.TEXT)

    @property
    def age(self) -> float:
        """How long the top screen had been visible when the present input was made."""
        return self.timers.moment - self.shown_at

    def note_drawn(self) -> None:
        if not self._is_drawn:
            self.shown_at, self._is_drawn = self.timers.clock(), True

    def show(self, *screens: Screen) -> None:
        arriving = [screen for screen in screens if screen not in self.screens]
        leaving = [screen for screen in self.screens if screen not in screens]
        self.screens, self._is_drawn = list(screens), False
        self.opened_at, self.shown_at = self.timers.moment, self.timers.clock()
        self.notices.clear()
        for screen in leaving:
            self.timers.cancel(screen)
            screen.closed()
        for screen in arriving:
            screen.stack = self
            screen.opened()
        self.top.on_top()

    def open(self, screen: Screen) -> None:
        self.show(*self.screens, screen)

    def open_alone(self, screen: Screen) -> None:
        """In place of whatever is open over the bottom screen."""
        self.close_all()
        self.open(screen)

    def close_all(self) -> None:
        """Down to the bottom screen, as if by Back."""
        while len(self.screens) > 1:
            self.top.dismiss()


class Screen:
    """Describes its whole page afresh whenever anything happens."""

    stack: Stack  # from when it is opened
    accent = ""  # without one, it takes that of the screen below
    ring: RingPlace | None = None
    page_number = 0  # where `tiles` has more than fit
    seat_hint = ""  # what a seat's button does here, marked with N_
    afterwards: Action | None = None
    is_board = False  # it stays up during play: its title is quiet, and its ring returns by itself
    title_font = NORMAL

    def opened(self) -> None:
        pass

    def closed(self) -> None:
        pass

    def on_top(self) -> None:
        """It has opened, or what covered it has closed."""

    def draw(self, page: Page) -> None:
        raise NotImplementedError

    def after(self, seconds: float, action: Action) -> None:
        """A screen has one timer, which stops when it closes."""
        self.stack.timers.set(self, seconds, action)

    # Moving about

    def open(self, screen: Screen, afterwards: Action | None = None) -> None:
        """`afterwards` follows once that screen has done its job, and not on Back."""
        screen.afterwards = afterwards
        self.stack.open(screen)

    def opening(self, screen: Callable[P, Screen], *args: P.args, **kwargs: P.kwargs) -> Action:
        """For a key. The screen is made only when it is pressed."""
        return lambda: self.open(screen(*args, **kwargs))

    def close(self) -> None:
        if self in (screens := self.stack.screens)[1:]:
            self.stack.show(*screens[: screens.index(self)])

    def finish(self) -> None:
        self.close()
        if self.afterwards:
            self.afterwards()

    def finishing(self, job: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> Action:
        """For a key that does its job. A refusal keeps it open. Closing clears notices."""

        def press() -> None:
            job(*args, **kwargs)
            self.finish()

        return press

    def give_way(self, screen: Screen) -> None:
        self.close()
        self.open(screen)

    def back(self) -> None:
        self.close()

    def dismiss(self) -> None:
        """Back, on the way to another screen, so it cannot stop to ask. It may refuse."""
        self.back()

    # Buttons, dice and keys

    def undo(self) -> None:
        """The UNDO button."""
        self.back()

    def redo(self) -> None:
        """The UNDO button, held."""

    def open_menu(self) -> None:
        """The GO button, held. Only the bottom screen is asked."""

    def people(self) -> Sequence[Person]:
        """Who has each seat's button. Only the bottom screen is asked."""
        return ()

    def seat(self, seat: int, held: bool) -> None:
        """A seat's button. Play goes on while someone reads a menu."""
        if self is not self.stack.bottom:
            self.stack.bottom.seat(seat, held)

    def dice_wanted(self) -> Sequence[range]:
        """The faces of each die slot that is waiting, in order."""
        return ()

    def take_die(self, face: int) -> None:
        raise NotImplementedError

    def hear_phone(self, before: Any) -> None:
        """A phone has changed the play from that state, under this screen's hands."""

    def hear_pin(self, pin: int) -> None:
        """While the buttons are being taught."""

    def hear_raw_touch(self, raw: tuple[int, int]) -> bool:
        """In the panel's own numbers. True if that used the touch up."""
        return False

    text_keys = ""  # of a real keyboard, which are text here and not buttons

    def typed(self, text: str) -> None:
        pass

    def skip(self) -> bool:
        """End an animation at the first input. True if that used the input up."""
        return False

    # Any number of things

    def tiles(
        self, page: Page, area: Rect, items: Sequence[T], tiles: Tiles, pager: Rect | None = None
    ) -> list[tuple[Rect, T]]:
        """Where each item goes. If they do not all fit, the pager is drawn, by default below."""
        if len(items) > prod(tiles.room(area)) and pager is None:
            area, pager = area.down(1, KEY)
        room = prod(tiles.room(area))
        pages = max(1, ceil(len(items) / room))
        self.page_number = min(self.page_number, pages - 1)
        if pager and pages > 1:
            self._draw_pager(page, pager, pages)
        shown = items[self.page_number * room : (self.page_number + 1) * room]
        rects = tiles.fill(area, room if pager else len(items)) if items else []
        return list(zip(rects, shown, strict=False))

    def list_rows(
        self, page: Page, items: Sequence[T], if_empty: str = "", area: Rect = BODY
    ) -> list[tuple[Rect, T]]:
        """Five at a time. Pages suit buttons, and need no swiping."""
        page.note(area, "" if items else if_empty, NORMAL, "center")
        return self.tiles(page, area, items, Tiles(gap=TIGHT), PAGER)

    def _draw_pager(self, page: Page, rect: Rect, pages: int) -> None:
        number = self.page_number + 1
        dial = Dial(_("Page"), number, 1, pages, lambda n: setattr(self, "page_number", n - 1))
        back, count, on = rect.columns(3)
        page.key(back, "previous", _("Previous"), partial(dial.turn, -1) if number > 1 else None)
        page.key(on, "next", _("Next"), partial(dial.turn, 1) if number < pages else None)
        page.note(count, _("{number} of {pages}", number=number, pages=pages), align="center")
        page.target(count, "page", dial if pages > 2 else None)


class Form(Screen, Generic[D]):
    """A screen that fills in a draft, which UNDO takes back a step at a time."""

    def __init__(self, draft: D) -> None:
        self.begin(draft)

    def begin(self, draft: D) -> None:
        """With no steps to take back."""
        self.draft = draft
        self._earlier: list[tuple[str, D]] = []

    def change(self: Form[F], step: str = "", /, **fields: object) -> None:
        self.change_to(replace(self.draft, **fields), step)

    def change_to(self, draft: D, step: str = "") -> None:
        """Changes in a row that name the same step are one step back."""
        if draft != self.draft and not self._continues(step):
            self._earlier.append((step, self.draft))
        self.draft = draft

    def dial_for(self: Form[F], label: str, field: str, low: int, high: int) -> Dial:
        value = getattr(self.draft, field)
        return Dial(label, value, low, high, lambda n: self.change(field, **{field: n}))

    def before(self, step: str) -> D:
        """The draft as it was when this step began."""
        return self._earlier[-1][1] if self._continues(step) else self.draft

    def _continues(self, step: str) -> bool:
        return bool(step and self._earlier) and self._earlier[-1][0] == step

    def undo(self) -> None:
        if self._earlier:
            self.draft = self._earlier.pop()[1]
        else:
            self.back()

    def seat(self, seat: int, held: bool) -> None:
        raise Refused(_("That press was not counted: finish this page first"))
