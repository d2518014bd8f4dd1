"""What a screen draws on. Whatever it adds works by touch and by button."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from companion.basics.decimals import Points
from companion.basics.shortening import shorter_wordings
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
TWO_LINES = 2.3  # A note wraps if its room is this many times as tall as its font.


class Choice(NamedTuple):
    """Describes a key that is yet to be placed. Without an action it is greyed out."""

    id: str
    label: str
    press: Action | None
    is_drastic: bool = False
    hold: Action | None = None
    on_lift: bool = False


class Person(NamedTuple):
    name: str
    colour: str  # It is one of theme.SEATS, each of which has a shape of its own.

    @property
    def fill(self) -> str:
        return theme.SEATS[self.colour]


class Dial(Struct, frozen=True):
    """Describes a number that a pad sets, or that PREV and NEXT change once it is open."""

    label: str
    value: int
    low: int
    high: int
    set: Callable[[int], object]
    minus_starts_afresh: bool = False  # Otherwise − on its pad takes away from the value.

    def turn(self, by: int) -> None:
        self.set(max(self.low, min(self.high, self.value + by)))

    def leap(self, direction: int, size: int) -> None:
        """Turns to the next multiple of that size: up if `direction` is 1, and down if -1."""
        past_last_multiple = (direction * self.value) % size
        self.turn(direction * (size - past_last_multiple))


class Control(Struct, frozen=True):
    id: str
    rect: Rect
    press: Action | Dial
    hold: Action | None = None
    in_ring: bool = True  # It is False only where the buttons have a shorter way to do the same.
    label: str = ""
    on_lift: bool = False  # It waits for the lift, as the ten-second hold could not take it back.


class Group(Struct, frozen=True):
    """Makes many keys one stop for the ring, until GO takes it in among them."""

    id: str
    rect: Rect
    members: tuple[str, ...]


class Page:
    lies_flat = True  # Some players see it upside down.

    def __init__(self, accent: str = theme.TEXT, names: tuple[str, ...] = ()) -> None:
        self.accent = accent
        self.bright = theme.bright(accent)
        self.names = names  # Text that is drawn from now on keeps these apart if it is shortened.

        # These make the header. Over another screen, the left key is Back until it is set.
        self.title = ""
        self.subtitle = ""
        self.left_key: Choice | None = None
        self.title_key: Choice | None = None
        self.right_key: Choice | None = None
        # A screen that floods the header with a colour sets these to suit it.
        self.header_keys = theme.QUIET
        self.header_ink = ""
        self.go: Action | None = None  # In Table view, GO does this without showing the keys.

        self.marks: list[Mark] = []
        self.controls: dict[str, Control] = {}
        self.groups: dict[str, Group] = {}
        self.readouts: dict[str, Text] = {}
        self.usual = ""  # The ring waits on the control with this id, the usual next action.
        self.open_number: Dial | None = None  # It is set on a page that is about one number.

    # Marks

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
        """Draws text. A name makes it a readout, by which tests find it."""
        size: int = font
        if font is FIGURE:
            size = min(font, int(rect.h))
            bold = True
        words = str(text)
        may_lose_a_name = self.names and not wrap and not words.isdigit()
        shorter = shorter_wordings(words, self.names) if may_lose_a_name else ()
        mark = Text(rect, words, size, colour, bold, align, wrap, shorter)
        if mark.text:
            self.marks.append(mark)
        if name:
            self.readouts[name] = mark

    def numeral(
        self,
        rect: Rect,
        number: Points,
        font: Font = FIGURE,
        colour: str = theme.TEXT,
        name: str = "",
    ) -> None:
        """Draws a large number. A lone 6 or 9 is underlined, for those who sit opposite."""
        self.text(rect, figure(number), font, colour, bold=True, name=name)
        if number in (6, 9) and self.lies_flat:
            size = min(font, rect.h)
            x, y = rect.centre
            thickness = max(2, size / 18)
            line = Rect(x - 0.27 * size, y + 0.42 * size, 0.54 * size, thickness)
            self.box(line, colour, thickness / 2)

    def note(
        self, rect: Rect, text: object, font: Font = SMALL, align: Align = "left", name: str = ""
    ) -> None:
        wrap = rect.h > TWO_LINES * font
        self.text(rect, text, font, theme.MUTED, align=align, wrap=wrap, name=name)

    # Controls, and the ring's way round them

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
        """Makes an area a control, if it has an action. Nothing is drawn."""
        if id_ in self.controls:
            raise ValueError(f"two controls have the id {id_!r}")
        if press:
            self.controls[id_] = Control(id_, rect, press, hold, in_ring, label)
        if suggest:
            self.suggest(id_)

    def group(self, rect: Rect, id_: str, members: Iterable[str]) -> None:
        """Groups controls that have been drawn. One of them alone stays its own stop."""
        live = tuple(member for member in members if member in self.controls)
        if len(live) > 1:
            self.groups[id_] = Group(id_, rect, live)

    def stops(self) -> dict[str, Control | Group]:
        """Returns where the ring goes, in order, by id."""
        group_of = {member: group for group in self.groups.values() for member in group.members}
        stops = {}
        for control in self.controls.values():
            if control.in_ring:
                stop = group_of.get(control.id, control)
                stops[stop.id] = stop
        return stops

    def find(self, id_: str) -> Control | Group | None:
        return self.controls.get(id_) or self.groups.get(id_)

    def control_at(self, x: float, y: float) -> Control | None:
        for control in self.controls.values():
            if control.rect.holds(x, y):
                return control
        return None

    def suggest(self, id_: str) -> None:
        """Makes a control or a group the usual one, unless there is one already."""
        if not self.usual and (id_ in self.controls or id_ in self.groups):
            self.usual = id_

    # Keys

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
        """Draws a key. One without an action is greyed out."""
        if not press:
            style = theme.IDLE
        self.box(rect, style.fill)
        if id_ in shapes.ICONS:
            icon, words = _icon_and_words(rect)
            self.marks.append(Shape(icon.centre, shapes.ICONS[id_], style.ink))
        else:
            words = rect.inset(TIGHT)
        self.text(words, label, font, style.ink, bold=style.bold)
        self.target(rect, id_, press, hold=hold, in_ring=in_ring, label=label, suggest=suggest)

    def offer(
        self, rect: Rect, choice: Choice, style: Style = theme.PLAIN, font: Font = NORMAL
    ) -> None:
        """Draws a choice as a key."""
        if choice.is_drastic:
            style = theme.DRASTIC
        self.key(rect, choice.id, choice.label, choice.press, style, font, hold=choice.hold)
        if choice.on_lift and choice.press:
            self.controls[choice.id] = replace(self.controls[choice.id], on_lift=True)

    def main_key(
        self, rect: Rect, id_: str, label: str, press: Action | None, font: Font = LARGE
    ) -> None:
        """Draws the page's bright key. The ring rests on it once it can be pressed."""
        self.key(rect, id_, label, press, self.bright, font)
        if press:
            self.usual = id_

    def switch(self, rect: Rect, id_: str, label: str, on: bool, flip: Action) -> None:
        self.box(rect)
        words, side = rect.inset(PAD).across(1, SWITCH)
        self.text(words, label, align="left", wrap=True)
        track = side.middle(h=26)
        off_end, on_end = track.columns(2, gap=0)
        if on:
            self.box(track, self.accent, radius=13)
            self.dot(on_end, theme.INK, radius=9)
        else:
            self.box(track, theme.SLATE, radius=13)
            self.dot(off_end, theme.MUTED, radius=9)
        self.target(rect, id_, flip, label=label)

    def stepper(
        self, rect: Rect, id_: str, dial: Dial, shown: str = "", font: Font = LARGE
    ) -> None:
        """Draws − and + either side of a number, which opens a number pad when tapped."""
        side = Fixed(max(FINGERTIP, min(rect.h, rect.w / 4)))
        less, middle, more = rect.across(side, 1, side, gap=TIGHT)
        for where, sign, by in ((less, "−", -1), (more, "+", 1)):
            can_turn = dial.low <= dial.value + by <= dial.high
            turn = partial(dial.turn, by) if can_turn else None
            self.key(where, f"{id_} {sign}", sign, turn, font=max(font, LARGE), in_ring=False)
        self.box(middle)
        self.text(middle.inset(TIGHT), shown or figure(dial.value), font, bold=True, name=id_)
        self.target(middle, id_, dial if dial.low < dial.high else None, label=dial.label)

    def labelled_stepper(self, rect: Rect, id_: str, dial: Dial, shown: str = "") -> None:
        label, stepper = rect.across(8, 5)
        self.box(label)
        self.text(label.inset(PAD), dial.label, align="left")
        self.stepper(stepper, id_, dial, shown)

    # People and dice

    def badge(self, x: float, y: float, person: Person, radius: float, ink: str = "") -> None:
        ink = ink or person.fill
        self.marks.append(Shape((x, y), shapes.badge(person.colour, radius), ink))
        if person.colour == "black" and ink == person.fill:
            # Black alone would not show, so the grey badge stays as its rim.
            self.marks.append(Shape((x, y), shapes.badge("black", 0.78 * radius), theme.BLACK))

    def person(self, rect: Rect, person: Person, font: Font = LARGE, ink: str = "") -> None:
        """Draws a badge and a name, from the left."""
        badge, words = rect.across(Fixed(font), 1, gap=font / 3)
        self.badge(*badge.centre, person, 0.42 * font, ink)
        self.text(words, person.name, font, ink or theme.TEXT, bold=True, align="left")

    def person_tile(self, rect: Rect, person: Person) -> None:
        self.box(rect)
        self.person(rect.inset(WIDE), person)

    def person_key(
        self, rect: Rect, id_: str, person: Person, is_chosen: bool, press: Action | None
    ) -> None:
        if is_chosen:
            self.box(rect, person.fill)
        elif press:
            self.box(rect, theme.KEY)
        else:
            self.box(rect, theme.TILE)
        ink = theme.INK if is_chosen else ""
        if rect.h < 70:
            self.person(rect.inset(GAP), person, NORMAL, ink)
        else:
            self.person(rect.inset(WIDE), person, LARGE, ink)
        self.target(rect, id_, press)

    def die(self, rect: Rect, face: int | None, style: Style = theme.PLAIN) -> None:
        """Draws a die's face: 0 is blank, and None is an empty slot."""
        if face is None:
            self.outline(rect, theme.SLATE)
            return
        self.box(rect, style.fill)
        if face:
            pips = shapes.pips(face, min(rect.size))
            self.marks.append(Shape(rect.centre, pips, style.ink))


def _icon_and_words(key: Rect) -> tuple[Rect, ...]:
    """Splits a key in two. The icon is beside the words, or above them on a narrow key."""
    inside = key.inset(TIGHT)
    if key.w < SHORT_KEY:
        return inside.middle(h=FINGERTIP).rows(2, gap=0)
    return inside.middle(w=ICON_KEY).across(LINE, 1, gap=0)
