"""Things to do later, on a clock that tests can replace."""

from collections.abc import Callable


class Timers:
    def __init__(self, clock: Callable[[], float]) -> None:
        self.now = clock
        self._due: dict[str, tuple[float, Callable[[], object]]] = {}

    def set(self, name: str, seconds: float, action: Callable[[], object]) -> None:
        """Replaces any timer of the same name."""
        self._due[name] = self.now() + seconds, action

    def cancel(self, name: str) -> None:
        self._due.pop(name, None)

    def is_set(self, name: str) -> bool:
        return name in self._due

    def deadline(self) -> float | None:
        return min((when for when, _ in self._due.values()), default=None)

    def take_due(self) -> Callable[[], object] | None:
        when = self.deadline()
        if when is None or when > self.now():
            return None
        return self._due.pop(min(self._due, key=lambda name: self._due[name][0]))[1]
