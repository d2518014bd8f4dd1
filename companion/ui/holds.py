"""Tells taps from holds as time passes, for the buttons and for a finger on a key."""

from collections.abc import Callable
from functools import partial

from companion.ui.toolkit import Dimmer, View
from hardware.presses import HOLD, Press, Presses

FINGER = "finger"  # A finger on a key that can be held counts as one more button.
SHOW_HOLD_FROM = 0.25  # Progress shows only from this share of the way, so a tap draws none.
FRAME = 1 / 30  # The progress is drawn afresh after so many seconds.


class Holds:
    """Hands each tap, hold and repeat to `on_press`, as an action of its own."""

    def __init__(self, view: View, dimmer: Dimmer, on_press: Callable[[Press], None]) -> None:
        self._view = view
        self._timers = view.stack.timers
        self._dimmer = dimmer
        self._on_press = on_press
        self._presses = Presses()

    def progress(self) -> tuple[str, float] | None:
        """Returns the latest button on its way to a hold, and how far it has come, from 0 to 1."""
        return self._presses.progress(self._timers.now)

    def down(self, button: str, at: float) -> None:
        self._dimmer.wake()
        self._hand_on(self._presses.edge(button, True, at))

    def up(self, button: str, at: float) -> None:
        self._dimmer.wake()
        self._hand_on(self._presses.edge(button, False, at))

    def _look_again(self) -> None:
        self._hand_on(self._presses.due(self._timers.now))

    def _hand_on(self, presses: list[Press]) -> None:
        self._set_timer()
        for press in presses:
            self._view.act(partial(self._on_press, press))

    def _set_timer(self) -> None:
        """Sets the timer for the next hold or repeat, or sooner if there is progress to draw."""
        self._timers.cancel("hold")
        deadline = self._presses.deadline()
        if deadline is None:
            return
        if on_its_way := self.progress():
            _button, progress = on_its_way
            until_it_shows = HOLD * (SHOW_HOLD_FROM - progress)
            next_frame = self._timers.now + max(FRAME, until_it_shows)
            deadline = min(deadline, next_frame)
        self._timers.set_at("hold", deadline, self._look_again)
