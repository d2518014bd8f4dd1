"""The date, the time and the zone."""

import time
from functools import partial

from companion.basics.job_reply import Job, Reply
from companion.basics.refusal import Refused
from companion.storage.play_store import PlayStore
from companion.ui.device import Device
from companion.ui.screens.date_form import DateDraft, DateForm
from companion.ui.screens.long_list import LongList
from companion.ui.toolkit import Action, Choice, Page
from hardware import clock
from language import N_, _

RELEASED = 1_798_761_600  # No clock that is right shows a time before 2027.
HOUR = 3600


def is_clock_wrong(device: Device, store: PlayStore) -> bool:
    """Says whether the clock is plainly behind, or stood still while the power was off."""
    if not device.is_appliance:
        return False
    if store.own_notes.clock_set_in == clock.this_boot():
        return False
    is_behind = device.date() < _earliest_right_time(store)
    return is_behind or not device.has_kept_time()


def _earliest_right_time(store: PlayStore) -> int:
    """Returns the release date, or an hour before the last play started if that is later."""
    if store.last:
        info, _play = store.last
        if info.started:
            return max(RELEASED, info.started - HOUR)
    return RELEASED


def _likely_time(device: Device) -> float:
    return max(RELEASED, device.date())


def city(zone: str) -> str:
    last_part = zone.split("/")[-1]
    return last_part.replace("_", " ")


def _region(zone: str) -> str:
    return zone.split("/")[0]


class ClockForm(DateForm):
    def __init__(self, device: Device, store: PlayStore) -> None:
        super().__init__(_("What is the date and time?"), _likely_time(device), self._set_time)
        self.device = device
        self.store = store
        self.zone = clock.zone()

    def draw(self, page: Page) -> None:
        super().draw(page)
        page.subtitle = _("In the time zone of {city}", city=city(self.zone))
        page.right_key = Choice("zone", _("Time zone"), self.opening(Zones, self))

    def _set_time(self, seconds: int) -> None:
        self.device.start_job(Job("set_time", what=str(seconds)), self._time_is_set)

    def _time_is_set(self, reply: Reply) -> None:
        if reply.trouble:
            raise Refused(_("The clock was not set: {cause}", cause=reply.trouble))
        self.store.note(clock_set_in=clock.this_boot())
        self.stack.notices.say(_("The clock is set"))

    def set_zone(self, zone: str) -> None:
        self.device.start_job(Job("set_zone", what=zone), partial(self._zone_is_set, zone))

    def _zone_is_set(self, zone: str, reply: Reply) -> None:
        if reply.trouble:
            raise Refused(_("The time zone was not set: {cause}", cause=reply.trouble))
        time.tzset()
        self.zone = zone
        if not self.has_steps_to_undo:  # What the owner has entered was local time already.
            self.begin(DateDraft.at(_likely_time(self.device)))


REGIONS = {
    "Africa": N_("Africa"), "America": N_("America"), "Antarctica": N_("Antarctica"),
    "Arctic": N_("Arctic"), "Asia": N_("Asia"), "Atlantic": N_("Atlantic"),
    "Australia": N_("Australia"), "Etc": N_("Elsewhere"), "Europe": N_("Europe"),
    "Indian": N_("Indian Ocean"), "Pacific": N_("Pacific"),
}  # fmt: skip


class Zones(LongList):
    """Asks for a region, and then for a city in it. Find looks among all the cities."""

    id_prefix = "place"

    def __init__(self, form: ClockForm) -> None:
        self.form = form
        self.zones = clock.zones()
        self.region: str | None = None

    def back(self) -> None:
        if self.region:
            self._show(None)
        else:
            self.close()

    def _show(self, region: str | None) -> None:
        self.region = region
        self.page_number = 0
        self.ring = None

    def draw(self, page: Page) -> None:
        if self.region or self.wanted:
            page.title = _("Which city has your time?")
            self.draw_list(page, self._city_picks())
        else:
            page.title = _("Where are you?")
            self.draw_list(page, self._region_picks())

    def _region_picks(self) -> dict[str, Action]:
        picks: dict[str, Action] = {}
        for region in sorted({_region(zone) for zone in self.zones}):
            name = _(REGIONS.get(region, region))
            picks[name] = partial(self._show, region)
        return picks

    def _city_picks(self) -> dict[str, Action]:
        zones = self.zones
        if not self.wanted:
            zones = [zone for zone in zones if zone.startswith(f"{self.region}/")]
        by_city = sorted(zones, key=city)
        return {city(zone): self.finishing(self.form.set_zone, zone) for zone in by_city}
