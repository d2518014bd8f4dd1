"""An `aplay` that stays open, and is fed silence between tunes."""

import fcntl
import os
import select
import subprocess
import threading
import time
from collections import deque
from collections.abc import Sequence

PERIOD = 0.03  # Sound goes to aplay in pieces of so many seconds.
# A tune is heard only after all that aplay holds, which is half a second unless it is told.
SHORT_BUFFER = ("--period-time=30000", "--buffer-time=90000")
PATIENCE = 3.0  # An aplay that takes nothing for this many seconds has hung.


class SoundStream:
    def __init__(self, command: Sequence[str], piece_size: int, stop: threading.Event) -> None:
        """Starts aplay, or raises OSError. `stop` ends it at once, even in the middle of a tune."""
        self._piece_size = piece_size
        self._stop = stop
        self._pieces: deque[bytes] = deque()
        self._is_closing = False
        self.failed_at: float | None = None
        self._player = subprocess.Popen(
            [*command, *SHORT_BUFFER],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        self._feeder = threading.Thread(target=self._run, name="sound", daemon=True)
        self._feeder.start()

    def add(self, sound: bytes) -> None:
        size = self._piece_size
        self._pieces.extend([sound[start : start + size] for start in range(0, len(sound), size)])

    def close(self) -> None:
        """Waits until all that was added has been played."""
        self._is_closing = True
        self._feeder.join()

    def _run(self) -> None:
        assert self._player.stdin
        try:
            with self._player.stdin as pipe:
                self._feed(pipe.fileno())
            if not self._stop.is_set() and self._player.wait(PATIENCE) != 0:
                self.failed_at = time.monotonic()
        except (OSError, subprocess.TimeoutExpired):
            self.failed_at = time.monotonic()
        self._player.kill()
        self._player.wait()

    def _feed(self, pipe: int) -> None:
        """The smallest pipe is ready only when it is empty, so the card itself sets the pace."""
        fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, 1)
        silence = bytes(self._piece_size)
        while not self._stop.is_set():
            if self._is_closing and not self._pieces:
                return
            _readable, writable, _failed = select.select([], [pipe], [], PATIENCE)
            if not writable:
                raise TimeoutError
            os.write(pipe, self._pieces.popleft() if self._pieces else silence)
