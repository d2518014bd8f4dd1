"""The device's own settings. Whatever does not apply to this machine is left out."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial

from companion.storage.play_store import PlayStore
from companion.storage.preferences import BRIGHTNESS, DIM_AFTER
from companion.ui.device import Device
from companion.ui.health import Health
from companion.ui.screens.device.calibration import Calibration
from companion.ui.screens.device.checkup import Checkup
from companion.ui.screens.device.clock import ClockForm
from companion.ui.screens.device.hardware import Hardware
from companion.ui.screens.device.ports import RollerChoice, SoundChoice
from companion.ui.screens.device.stick import StickScreen, last_backup
from companion.ui.screens.device.teaching import Teaching
from companion.ui.screens.game_view import Routes
from companion.ui.stick_keeper import StickKeeper
from companion.ui.toolkit import Choice, Dial, Dimmer, Page, Screen
from companion.ui.toolkit.layout import BELOW_HEADER, GAP, KEY, SMALL_LINE, TIGHT, Fixed, Rect
from language import _, day_in_words


class SettingsScreen(Screen):
    def __init__(
        self,
        routes: Routes,
        store: PlayStore,
        device: Device,
        health: Health,
        dimmer: Dimmer,
        keeper: StickKeeper,
    ) -> None:
        self.routes = routes
        self.store = store
        self.device = device
        self.health = health
        self.dimmer = dimmer
        self.keeper = keeper

    def _keys(self) -> Iterator[Choice]:
        routes = self.routes
        store = self.store
        device = self.device
        health = self.health
        keeper = self.keeper
        opening = self.opening
        if device.is_appliance:
            yield Choice("stick", _("USB stick"), opening(StickScreen, routes, store, keeper))
            yield Choice("clock", _("Clock"), opening(ClockForm, device, store))
            yield Choice("turn", _("Turn the screen"), device.turn_round)
        if device.has_panel():
            yield Choice("calibrate", _("Calibrate touch"), opening(Calibration, device))
        if device.has_pins():
            yield Choice("teach", _("Teach the buttons"), opening(Teaching, device, health))
        yield Choice("roller", _("Dice roller"), opening(RollerChoice, device, health))
        if device.is_appliance:
            yield Choice("sound card", _("Sound card"), opening(SoundChoice, device))
        try_out = partial(device.cue, "win")
        yield Choice("hardware", _("Try the hardware"), opening(Hardware, health, try_out))
        if device.has_wifi():
            yield Choice("wifi", _("Wi-Fi"), routes.open_wifi)
        yield routes.phones_key()
        yield Choice("health", _("Health"), opening(Checkup, device, store, health))
        yield Choice("shut down", _("Shut down"), routes.ask_power, is_drastic=True)

    def _line_under(self, key: Choice) -> str | None:
        if key.id == "clock":
            return day_in_words(datetime.fromtimestamp(self.device.date()))
        if key.id == "stick":
            return last_backup(self.store)
        return None

    def draw(self, page: Page) -> None:
        page.title = _("Settings")
        top, below, keys = BELOW_HEADER.down(KEY, KEY, 1)
        sound, brightness = top.across(Fixed(256), 1)
        motion, dimming = below.across(Fixed(256), 1)
        self._draw_switch(page, sound, "sound", _("Sound"))
        self._draw_switch(page, motion, "motion", _("Motion"))
        self._draw_brightness(page, brightness)
        self._draw_dimming(page, dimming)
        for rect, key in zip(keys.grid(3, 4), self._keys(), strict=False):
            self._draw_key(page, rect, key)

    def _draw_switch(self, page: Page, rect: Rect, field: str, label: str) -> None:
        is_on = getattr(self.store.preferences, field)
        page.switch(rect, field, label, is_on, partial(self._set, field, not is_on))

    def _draw_brightness(self, page: Page, rect: Rect) -> None:
        dial = self._dial(_("Brightness"), "brightness", BRIGHTNESS)
        page.labelled_stepper(rect, "brightness", dial)

    def _draw_dimming(self, page: Page, rect: Rect) -> None:
        dial = self._dial(_("Minutes before dimming"), "dim_after", DIM_AFTER)
        in_place_of_number = _("never") if dial.value == 0 else ""
        page.labelled_stepper(rect, "dim after", dial, in_place_of_number)

    def _draw_key(self, page: Page, rect: Rect, key: Choice) -> None:
        line = self._line_under(key)
        if line is None:
            page.offer(rect, key)
            return
        page.offer(rect, key._replace(label=""))
        label, below = rect.inset(GAP, TIGHT).down(1, SMALL_LINE, gap=0)
        page.text(label, key.label)
        page.note(below, line, align="center", name=key.id)

    def _dial(self, label: str, field: str, values: range) -> Dial:
        value = getattr(self.store.preferences, field)
        return Dial(label, value, values[0], values[-1], partial(self._set, field))

    def _set(self, field: str, value: int) -> None:
        self.store.prefer(is_adjusted=True, **{field: value})
        self.dimmer.wake()
