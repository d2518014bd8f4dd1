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
from companion.ui.toolkit.motion import Moment, Motion
from companion.ui.toolkit.notices import Notices
from companion.ui.toolkit.page import Action, Dial, Page, Person
from companion.ui.toolkit.theme import NORMAL
from companion.ui.toolkit.timers import Timers
from language import _

D = TypeVar("D")
F = TypeVar("F", bound=Struct)
P = ParamSpec("P")
T = TypeVar("T")

TOO_NEW = 0.25  # A touch within so many seconds of a new screen was meant for the one before.
DOUBLE_PRESS = 0.5  # The same press again within so many seconds was not meant.


class RingPlace(Struct, frozen=True):
    """Says where the ring has been moved to, and which control was the usual one at the time."""

    control: str
    usual: str
    is_open: bool = False
    group: str = ""  # The ring has gone into the group with this id.


class Stack:
    """The top screen shows. The bottom one is Home or a play's, and the rest are over it."""

    def __init__(self, timers: Timers, notices: Notices) -> None:
        self.timers = timers
        self.notices = notices
        self.screens: list[Screen] = []
        self.motion = Motion(timers, notices)
        self.is_locked = False  # Touches do nothing, and a board shows its Table view.
        self.opened_at = timers.now  # The input that led to the top screen was made then.
        self.shown_at = timers.now  # The top screen could first be seen then.
        self._is_drawn = False

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    @property
    def bottom(self) -> Screen:
        return self.screens[0]

    @property
    def accent(self) -> str:
        for screen in reversed(self.screens):
            if screen.accent:
                return screen.accent
        return theme.TEXT

    @property
    def age(self) -> float:
        """Returns how long the top screen had been visible when the present input was made."""
        return self.timers.now - self.shown_at

    def note_drawn(self) -> None:
        if not self._is_drawn:
            self.shown_at = self.timers.clock()
            self._is_drawn = True

    def show(self, *screens: Screen) -> None:
        arriving = [screen for screen in screens if screen not in self.screens]
        leaving = [screen for screen in self.screens if screen not in screens]
        self.screens = list(screens)
        self._is_drawn = False
        self.opened_at = self.timers.now
        self.shown_at = self.timers.clock()
        self.notices.clear()
        self.motion.follow(self.top)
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
        """Opens a screen in place of whatever is open over the bottom screen."""
        self.close_all()
        self.open(screen)

    def close_all(self) -> None:
        """Closes every screen over the bottom one, as if by Back."""
        while len(self.screens) > 1:
            self.top.dismiss()


