"""Choosing the dice roller's port and speed, and the sound card."""

from functools import partial
from pathlib import Path

from companion.ui.device import Device
from companion.ui.health import Health
from companion.ui.screens.device.hardware import draw_roller
from companion.ui.screens.device.roller_lesson import RollerLesson
from companion.ui.toolkit import Page, Screen, theme
from companion.ui.toolkit.layout import (
    BODY,
    FOOTER,
    GAP,
    KEY,
    SHORT_KEY,
    TALL_KEY,
    TIGHT,
    Rect,
    Tiles,
)
from companion.ui.toolkit.theme import NORMAL
from hardware.roller import ports
from hardware.speaker import sound_cards
from language import _

SPEEDS = (9600, 19200, 38400, 57600, 115200)
LOOK_AGAIN = 1.0  # This is in seconds.
CARD_KEYS = Tiles(narrowest=380, tallest=TALL_KEY)

# The settings file gives these values a meaning of their own.
NO_PORT = ""
ANY_USB_PORT = "auto"
USUAL_CARD = ""


class Refreshing(Screen):
    """Redraws itself every so often, so that whatever is plugged in appears."""

    def opened(self) -> None:
        self.after(LOOK_AGAIN, self.opened)


def port_name(port: str) -> str:
    """Returns "Some Pico" for a port such as /dev/serial/by-id/usb-Some_Pico-if00."""
    file_name = Path(port).name.removeprefix("usb-")
    product, _marker, _interface = file_name.partition("-if")
    if product == "serial0":
        return _("The Pi’s own serial pins")
    return product.replace("_", " ")


class RollerChoice(Refreshing):
    def __init__(self, device: Device, health: Health) -> None:
        self.device = device
        self.health = health

    def _choose(self, **values: object) -> None:
        self.health.roller_lines.clear()
        self.device.change("dice", **values)

    def draw(self, page: Page) -> None:
        page.title = _("Dice roller: pick its port, then roll")
        page.subtitle = _("If its lines are full of “?”, try another speed")
        left, right = BODY.columns(2)
        roller, teach = right.down(1, KEY)
        self._draw_ports(page, left)
        draw_roller(page, roller, self.health)
        open_lesson = self.opening(RollerLesson, self.device, self.health)
        page.key(teach, "teach roller", _("Teach the roller"), open_lesson)
        self._draw_speeds(page)

    def _draw_ports(self, page: Page, area: Rect) -> None:
        chosen = self.device.config.dice.port
        labels = {NO_PORT: _("No roller"), ANY_USB_PORT: _("Whichever is on USB")}
        for port in (*ports(), chosen):
            labels.setdefault(port, port_name(port))
        for rect, port in self.tiles(page, area, list(labels), Tiles(tallest=KEY)):
            style = theme.chosen_if(port == chosen)
            page.key(rect, f"port {port}", "", partial(self._choose, port=port), style)
            inside = rect.inset(GAP, TIGHT)
            page.text(inside, labels[port], colour=style.ink, bold=style.bold, wrap=True)

    def _draw_speeds(self, page: Page) -> None:
        shares = [1] * len(SPEEDS)
        label, *keys = FOOTER.across(SHORT_KEY, *shares)
        page.note(label, _("Speed"), NORMAL, "center")
        for rect, speed in zip(keys, SPEEDS, strict=True):
            style = theme.chosen_if(speed == self.device.config.dice.baud)
            page.key(rect, f"speed {speed}", str(speed), partial(self._choose, baud=speed), style)


class SoundChoice(Refreshing):
    """Offers each sound card. A card of None stands for having no speaker."""

    def __init__(self, device: Device) -> None:
        self.device = device

    def _play_test_sound(self) -> None:
        self.device.cue("win", True)

    def _choose(self, card: str | None) -> None:
        self.device.change("feedback", speaker=card is not None, sound_card=card or USUAL_CARD)
        self._play_test_sound()

    def _is_chosen(self, card: str | None) -> bool:
        feedback = self.device.config.feedback
        if card is None:
            return not feedback.speaker
        return feedback.speaker and card.lower() == feedback.sound_card.lower()

    def draw(self, page: Page) -> None:
        page.title = _("Where should the sound come from?")
        labels = {None: _("No speaker"), USUAL_CARD: _("The usual speaker")}
        labels |= {card: card.replace("vc4hdmi", "HDMI ") for card in sound_cards()}
        for rect, card in self.tiles(page, BODY, list(labels), CARD_KEYS):
            style = theme.chosen_if(self._is_chosen(card))
            page.key(rect, f"card {card}", labels[card], partial(self._choose, card), style)
        page.main_key(FOOTER, "test", _("Play a test sound"), self._play_test_sound)
