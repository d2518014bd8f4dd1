"""The date, the time and the zone."""

import time
from functools import partial

from companion.basics.job_reply import Job, Reply
from companion.basics.refusal import Refused
from companion.storage.play_store import PlayStore
from companion.ui.device import Device
from companion.ui.screens.date_form import DateForm, when_it_is
from companion.ui.screens.long_list import LongList
from companion.ui.stick_keeper import StickKeeper
from companion.ui.toolkit import Choice, Page
from hardware import clock
from language import N_, _

RELEASED = 1_798_761_600  # No clock that is right shows a time before 2027.


def is_clock_wrong(device: Device, store: PlayStore, keeper: StickKeeper) -> bool:
    """Plainly so: it is behind the last game, or it stood still while the power was off."""
    if not device.is_appliance or keeper.notes.clock_set_in == clock.this_boot():
        return False
    last_start = (store.last[0].started or 0) if store.last else 0
    return device.date() < max(RELEASED, last_start - 3600) or not device.has_kept_time()


def _likely(device: Device) -> float:
    return max(RELEASED, device.date())


def city(zone: str) -> str:
    return zone.rpartition("/")[2].replace("_", " ")


class ClockForm(DateForm):
    def __init__(self, device: Device, keeper: StickKeeper) -> None:
        super().__init__(_("What is the date and time?"), _likely(device), self._set_time)
        self.device, self.keeper, self.zone = device, keeper, clock.zone()

    def draw(self, page: Page) -> None:
        super().draw(page)
        page.subtitle = _("In the time zone of {city}", city=city(self.zone))
        page.right_key = Choice("zone", _("Time zone"), self.opening(Zones, self))

    def _set_time(self, seconds: int) -> None:
        self.device.start_job(Job("set_time", what=str(seconds)), self._time_is_set)

    def _time_is_set(self, reply: Reply) -> None:
        if reply.trouble:
            raise Refused(_("The clock was not set: {cause}", cause=reply.trouble))
        self.keeper.note(clock_set_in=clock.this_boot())
        self.stack.notices.say(_("The clock is set"))

    def set_zone(self, zone: str) -> None:
        self.device.start_job(Job("set_zone", what=zone), partial(self._zone_is_set, zone))

    def _zone_is_set(self, zone: str, reply: Reply) -> None:
        if reply.trouble:
            raise Refused(_("The time zone was not set: {cause}", cause=reply.trouble))
        time.tzset()
        self.zone = zone
        if not self._earlier:  # What the owner has entered was local time already.
            self.begin(when_it_is(_likely(self.device)))


REGIONS = {
    "Africa": N_("Africa"), "America": N_("America"), "Antarctica": N_("Antarctica"),
    "Arctic": N_("Arctic"), "Asia": N_("Asia"), "Atlantic": N_("Atlantic"),
    "Australia": N_("Australia"), "Etc": N_("Elsewhere"), "Europe": N_("Europe"),
    "Indian": N_("Indian Ocean"), "Pacific": N_("Pacific"),
}  # fmt: skip


class Zones(LongList):
    """A region, and then a city in it. Find looks among all the cities."""

    kind = "place"

    def __init__(self, sheet: ClockForm) -> None:
        self.sheet, self.zones, self.region = sheet, clock.zones(), ""

    def back(self) -> None:
        if self.region:
            self._show("")
        else:
            self.close()

    def _show(self, region: str) -> None:
        self.region, self.page_number, self.ring = region, 0, None

    def draw(self, page: Page) -> None:
        if self.region or self.wanted:
            page.title = _("Which city has your time?")
            zones = (it for it in self.zones if self.wanted or it.startswith(f"{self.region}/"))
            picks = {
                city(it): self.finishing(self.sheet.set_zone, it) for it in sorted(zones, key=city)
            }
        else:
            page.title = _("Where are you?")
            regions = sorted({zone.partition("/")[0] for zone in self.zones})
            picks = {_(REGIONS.get(it, it)): partial(self._show, it) for it in regions}
        self.draw_list(page, picks)
