"""What a screen draws on. Whatever it adds works by touch and by button."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple
from unicodedata import east_asian_width

from msgspec import Struct
from msgspec.structs import replace

from companion.ui.toolkit import shapes, theme
from companion.ui.toolkit.layout import (
    FINGERTIP,
    GAP,
    ICON_KEY,
    LINE,
    PAD,
    SHORT_KEY,
    TIGHT,
    WIDE,
    Fixed,
    Rect,
)
from companion.ui.toolkit.marks import Align, Box, Mark, Shape, Text
from companion.ui.toolkit.theme import FIGURE, LARGE, NORMAL, SMALL, Font, Style
from language import figure

Action = Callable[[], object]

SWITCH = Fixed(48)


class Choice(NamedTuple):
    """A key that is yet to be placed. Without an action it is greyed out."""

    id: str
    label: str
    press: Action | None
    is_drastic: bool = False
    hold: Action | None = None
    on_lift: bool = False


class Person(NamedTuple):
    name: str
    colour: str  # one of theme.SEATS, each of which has a shape of its own

    @property
    def fill(self) -> str:
        return theme.SEATS[self.colour]


class Dial(Struct, frozen=True):
    """A number that a pad sets, or that PREV and NEXT change once it is open."""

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
    label: str = ""
    on_lift: bool = False  # for what the ten-second hold could not take back


class Group(Struct, frozen=True):
    """Many keys that are one stop for the ring, until GO takes it in among them."""

    id: str
    rect: Rect
    members: tuple[str, ...]


class Page:
    def __init__(self, accent: str = theme.TEXT) -> None:
        self.accent, self.bright = accent, theme.bright(accent)
        # The header. Over another screen, the left key is Back until it is set.
        self.title = self.subtitle = ""
        self.left_key: Choice | None = None
        self.title_key: Choice | None = None
        self.right_key: Choice | None = None
        self.marks: list[Mark] = []
        self.controls: dict[str, Control] = {}
        self.groups: dict[str, Group] = {}
        self.readouts: dict[str, Text] = {}
        self.usual = ""  # the control for the usual next action, where the ring waits
        self.open_number: Dial | None = None  # on a page that is about one number

    def box(self, rect: Rect, colour: str = theme.TILE, radius: float = PAD) -> None:
        self.marks.append(Box(rect, colour, radius))

    def outline(self, rect: Rect, colour: str, radius: float = PAD, line: float = 2) -> None:
        self.marks.append(Box(rect, colour, radius, line))

    def tile(self, rect: Rect, edge: str, has_edge: bool) -> None:
        self.box(rect)
        if has_edge:
            self.outline(rect, edge)

    def dot(self, rect: Rect, colour: str, radius: float) -> None:
        self.marks.append(Shape(rect.centre, shapes.disc(radius), colour))

    def text(
        self,
        rect: Rect,
        text: object,
        font: Font = NORMAL,
        colour: str = theme.TEXT,
        *,
        bold: bool = False,
        align: Align = "center",
        wrap: bool = False,
        name: str = "",
    ) -> None:
        """A name makes it a readout, by which tests find it."""
        size = min(font, int(rect.h)) if font is FIGURE else font
        mark = Text(rect, str(text), size, colour, bold or font is FIGURE, align, wrap)
        if mark.text:
            self.marks.append(mark)
        if name:
            self.readouts[name] = mark

    def note(
        self, rect: Rect, text: object, font: Font = SMALL, align: Align = "left", name: str = ""
    ) -> None:
        self.text(rect, text, font, theme.MUTED, align=align, wrap=rect.h > 2.3 * font, name=name)

    def target(
        self,
        rect: Rect,
        id_: str,
        press: Action | Dial | None,
        *,
        hold: Action | None = None,
        in_ring: bool = True,
        label: str = "",
        suggest: bool = False,
    ) -> None:
        if id_ in self.controls:
            raise ValueError(f"two controls have the id {id_!r}")
        if press:
            self.controls[id_] = Control(id_, rect, press, hold, in_ring, label)
        if suggest:
            self.suggest(id_)

    def group(self, rect: Rect, id_: str, members: Iterable[str]) -> None:
        """Of controls that have been drawn. One of them alone is its own stop."""
        live = tuple(member for member in members if member in self.controls)
        if len(live) > 1:
            self.groups[id_] = Group(id_, rect, live)

    def stops(self) -> dict[str, Control | Group]:
        """Where the ring goes, in order."""
        groups = {member: group for group in self.groups.values() for member in group.members}
        stops = (groups.get(id_, it) for id_, it in self.controls.items() if it.in_ring)
        return {stop.id: stop for stop in stops}

    def suggest(self, id_: str) -> None:
        """Make a control or a group the usual one, unless there is one already."""
        if not self.usual and (id_ in self.controls or id_ in self.groups):
            self.usual = id_

    def key(
        self,
        rect: Rect,
        id_: str,
        label: str,
        press: Action | None,
        style: Style = theme.PLAIN,
        font: Font = NORMAL,
        *,
        hold: Action | None = None,
        in_ring: bool = True,
        suggest: bool = False,
    ) -> None:
        """A key without an action is greyed out."""
        style = style if press else theme.IDLE
        self.box(rect, style.fill)
        words = rect.inset(TIGHT)
        if id_ in shapes.ICONS:
            icon, words = words.middle(w=ICON_KEY).across(LINE, 1, gap=0)
            if rect.w < SHORT_KEY:
                icon, words = rect.inset(TIGHT).middle(h=FINGERTIP).rows(2, 0)
            self.marks.append(Shape(icon.centre, shapes.ICONS[id_], style.ink))
        self.text(words, label, font, style.ink, bold=style.bold)
        self.target(rect, id_, press, hold=hold, in_ring=in_ring, label=label, suggest=suggest)

    def offer(
        self, rect: Rect, choice: Choice, style: Style = theme.PLAIN, font: Font = NORMAL
    ) -> None:
        style = theme.DRASTIC if choice.is_drastic else style
        self.key(rect, choice.id, choice.label, choice.press, style, font, hold=choice.hold)
        if choice.on_lift and choice.press:
            self.controls[choice.id] = replace(self.controls[choice.id], on_lift=True)

    def main_key(
        self, rect: Rect, id_: str, label: str, press: Action | None, font: Font = LARGE
    ) -> None:
        """The page's bright key. The ring rests on it once it can be pressed."""
        self.key(rect, id_, label, press, self.bright, font)
        if press:
            self.usual = id_

    def switch(self, rect: Rect, id_: str, label: str, on: bool, flip: Action) -> None:
        self.box(rect)
        words, side = rect.inset(PAD).across(1, SWITCH)
        self.text(words, label, align="left", wrap=True)
        track = side.middle(h=26)
        self.box(track, self.accent if on else theme.SLATE, 13)
        self.dot(track.columns(2, 0)[on], theme.INK if on else theme.MUTED, 9)
        self.target(rect, id_, flip, label=label)

    def stepper(
        self, rect: Rect, id_: str, dial: Dial, shown: str = "", font: Font = LARGE
    ) -> None:
        """− and + either side of a number, which opens a number pad when tapped."""
        side = Fixed(max(FINGERTIP, min(rect.h, rect.w / 4)))
        less, middle, more = rect.across(side, 1, side, gap=TIGHT)
        for where, sign, by in ((less, "−", -1), (more, "+", 1)):
            turn = partial(dial.turn, by) if dial.low <= dial.value + by <= dial.high else None
            self.key(where, f"{id_} {sign}", sign, turn, font=max(font, LARGE), in_ring=False)
        self.box(middle)
        self.text(middle.inset(TIGHT), shown or figure(dial.value), font, bold=True, name=id_)
        self.target(middle, id_, dial if dial.low < dial.high else None, label=dial.label)

    def labelled_stepper(self, rect: Rect, id_: str, dial: Dial, shown: str = "") -> None:
        label, stepper = rect.across(8, 5)
        self.box(label)
        self.text(label.inset(PAD), dial.label, align="left")
        self.stepper(stepper, id_, dial, shown)

    def badge(self, x: float, y: float, person: Person, radius: float, ink: str = "") -> None:
        self.marks.append(Shape((x, y), shapes.badge(person.colour, radius), ink or person.fill))
        if person.colour == "black" and ink in ("", person.fill):
            self.marks.append(Shape((x, y), shapes.badge("black", 0.78 * radius), theme.BLACK))

    def person(self, rect: Rect, person: Person, font: Font = LARGE, ink: str = "") -> None:
        """A badge and a name, from the left."""
        badge, words = rect.across(Fixed(font), 1, gap=font / 3)
        self.badge(*badge.centre, person, 0.42 * font, ink)
        self.text(words, person.name, font, ink or theme.TEXT, bold=True, align="left")

    def person_tile(self, rect: Rect, person: Person) -> None:
        self.box(rect)
        self.person(rect.inset(WIDE), person)

    def person_key(
        self, rect: Rect, id_: str, person: Person, is_chosen: bool, press: Action | None
    ) -> None:
        self.box(rect, person.fill if is_chosen else theme.KEY if press else theme.TILE)
        words, font = (rect.inset(GAP), NORMAL) if rect.h < 70 else (rect.inset(WIDE), LARGE)
        self.person(words, person, font, theme.INK if is_chosen else "")
        self.target(rect, id_, press)

    def die(self, rect: Rect, face: int | None, style: Style = theme.PLAIN) -> None:
        """A die's face: 0 is blank, and None is an empty slot."""
        if face is None:
            self.outline(rect, theme.SLATE)
            return
        self.box(rect, style.fill)
        if face:
            self.marks.append(Shape(rect.centre, shapes.pips(face, min(rect[2:])), style.ink))


def short(name: str, most: int = 12) -> str:
    """For a name in the middle of a label, whose end must still be seen."""
    if any(east_asian_width(letter) in "WF" for letter in name):
        most //= 2
    return name if len(name) <= most else f"{name[: most - 1].rstrip()}…"
