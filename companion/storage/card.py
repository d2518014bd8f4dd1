"""A play's index card: all that lists and statistics need, without replaying it."""

from datetime import UTC, datetime

from msgspec import Struct
from msgspec.structs import replace

from companion.games.base import Setup, State

YEARS = range(1970, 2200)


class Card(Struct, frozen=True, omit_defaults=True, gc=False):
    id: str
    setup: Setup
    started: int | None = None  # seconds since 1970, as the clock then had it
    filed: int = 0  # where it is listed: `started`, except that it never runs backwards
    seconds: int = 0
    details: dict[str, bool] = {}
    draft: str = ""  # a half-filled sheet, in its screen's own form
    deleted: bool = False
    finished: bool = False
    progress: str = ""
    places: tuple[int, ...] = ()
    totals: tuple[int | None, ...] = ()
    final_rules: dict[str, int] | None = None  # if an entry has corrected the house rules

    @property
    def final_setup(self) -> Setup:
        rules = self.final_rules
        return self.setup if rules is None else replace(self.setup, house_rules=rules)

    @property
    def date(self) -> datetime | None:
        return None if self.started is None else datetime.fromtimestamp(self.started, UTC)

    @property
    def minutes(self) -> int:
        return round(self.seconds / 60)

    @property
    def winners(self) -> list[str]:
        return [self.setup.players[seat] for seat, place in enumerate(self.places) if place == 1]

    def summing_up(self, state: State) -> "Card":
        standings = state.outcome().standings if state.finished else ()
        rules = state.setup.house_rules
        return replace(
            self,
            final_rules=None if rules == self.setup.house_rules else rules,
            finished=state.finished,
            progress=state.progress(),
            places=tuple(standing.place for standing in standings),
            totals=tuple(standing.total for standing in standings),
        )
