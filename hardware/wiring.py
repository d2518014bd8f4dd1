"""Everything wired to the Pi, behind one object. Each part has a thread and fails alone."""

import logging
import threading
import time
from collections.abc import Callable

from hardware.buttons import Buttons, EveryPin
from hardware.config import Config
from hardware.events import Emit, Event, Status
from hardware.feedback import Feedback
from hardware.roller import Roller
from hardware.waiting import Sleeper, time_until

CLOSE_WITHIN = 0.3

log = logging.getLogger(__name__)


class Wiring:
    def __init__(self, settings: Config, emit: Emit, is_teaching: bool = False) -> None:
        self._listener = emit
        self._closed = False
        self._threads: list[threading.Thread] = []
        self._statuses: dict[str, Status] = {}
        self._feedback = Feedback(settings.feedback, self._emit)
        self._buttons: Buttons
        if is_teaching:
            self._buttons = EveryPin(settings, self._emit)
        else:
            self._buttons = Buttons(settings.buttons, self._emit)
        self._claim_sleeper = Sleeper("gpio")
        self._parts: list[Feedback | Buttons | Roller] = [self._feedback]
        self._unmet_claims = [self._feedback.claim]
        if settings.buttons.enabled or is_teaching:
            self._parts.append(self._buttons)
            self._unmet_claims.insert(0, self._buttons.claim)
        self.roller = Roller(settings.dice, self._emit) if settings.dice.port else None
        if self.roller:
            self._parts.append(self.roller)

    def start(self) -> None:
        """Starts the threads, and returns at once. Each part in use then reports a Status."""
        self._start_thread("pins", self._claim_pins)
        for part in self._parts:
            self._start_thread(type(part).__name__, part.run)

    def _start_thread(self, name: str, job: Callable[[], None]) -> None:
        thread = threading.Thread(target=job, name=name, daemon=True)
        self._threads.append(thread)
        thread.start()

    def _claim_pins(self) -> None:
        """Tries each part's claim again and again, until it holds all of its pins."""
        while self._unmet_claims and not self._claim_sleeper.stopped:
            self._unmet_claims = [claim for claim in self._unmet_claims if not claim()]
            if self._unmet_claims:
                self._claim_sleeper.sleep_until_next_try()
        if self._closed:  # A pin may have been claimed after `close` released the others.
            self._buttons.release()

    def catch_up(self) -> None:
        """Emits each press that is still on its way, so that a timer cannot overtake it."""
        self._buttons.catch_up()

    def cue(self, name: str, sound: bool) -> None:
        """Plays one of `tunes.TUNES` shortly: on the light, and aloud too if `sound`."""
        self._feedback.cue(name, sound)

    def expect_sound(self, is_expected: bool) -> None:
        """Says whether a cue may come at any time, for which HDMI must be kept open."""
        self._feedback.expect_sound(is_expected)

    def close(self) -> None:
        """Releases the pins and the port. A part that hangs is left behind."""
        self._closed = True
        self._claim_sleeper.stop()
        for part in self._parts:
            part.stop()
        deadline = time.monotonic() + CLOSE_WITHIN
        for thread in self._threads:
            thread.join(time_until(deadline))
        self._buttons.release()

    def _emit(self, event: Event) -> None:
        if isinstance(event, Status):
            if self._statuses.get(event.part) == event:
                return  # Another try has failed in the same way.
            self._statuses[event.part] = event
        if self._closed:
            return
        try:
            self._listener(event)
        except Exception:  # The part's thread must outlive its listener's mistakes.
            log.exception("Could not deliver %s", event)
