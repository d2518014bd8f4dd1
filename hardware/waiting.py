"""What the hardware's threads sleep on."""

import os
import select
import time


class Stop:
    """A request to stop, which a thread can select on beside its devices."""

    def __init__(self) -> None:
        self._fd = os.eventfd(0)
        self.is_set = False

    def __del__(self) -> None:
        os.close(self._fd)

    def fileno(self) -> int:
        return self._fd

    def set(self) -> None:
        self.is_set = True
        os.eventfd_write(self._fd, 1)

    def wait(self, seconds: float) -> None:
        select.select([self], [], [], seconds)


def time_until(deadline: float | None) -> float | None:
    """A timeout that ends at the deadline, or never."""
    return None if deadline is None else max(deadline - time.monotonic(), 0.0)
