"""What the hardware reports. Events reach the callback on any thread.

`at` is when a thing happened by `time.monotonic`, however late it is delivered.
"""

from collections.abc import Callable

from msgspec import Struct

from hardware.faults import Fault

CORE_BUTTONS = ("go", "undo", "prev", "next")
SEAT_BUTTONS = ("seat1", "seat2", "seat3", "seat4", "seat5")


class Edge(Struct, frozen=True):
    """A button went down or came up, with the chatter already removed."""

    button: str
    down: bool
    at: float


class PinPress(Struct, frozen=True):
    """A pin was pressed and let go while the buttons were being taught."""

    pin: int


class Roll(Struct, frozen=True):
    dice: tuple[int, ...]
    line: str = ""
    parts: tuple[str, ...] = ()  # If the dice came on lines of their own, `line` joins these.


class Ignored(Struct, frozen=True):
    """The roller sent a line that is not a roll. The line has been made printable."""

    line: str
    parts: tuple[str, ...] = ()


def lines_of(event: Roll | Ignored) -> tuple[str, ...]:
    """Returns the lines as the roller sent them."""
    return event.parts or (event.line,)


class Touch(Struct, frozen=True):
    """A finger landed or lifted; x and y run from 0 to 1, from the screen's own top left."""

    finger: int
    down: bool
    x: float
    y: float
    at: float
    raw: tuple[int, int] = (0, 0)  # Calibrating needs the panel's own numbers.


class Keystroke(Struct, frozen=True):
    """A key or the mouse's left button moved. The window learns which, but not when."""

    is_mouse: bool
    down: bool
    at: float


class Activity(Struct, frozen=True):
    """A keyboard or mouse came, went or did something else, which the window can now collect."""


class Status(Struct, frozen=True):
    """Tells the table how one part is doing, and replaces that part's earlier status."""

    part: str
    text: str
    fault: Fault | None = None

    @property
    def ok(self) -> bool:
        return self.fault is None


Event = Edge | PinPress | Roll | Ignored | Touch | Keystroke | Activity | Status
Emit = Callable[[Event], None]
