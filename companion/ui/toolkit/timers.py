"""Things to do later, on a clock that tests can replace."""

from collections.abc import Callable, Hashable


class Timers:
    def __init__(self, clock: Callable[[], float]) -> None:
        self.clock = clock
        # When the thing being handled happened, which after a stall is long before the clock's
        # time. Every rule about how quickly or how long someone pressed goes by this.
        self.moment = clock()
        self._due: dict[Hashable, tuple[float, Callable[[], object]]] = {}

    def set(self, name: Hashable, seconds: float, action: Callable[[], object]) -> None:
        """Replaces any timer of the same name."""
        self.set_at(name, self.clock() + seconds, action)

    def set_at(self, name: Hashable, when: float, action: Callable[[], object]) -> None:
        self._due[name] = when, action

    def cancel(self, name: Hashable) -> None:
        self._due.pop(name, None)

    def is_set(self, name: str) -> bool:
        return name in self._due

    def deadline(self) -> float | None:
        return min((when for when, _ in self._due.values()), default=None)

    def take_due(self) -> Callable[[], object] | None:
        due = [name for name, (when, _) in self._due.items() if when <= self.moment]
        return self._due.pop(min(due, key=lambda name: self._due[name][0]))[1] if due else None
