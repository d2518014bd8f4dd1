"""Phones go off by themselves once nobody has played for a few hours."""

from companion.phones.party import Party
from companion.ui.device import Device

# These are in seconds.
LONGEST_IDLE = 3 * 60 * 60
IDLE_CHECK = 5 * 60


class IdleClock:
    """Measures the time since anyone played."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self._idle_since = device.clock()
        self._has_been_used = False  # This counts only use since the app started.

    def note_use(self) -> None:
        self._idle_since = self._device.clock()
        self._has_been_used = True

    def has_run_out(self, party: Party) -> bool:
        if self._seconds_idle() >= LONGEST_IDLE:
            return True
        if self._has_been_used:
            return False
        # The date may be wrong, so it is asked only about the time before a restart.
        return self._device.date() - party.last_used >= LONGEST_IDLE

    def date_of_recent_use(self) -> float | None:
        """Returns the date of the last use, or None if an earlier check has already seen it."""
        idle = self._seconds_idle()
        if self._has_been_used and idle < 2 * IDLE_CHECK:
            return self._device.date() - idle
        return None

    def seconds_to_next_check(self) -> float:
        return min(IDLE_CHECK, LONGEST_IDLE - self._seconds_idle())

    def _seconds_idle(self) -> float:
        return self._device.clock() - self._idle_since
