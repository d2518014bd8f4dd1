"""Plays cues on the light, the buzzer and the speaker."""

import contextlib
import threading
from queue import SimpleQueue
from typing import Any, NamedTuple

from hardware import gpio
from hardware.config import FeedbackConfig
from hardware.events import Emit, Status
from hardware.faults import Unusable
from hardware.tunes import TUNES, Tune
from language import N_, _

NAMES = {"light": N_("light"), "buzzer": N_("buzzer"), "speaker": N_("speaker")}
OFF = 0  # A part is switched off by giving it this many hertz.


class _QueuedCue(NamedTuple):
    name: str
    is_aloud: bool

    def importance(self) -> tuple[int, bool]:
        return list(TUNES).index(self.name), self.is_aloud


class Feedback:
    def __init__(self, settings: FeedbackConfig, emit: Emit) -> None:
        self._settings = settings
        self._emit = emit
        self._cues: SimpleQueue[_QueuedCue | None] = SimpleQueue()  # None only wakes the thread.
        self._expects_sound = False
        self._stop = threading.Event()
        self._outputs: dict[str, Any] = {}

    def cue(self, name: str, sound: bool) -> None:
        if name not in TUNES:
            raise ValueError(f"there is no cue called {name!r}")
        if self._settings.light is not None or sound:
            self._cues.put(_QueuedCue(name, is_aloud=sound))

    def expect_sound(self, is_expected: bool) -> None:
        if self._settings.speaker and is_expected != self._expects_sound:
            self._expects_sound = is_expected
            self._cues.put(None)

    def run(self) -> None:
        from hardware.speaker import Speaker

        speaker = Speaker(self._settings.sound_card, self._stop)
        while True:
            cue = self._next_cue()
            if self._stop.is_set():
                break
            speaker.keep_ready(self._expects_sound)
            if cue is None:
                continue
            tune = TUNES[cue.name]
            if cue.is_aloud and self._settings.speaker:
                speaker.play(tune)
            parts = ("light", "buzzer") if cue.is_aloud else ("light",)
            self._play(tune, parts)
            speaker.finish()
        speaker.keep_ready(False)
        for output in list(self._outputs.values()):
            with contextlib.suppress(Exception):
                output.close()

    def stop(self) -> None:
        self._stop.set()
        self._cues.put(None)

    def claim(self) -> bool:
        """Takes whichever pins are still wanted, and says whether all of them are now held."""
        for part, pin in self._settings.pins.items():
            if part in self._outputs:
                continue
            try:
                gpio.pin_factory()  # A lack of GPIO is then not blamed on the pin.
                with gpio.using(pin):
                    self._outputs[part] = gpio.claim_output(part, self._settings)
                self._emit(Status(part, _("{part} ready", part=_(NAMES[part]))))
            except Unusable as error:
                self._report_failure(part, error)
        return len(self._outputs) == len(self._settings.pins)

    def _next_cue(self) -> _QueuedCue | None:
        """Waits for a cue, and returns None if woken for anything else.

        Of several it keeps only the most important, so that sound never lags behind play.
        """
        if self._stop.is_set():
            return None
        queued = [self._cues.get()]
        while not self._cues.empty():
            queued.append(self._cues.get())
        cues = [cue for cue in queued if cue is not None]
        return max(cues, key=_QueuedCue.importance, default=None)

    def _play(self, tune: Tune, parts: tuple[str, ...]) -> None:
        for note in tune:
            self._hold(parts, note.hertz, note.seconds)
            self._hold(parts, OFF, note.rest)

    def _hold(self, parts: tuple[str, ...], hertz: int, seconds: float) -> None:
        for part in parts:
            self._switch(part, hertz)
        self._stop.wait(seconds)

    def _switch(self, part: str, hertz: int) -> None:
        """Sounds or lights a part, or switches it off."""
        output = self._outputs.get(part)
        if output is None:
            return
        try:
            with gpio.using(self._settings.pins[part]):
                if hertz == OFF:
                    output.value = 0
                elif part == "buzzer" and self._settings.buzzer_type == "passive":
                    output.frequency = hertz
                    output.value = 0.5  # The pin is high for half of each wave.
                else:
                    output.value = 1
        except Unusable as error:
            del self._outputs[part]
            self._report_failure(part, error)

    def _report_failure(self, part: str, error: Unusable) -> None:
        text = _("no {part}: {error}", part=_(NAMES[part]), error=error)
        self._emit(Status(part, text, error.fault))
