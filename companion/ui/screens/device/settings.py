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
from companion.ui.toolkit.layout import BELOW_HEADER, GAP, KEY, SMALL_LINE, TIGHT, Fixed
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
        self.routes, self.store, self.device = routes, store, device
        self.health, self.dimmer, self.keeper = health, dimmer, keeper

    def _keys(self) -> Iterator[Choice]:
        routes, store, device, opening = self.routes, self.store, self.device, self.opening
        health, keeper, try_out = self.health, self.keeper, partial(device.cue, "win")
        if device.is_appliance:
            yield Choice("stick", _("USB stick"), opening(StickScreen, routes, store, keeper))
            yield Choice("clock", _("Clock"), opening(ClockForm, device, keeper))
            yield Choice("turn", _("Turn the screen"), device.turn_round)
        if device.has_panel():
            yield Choice("calibrate", _("Calibrate touch"), opening(Calibration, device))
        if device.has_pins():
            yield Choice("teach", _("Teach the buttons"), opening(Teaching, device, health))
        yield Choice("roller", _("Dice roller"), opening(RollerChoice, device, health))
        if device.is_appliance:
            yield Choice("sound card", _("Sound card"), opening(SoundChoice, device))
        yield from (
            Choice("hardware", _("Try the hardware"), opening(Hardware, health, try_out)),
            routes.phones_key(),
            Choice("health", _("Health"), opening(Checkup, device, store)),
            Choice("shut down", _("Shut down"), routes.ask_power, is_drastic=True),
        )

    def _line_under(self, key: Choice) -> str:
        if key.id == "clock":
            return day_in_words(datetime.fromtimestamp(self.device.date()))
        return last_backup(self.keeper) if key.id == "stick" else ""

    def draw(self, page: Page) -> None:
        page.title = _("Settings")
        now = self.store.preferences
        top, dimming, keys = BELOW_HEADER.down(KEY, KEY, 1)
        sound, brightness = top.across(Fixed(256), 1)
        page.switch(
            sound, "sound", _("Sound"), now.sound, partial(self._set, "sound", not now.sound)
        )
        dial = self._dial(_("Brightness"), "brightness", BRIGHTNESS)
        page.labelled_stepper(brightness, "brightness", dial)
        dial = self._dial(_("Minutes before dimming"), "dim_after", DIM_AFTER)
        page.labelled_stepper(dimming, "dim after", dial, "" if now.dim_after else _("never"))
        for rect, choice in zip(keys.grid(3, 4), self._keys(), strict=False):
            about = self._line_under(choice)
            page.offer(rect, choice._replace(label="") if about else choice)
            if about:
                label, below = rect.inset(GAP, TIGHT).down(1, SMALL_LINE, gap=0)
                page.text(label, choice.label)
                page.note(below, about, align="center", name=choice.id)

    def _dial(self, label: str, field: str, values: range) -> Dial:
        value = getattr(self.store.preferences, field)
        return Dial(label, value, values[0], values[-1], partial(self._set, field))

    def _set(self, field: str, value: int) -> None:
        self.store.prefer(is_adjusted=True, **{field: value})
        self.dimmer.wake()
