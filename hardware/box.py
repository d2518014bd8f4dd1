"""Everything wired to the Pi, behind one object. Each part has a thread and fails alone."""

import logging
import threading
import time

from hardware.buttons import Buttons
from hardware.config import Settings
from hardware.events import Emit, Event
from hardware.feedback import Feedback
from hardware.roller import Roller
from hardware.waiting import time_until

CLOSE_WITHIN = 0.3

log = logging.getLogger(__name__)


class Box:
    def __init__(self, settings: Settings, emit: Emit) -> None:
        self._listener = emit
        self._closed = False
        self._threads: list[threading.Thread] = []
        self._feedback = Feedback(settings.feedback, self._emit)
        self._parts: list[Feedback | Buttons | Roller] = [self._feedback]
        if settings.buttons.enabled:
            self._parts.append(Buttons(settings.buttons, self._emit))
        if settings.dice.port:
            self._parts.append(Roller(settings.dice, self._emit))

    def start(self) -> None:
        """Returns at once. Each part that is switched on then reports a Status."""
        for part in self._parts:
            thread = threading.Thread(target=part.run, name=type(part).__name__, daemon=True)
            thread.start()
            self._threads.append(thread)

    def cue(self, name: str, sound: bool) -> None:
        """Play one of `tunes.TUNES` shortly: on the light, and aloud too if `sound`."""
        self._feedback.cue(name, sound)

    def close(self) -> None:
        """Release the pins and the port. A part that hangs is left behind."""
        self._closed = True
        for part in self._parts:
            part.stop()
        deadline = time.monotonic() + CLOSE_WITHIN
        for thread in self._threads:
            thread.join(time_until(deadline))

    def _emit(self, event: Event) -> None:
        if self._closed:
            return
        try:
            self._listener(event)
        except Exception:  # The part's thread must outlive its listener's mistakes.
            log.exception("Could not deliver %s", event)
