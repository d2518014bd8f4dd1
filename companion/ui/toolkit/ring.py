"""The focus ring, by which four buttons work every screen."""

from functools import partial

from companion.ui.toolkit import theme
from companion.ui.toolkit.marks import Box, Mark
from companion.ui.toolkit.page import Control, Dial, Group
from companion.ui.toolkit.screen import TOO_NEW, Form, RingPlace
from companion.ui.toolkit.view import View
from language import _

# A held button takes a number with further to go by tens, twice a second, and then by hundreds.
SHORT_WAY, REPEATS_A_LEAP = 20, 4
RETURNS_AFTER = 10  # seconds, on a game's board, so that a stray NEXT does not linger


class Ring:
    def __init__(self, view: View) -> None:
        self._view, self._stack = view, view.stack

    @property
    def control(self) -> Control | Group | None:
        page, screen = self._view.page, self._stack.top
        # When the usual next action moves on, the ring goes with it.
        if screen.ring and screen.ring.usual != page.usual and not screen.ring.is_open:
            screen.ring = None
        ids = (screen.ring.control if screen.ring else "", page.usual)
        return next(
            (it for id_ in ids if (it := page.controls.get(id_) or page.groups.get(id_))), None
        )

    @property
    def group(self) -> Group | None:
        """The one that GO has gone into."""
        place = self._stack.top.ring if self.control else None
        return self._view.page.groups.get(place.group) if place else None

    @property
    def opened(self) -> Dial | None:
        """The number that GO has opened, for PREV and NEXT to change."""
        control, place = self.control, self._stack.top.ring
        if (
            isinstance(control, Control)
            and place
            and place.is_open
            and isinstance(control.press, Dial)
        ):
            return control.press
        return None

    def marks(self) -> list[Mark]:
        if not (control := self.control):
            return []
        if self.opened:
            return [Box(control.rect.inset(-3, -3), theme.WARNING, 15, 5)]
        return [Box(control.rect.inset(-4, -4), theme.TEXT, 16, 2.5)]

    def move(self, by: int, repeats: int = 0) -> None:
        """`repeats` counts up from 1 while the button is held."""
        page = self._view.page
        if number := self.opened or page.open_number:
            self._stack.notices.clear()
            if not repeats or number.high - number.low <= SHORT_WAY:
                number.turn(by)
            elif repeats % REPEATS_A_LEAP == 1:
                number.leap(by, 10 if repeats < 10 * REPEATS_A_LEAP else 100)
            return
        here, group = self.control, self.group
        stops = list(group.members if group else page.stops())
        at = stops.index(here.id) + by if here and here.id in stops else min(by, 0)
        self._go_to(stops[at % len(stops)], group)

    def step_out(self) -> bool:
        """Of an open number or a group. False if it was in neither."""
        if inside := self.control if self.opened else self.group:
            self._go_to(inside.id)
        return inside is not None

    def _go_to(self, id_: str, group: Group | None = None) -> None:
        screen = self._stack.top
        screen.ring = RingPlace(id_, self._view.page.usual, group=group.id if group else "")
        if screen.is_board:
            self._stack.timers.set("ring", RETURNS_AFTER, partial(setattr, screen, "ring", None))

    def press(self) -> None:
        screen, notices, control = self._stack.top, self._stack.notices, self.control
        if control is None:
            notices.say(_("PREV and NEXT choose a key; GO presses it"), theme.MUTED)
        elif isinstance(screen, Form) and self._stack.age < TOO_NEW:
            notices.warn(_("Second press ignored"), 1)  # or it would confirm this unseen
        elif isinstance(control, Group):
            self._go_to(control.members[(len(control.members) - 1) // 2], control)
        elif isinstance(control.press, Dial):
            screen.ring = RingPlace(control.id, self._view.page.usual, is_open=not self.opened)
        else:
            if screen.is_board:
                screen.ring = None
            notices.clear()
            control.press()
