"""What the hardware reports. Events reach the callback on the hardware's own threads."""

from collections.abc import Callable

from msgspec import Struct

CORE_BUTTONS = ("go", "undo", "prev", "next")
SEAT_BUTTONS = ("seat1", "seat2", "seat3", "seat4", "seat5")


class Edge(Struct, frozen=True):
    """A button went down or came up, with the chatter already removed."""

    button: str
    down: bool


class Roll(Struct, frozen=True):
    dice: tuple[int, ...]
    line: str = ""


class Ignored(Struct, frozen=True):
    """A line from the roller that is not a roll, made printable."""

    line: str


class Touch(Struct, frozen=True):
    """A finger landed or lifted; x and y run from 0 to 1, from the panel's own top left."""

    finger: int
    down: bool
    x: float
    y: float


class Activity(Struct, frozen=True):
    """A keyboard or mouse did something, which the window can now collect."""


class Status(Struct, frozen=True):
    """How one part is doing, in words for the table. Replaces that part's earlier status."""

    part: str
    ok: bool
    text: str


Event = Edge | Roll | Ignored | Touch | Activity | Status
Emit = Callable[[Event], None]
