"""The focus ring, by which four buttons work every screen."""

from functools import partial

from companion.ui import theme
from companion.ui.kit import Control, Dial
from companion.ui.marks import Box, Mark
from companion.ui.screen import TOO_NEW, Moved, PlayScreen, Sheet
from companion.ui.shell import Shell

# A held button takes a number with further to go by tens, twice a second, and then by hundreds.
SHORT_WAY, REPEATS_A_LEAP = 20, 4
RETURNS_AFTER = 10  # seconds, on a game's board, so that a stray NEXT does not linger


def ring_around(control: Control) -> Mark:
    return Box(control.rect.inset(-4, -4), theme.TEXT, 16, 2.5)


class Ring:
    def __init__(self, shell: Shell) -> None:
        self.shell = shell

    @property
    def control(self) -> Control | None:
        page, screen = self.shell.page, self.shell.screen
        # When the usual next action moves on, the ring goes with it.
        if screen.ring and screen.ring.rest != page.rest and not screen.ring.is_open:
            screen.ring = None
        moved_to = page.controls.get(screen.ring.to) if screen.ring else None
        return moved_to or page.controls.get(page.rest)

    @property
    def opened(self) -> Dial | None:
        """The number that GO has opened, for PREV and NEXT to change."""
        control, moved = self.control, self.shell.screen.ring
        if control and moved and moved.is_open and isinstance(control.press, Dial):
            return control.press
        return None

    def marks(self) -> list[Mark]:
        if not (control := self.control):
            return []
        if self.opened:
            return [Box(control.rect.inset(-3, -3), theme.WARNING, 15, 5)]
        return [ring_around(control)]

    def move(self, by: int, repeats: int = 0) -> None:
        """`repeats` counts up from 1 while the button is held."""
        page, screen = self.shell.page, self.shell.screen
        if number := self.opened or page.open_number:
            self.shell.hush()
            if not repeats or number.high - number.low <= SHORT_WAY:
                number.turn(by)
            elif repeats % REPEATS_A_LEAP == 1:
                number.leap(by, 10 if repeats < 10 * REPEATS_A_LEAP else 100)
            return
        here, stops = self.control, [c for c in page.controls.values() if c.in_ring]
        at = stops.index(here) + by if here in stops else min(by, 0)
        screen.ring = Moved(stops[at % len(stops)].id, page.rest)
        if isinstance(screen, PlayScreen):
            self.shell.timers.set("ring", RETURNS_AFTER, partial(setattr, screen, "ring", None))

    def press(self) -> None:
        shell, control = self.shell, self.control
        if control is None:
            shell.say("PREV and NEXT choose a key; GO presses it", theme.MUTED)
        elif isinstance(shell.screen, Sheet) and shell.screen_age < TOO_NEW:
            shell.say("Second press ignored", theme.WARNING, 1)  # or it would confirm this unseen
        elif isinstance(control.press, Dial):
            shell.screen.ring = Moved(control.id, shell.page.rest, is_open=not self.opened)
        else:
            if isinstance(shell.screen, PlayScreen):
                shell.screen.ring = None
            shell.hush()
            control.press()
