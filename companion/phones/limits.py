"""How much phones may ask. docs/phones.md states each of these."""

import time
from typing import NamedTuple

MOST_PHONES = 16
MOST_CONNECTIONS, MOST_FROM_ONE_ADDRESS = 96, 24
LARGEST_MESSAGE = 1024  # bytes
PATIENCE = 10.0  # seconds to be let in, between a phone's messages, and to take one of ours
LATEST = 15.0  # seconds since the phone last heard from us, past which its request is refused


class Rate(NamedTuple):
    a_second: float
    at_once: int


MESSAGES = Rate(5, 20)  # from one phone
CONNECTING = Rate(15, 90)  # from one address
JOINING = Rate(1, 20)  # by all phones together


class RateLimit:
    def __init__(self, rate: Rate) -> None:
        self._rate, self._left, self._when = rate, float(rate.at_once), time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self._left = min(self._rate.at_once, self._left + (now - self._when) * self._rate.a_second)
        self._when, is_allowed = now, self._left >= 1
        self._left -= is_allowed
        return is_allowed
