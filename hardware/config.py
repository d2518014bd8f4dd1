"""What is wired where. Pins are BCM numbers; None means that nothing is wired."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from hardware.events import CORE_BUTTONS, SEAT_BUTTONS

# Each label says how the settings file's value is read.
Pin = Annotated[int | None, "pin"]
SeatPins = Annotated[tuple[int | None, ...], "seat pins"]
Port = Annotated[str, "port"]
Baud = Annotated[int, Meta(ge=300, le=4_000_000)]
Pattern = Annotated[str, "pattern"]
Seconds = Annotated[float, Meta(ge=0, le=5)]
SoundCard = Annotated[str, "sound card"]
AxisRange = Annotated[tuple[int, ...], "axis range"]


class ButtonConfig(Struct, frozen=True):
    enabled: bool = False
    go: Pin = 5
    undo: Pin = 6
    prev: Pin = 16
    next: Pin = 26
    seats: SeatPins = (22, 23, 27, 17, 24)
    wired_to: Literal["ground", "3.3v"] = "ground"

    @property
    def pins(self) -> dict[str, int]:
        """Returns the pin of each button in use, by the button's name."""
        if not self.enabled:
            return {}
        pins = (self.go, self.undo, self.prev, self.next, *self.seats)
        named = zip(CORE_BUTTONS + SEAT_BUTTONS, pins, strict=False)
        return {name: pin for name, pin in named if pin is not None}


class DiceConfig(Struct, frozen=True):
    port: Port = ""
    baud: Baud = 9600
    pattern: Pattern = ""
    repeats: Literal["count", "ignore"] = "count"
    settle: Seconds = 0.25  # A roll counts once no later frame has replaced it for this long.
    six_sided: bool = True


class FeedbackConfig(Struct, frozen=True):
    light: Pin = None
    light_active_low: bool = False
    buzzer: Pin = None
    buzzer_type: Literal["active", "passive"] = "active"
    buzzer_active_low: bool = False
    speaker: bool = True
    sound_card: SoundCard = ""

    @property
    def pins(self) -> dict[str, int]:
        named = {"light": self.light, "buzzer": self.buzzer}
        return {name: pin for name, pin in named.items() if pin is not None}


class DisplayConfig(Struct, frozen=True):
    rotation: Literal["auto", 0, 90, 180, 270] = "auto"
    touch: Literal["auto", "panel", "pointer"] = "auto"
    fullscreen: bool = False


class TouchConfig(Struct, frozen=True):
    """Brings the panel into line with the unturned screen. The fields apply in this order."""

    x_range: AxisRange = ()
    y_range: AxisRange = ()
    swap_xy: bool = False
    invert_x: bool = False
    invert_y: bool = False


class Config(Struct, frozen=True):
    buttons: ButtonConfig = ButtonConfig()
    dice: DiceConfig = DiceConfig()
    feedback: FeedbackConfig = FeedbackConfig()
    display: DisplayConfig = DisplayConfig()
    touch: TouchConfig = TouchConfig()
