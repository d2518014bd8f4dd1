"""These limit how much phones may ask. docs/phone-safety.md states each of them."""

import time
from typing import NamedTuple

MOST_PHONES = 16
MOST_CONNECTIONS = 96
MOST_FROM_ONE_ADDRESS = 24
LARGEST_MESSAGE = 1024  # This is in bytes.

# A phone has this many seconds to be let in, between its messages, and to take one of ours.
PATIENCE = 10.0
LATEST = 15.0  # A tap is refused if it arrives more than this many seconds after it was made.
MOST_UNANSWERED = 100  # A phone keeps this many taps waiting. page/outbox.js has the same number.


class Rate(NamedTuple):
    a_second: float
    at_once: int


MESSAGES = Rate(a_second=20, at_once=MOST_UNANSWERED + 20)  # This holds for each phone.
CONNECTING = Rate(a_second=15, at_once=90)  # This holds for each address.
JOINING = Rate(a_second=1, at_once=20)  # This holds for all phones together.


class RateLimit:
    """Keeps a stock of turns, which refills at a steady rate."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._turns_left = float(rate.at_once)
        self._refilled_at = time.monotonic()

    def take(self) -> bool:
        """Takes a turn, and says whether there was one to take."""
        self._refill()
        if self._turns_left < 1:
            return False
        self._turns_left -= 1
        return True

    def _refill(self) -> None:
        now = time.monotonic()
        earned = (now - self._refilled_at) * self._rate.a_second
        self._turns_left = min(self._rate.at_once, self._turns_left + earned)
        self._refilled_at = now
