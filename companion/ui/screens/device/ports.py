"""Choosing the dice roller's port and speed, and the sound card."""

from functools import partial
from pathlib import Path

from companion.ui.device import Device
from companion.ui.health import Health
from companion.ui.screens.device.hardware import draw_roller
from companion.ui.toolkit import Page, Screen, theme
from companion.ui.toolkit.layout import BODY, FOOTER, GAP, KEY, SHORT_KEY, TALL_KEY, TIGHT, Tiles
from companion.ui.toolkit.theme import NORMAL
from hardware.roller import ports
from hardware.speaker import sound_cards
from language import _

SPEEDS = (9600, 19200, 38400, 57600, 115200)
LOOK_AGAIN = 1.0  # seconds, for whatever has been plugged in


class Watching(Screen):
    def opened(self) -> None:
        self.after(LOOK_AGAIN, self.opened)


def port_name(port: str) -> str:
    name = Path(port).name.removeprefix("usb-").partition("-if")[0].replace("_", " ")
    return _("The Pi’s own serial pins") if name == "serial0" else name


class RollerChoice(Watching):
    def __init__(self, device: Device, health: Health) -> None:
        self.device, self.health = device, health

    def _choose(self, **values: object) -> None:
        self.health.roller_lines.clear()
        self.device.change("dice", **values)

    def draw(self, page: Page) -> None:
        page.title = _("Dice roller: pick its port, then roll")
        page.subtitle = _("If its lines are full of “?”, try another speed")
        dice = self.device.config.dice
        choices, beside = BODY.columns(2)
        live, sides = beside.down(1, KEY)
        labels = {"": _("No roller"), "auto": _("Whichever is on USB")}
        labels |= {port: port_name(port) for port in (*ports(), dice.port) if port not in labels}
        for rect, port in self.tiles(page, choices, list(labels), Tiles(tallest=KEY)):
            style = theme.chosen_if(port == dice.port)
            page.key(rect, f"port {port}", "", partial(self._choose, port=port), style)
            page.text(
                rect.inset(GAP, TIGHT), labels[port], colour=style.ink, bold=style.bold, wrap=True
            )
        draw_roller(page, live, self.health)
        flip = partial(self.device.change, "dice", six_sided=not dice.six_sided)
        page.switch(sides, "six-sided", _("It is six-sided"), dice.six_sided, flip)
        label, *keys = FOOTER.across(SHORT_KEY, *[1] * len(SPEEDS))
        page.note(label, _("Speed"), NORMAL, "center")
        for rect, speed in zip(keys, SPEEDS, strict=True):
            style = theme.chosen_if(speed == dice.baud)
            page.key(rect, f"speed {speed}", str(speed), partial(self._choose, baud=speed), style)


class SoundChoice(Watching):
    def __init__(self, device: Device) -> None:
        self.device, self._test = device, partial(device.cue, "win", True)

    def _choose(self, card: str | None) -> None:
        self.device.change("feedback", speaker=card is not None, sound_card=card or "")
        self._test()

    def draw(self, page: Page) -> None:
        page.title = _("Where should the sound come from?")
        feedback = self.device.config.feedback
        chosen = feedback.sound_card.lower() if feedback.speaker else None
        labels = {None: _("No speaker"), "": _("The usual speaker")}
        labels |= {card: card.replace("vc4hdmi", "HDMI ") for card in sound_cards()}
        for rect, card in self.tiles(
            page, BODY, list(labels), Tiles(narrowest=380, tallest=TALL_KEY)
        ):
            style = theme.chosen_if(chosen == (card and card.lower()))
            page.key(rect, f"card {card}", labels[card], partial(self._choose, card), style)
        page.main_key(FOOTER, "test", _("Play a test sound"), self._test)
