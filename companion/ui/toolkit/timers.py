"""Things to do later, on a clock that tests can replace."""

from collections.abc import Callable, Hashable

from msgspec import Struct


class _Timer(Struct):
    when: float
    action: Callable[[], object]


class Timers:
    def __init__(self, clock: Callable[[], float]) -> None:
        self.clock = clock
        # This is when the thing being handled happened, which after a stall is long before the
        # clock's time. Every rule about how quickly or how long someone pressed goes by this.
        self.now = clock()
        self._waiting: dict[Hashable, _Timer] = {}

    def set(self, name: Hashable, seconds: float, action: Callable[[], object]) -> None:
        """Replaces any timer of the same name."""
        self.set_at(name, self.clock() + seconds, action)

    def set_at(self, name: Hashable, when: float, action: Callable[[], object]) -> None:
        self._waiting[name] = _Timer(when, action)

    def cancel(self, name: Hashable) -> None:
        self._waiting.pop(name, None)

    def is_set(self, name: str) -> bool:
        return name in self._waiting

    def deadline(self) -> float | None:
        """Returns when the next timer is due."""
        return min((timer.when for timer in self._waiting.values()), default=None)

    def take_due(self) -> Callable[[], object] | None:
        """Removes the earliest timer that is due by `moment`, and returns its action."""
        due = [name for name, timer in self._waiting.items() if timer.when <= self.now]
        if not due:
            return None
        earliest = min(due, key=lambda name: self._waiting[name].when)
        return self._waiting.pop(earliest).action