class Screen:
    """Describes its whole page afresh whenever anything happens."""

    stack: Stack  # It is set when the screen is opened.
    accent = ""  # Without one, the screen takes that of the screen below.
    ring: RingPlace | None = None
    page_number = 0  # It counts from 0, where `tiles` has more than fit.
    seat_hint = ""  # It says what a seat's button does here, and is marked with N_.
    afterwards: Action | None = None
    is_board = False  # A board stays up during play. Its title is quiet, and its ring returns.
    has_table_view = False
    title_font = NORMAL
    text_keys = ""  # These keys of a real keyboard are text here, and not buttons.

    def opened(self) -> None:
        pass

    def closed(self) -> None:
        pass

    def on_top(self) -> None:
        """Is called when the screen has opened, or what covered it has closed."""

    def draw(self, page: Page) -> None:
        raise NotImplementedError

    def draw_table_view(self, page: Page) -> None:
        """Draws what is read from across the room, within TABLE_AREA and with no keys.

        The page's title goes on a slim line below it.
        """
        raise NotImplementedError

    def play_moment(self, moment: Moment) -> None:
        """Plays a moment now, or as soon as this screen is on top again."""
        self.stack.motion.hold_for(self, moment)
        if self is self.stack.top:
            self.stack.motion.follow(self)

    def progress_of(self, moment: Moment) -> float | None:
        """Returns how far a moment has come, from 0 to 1, or None for the still picture."""
        return self.stack.motion.progress(moment)

    def after(self, seconds: float, action: Action) -> None:
        """Sets the screen's one timer, which stops when the screen closes."""
        self.stack.timers.set(self, seconds, action)

    # Moving about

    def open(self, screen: Screen, afterwards: Action | None = None) -> None:
        """Opens a screen. `afterwards` follows once it has done its job, and not on Back."""
        screen.afterwards = afterwards
        self.stack.open(screen)

    def opening(self, screen: Callable[P, Screen], *args: P.args, **kwargs: P.kwargs) -> Action:
        """Returns the action of a key that opens a screen, which is made only at the press."""
        return lambda: self.open(screen(*args, **kwargs))

    def close(self) -> None:
        """Closes this screen and any over it. The bottom screen never closes."""
        screens = self.stack.screens
        if self in screens and self is not self.stack.bottom:
            below = screens[: screens.index(self)]
            self.stack.show(*below)

    def withdraw(self) -> None:
        """Closes this screen, which no longer applies, and leaves any over it open."""
        self.stack.show(*(screen for screen in self.stack.screens if screen is not self))

    def finish(self) -> None:
        self.close()
        if self.afterwards:
            self.afterwards()

    def finishing(self, job: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> Action:
        """Returns the action of a key that does this screen's job, and then closes it.

        A refusal keeps the screen open. Closing clears any notice.
        """

        def press() -> None:
            job(*args, **kwargs)
            self.finish()

        return press

    def give_way(self, screen: Screen) -> None:
        """Opens another screen in place of this one."""
        self.close()
        self.open(screen)

    def back(self) -> None:
        self.close()

    def dismiss(self) -> None:
        """Goes back on the way to another screen, so it cannot stop to ask. It may refuse."""
        self.back()

    # Buttons, dice and keys

    def undo(self) -> None:
        """Answers the UNDO button."""
        self.back()

    def redo(self) -> None:
        """Answers a hold of the UNDO button."""

    def open_menu(self) -> None:
        """Answers a hold of the GO button. Only the bottom screen is asked."""

    def people(self) -> Sequence[Person]:
        """Returns who has each seat's button. Only the bottom screen is asked."""
        return ()

    def seat(self, seat: int, held: bool) -> None:
        """Answers a seat's button. Play goes on while someone reads a menu."""
        if self is not self.stack.bottom:
            self.stack.bottom.seat(seat, held)

    def hear_roll(self, dice: Sequence[int], is_six_sided: bool) -> bool:
        """Hears the roller's own values, before any slot does. Says whether that used them up."""
        return False

    def hear_line(self, line: str) -> None:
        """Hears each line that the roller sends, whether or not it is a roll."""

    def dice_wanted(self) -> Sequence[range]:
        """Returns the faces of each die slot that is waiting, in order."""
        return ()

    def take_die(self, face: int) -> None:
        raise NotImplementedError

    def hear_phone(self, before: Any) -> None:
        """Hears that a phone has changed the play from that state while this screen was open."""

    def hear_pin(self, pin: int) -> None:
        """Hears which pin was pressed, while the buttons are being taught."""

    def hear_raw_touch(self, raw: tuple[int, int]) -> bool:
        """Hears a touch in the panel's own numbers. Says whether that used the touch up."""
        return False

    def typed(self, text: str) -> None:
        """Hears text from a real keyboard."""

    def skip(self) -> bool:
        """Hears an input before it acts. Says whether that used the input up."""
        return False

    # Any number of things

    def tiles(
        self, page: Page, area: Rect, items: Sequence[T], tiles: Tiles, pager: Rect | None = None
    ) -> list[tuple[Rect, T]]:
        """Returns each item on this page, with its place.

        If they do not all fit, the pager is drawn, by default at the foot of the area.
        """
        per_page = prod(tiles.room(area))
        if len(items) > per_page and pager is None:
            area, pager = area.down(1, KEY)
            per_page = prod(tiles.room(area))
        pages = max(1, ceil(len(items) / per_page))
        self.page_number = min(self.page_number, pages - 1)
        if pager and pages > 1:
            self._draw_pager(page, pager, pages)
        if not items:
            return []
        first = self.page_number * per_page
        shown = items[first : first + per_page]
        # With a pager, a page that is not full is laid out as if it were.
        places = tiles.fill(area, per_page if pager else len(items))
        return list(zip(places, shown, strict=False))

    def list_rows(
        self, page: Page, items: Sequence[T], if_empty: str = "", area: Rect = BODY
    ) -> list[tuple[Rect, T]]:
        """Places the items in rows, five to a page. Pages suit buttons, and need no swiping."""
        page.note(area, "" if items else if_empty, NORMAL, "center")
        return self.tiles(page, area, items, Tiles(gap=TIGHT), PAGER)

    def _draw_pager(self, page: Page, rect: Rect, pages: int) -> None:
        def turn_to(number: int) -> None:
            self.page_number = number - 1

        number = self.page_number + 1
        dial = Dial(_("Page"), number, 1, pages, turn_to)
        turn_back = partial(dial.turn, -1) if number > 1 else None
        turn_on = partial(dial.turn, 1) if number < pages else None
        previous_key, count, next_key = rect.columns(3)
        page.key(previous_key, "previous", _("Previous"), turn_back)
        page.key(next_key, "next", _("Next"), turn_on)
        page.note(count, _("{number} of {pages}", number=number, pages=pages), align="center")
        page.target(count, "page", dial if pages > 2 else None)


class Form(Screen, Generic[D]):
    """A form is a screen that fills in a draft, which UNDO takes back a step at a time."""

    def __init__(self, draft: D) -> None:
        self.begin(draft)

    def begin(self, draft: D) -> None:
        """Starts from that draft, with no steps to take back."""
        self.draft = draft
        # Each step has its name, and the draft as it was before it.
        self._earlier: list[tuple[str, D]] = []

    @property
    def has_steps_to_undo(self) -> bool:
        return bool(self._earlier)

    def change(self: Form[F], step: str = "", /, **fields: object) -> None:
        self.change_to(replace(self.draft, **fields), step)

    def change_to(self, draft: D, step: str = "") -> None:
        """Replaces the draft. Changes in a row that name the same step are one step back."""
        if draft != self.draft and not self._continues(step):
            self._earlier.append((step, self.draft))
        self.draft = draft

    def dial_for(self: Form[F], label: str, field: str, low: int, high: int) -> Dial:
        """Returns a dial that changes one field of the draft."""

        def set_field(value: int) -> None:
            self.change(field, **{field: value})

        return Dial(label, getattr(self.draft, field), low, high, set_field)

    def before(self, step: str) -> D:
        """Returns the draft as it was when this step began."""
        if not self._continues(step):
            return self.draft
        _step, draft = self._earlier[-1]
        return draft

    def _continues(self, step: str) -> bool:
        if not step or not self._earlier:
            return False
        last_step, _draft = self._earlier[-1]
        return last_step == step

    def undo(self) -> None:
        if self._earlier:
            _step, self.draft = self._earlier.pop()
        else:
            self.back()

    def seat(self, seat: int, held: bool) -> None:
        raise Refused(_("That press was not counted: finish this page first"))
