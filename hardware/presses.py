"""Turns a button's downs and ups into taps and holds. The caller supplies the time."""

from typing import Literal

from msgspec import Struct

# These three are in seconds.
HOLD = 0.7
REPEAT = 0.125
STUCK = 15.0
# Holding these only does more of the same, so they need not wait to see if it is a hold.
REPEATING = ("prev", "next")


class Press(Struct, frozen=True):
    button: str
    kind: Literal["tap", "hold", "repeat", "stuck"]


class _ButtonDown(Struct):
    since: float
    due: float | None  # This is None once the button is stuck.
    is_held: bool = False


class Presses:
    def __init__(self) -> None:
        self._down: dict[str, _ButtonDown] = {}

    def edge(self, button: str, down: bool, now: float) -> list[Press]:
        if down:
            return self._go_down(button, now)
        return self._come_up(button, now)

    def _go_down(self, button: str, now: float) -> list[Press]:
        if button in self._down:  # A keyboard repeats the down while a key is held.
            return []
        self._down[button] = _ButtonDown(since=now, due=now + HOLD)
        if button in REPEATING:
            return [Press(button, "tap")]
        return []

    def _come_up(self, button: str, now: float) -> list[Press]:
        down = self._down.pop(button, None)
        if down is None or down.is_held or button in REPEATING:
            return []
        if now < down.since + HOLD:
            return [Press(button, "tap")]
        return [Press(button, "hold")]

    def due(self, now: float) -> list[Press]:
        """Returns the holds, repeats and stuck buttons that the passing of time has made."""
        presses = []
        for button, down in self._down.items():
            if down.due is None or now < down.due:
                continue
            stuck_at = down.since + STUCK
            if now >= stuck_at:
                presses.append(Press(button, "stuck"))
                down.due = None
            else:
                presses.append(Press(button, "repeat" if down.is_held else "hold"))
                if button in REPEATING:
                    down.due = min(now + REPEAT, stuck_at)
                else:
                    down.due = stuck_at
            down.is_held = True
        return presses

    def deadline(self) -> float | None:
        """Returns when `due` next has something to say."""
        deadlines = [down.due for down in self._down.values() if down.due is not None]
        return min(deadlines, default=None)

    def progress(self, now: float) -> tuple[str, float] | None:
        """Returns the latest button on its way to a hold, and how far it has come, from 0 to 1."""
        for button, down in reversed(self._down.items()):
            if not down.is_held and button not in REPEATING:
                share = (now - down.since) / HOLD
                return button, min(max(share, 0.0), 1.0)
        return None
