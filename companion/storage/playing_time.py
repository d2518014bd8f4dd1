"""How much of the time between a play's operations was spent playing."""

from collections.abc import Callable

from companion.games.base import State

LONGEST_PAUSE = 30 * 60  # The rest of a longer wait between entries is a break.
LONGEST_SITTING = 5 * 60 * 60  # Where entries come only at the end, a longer wait is a night.


class PlayingTime:
    """Counts seconds by the steady clock. Only what must outlast a restart is kept as a date."""

    def __init__(self, clock: Callable[[], float], date: float) -> None:
        self._clock = clock
        self._counted_to = clock()
        self._date_less_clock = date - clock()

    def count(self, before: State) -> int:
        """Returns the seconds played since the last count, during which that was the state."""
        pause = max(0, int(self._clock() - self._counted_to))
        self._counted_to += pause
        if before.finished:
            return 0
        if before.is_scored_at_the_end and pause <= LONGEST_SITTING:
            return pause
        return min(pause, LONGEST_PAUSE)

    def date_to_store(self, state: State) -> int:
        """Returns the date of the last count, for `catch_up`. It is 0 where none is needed."""
        if state.is_scored_at_the_end and not state.finished:
            return int(self._date_counted_to)
        return 0

    def catch_up(self, stored_date: int) -> None:
        """Makes the next count reach back to the stored date.

        A game that is scored at the end goes on while the device shows Home or restarts, and only
        the date tells for how long.
        """
        uncounted = self._date_counted_to - stored_date
        if stored_date and 0 < uncounted <= LONGEST_SITTING:
            self._counted_to -= uncounted

    @property
    def _date_counted_to(self) -> float:
        return self._counted_to + self._date_less_clock
