"""A count that is under way: everyone counts Unrest, then Calm, and the rest are Points."""

from typing import NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from companion.basics.refusal import Refused
from companion.games.regime.track import SYMBOLS, UNREST, BandScore
from language import _


class Count(NamedTuple):
    """Holds the numbers that one seat has given so far. A band is also an index into it."""

    unrest: int | None = None
    calm: int | None = None

    def most_in(self, band: int) -> int:
        if band == UNREST or self.unrest is None:
            return SYMBOLS
        return SYMBOLS - self.unrest

    def with_number(self, band: int, number: int) -> "Count":
        """Returns the count with that band set. Calm is forgotten if it no longer fits."""
        if number > self.most_in(band):
            raise Refused(_("A hand has only {symbols} symbols", symbols=SYMBOLS))
        if band != UNREST:
            return Count(self.unrest, number)
        if self.calm is not None and number + self.calm > SYMBOLS:
            return Count(number)
        return Count(number, self.calm)

    def score(self) -> BandScore | None:
        """Returns the seat's score, or None until both numbers are in."""
        if self.unrest is None or self.calm is None:
            return None
        return BandScore(self.unrest, self.calm, SYMBOLS - self.unrest - self.calm)


class Counting(Struct, frozen=True):
    asked: int | None  # The number keys are for this seat.
    band: int = UNREST  # Everyone is counting this one.
    counts: dict[int, Count] = {}  # These go by seat.
    # These seats count a press at a time, so only the table knows when they are done.
    pressing: frozenset[int] = frozenset()

    @property
    def has_begun(self) -> bool:
        return any(count != Count() for count in self.counts.values())

    def with_count(self, seat: int, count: Count) -> Self:
        return replace(self, counts={**self.counts, seat: count})

    def with_number(self, seat: int, so_far: Count, number: int, is_by_press: bool) -> Self:
        """Returns the count with that seat's number in the present band set."""
        pressing = self.pressing | {seat} if is_by_press else self.pressing - {seat}
        counting = self.with_count(seat, so_far.with_number(self.band, number))
        return replace(counting, pressing=pressing)

    def without(self, seat: int) -> Self:
        counts = {other: count for other, count in self.counts.items() if other != seat}
        asked = None if self.asked == seat else self.asked
        return replace(self, asked=asked, counts=counts, pressing=self.pressing - {seat})

    def asking(self, seat: int, band: int) -> Self:
        pressing = self.pressing if band == self.band else frozenset()
        return replace(self, asked=seat, band=band, pressing=pressing)
