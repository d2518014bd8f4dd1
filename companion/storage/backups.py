"""When backups are taken. They have their own thread, so that a long one holds up no entry."""

import logging
import threading
from collections.abc import Callable

from companion.storage.database import DISK_ERRORS
from companion.storage.folder import Folder, is_sound

log = logging.getLogger(__name__)

EVERY = 300  # seconds, while anything is changing
DELAY = 1.0  # keeps clear of start-up, and of the finale's first frames


class Backups:
    def __init__(self, folder: Folder, report_damage: Callable[[], None]) -> None:
        self._folder, self._report_damage = folder, report_damage
        self._news = threading.Condition()
        self._changed = self._game_ended = self._closing = False
        self._thread = threading.Thread(target=self._run, name="backups", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def note_change(self, game_ended: bool) -> None:
        with self._news:
            self._changed = True
            self._game_ended |= game_ended
            self._news.notify()

    def close(self, seconds: float) -> None:
        """Take a last one, if it can be done in time."""
        with self._news:
            self._closing = True
            self._news.notify()
        self._thread.join(seconds)

    def _wait(self, until: Callable[[], bool], seconds: float | None) -> None:
        with self._news:
            self._news.wait_for(lambda: self._closing or until(), seconds)

    def _run(self) -> None:
        self._wait(lambda: False, DELAY)
        if not self._closing:  # reading the whole file takes too long for start-up itself
            self._try(lambda: is_sound(self._folder.file))
        while True:
            self._wait(lambda: self._changed, None)
            self._wait(lambda: False, DELAY)
            with self._news:
                if not self._changed:
                    return
                self._changed = self._game_ended = False
            self._try(self._folder.back_up)
            self._wait(lambda: self._game_ended, EVERY)

    def _try(self, is_fine: Callable[[], bool]) -> None:
        try:
            if not is_fine():
                self._report_damage()
        except DISK_ERRORS as error:
            log.warning("Cannot check or back up %s: %s", self._folder.file, error)
