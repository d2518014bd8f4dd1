"""The widget kit. A screen draws on a Page; whatever it adds works by touch and by button."""

from collections.abc import Callable
from functools import partial
from unicodedata import east_asian_width

from msgspec import Struct

from companion.games.base import Setup
from companion.games.words import figure
from companion.ui import shapes, theme
from companion.ui.marks import WIDTH, Align, Box, Mark, Rect, Shape, Text
from companion.ui.theme import Style

Action = Callable[[], object]

SMALLEST_TARGET = 56


class Dial(Struct, frozen=True):
    """A number that PREV and NEXT change once it is open."""

    label: str
    value: int
    low: int
    high: int
    set: Callable[[int], object]

    def turn(self, by: int) -> None:
        self.set(max(self.low, min(self.high, self.value + by)))

    def leap(self, direction: int, size: int) -> None:
        """To the next multiple of that size."""
        self.turn(direction * (-direction * self.value % size or size))


class Control(Struct, frozen=True):
    id: str
    rect: Rect
    press: Action | Dial
    hold: Action | None = None
    in_ring: bool = True  # False only where the buttons have a shorter way to the same thing


class Page:
    def __init__(self, accent: str = theme.TEXT) -> None:
        self.accent = accent
        self.marks: list[Mark] = []
        self.controls: dict[str, Control] = {}
        self.readouts: dict[str, Text] = {}
        self.rest = ""  # the control for the usual next action, where the ring waits
        self.open_number: Dial | None = None  # on a page that is about one number

    def box(self, rect: Rect, colour: str = theme.CARD, radius: float = 12) -> None:
        self.marks.append(Box(rect, colour, radius))

    def outline(self, rect: Rect, colour: str, radius: float = 12, line: float = 2) -> None:
        self.marks.append(Box(rect, colour, radius, line))

    def text(
        self,
        rect: Rect,
        text: object,
        size: float = 20,
        colour: str = theme.TEXT,
        *,
        bold: bool = False,
        align: Align = "center",
        wrap: bool = False,
        name: str = "",
    ) -> None:
        mark = Text(rect, str(text), size, colour, bold, align, wrap)
        if mark.text:
            self.marks.append(mark)
        if name:
            self.readouts[name] = mark

    def note(self, rect: Rect, text: object, size: float = 18, align: Align = "left") -> None:
        self.text(rect, text, size, theme.MUTED, align=align, wrap=rect.h > 2.3 * size)

    def target(
        self,
        rect: Rect,
        id_: str,
        press: Action | Dial | None,
        *,
        hold: Action | None = None,
        rest: bool = False,
        in_ring: bool = True,
    ) -> None:
        if press:
            self.controls[id_] = Control(id_, rect, press, hold, in_ring)
            if rest:
                self.rest = id_

    def key(
        self,
        rect: Rect,
        label: str,
        press: Action | None,
        style: Style = theme.PLAIN,
        size: float = 22,
        *,
        id_: str = "",
        hold: Action | None = None,
        rest: bool = False,
        in_ring: bool = True,
    ) -> None:
        """A key without an action is greyed out."""
        style = style if press else theme.IDLE
        self.box(rect, style.fill)
        self.text(rect.inset(6), label, size, style.ink, bold=style.bold)
        self.target(rect, id_ or label, press, hold=hold, rest=rest, in_ring=in_ring)

    def main_key(
        self, rect: Rect, label: str, press: Action | None, size: float = 26, id_: str = ""
    ) -> None:
        """The page's bright key. The ring rests on it once it can be pressed."""
        self.key(rect, label, press, theme.bright(self.accent), size, id_=id_, rest=True)

    def switch(self, rect: Rect, label: str, on: bool, flip: Action | None, id_: str = "") -> None:
        self.box(rect)
        words, side = rect.inset(14).cut_right(48)[::-1]
        self.text(
            words,
            label,
            21 if rect.w > WIDTH / 2 else 19,
            theme.TEXT if flip else theme.FAINT,
            align="left",
            wrap=True,
        )
        track = Rect(side.x, side.centre[1] - 13, 48, 26)
        self.box(track, self.accent if on else theme.SLATE, 13)
        knob = (track.x + (35 if on else 13), track.centre[1])
        self.marks.append(Shape(knob, shapes.disc(9), theme.INK if on else theme.MUTED))
        self.target(rect, id_ or label, flip)

    def stepper(
        self, rect: Rect, dial: Dial, shown: str = "", size: float = 30, id_: str = ""
    ) -> None:
        """− and + either side of a number, which opens a number pad when tapped."""
        id_ = id_ or dial.label
        side = max(SMALLEST_TARGET, min(rect.h, rect.w / 4))
        less, rest = rect.cut_left(side, 4)
        more, middle = rest.cut_right(side, 4)
        for where, sign, by in ((less, "−", -1), (more, "+", 1)):
            turn = partial(dial.turn, by) if dial.low <= dial.value + by <= dial.high else None
            self.key(where, sign, turn, size=28, id_=f"{id_} {sign}", in_ring=False)
        self.box(middle)
        self.text(middle.inset(4), shown or figure(dial.value), size, bold=True, name=id_)
        self.target(middle, id_, dial if dial.low < dial.high else None)

    def labelled_stepper(self, rect: Rect, dial: Dial, shown: str = "") -> None:
        stepper, label = rect.cut_right(300)
        self.box(label)
        self.text(label.inset(14), dial.label, 21, align="left")
        self.stepper(stepper, dial, shown)

    def badge(self, x: float, y: float, colour: str, ink: str = "", radius: float = 11) -> None:
        self.marks.append(Shape((x, y), shapes.badge(colour, radius), ink or theme.SEATS[colour]))

    def player(
        self, rect: Rect, setup: Setup, seat: int, size: float = 26, ink: str = "", label: str = ""
    ) -> None:
        """A seat's badge and name, from the left of the rect."""
        radius = size * 0.42
        self.badge(rect.x + radius * 1.2, rect.centre[1], setup.colour(seat), ink, radius)
        words = rect.cut_left(size * 1.35, 0)[1]
        label = label or setup.players[seat]
        self.text(words, label, size, ink or theme.TEXT, bold=True, align="left")

    def player_key(
        self, rect: Rect, setup: Setup, seat: int, chosen: bool, press: Action | None, id_: str
    ) -> None:
        self.box(rect, seat_colour(setup, seat) if chosen else theme.KEY if press else theme.CARD)
        words, size = (rect.inset(10), 20) if rect.h < 70 else (rect.inset(18), 26)
        self.player(words, setup, seat, size, theme.INK if chosen else "")
        self.target(rect, id_, press)

    def die(self, rect: Rect, face: int | None, style: Style = theme.PLAIN) -> None:
        """A die's face: 0 is blank, and None is an empty slot."""
        if face is None:
            self.outline(rect, theme.SLATE, line=1.5)
            return
        self.box(rect, style.fill)
        if face:
            self.marks.append(Shape(rect.centre, shapes.pips(face, min(rect[2:])), style.ink))


def seat_colour(setup: Setup, seat: int) -> str:
    return theme.SEATS[setup.colour(seat)]


def short(name: str, most: int = 12) -> str:
    """For a name in the middle of a label, whose end must still be seen."""
    if any(east_asian_width(letter) in "WF" for letter in name):
        most //= 2
    return name if len(name) <= most else f"{name[: most - 1].rstrip()}…"
