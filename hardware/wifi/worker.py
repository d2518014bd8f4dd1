"""Keeps the radio's slow work off the screen's thread, and in the order in which it was asked."""

import logging
import threading
from collections.abc import Callable
from functools import cache
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any

from hardware.wifi.trouble import Trouble, WifiFailed

if TYPE_CHECKING:
    from hardware.wifi.radio import Radio

log = logging.getLogger(__name__)

Errand = Callable[["Radio"], Any]
Hear = Callable[[Any], object]


def outcome_of(errand: Errand, radio: "Radio") -> Any:
    """Returns the errand's result, or the WifiFailed that says why there is none."""
    try:
        return errand(radio)
    except WifiFailed as failure:
        return failure
    except Exception as error:
        # Its text could quote a password, so only its kind is passed on.
        log.error("Wi-Fi failed with %s", type(error).__name__)
        return WifiFailed(Trouble.OTHER, type(error).__name__)


class Worker:
    def __init__(self) -> None:
        self._errands: SimpleQueue[tuple[Errand, Hear]] = SimpleQueue()
        # An executor's thread would keep the app from closing until a slow join was over.
        threading.Thread(target=self._work, daemon=True).start()

    def ask(self, errand: Errand, hear: Hear) -> None:
        self._errands.put((errand, hear))

    def _work(self) -> None:
        from hardware.wifi.radio import Radio  # Even importing it would hold up the screen.

        radio = Radio()
        while True:
            errand, hear = self._errands.get()
            hear(outcome_of(errand, radio))


@cache
def worker() -> Worker:
    return Worker()
