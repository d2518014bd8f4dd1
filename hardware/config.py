"""What is wired where. Pins are BCM numbers; None means that nothing is wired."""

from typing import Literal

from msgspec import Struct

from hardware.events import CORE_BUTTONS, SEAT_BUTTONS


class ButtonSettings(Struct, frozen=True):
    enabled: bool = False
    go: int | None = 5
    undo: int | None = 6
    prev: int | None = 16
    next: int | None = 26
    seats: tuple[int | None, ...] = (22, 23, 27, 17, 24)
    wired_to: Literal["ground", "3.3v"] = "ground"

    @property
    def pins(self) -> dict[str, int]:
        """The pin of each button in use, by the button's name."""
        pins = (self.go, self.undo, self.prev, self.next, *self.seats)
        named = zip(CORE_BUTTONS + SEAT_BUTTONS, pins, strict=False)
        return {name: pin for name, pin in named if self.enabled and pin is not None}


class DiceSettings(Struct, frozen=True):
    port: str = ""
    baud: int = 9600
    pattern: str = ""
    repeats: Literal["count", "ignore"] = "count"
    settle: float = 0.25
    six_sided: bool = False


class FeedbackSettings(Struct, frozen=True):
    light: int | None = None
    light_active_low: bool = False
    buzzer: int | None = None
    buzzer_type: Literal["active", "passive"] = "active"
    buzzer_active_low: bool = False
    speaker: bool = True
    sound_card: str = ""

    @property
    def pins(self) -> dict[str, int]:
        named = {"light": self.light, "buzzer": self.buzzer}
        return {name: pin for name, pin in named.items() if pin is not None}


class DisplaySettings(Struct, frozen=True):
    rotation: Literal["auto", 0, 90, 180, 270] = "auto"
    touch: Literal["auto", "panel", "pointer"] = "auto"
    fullscreen: bool = False


class TouchSettings(Struct, frozen=True):
    """Applied in this order, to bring the panel into line with the unturned screen."""

    x_range: tuple[int, ...] = ()
    y_range: tuple[int, ...] = ()
    swap_xy: bool = False
    invert_x: bool = False
    invert_y: bool = False


class Settings(Struct, frozen=True):
    buttons: ButtonSettings = ButtonSettings()
    dice: DiceSettings = DiceSettings()
    feedback: FeedbackSettings = FeedbackSettings()
    display: DisplaySettings = DisplaySettings()
    touch: TouchSettings = TouchSettings()
