"""Dims the screen after a while with no input."""

from collections.abc import Callable

from companion.ui.toolkit.timers import Timers

DIMMED = 0.3


class Dimmer:
    def __init__(self, timers: Timers, minutes: Callable[[], int]) -> None:
        """0 minutes is never."""
        self._timers, self._minutes = timers, minutes
        self.is_dimmed = False
        self.wake()

    @property
    def share_of_light(self) -> float:
        return DIMMED if self.is_dimmed else 1

    def wake(self) -> None:
        self.is_dimmed = False
        self._timers.cancel("dim")
        if minutes := self._minutes():
            self._timers.set("dim", 60 * minutes, self._dim)

    def _dim(self) -> None:
        self.is_dimmed = True
