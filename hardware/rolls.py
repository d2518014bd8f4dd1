"""Turns a roller's bytes into rolls. The caller supplies the time."""

import re

from hardware.config import DiceConfig
from hardware.events import Ignored, Roll
from hardware.roll_lines import MOST_DICE, Reading, read_line

LONGEST_LINE = 200
# Silence ends a line that has no newline. Text that may yet become a roll is given longer.
QUIET = 0.5
QUIET_MID_SENTENCE = 2.0


class RollReader:
    def __init__(self, settings: DiceConfig) -> None:
        self._settings = settings
        self._line = b""
        self._heard = 0.0
        # A roll waits here until no later frame of an animation has replaced it.
        self._roll: Roll | None = None
        self._rolled = 0.0
        self._wait = 0.0
        self._previous: tuple[int, ...] = ()
        # Dice on lines of their own gather here, until their total or a silence.
        self._gathered: Roll | None = None
        self._gathered_at = 0.0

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
        if (deadline := self._gathering_deadline()) is not None and now >= deadline:
            events += self._end_gathering()
        return events + self._settled(now)

    def deadline(self) -> float | None:
        """When `due` next has something to say."""
        line = self._line_deadline() if self._line else None
        deadlines = (line, self._gathering_deadline(), self._roll_deadline())
        return min((t for t in deadlines if t is not None), default=None)

    def unplugged(self) -> list[Roll | Ignored]:
        """A finished line still counts. Half of one may be half of a number, so it is dropped."""
        self._line = b""
        return self._end_gathering() + self._settled(float("inf"))

    def _reading(self) -> Reading:
        if len(self._line) > LONGEST_LINE:
            return Reading()
        return read_line(_printable(self._line), self._settings.pattern)

    def _is_repeat(self, dice: tuple[int, ...]) -> bool:
        return self._settings.repeats == "ignore" and dice == self._previous

    def _line_deadline(self) -> float:
        text = len(self._line) <= LONGEST_LINE and re.fullmatch(rb"[\t -~]+", self._line)
        return self._heard + (
            QUIET_MID_SENTENCE if text and self._reading() == Reading() else QUIET
        )

    def _gathering_deadline(self) -> float | None:
        return self._gathered_at + QUIET if self._gathered and not self._line else None

    def _roll_deadline(self) -> float | None:
        if self._roll is None:
            return None
        arriving = self._reading().dice
        if self._wait and (self._gathered or (arriving and not self._is_repeat(arriving))):
            return None  # What is unfinished is a later frame.
        return self._rolled + self._wait

    def _end_line(self, now: float) -> list[Roll | Ignored]:
        (dice, number, total), text = self._reading(), _printable(self._line)
        too_long = len(self._line) > LONGEST_LINE
        self._line = b""
        if so_far := self._gathered:
            longer = Roll(so_far.dice + dice, f"{so_far.line}, {text}"[:LONGEST_LINE])
            if total is not None:
                self._gathered = None
                adds_up = total == sum(longer.dice)
                return self._offer(longer, now) if adds_up else [Ignored(longer.line)]
            if number == len(longer.dice) <= MOST_DICE:
                self._gathered, self._gathered_at = longer, now
                return []
        if not dice:
            return [Ignored(text)] if text and not too_long else []
        events = self._end_gathering()
        if number == 1:
            self._gathered, self._gathered_at = Roll(dice, text), now
            return events
        return events + self._offer(Roll(dice, text), now)

    def _end_gathering(self) -> list[Roll | Ignored]:
        roll, self._gathered = self._gathered, None
        if roll is None:
            return []
        return self._offer(roll, self._gathered_at) + self._settled(self._gathered_at)

    def _offer(self, roll: Roll, now: float) -> list[Roll | Ignored]:
        if self._is_repeat(roll.dice):
            return []
        frame, settle = self._roll, self._settings.settle
        # Animations slow down, so the wait grows with the gap between their frames.
        gap = now - self._rolled if frame else 0.0
        self._wait = min(max(settle, 1.5 * gap), 3 * settle)
        self._roll, self._rolled, self._previous = roll, now, roll.dice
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
