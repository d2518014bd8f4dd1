"""Turns a roller's bytes into rolls. The caller supplies the time."""

import re

from hardware.config import DiceSettings
from hardware.events import Ignored, Roll
from hardware.roll_lines import read_dice

LONGEST_LINE = 200
# Silence ends a line that has no newline. Text that may yet become a roll is given longer.
QUIET = 0.5
QUIET_MID_SENTENCE = 2.0


class RollReader:
    def __init__(self, settings: DiceSettings) -> None:
        self._settings = settings
        self._line = b""
        self._heard = 0.0
        # A roll waits here until no later frame of an animation has replaced it.
        self._roll: Roll | None = None
        self._rolled = 0.0
        self._wait = 0.0
        self._previous: tuple[int, ...] = ()

    def feed(self, data: bytes, now: float) -> list[Roll | Ignored]:
        # Not `due`: if this thread was held up, the data may finish a line that looks overdue.
        events = self._settled(now)
        for piece in re.split(rb"([\r\n])", data):
            if piece in (b"\r", b"\n"):
                events += self._end_line(now) + self._settled(now)
            elif len(self._line) <= LONGEST_LINE:
                self._line += piece[: LONGEST_LINE + 1 - len(self._line)]
                if len(self._line) > LONGEST_LINE:
                    events.append(Ignored(_printable(self._line[:LONGEST_LINE]) + "..."))
        self._heard = now
        return events

    def due(self, now: float) -> list[Roll | Ignored]:
        """What silence has decided by now."""
        events = []
        if self._line and now >= self._line_deadline():
            events += self._end_line(self._heard)
        return events + self._settled(now)

    def deadline(self) -> float | None:
        """When `due` next has something to say."""
        line = self._line_deadline() if self._line else None
        return min((t for t in (line, self._roll_deadline()) if t is not None), default=None)

    def unplugged(self) -> list[Roll | Ignored]:
        """A finished line still counts. Half of one may be half of a number, so it is dropped."""
        self._line = b""
        return self._settled(float("inf"))

    def _dice(self) -> tuple[int, ...]:
        if len(self._line) > LONGEST_LINE:
            return ()
        return read_dice(_printable(self._line), self._settings.pattern)

    def _is_repeat(self, dice: tuple[int, ...]) -> bool:
        return self._settings.repeats == "ignore" and dice == self._previous

    def _line_deadline(self) -> float:
        text = len(self._line) <= LONGEST_LINE and re.fullmatch(rb"[\t -~]+", self._line)
        return self._heard + (QUIET_MID_SENTENCE if text and not self._dice() else QUIET)

    def _roll_deadline(self) -> float | None:
        if self._roll is None:
            return None
        arriving = self._dice()
        if arriving and not self._is_repeat(arriving) and self._wait:
            return None  # The unfinished line is a later frame.
        return self._rolled + self._wait

    def _end_line(self, now: float) -> list[Roll | Ignored]:
        dice, text = self._dice(), _printable(self._line)
        too_long = len(self._line) > LONGEST_LINE
        self._line = b""
        if not dice:
            return [Ignored(text)] if text and not too_long else []
        if self._is_repeat(dice):
            return []
        frame, settle = self._roll, self._settings.settle
        # Animations slow down, so the wait grows with the gap between their frames.
        gap = now - self._rolled if frame else 0.0
        self._wait = min(max(settle, 1.5 * gap), 3 * settle)
        self._roll, self._rolled, self._previous = Roll(dice, text), now, dice
        return [Ignored(frame.line)] if frame else []

    def _settled(self, now: float) -> list[Roll | Ignored]:
        roll, deadline = self._roll, self._roll_deadline()
        if roll is None or deadline is None or now < deadline:
            return []
        self._roll = None
        return [roll]


def _printable(line: bytes) -> str:
    text = line.decode(errors="replace").replace("\t", " ").replace("\ufffd", "?")
    return "".join(char if char.isprintable() else "?" for char in text).strip()
