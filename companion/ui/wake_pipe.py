"""A pipe by which another thread, or a signal, ends the loop's sleep."""

import contextlib
import os
import signal


class WakePipe:
    def __init__(self) -> None:
        self._read_end, self._write_end = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)

    def fileno(self) -> int:
        """Returns what to poll."""
        return self._read_end

    def wake(self) -> None:
        """Wakes the loop. It is safe from any thread."""
        with contextlib.suppress(BlockingIOError):  # The pipe is full, so the loop is sure to wake.
            os.write(self._write_end, b".")

    def wake_on_signals(self) -> None:
        signal.set_wakeup_fd(self._write_end, warn_on_full_buffer=False)

    def drain(self) -> None:
        with contextlib.suppress(BlockingIOError):
            os.read(self._read_end, 4096)
