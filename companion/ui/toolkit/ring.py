"""The focus ring, by which four buttons work every screen."""

from companion.ui.toolkit import theme
from companion.ui.toolkit.marks import Box, Mark
from companion.ui.toolkit.page import Control, Dial, Group
from companion.ui.toolkit.screen import TOO_NEW, Form, RingPlace
from companion.ui.toolkit.view import View
from language import _

# A held button takes a number with further to go by tens, twice a second, and then by hundreds.
SHORT_WAY = 20
REPEATS_A_LEAP = 4
LEAPS_BY_TENS = 10
# On a game's board the ring returns after so many seconds, so that a stray NEXT does not linger.
RETURNS_AFTER = 10


class Ring:
    def __init__(self, view: View) -> None:
        self._view = view
        self._stack = view.stack

    @property
    def control(self) -> Control | Group | None:
        """Returns what the ring is on: where it was moved to, or else the usual control."""
        if self._view.is_table_view:
            return None
        page = self._view.page
        screen = self._stack.top
        # When the usual next action moves on, the ring goes with it.
        if screen.ring and screen.ring.usual != page.usual and not screen.ring.is_open:
            screen.ring = None
        moved_to = page.find(screen.ring.control) if screen.ring else None
        return moved_to or page.find(page.usual)

    @property
    def group(self) -> Group | None:
        """Returns the group that GO has gone into."""
        control = self.control
        place = self._stack.top.ring
        if control and place:
            return self._view.page.groups.get(place.group)
        return None

    @property
    def opened(self) -> Dial | None:
        """Returns the number that GO has opened, for PREV and NEXT to change."""
        control = self.control
        place = self._stack.top.ring
        if not place or not place.is_open:
            return None
        if isinstance(control, Control) and isinstance(control.press, Dial):
            return control.press
        return None

    def marks(self) -> list[Mark]:
        control = self.control
        if not control:
            return []
        if self.opened:
            return [Box(control.rect.inset(-3, -3), theme.WARNING, radius=15, line=5)]
        return [Box(control.rect.inset(-4, -4), theme.TEXT, radius=16, line=2.5)]

    def move(self, by: int, repeats: int = 0) -> None:
        """Turns the open number, or else goes to the next or the previous stop.

        `by` is 1 or -1, and `repeats` counts up from 1 while the button is held.
        """
        number = self.opened or self._view.page.open_number
        if self._view.is_table_view:
            self._show_keys()
        elif number:
            self._turn(number, by, repeats)
        else:
            self._step(by)

    def _show_keys(self) -> None:
        """Leaves Table view until the ring goes back to rest."""
        self._stack.top.ring = RingPlace("", "")  # The page is then the one with the keys.
        self._go_to(self._view.page.usual)

    def _turn(self, number: Dial, by: int, repeats: int) -> None:
        self._stack.notices.clear()
        if not repeats or number.high - number.low <= SHORT_WAY:
            number.turn(by)
        elif repeats % REPEATS_A_LEAP == 1:
            size = 10 if repeats < LEAPS_BY_TENS * REPEATS_A_LEAP else 100
            number.leap(by, size)

    def _step(self, by: int) -> None:
        here = self.control
        group = self.group
        stops = list(group.members if group else self._view.page.stops())
        if here and here.id in stops:
            stop = stops[(stops.index(here.id) + by) % len(stops)]
        elif by > 0:
            stop = stops[0]
        else:
            stop = stops[-1]
        self._go_to(stop, group)

    def step_out(self) -> bool:
        """Leaves an open number or a group. Says whether the ring was in either."""
        inside = self.control if self.opened else self.group
        if inside is None:
            return False
        self._go_to(inside.id)
        return True

    def _go_to(self, id_: str, group: Group | None = None) -> None:
        screen = self._stack.top
        screen.ring = RingPlace(id_, self._view.page.usual, group=group.id if group else "")

        def return_to_usual() -> None:
            screen.ring = None

        if screen.is_board:
            self._stack.timers.set("ring", RETURNS_AFTER, return_to_usual)

    def press(self) -> None:
        screen = self._stack.top
        notices = self._stack.notices
        control = self.control
        if self._view.is_table_view:
            press = self._view.page.go or self._show_keys
            press()
        elif control is None:
            notices.say(_("PREV and NEXT choose a key; GO presses it"), theme.MUTED)
        elif isinstance(screen, Form) and self._stack.age < TOO_NEW:
            # It would confirm a form that nobody has seen.
            notices.warn(_("Second press ignored"), 1)
        elif isinstance(control, Group):
            middle_member = control.members[(len(control.members) - 1) // 2]
            self._go_to(middle_member, control)
        elif isinstance(control.press, Dial):
            screen.ring = RingPlace(control.id, self._view.page.usual, is_open=not self.opened)
        else:
            if screen.is_board:
                screen.ring = None
            notices.clear()
            control.press()
