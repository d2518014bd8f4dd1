"""These describe what a phone is shown. Every word and every decision is the device's."""

from msgspec import Struct


class Sent(Struct, frozen=True, omit_defaults=True):
    """A field that has its default is not sent, so the page must assume that default."""


class Seat(Sent, frozen=True):
    name: str
    colour: str
    is_free: bool


# These are the marks of ui/toolkit/marks.py. A rectangle is its x, y, width and height.


class BoxMark(Sent, frozen=True, tag="box"):
    rect: list[float]
    colour: str
    radius: float
    line: float = 0.0


class TextMark(Sent, frozen=True, tag="text"):
    rect: list[float]
    text: str
    size: int
    colour: str
    bold: bool = False
    align: str = "center"
    wrap: bool = False
    shorter: tuple[str, ...] = ()
    name: str = ""  # A readout has one.


class ShapeMark(Sent, frozen=True, tag="shape"):
    centre: list[float]
    path: str  # It is written as SVG has it.
    colour: str


SentMark = BoxMark | TextMark | ShapeMark


class Picture(Sent, frozen=True):
    """Holds the board's Table view."""

    width: float
    height: float
    stretch: float  # It may be drawn this many times as tall, or as wide, as its own shape.
    marks: list[SentMark]
    slim_line: str


class Scoreboard(Sent, frozen=True):
    """Every phone is shown the same scoreboard."""

    play: str
    title: str
    accent: str
    seats: list[Seat]
    picture: Picture
    last: str  # This is the latest entry, in words.


class PhoneKey(Sent, frozen=True):
    id: str
    label: str
    is_live: bool = True
    # The basis is what the key takes for granted. If that has changed, a press is refused.
    basis: str = ""
    is_main: bool = False
    pad: "PhonePad | None" = None
    picker: "Picker | None" = None


class PhonePad(Sent, frozen=True):
    """The key asks for a number."""

    title: str
    verb: str
    typed: str = ""
    hint: str = ""
    then: str = ""  # This is the id of the key whose pad follows.


class Picker(Sent, frozen=True):
    """The key asks for some seats to be ticked, and then for one of these keys to be pressed."""

    title: str
    tick_words: str
    seats: list[int]
    pick_words: str
    keys: list[PhoneKey]


class ScoreBox(Sent, frozen=True):
    key: PhoneKey
    shown: str


class Symbol(Sent, frozen=True):
    id: str
    name: str
    dot: str = ""
    band: int | None = None  # It is None until the symbol is on the track.


class Band(Sent, frozen=True):
    name: str
    initial: str
    fill: str
    ink: str


class ShownHand(Sent, frozen=True):
    """These are the last cards that the device has scored for the phone's own seat."""

    round: int
    cards: tuple[tuple[str, ...], ...]


class OustPicker(Sent, frozen=True):
    """Its first key opens a page with a key for each symbol."""

    key: PhoneKey
    note: str
    keys: list[list[PhoneKey]]  # They are in the order of the hand's symbols.


class HandPicker(Sent, frozen=True):
    """Holds all that the page needs to count cards that the device has not seen."""

    titles: list[str]  # Each card has a title.
    symbols: list[list[Symbol]]  # A card has one symbol from each list.
    bands: list[Band]
    unplaced: list[str]  # There is a sentence for each count of symbols with no band.
    reveal: PhoneKey
    oust: OustPicker
    round: int
    about: str = ""  # It says how the cards stand to the device's scores.
    shown: ShownHand | None = None
    score: tuple[int, ...] | None = None  # Once the seat is scored, each band has its number.


class Actions(Sent, frozen=True):
    keys: list[PhoneKey] = []
    boxes: list[ScoreBox] = []
    hand: HandPicker | None = None


class OwnView(Struct, frozen=True):
    """Holds what only one phone is shown."""

    answered: int  # This is the number of its latest request.
    refusals: list[tuple[int, str]]  # These numbers were refused, for these reasons.
    seat: int | None = None
    actions: Actions = Actions()
    undo: PhoneKey | None = None
    news: str = ""  # This says why it has no seat, or how to get the one that it asked for.
