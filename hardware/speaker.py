"""Plays tunes through `aplay`. Having no speaker is no error."""

import functools
import math
import re
import struct
import subprocess
import threading
import time
from pathlib import Path

from hardware.faults import Fault, Unusable
from hardware.sound_stream import PERIOD, SoundStream
from hardware.tunes import Note, Tune
from language import _

CARDS = Path("/proc/asound")
RATE = 22050
BYTES_IN_A_SAMPLE = 2
COMMAND = ("aplay", "-q", "-t", "raw", "-f", "S16_LE", "-c", "1", "-r", str(RATE))
LOUDNESS = 12000
# A note repeats a block of whole waves: quick to make, in tune, and free of clicks at its ends.
WAVES = 8
RETRY = 60.0  # After a failure, aplay is left alone for this many seconds.
PATIENCE = 3.0  # aplay has this many seconds to finish a tune.
HDMI_LEAD_IN = 1.0  # An HDMI screen drops about this many seconds of each new stream.


@functools.cache
def synthesise(tune: Tune) -> bytes:
    sound = b""
    for note in tune:
        sound += _tone(note)
        sound += _silence(note.rest)
    return sound


def _tone(note: Note) -> bytes:
    size = round(RATE * WAVES / note.hertz)
    samples = [round(LOUDNESS * math.sin(math.tau * WAVES * step / size)) for step in range(size)]
    block = struct.pack(f"<{size}h", *samples)
    repeats = round(note.seconds * RATE / size)
    return block * repeats


def _silence(seconds: float) -> bytes:
    return bytes(BYTES_IN_A_SAMPLE * round(seconds * RATE))


def sound_cards() -> list[str]:
    """Returns the name of each card that can play, such as "Headphones" or "vc4hdmi0"."""
    name_files = {stream.with_name("id") for stream in CARDS.glob("card[0-9]*/pcm*p")}
    try:
        return [file.read_text().strip() for file in sorted(name_files)]
    except OSError:  # It was unplugged this instant.
        return []


def is_hdmi(card: str) -> bool:
    """Says whether a setting leads to HDMI. ALSA's default is card 0."""
    if "hdmi" in card.lower():
        return True
    numbered = re.fullmatch(r"(?:\w+:(?:CARD=)?)?(\d+)(?:,.*)?", card or "0")
    if numbered is None:
        return False
    try:
        name = (CARDS / f"card{numbered[1]}" / "id").read_text()
    except OSError:
        return False
    return "hdmi" in name.lower()


def _command(card: str) -> list[str]:
    if not card:
        return [*COMMAND]
    is_alsa_device = ":" in card
    if is_alsa_device:
        return [*COMMAND, f"--device={card}"]
    # The usual "plughw" cannot make the frames that a Pi's HDMI needs.
    return [*COMMAND, f"--device=sysdefault:CARD={_as_alsa_spells(card)}"]


def _as_alsa_spells(card: str) -> str:
    for name in sound_cards():
        if name.lower() == card.lower():
            return name
    return card


def try_card(card: str) -> None:
    """Plays a moment of silence. Raises Unusable with aplay's own words."""
    try:
        done = subprocess.run(
            _command(card), input=_silence(0.1), capture_output=True, timeout=3 * PATIENCE
        )
    except FileNotFoundError:
        raise Unusable(Fault.MISSING, _("aplay is not installed")) from None
    except subprocess.TimeoutExpired:
        raise Unusable(Fault.BROKEN, _("the card does not answer")) from None
    if done.returncode:
        complaint = done.stderr.decode(errors="replace").strip()
        _where, _colon, cause = complaint.rpartition(": ")
        is_held_for_a_game = is_hdmi(card) and "busy" in cause
        if not is_held_for_a_game:
            raise Unusable(Fault.BROKEN, cause or _("aplay failed"))


class Speaker:
    """Starts aplay for each tune, except on HDMI, where it can be kept open between them."""

    def __init__(self, card: str = "", stop: threading.Event | None = None) -> None:
        self._card = card
        self._stop = stop or threading.Event()
        self._cards_tried: list[str] = []
        self._player: subprocess.Popen[bytes] | None = None
        self._stream: SoundStream | None = None
        self._is_kept_ready = False
        self._retry_at = 0.0

    def keep_ready(self, is_wanted: bool) -> None:
        """Opens or closes the stream to an HDMI screen. Any other card is always ready."""
        self._is_kept_ready = is_wanted
        if not is_wanted:
            self._close_stream()
        elif is_hdmi(self._card):
            self._open_stream()

    def play(self, tune: Tune) -> None:
        """Starts a tune, unless one just failed on the same cards. `finish` waits for its end."""
        if is_hdmi(self._card):
            self._open_stream()
            if self._stream:
                self._stream.add(synthesise(tune))
        elif self._begin_try():
            self._play_alone(tune)

    def finish(self) -> None:
        if not self._is_kept_ready:
            self._close_stream()
        player = self._player
        if player is None:
            return
        self._player = None
        try:
            player.wait(PATIENCE)
        except subprocess.TimeoutExpired:
            player.kill()
        if player.wait() != 0:
            self._note_failure()

    def _play_alone(self, tune: Tune) -> None:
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
            self._note_failure()

    def _open_stream(self) -> None:
        if self._stream and self._stream.failed_at is not None:
            self._close_stream()
        if self._stream or not self._begin_try():
            return
        try:
            self._stream = SoundStream(_command(self._card), len(_silence(PERIOD)), self._stop)
        except OSError:
            self._note_failure()
            return
        self._stream.add(_silence(HDMI_LEAD_IN))

    def _close_stream(self) -> None:
        stream = self._stream
        if stream is None:
            return
        self._stream = None
        stream.close()
        if stream.failed_at is not None:
            self._retry_at = stream.failed_at + RETRY

    def _begin_try(self) -> bool:
        """Says whether aplay may be started: not soon after it failed on the same cards."""
        cards = sound_cards()
        if time.monotonic() < self._retry_at and cards == self._cards_tried:
            return False
        self._cards_tried = cards
        self._retry_at = 0.0
        return True

    def _note_failure(self) -> None:
        self._retry_at = time.monotonic() + RETRY
