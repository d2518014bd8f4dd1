"""Asking for a date and a time."""

from calendar import monthrange
from collections.abc import Callable
from datetime import datetime

from msgspec import Struct

from companion.storage.stored import YEARS
from companion.ui.toolkit import Form, Page
from companion.ui.toolkit.layout import BODY, FOOTER
from language import N_, _, day_in_words

# These stop a year short of each end, so that no time zone can take a date outside YEARS.
FIRST_YEAR = YEARS[0] + 1
LAST_YEAR = YEARS[-1] - 1

# Each field of the draft has a label, a lowest value and a highest.
FIELDS = {
    "day": (N_("Day"), 1, 31),
    "month": (N_("Month"), 1, 12),
    "year": (N_("Year"), FIRST_YEAR, LAST_YEAR),
    "hour": (N_("Hour"), 0, 23),
    "minute": (N_("Minute"), 0, 59),
}


class DateDraft(Struct, frozen=True):
    day: int
    month: int
    year: int
    hour: int
    minute: int

    @classmethod
    def at(cls, timestamp: float) -> "DateDraft":
        local = datetime.fromtimestamp(timestamp)
        year = max(FIRST_YEAR, min(LAST_YEAR, local.year))
        return cls(local.day, local.month, year, local.hour, local.minute)

    def as_datetime(self) -> datetime:
        """Returns the local time. A day beyond the end of the month counts as its last."""
        _first_weekday, days_in_month = monthrange(self.year, self.month)
        day = min(self.day, days_in_month)
        return datetime(self.year, self.month, day, self.hour, self.minute)


class DateForm(Form[DateDraft]):
    def __init__(self, question: str, timestamp: float, accept: Callable[[int], object]) -> None:
        super().__init__(DateDraft.at(timestamp))
        self.question = question
        self.accept = accept

    def draw(self, page: Page) -> None:
        page.title = self.question
        for row, field in zip(BODY.rows(len(FIELDS)), FIELDS, strict=True):
            label, low, high = FIELDS[field]
            page.labelled_stepper(row, field, self.dial_for(_(label), field, low, high))
        date = self.draft.as_datetime()
        label = _("Set to {day}, {time}", day=day_in_words(date), time=f"{date:%H:%M}")
        page.main_key(FOOTER, "set", label, self.finishing(self.accept, int(date.timestamp())))
