"""Turns a roller's bytes into rolls. The caller supplies the time."""

import math
import re

from hardware.config import DiceConfig
from hardware.events import Ignored, Roll, lines_of
from hardware.roll_lines import MOST_DICE, Reading, read_line

LONGEST_LINE = 200
# Silence ends a line that has no newline. Text that may yet become a roll is given longer.
QUIET = 0.5
QUIET_MID_SENTENCE = 2.0


class RollReader:
    """Takes a roll through three stages.

    Bytes make a line. Dice on lines of their own are gathered, until their total or a silence.
    The roll is then pending, until no later frame of an animation has replaced it.
    """

    def __init__(self, settings: DiceConfig) -> None:
        self.settings = settings  # Another thread may replace them at any time.
        self._line = b""
        self._heard_at = 0.0
        self._gathered: Roll | None = None
        self._gathered_at = 0.0
        self._pending: Roll | None = None
        self._pending_since = 0.0
        self._pending_seconds = 0.0
        self._previous_dice: tuple[int, ...] = ()

    def feed(self, data: bytes, now: float) -> list[Roll | Ignored]:
        # Calling `due` would be wrong: if this thread was held up, the data may finish a line
        # that looks overdue.
        events = self._release_pending(now)
        for piece in re.split(rb"([\r\n])", data):
            if piece in (b"\r", b"\n"):
                events += self._end_line(now)
                events += self._release_pending(now)
            else:
                events += self._extend_line(piece)
        self._heard_at = now
        return events

    def due(self, now: float) -> list[Roll | Ignored]:
        """Returns what silence has decided by now."""
        events = []
        if _has_passed(self._line_deadline(), now):
            events += self._end_line(self._heard_at)
        if _has_passed(self._gathering_deadline(), now):
            events += self._end_gathering()
        events += self._release_pending(now)
        return events

    def deadline(self) -> float | None:
        """Returns when `due` next has something to say."""
        deadlines = (self._line_deadline(), self._gathering_deadline(), self._pending_deadline())
        return min((deadline for deadline in deadlines if deadline is not None), default=None)

    def unplugged(self) -> list[Roll | Ignored]:
        """Returns the rolls on finished lines. Half a line is dropped: it may be half a number."""
        self._line = b""
        events = self._end_gathering()
        events += self._release_pending(now=math.inf)
        return events

    # The line

    def _is_line_too_long(self) -> bool:
        return len(self._line) > LONGEST_LINE

    def _extend_line(self, piece: bytes) -> list[Roll | Ignored]:
        if self._is_line_too_long():
            return []
        # One byte past the limit is kept, to show that the line was too long.
        room = LONGEST_LINE + 1 - len(self._line)
        self._line += piece[:room]
        if self._is_line_too_long():
            return [Ignored(_printable(self._line[:LONGEST_LINE]) + "...")]
        return []

    def _reading(self) -> Reading:
        if self._is_line_too_long():
            return Reading()
        return read_line(_printable(self._line), self.settings.pattern)

    def _line_deadline(self) -> float | None:
        if not self._line:
            return None
        if self._is_mid_sentence():
            return self._heard_at + QUIET_MID_SENTENCE
        return self._heard_at + QUIET

    def _is_mid_sentence(self) -> bool:
        """Says whether the line is plain text that has said nothing of a roll so far."""
        if self._is_line_too_long():
            return False
        is_plain_text = re.fullmatch(rb"[\t -~]+", self._line) is not None
        return is_plain_text and self._reading() == Reading()

    def _end_line(self, now: float) -> list[Roll | Ignored]:
        reading = self._reading()
        text = _printable(self._line)
        was_too_long = self._is_line_too_long()
        self._line = b""

        if self._gathered:
            parts = (*lines_of(self._gathered), text)
            joined = ", ".join(parts)[:LONGEST_LINE]
            longer = Roll(self._gathered.dice + reading.dice, joined, parts)
            if reading.total is not None:
                return self._end_gathering_with_total(longer, reading.total, now)
            is_next_die = reading.number == len(longer.dice)
            if is_next_die and len(longer.dice) <= MOST_DICE:
                self._gather(longer, now)
                return []

        if not reading.dice:
            # A line that was too long has been reported already.
            if text and not was_too_long:
                return [Ignored(text)]
            return []

        events = self._end_gathering()
        roll = Roll(reading.dice, text)
        if reading.number == 1:
            self._gather(roll, now)
        else:
            events += self._make_pending(roll, now)
        return events

    # Dice on lines of their own

    def _gather(self, roll: Roll, now: float) -> None:
        self._gathered = roll
        self._gathered_at = now

    def _gathering_deadline(self) -> float | None:
        if self._gathered and not self._line:
            return self._gathered_at + QUIET
        return None

    def _end_gathering(self) -> list[Roll | Ignored]:
        roll = self._gathered
        if roll is None:
            return []
        self._gathered = None
        events = self._make_pending(roll, self._gathered_at)
        events += self._release_pending(self._gathered_at)
        return events

    def _end_gathering_with_total(self, roll: Roll, total: int, now: float) -> list[Roll | Ignored]:
        self._gathered = None
        if total != sum(roll.dice):
            return [Ignored(roll.line, roll.parts)]
        return self._make_pending(roll, now)

    # The pending roll

    def _is_repeat(self, dice: tuple[int, ...]) -> bool:
        return self.settings.repeats == "ignore" and dice == self._previous_dice

    def _make_pending(self, roll: Roll, now: float) -> list[Roll | Ignored]:
        """Makes this the pending roll. One that it replaces was only a frame, and is ignored."""
        if self._is_repeat(roll.dice):
            return []
        frame = self._pending
        # Animations slow down, so the wait grows with the gap between their frames.
        gap = now - self._pending_since if frame else 0.0
        shortest_wait = self.settings.settle
        longest_wait = 3 * shortest_wait
        self._pending_seconds = min(max(shortest_wait, 1.5 * gap), longest_wait)
        self._pending = roll
        self._pending_since = now
        self._previous_dice = roll.dice
        return [Ignored(frame.line, frame.parts)] if frame else []

    def _pending_deadline(self) -> float | None:
        if self._pending is None:
            return None
        if self._pending_seconds and self._is_later_frame_arriving():
            return None
        return self._pending_since + self._pending_seconds

    def _is_later_frame_arriving(self) -> bool:
        if self._gathered:
            return True
        dice = self._reading().dice
        return bool(dice) and not self._is_repeat(dice)

    def _release_pending(self, now: float) -> list[Roll | Ignored]:
        """Returns the pending roll, if it has waited long enough."""
        roll = self._pending
        if roll is None or not _has_passed(self._pending_deadline(), now):
            return []
        self._pending = None
        return [roll]


def _has_passed(deadline: float | None, now: float) -> bool:
    return deadline is not None and now >= deadline


def _printable(line: bytes) -> str:
    text = line.decode(errors="replace")
    text = text.replace("\t", " ").replace("\N{REPLACEMENT CHARACTER}", "?")
    return "".join(char if char.isprintable() else "?" for char in text).strip()
