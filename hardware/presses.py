"""Turns a button's downs and ups into taps and holds. The caller supplies the time."""

from typing import Literal

from msgspec import Struct

HOLD = 0.7
REPEAT = 0.125
STUCK = 15.0
# Holding these only does more of the same, so they need not wait to see if it is a hold.
REPEATING = ("prev", "next")


class Press(Struct, frozen=True):
    button: str
    kind: Literal["tap", "hold", "repeat", "stuck"]


class _Down(Struct):
    since: float
    due: float | None
    held: bool = False


class Presses:
    def __init__(self) -> None:
        self._down: dict[str, _Down] = {}

    def edge(self, button: str, down: bool, now: float) -> list[Press]:
        if down:
            if button in self._down:  # A keyboard repeats the down while a key is held.
                return []
            self._down[button] = _Down(now, now + HOLD)
            return [Press(button, "tap")] if button in REPEATING else []
        press = self._down.pop(button, None)
        if press is None or press.held or button in REPEATING:
            return []
        return [Press(button, "tap" if now < press.since + HOLD else "hold")]

    def due(self, now: float) -> list[Press]:
        """The holds, repeats and stuck buttons that the passing of time has made."""
        presses = []
        for button, press in self._down.items():
            if press.due is None or now < press.due:
                continue
            stuck_at = press.since + STUCK
            if now >= stuck_at:
                presses.append(Press(button, "stuck"))
                press.due = None
            else:
                presses.append(Press(button, "repeat" if press.held else "hold"))
                press.due = min(now + REPEAT, stuck_at) if button in REPEATING else stuck_at
            press.held = True
        return presses

    def deadline(self) -> float | None:
        """When `due` next has something to say."""
        return min((p.due for p in self._down.values() if p.due is not None), default=None)

    def progress(self, now: float) -> tuple[str, float] | None:
        """The latest button on its way to a hold, and how far it has come, from 0 to 1."""
        for button, press in reversed(self._down.items()):
            if not press.held and button not in REPEATING:
                return button, min(max((now - press.since) / HOLD, 0.0), 1.0)
        return None
