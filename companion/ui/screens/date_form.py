"""Asking for a date and a time."""

from calendar import monthrange
from collections.abc import Callable
from datetime import datetime

from msgspec import Struct

from companion.storage.stored import YEARS
from companion.ui.toolkit import Form, Page
from companion.ui.toolkit.layout import BODY, FOOTER
from language import N_, _, day_in_words


class When(Struct, frozen=True):
    day: int
    month: int
    year: int
    hour: int
    minute: int


# A year short of each end, so that no time zone can take a date outside them.
FIELDS = {
    "day": (N_("Day"), 1, 31),
    "month": (N_("Month"), 1, 12),
    "year": (N_("Year"), YEARS[1], YEARS[-2]),
    "hour": (N_("Hour"), 0, 23),
    "minute": (N_("Minute"), 0, 59),
}


def when_it_is(seconds: float) -> When:
    at = datetime.fromtimestamp(seconds)
    return When(at.day, at.month, max(YEARS[1], min(YEARS[-2], at.year)), at.hour, at.minute)


class DateForm(Form[When]):
    def __init__(self, question: str, seconds: float, accept: Callable[[int], object]) -> None:
        super().__init__(when_it_is(seconds))
        self.question, self.accept = question, accept

    def draw(self, page: Page) -> None:
        page.title = self.question
        when = self.draft
        for row, (field, (label, low, high)) in zip(BODY.rows(5), FIELDS.items(), strict=True):
            page.labelled_stepper(row, field, self.dial_for(_(label), field, low, high))
        day = min(when.day, monthrange(when.year, when.month)[1])
        date = datetime(when.year, when.month, day, when.hour, when.minute)
        label = _("Set to {day}, {time}", day=day_in_words(date), time=f"{date:%H:%M}")
        page.main_key(FOOTER, "set", label, self.finishing(self.accept, int(date.timestamp())))
