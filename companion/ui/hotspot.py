"""Keeps the device's own network up from when it is asked for until phones go off."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from companion.basics.refusal import Refused
from companion.storage.hotspot_notes import HotspotNotes
from companion.ui.device import Device
from companion.ui.toolkit import Notices, Timers
from hardware.wifi.trouble import Trouble, WifiFailed
from language import _

if TYPE_CHECKING:
    from hardware.wifi.radio import Radio

TIMER = "hotspot"
CHECK_EVERY = 30  # These three are in seconds.
TRY_EVERY = 3
GOODBYES = 2
MOST_TRIES = 100
# At boot the app is ready long before these are. Trying again disturbs no other network.
PASSING_TROUBLES = (Trouble.NO_MANAGER, Trouble.NO_RADIO, Trouble.NOT_READY)


class Hotspot:
    def __init__(self, device: Device, file: Path, timers: Timers, notices: Notices) -> None:
        self._device = device
        self._file = file
        self._timers = timers
        self._notices = notices
        self.notes = HotspotNotes.read(file)
        self.is_up = False
        # It stands for the latest start, so that news of an earlier one can be told apart.
        self._start: object | None = None

    @property
    def is_wanted(self) -> bool:
        return self.notes.is_wanted

    def is_out_of_step(self, phones_are_on: bool) -> bool:
        """Says whether it has outlasted the phones, or has yet to come back with them."""
        return self.is_wanted and (not phones_are_on or self._start is None)

    def follow(self, phones_are_on: bool) -> None:
        if phones_are_on:
            self._bring_up(MOST_TRIES)
        else:
            # The phones can be told only while the hotspot lasts.
            self._give_up()
            self._timers.set(TIMER, GOODBYES, self._take_down)

    def start(self, country: str = "") -> None:
        """`country` is the code to set first, where the radio has none."""
        self._note(is_wanted=True)
        self._bring_up(tries=1, country=country)

    def stop(self) -> None:
        self._give_up()
        self._take_down()

    def _give_up(self) -> None:
        self._start = None
        self.is_up = False
        self._timers.cancel(TIMER)
        self._note(is_wanted=False)

    def _take_down(self) -> None:
        self._device.ask_radio(lambda radio: radio.stop_hotspot(), lambda _outcome: None)

    def change_password(self, password: str) -> None:
        if password == self.notes.password:
            return
        self._note(password=password)
        if self.is_wanted:
            self._bring_up(tries=1)

    # Staying up

    def _bring_up(self, tries: int, country: str = "") -> None:
        notes = self.notes

        def errand(radio: "Radio") -> None:
            if country:
                radio.set_country(country)
            radio.start_hotspot(notes.name, notes.password)

        self._start = object()
        self.is_up = False
        self._timers.cancel(TIMER)
        hear = partial(self._hear_start, self._start, tries - 1)
        self._device.ask_radio(errand, hear)

    def _hear_start(self, start: object, tries_left: int, failure: WifiFailed | None) -> None:
        if start is not self._start:
            return
        if failure is None:
            self.is_up = True
            self._timers.set(TIMER, CHECK_EVERY, self._check)
        elif tries_left and failure.trouble in PASSING_TROUBLES:
            self._timers.set(TIMER, TRY_EVERY, partial(self._bring_up, tries_left))
        else:
            self.stop()
            self._notices.warn(str(failure), 20)

    def _check(self) -> None:
        hear = partial(self._hear_check, self._start)
        self._device.ask_radio(lambda radio: radio.is_hotspot_up(), hear)

    def _hear_check(self, start: object, is_up: bool | WifiFailed) -> None:
        if start is not self._start:
            return
        if is_up is True:
            self._timers.set(TIMER, CHECK_EVERY, self._check)
        else:
            self._bring_up(MOST_TRIES)

    # Saving

    def _note(self, **fields: object) -> None:
        """Saves on the radio's thread, since the card is slow too."""
        self.notes = replace(self.notes, **fields)
        self._device.ask_radio(partial(self._write, self.notes), self._hear_written)

    def _write(self, notes: HotspotNotes, _radio: "Radio") -> OSError | None:
        try:
            notes.write(self._file)
        except OSError as error:
            return error
        return None

    def _hear_written(self, error: OSError | None) -> None:
        # After a stop, this would only hide the reason for it.
        if error and self.is_wanted:
            raise Refused(_("The hotspot was not saved: {cause}", cause=error.strerror))
