"""The focus ring, by which four buttons work every screen."""

from functools import partial

from companion.ui import theme
from companion.ui.kit import Control, Dial
from companion.ui.marks import Box, Mark
from companion.ui.screen import PlayScreen
from companion.ui.shell import Shell

RETURNS_AFTER = 10  # seconds, on a game's board, so that a stray NEXT does not linger


class Ring:
    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self._opened: tuple[float, str] | None = None  # a number: when its screen came, and its id

    @property
    def control(self) -> Control | None:
        page = self.shell.page
        return page.controls.get(self.shell.screen.ring) or page.controls.get(page.rest)

    @property
    def open_number(self) -> Dial | None:
        control = self.control
        if control and self._opened == (self.shell.shown_at, control.id):
            return control.press if isinstance(control.press, Dial) else None
        return self.shell.page.open_number

    def marks(self) -> list[Mark]:
        if not (control := self.control):
            return []
        if isinstance(control.press, Dial) and self.open_number:
            return [Box(control.rect.inset(-3, -3), theme.WARNING, 15, 5)]
        return [Box(control.rect.inset(-4, -4), theme.TEXT, 16, 2.5)]

    def rest(self) -> None:
        self.shell.screen.ring, self._opened = "", None

    def close_number(self) -> bool:
        was_open = self.open_number is not self.shell.page.open_number
        self._opened = None
        return was_open

    def move(self, by: int, fast: bool = False) -> None:
        if number := self.open_number:
            number.turn(by * (10 if fast and number.high - number.low > 100 else 1))
            return
        screen, here = self.shell.screen, self.control
        stops = [c for c in self.shell.page.controls.values() if c.in_ring]
        at = stops.index(here) + by if here in stops else min(by, 0)
        screen.ring = stops[at % len(stops)].id
        if isinstance(screen, PlayScreen):
            self.shell.timers.set("ring", RETURNS_AFTER, partial(setattr, screen, "ring", ""))

    def press(self) -> None:
        shell, control = self.shell, self.control
        if control is None:
            shell.say("PREV and NEXT choose a key; GO presses it", theme.MUTED)
        elif isinstance(control.press, Dial):
            if not self.close_number():
                self._opened, shell.screen.ring = (shell.shown_at, control.id), control.id
        else:
            screen, rest = shell.screen, shell.page.rest
            shell.act(control.press)
            # When the usual next action has moved on, the ring goes with it.
            if isinstance(screen, PlayScreen) or (
                shell.screen is screen and shell.page.rest != rest
            ):
                screen.ring = ""
