"""The ten-second hold, which opens calibration from anywhere, however wrong touch is.

A touch acts as it lands, before anyone knows that it will be held. So the hold first takes back
whatever its landing did.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import Struct

from companion.open_play import OpenPlay
from companion.play import Play, Undo
from companion.storage.play_store import PlayStore
from companion.storage.preferences import Preferences
from companion.storage.stored import PlayInfo
from companion.ui.device import Device
from companion.ui.screens.device.calibration import Calibration
from companion.ui.toolkit import Action, Screen, Stack
from hardware.config import Config


class PlayCheckpoint:
    """Remembers how an open play stands, so that it can be put back."""

    def __init__(self, play: OpenPlay[Any]) -> None:
        self.play = play
        self._journal_length = len(play.journal)
        self._details = play.info.details
        self._draft = play.info.draft

    def restore(self) -> None:
        play = self.play
        operations_since = play.journal[self._journal_length :]
        for operation in reversed(operations_since):
            if isinstance(operation, Undo):
                play.redo()
            else:
                play.undo()
        if play.info.details != self._details or play.info.draft != self._draft:
            play.save(details=self._details, draft=self._draft)


class BeforeLanding(Struct, frozen=True):
    """Holds everything that a touch could change, as it was before the touch landed."""

    checkpoint: PlayCheckpoint | None  # It is None if no play was open.
    screens: list[Screen]
    latest_filing: int
    last_play: tuple[PlayInfo, Play] | None
    preferences: Preferences
    config: Config


class CalibrationHold:
    def __init__(
        self,
        device: Device,
        store: PlayStore,
        stack: Stack,
        open_play: Callable[[], OpenPlay[Any] | None],
        go_home: Action,
    ) -> None:
        self._device = device
        self._store = store
        self._stack = stack
        self._open_play = open_play
        self._go_home = go_home

    def prepare(self) -> Action:
        """Notes how things stand as a finger lands, and returns what to do if it stays down."""
        play = self._open_play()
        before = BeforeLanding(
            checkpoint=PlayCheckpoint(play) if play else None,
            screens=self._stack.screens,
            latest_filing=self._store.latest_filing,
            last_play=self._store.last,
            preferences=self._store.preferences,
            config=self._device.config,
        )
        return partial(self._calibrate, before)

    def cancel(self) -> None:
        self._stack.timers.cancel("long hold")

    def _calibrate(self, before: BeforeLanding) -> None:
        if self._stack.bottom.skip() or isinstance(self._stack.top, Calibration):
            return
        self._restore_play(before)
        self._restore_settings(before)
        self._stack.is_locked = False
        self._stack.show(*self._screens_to_keep(before), Calibration(self._device))

    def _restore_play(self, before: BeforeLanding) -> None:
        play = self._open_play()
        if play is None:
            return
        if before.checkpoint and before.checkpoint.play is play:
            before.checkpoint.restore()
        elif play.info.filed > before.latest_filing:
            # The landing started this play.
            play.discard()
            if before.last_play:
                self._store.save(*before.last_play)
            self._go_home()

    def _restore_settings(self, before: BeforeLanding) -> None:
        if self._store.preferences != before.preferences:
            self._store.remember(before.preferences)
        self._device.go_back_to(before.config)

    def _screens_to_keep(self, before: BeforeLanding) -> list[Screen]:
        """Returns the screens that the landing did not open, or else the bottom one."""
        kept = [screen for screen in self._stack.screens if screen in before.screens]
        return kept or [self._stack.bottom]
