"""Plays tunes through `aplay`. Having no speaker is no error."""

import functools
import math
import struct
import subprocess
import time
from pathlib import Path

from hardware.faults import Fault, Unusable
from hardware.tunes import Tune
from language import _

CARDS = Path("/proc/asound")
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


def sound_cards() -> list[str]:
    """The name of each card that can play, such as "Headphones" or "vc4hdmi0"."""
    names = {stream.with_name("id") for stream in CARDS.glob("card[0-9]*/pcm*p")}
    try:
        return [name.read_text().strip() for name in sorted(names)]
    except OSError:  # It was unplugged this instant.
        return []


def _command(card: str) -> list[str]:
    if not card:
        return [*COMMAND]
    name = next((name for name in sound_cards() if name.lower() == card.lower()), card)
    # Not "plughw", which cannot make the frames that a Pi's HDMI needs.
    return [*COMMAND, f"--device={card}" if ":" in card else f"--device=sysdefault:CARD={name}"]


def try_card(card: str) -> None:
    """Play a moment of silence. Raises Unusable with aplay's own words."""
    try:
        done = subprocess.run(
            _command(card), input=bytes(RATE // 10 * 2), capture_output=True, timeout=3 * PATIENCE
        )
    except FileNotFoundError:
        raise Unusable(Fault.MISSING, _("aplay is not installed")) from None
    except subprocess.TimeoutExpired:
        raise Unusable(Fault.BROKEN, _("the card does not answer")) from None
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition(": ")[2]
        raise Unusable(Fault.BROKEN, cause or _("aplay failed"))


class Speaker:
    def __init__(self, card: str = "") -> None:
        self._card = card
        self._cards_tried: list[str] = []
        self._player: subprocess.Popen[bytes] | None = None
        self._retry_at = 0.0

    def play(self, tune: Tune) -> None:
        """Start a tune, unless one just failed on the same cards. `finish` waits for its end."""
        cards = sound_cards()
        if time.monotonic() < self._retry_at and cards == self._cards_tried:
            return
        self._cards_tried, self._retry_at = cards, 0.0
        try:
            self._player = subprocess.Popen(
                _command(self._card),
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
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
