"""What the header says in place of its title, or under it. Nothing here needs dismissing."""

from collections.abc import Callable
from enum import StrEnum, auto
from typing import NamedTuple

from companion.ui.toolkit import theme
from companion.ui.toolkit.page import Choice
from companion.ui.toolkit.timers import Timers


class Cue(StrEnum):
    """A cue is a sound and a flash. They are listed from the least to the most important."""

    TICK = auto()
    REFUSAL = auto()
    NUDGE = auto()
    WARNING = auto()
    ALARM = auto()
    LAST_ROUND = auto()
    REVOLUTION = auto()
    FALL = auto()
    WIN = auto()


class Notice(NamedTuple):
    text: str
    colour: str


class Notices:
    def __init__(self, timers: Timers, cue: Callable[[Cue], None]) -> None:
        self._timers = timers
        self.cue = cue
        self.showing: Notice | None = None
        # Dangers are kept by their source, and show on every screen while they last.
        self.dangers: dict[str, str] = {}
        # This key waits in the header for whoever has a moment, on every screen but a form.
        self.errand: Choice | None = None

    @property
    def latest_danger(self) -> str:
        return next(reversed(self.dangers.values()), "")

    def say(self, text: str, colour: str = theme.TEXT, seconds: float = 4) -> None:
        self.showing = Notice(text, colour)
        self._timers.set("notice", seconds, self.clear)

    def warn(self, text: str, seconds: float) -> None:
        self.say(text, theme.WARNING, seconds)

    def tick(self) -> None:
        """Signals that an input was taken, and clears the last refusal, which no longer holds."""
        self.clear()
        self.cue(Cue.TICK)

    def clear(self) -> None:
        self.showing = None
        self._timers.cancel("notice")
