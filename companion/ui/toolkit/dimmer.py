"""Dims the screen after a while with no input."""

from collections.abc import Callable

from companion.ui.toolkit.timers import Timers

DIMMED = 0.3  # This share of the light is left.


class Dimmer:
    def __init__(self, timers: Timers, minutes: Callable[[], int]) -> None:
        """`minutes` returns how long to wait before dimming, or 0 for never."""
        self._timers = timers
        self._minutes = minutes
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
