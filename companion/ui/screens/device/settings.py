"""The device's own settings. Whatever does not apply to this machine is left out."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from companion.storage.preferences import BRIGHTNESS, DIM_AFTER
from companion.storage.saved_games import SavedGames
from companion.ui.device import Device
from companion.ui.health import Health
from companion.ui.screens.device.calibration import Calibration
from companion.ui.screens.device.checkup import Checkup
from companion.ui.screens.device.clock import ClockSheet
from companion.ui.screens.device.hardware import Hardware
from companion.ui.screens.device.ports import RollerChoice, SoundChoice
from companion.ui.screens.device.stick import StickScreen, last_backup
from companion.ui.screens.device.teaching import Teaching
from companion.ui.screens.game_view import Routes
from companion.ui.stick_keeper import StickKeeper
from companion.ui.toolkit.dimmer import Dimmer
from companion.ui.toolkit.layout import (
    BELOW_HEADER,
    GAP,
    KEY,
    SMALL_LINE,
    TIGHT,
    Fixed,
)
from companion.ui.toolkit.page import Choice, Dial, Page
from companion.ui.toolkit.screen import Screen
from language import _, day_in_words


class SettingsScreen(Screen):
    def __init__(
        self,
        routes: Routes,
        saved: SavedGames,
        device: Device,
        health: Health,
        dimmer: Dimmer,
        keeper: StickKeeper,
    ) -> None:
        self.routes, self.saved, self.device = routes, saved, device
        self.health, self.dimmer, self.keeper = health, dimmer, keeper

    def _keys(self) -> list[tuple[Choice, str]]:
        """Each with a line to go under its label."""
        device, health, keeper, saved = self.device, self.health, self.keeper, self.saved

        def opens(id_: str, label: str, screen: Callable[[], Screen]) -> Choice:
            return Choice(id_, label, lambda: self.open(screen()))

        keys = []
        if device.is_appliance:
            now = datetime.fromtimestamp(device.date())
            keys += [
                (
                    opens(
                        "stick", _("USB stick"), partial(StickScreen, self.routes, saved, keeper)
                    ),
                    last_backup(keeper),
                ),
                (
                    opens("clock", _("Clock"), partial(ClockSheet, device, keeper)),
                    day_in_words(now),
                ),
                (Choice("turn", _("Turn the screen"), device.turn_round), ""),
            ]
        if device.has_panel():
            keys.append(
                (opens("calibrate", _("Calibrate touch"), partial(Calibration, device)), "")
            )
        if device.has_pins():
            keys.append(
                (opens("teach", _("Teach the buttons"), partial(Teaching, device, health)), "")
            )
        keys.append((opens("roller", _("Dice roller"), partial(RollerChoice, device, health)), ""))
        if device.is_appliance:
            keys.append((opens("sound card", _("Sound card"), partial(SoundChoice, device)), ""))
        return [
            *keys,
            (
                opens(
                    "hardware",
                    _("Try the hardware"),
                    partial(Hardware, health, partial(device.cue, "win")),
                ),
                "",
            ),
            (self.routes.phones_key(), ""),
            (opens("health", _("Health"), partial(Checkup, device, saved)), ""),
            (Choice("shut down", _("Shut down"), self.routes.ask_power, is_drastic=True), ""),
        ]

    def draw(self, page: Page) -> None:
        page.title = _("Settings")
        now = self.saved.preferences
        top, dimming, keys = BELOW_HEADER.down(KEY, KEY, 1)
        sound, brightness = top.across(Fixed(256), 1)
        page.switch(
            sound, "sound", _("Sound"), now.sound, partial(self._set, "sound", not now.sound)
        )
        dial = self._dial(_("Brightness"), "brightness", BRIGHTNESS)
        page.labelled_stepper(brightness, "brightness", dial)
        dial = self._dial(_("Minutes before dimming"), "dim_after", DIM_AFTER)
        page.labelled_stepper(dimming, "dim after", dial, "" if now.dim_after else _("never"))
        for rect, (choice, about) in zip(keys.grid(3, 4), self._keys(), strict=False):
            page.offer(rect, choice._replace(label="") if about else choice)
            if about:
                label, below = rect.inset(GAP, TIGHT).down(1, SMALL_LINE, gap=0)
                page.text(label, choice.label)
                page.note(below, about, align="center", name=choice.id)

    def _dial(self, label: str, field: str, values: range) -> Dial:
        value = getattr(self.saved.preferences, field)
        return Dial(label, value, values[0], values[-1], partial(self._set, field))

    def _set(self, field: str, value: int) -> None:
        self.saved.prefer(is_adjusted=True, **{field: value})
        self.dimmer.wake()
