"""What a phone is shown. Every word and every decision is the device's."""

from msgspec import Struct


class Sent(Struct, frozen=True, omit_defaults=True):
    pass


class Tile(Sent, frozen=True):
    name: str
    colour: str
    score: str = ""
    about: str = ""
    is_lit: bool = False


class Seat(Sent, frozen=True):
    name: str
    colour: str
    is_free: bool


class Headline(Sent, frozen=True):
    words: str
    figure: str = ""
    is_urgent: bool = False


class Scoreboard(Sent, frozen=True):
    """The same on every phone."""

    play: str
    title: str
    accent: str
    seats: list[Seat]
    tiles: list[Tile]
    last: str
    headline: Headline | None = None


class PhoneKey(Sent, frozen=True):
    id: str
    label: str
    is_live: bool = True
    basis: str = ""  # what it takes for granted; if that has changed, the press is refused
    is_main: bool = False
    pad: "PhonePad | None" = None
    picker: "Picker | None" = None


class PhonePad(Sent, frozen=True):
    """The key asks for a number."""

    title: str
    verb: str
    typed: str = ""
    hint: str = ""
    then: str = ""  # the id of the key whose pad follows


class Picker(Sent, frozen=True):
    """The key asks for some seats to be ticked, and then for one of more keys."""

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
    band: int | None = None  # until it is on the track


class Band(Sent, frozen=True):
    name: str
    initial: str
    fill: str
    ink: str


class HandPicker(Sent, frozen=True):
    """All that the page needs to count cards that the device has not seen."""

    titles: list[str]  # one for each card
    symbols: list[list[Symbol]]  # a card has one from each list
    bands: list[Band]
    unplaced: list[str]  # the sentence for each count of symbols with no band
    reveal: PhoneKey
    is_scored: bool


class Actions(Sent, frozen=True):
    keys: list[PhoneKey] = []
    boxes: list[ScoreBox] = []
    hand: HandPicker | None = None


class Own(Struct, frozen=True):
    answered: int  # the number of its latest request
    refusal: tuple[int, str]  # the latest one that was refused, and why
    seat: int | None
    actions: Actions
    undo: PhoneKey | None
