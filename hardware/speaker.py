"""Plays tunes through `aplay`. Having no speaker is no error."""

import functools
import math
import struct
import subprocess
import time

from hardware.tunes import Tune

RATE = 22050
COMMAND = ("aplay", "-q", "-t", "raw", "-f", "S16_LE", "-c", "1", "-r", str(RATE))
LOUDNESS = 12000
# A note repeats a block of whole waves: quick to make, in tune, and free of clicks at its ends.
WAVES = 8
RETRY = 60.0
PATIENCE = 3.0


@functools.cache
def synthesise(tune: Tune) -> bytes:
    sound = b""
    for note in tune:
        size = round(RATE * WAVES / note.hertz)
        wave = (round(LOUDNESS * math.sin(math.tau * WAVES * i / size)) for i in range(size))
        sound += struct.pack(f"<{size}h", *wave) * round(note.seconds * RATE / size)
        sound += bytes(2 * round(note.rest * RATE))
    return sound


class Speaker:
    def __init__(self) -> None:
        self._player: subprocess.Popen[bytes] | None = None
        self._retry_at = 0.0

    def play(self, tune: Tune) -> None:
        """Start a tune, unless a recent one failed. `finish` waits for its end."""
        if time.monotonic() < self._retry_at:
            return
        try:
            self._player = subprocess.Popen(
                COMMAND, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            )
            assert self._player.stdin
            with self._player.stdin as pipe:
                pipe.write(synthesise(tune))  # Every tune fits in a pipe's buffer.
        except OSError:
            self._retry_at = time.monotonic() + RETRY

    def finish(self) -> None:
        player, self._player = self._player, None
        if player is None:
            return
        try:
            player.wait(PATIENCE)
        except subprocess.TimeoutExpired:
            player.kill()
        if player.wait() != 0:
            self._retry_at = time.monotonic() + RETRY
