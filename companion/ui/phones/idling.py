"""Phones go off by themselves once nobody has played for a few hours.

The hours are those for which the device has been running. Its date may be wrong, or be set at any
moment, so it is never asked.
"""

from collections.abc import Callable
from math import ceil

# These are in seconds.
LONGEST_IDLE = 3 * 60 * 60
IDLE_CHECK = 5 * 60


class IdleClock:
    """Measures the time since anyone played."""

    def __init__(self, clock: Callable[[], float], idle_already: float = 0) -> None:
        self._clock = clock
        self._idle_since = clock() - idle_already

    def note_use(self) -> None:
        self._idle_since = self._clock()

    @property
    def has_run_out(self) -> bool:
        return self._seconds_idle() >= LONGEST_IDLE

    @property
    def seconds_to_store(self) -> int:
        """Rounds the idle time down, so that it is not written again and again during play."""
        checks = int(self._seconds_idle() // IDLE_CHECK)
        return checks * IDLE_CHECK

    @property
    def seconds_to_next_check(self) -> float:
        return ceil(self.seconds_to_store + IDLE_CHECK - self._seconds_idle())

    def _seconds_idle(self) -> float:
        return self._clock() - self._idle_since
