"""These messages pass between a phone, the server and the app. Each is one line of JSON."""

from typing import Annotated

from msgspec import Meta, Raw, Struct

# From a phone to the server


class Hello(Struct, frozen=True, tag="hello"):
    """A phone asks to be let in. It gives the code until it has a token."""

    token: str = ""
    code: str = ""


class Ping(Struct, frozen=True, tag="ping"):
    """A phone asks for a sign of life."""


class Request(Struct, frozen=True, tag="request"):
    """A player has pressed a key that the device offered."""

    number: Annotated[int, Meta(ge=1, le=2**53)]  # It rises, so that a repeat is known.
    at: float  # The key was pressed at this time, by the server's clock as the phone reckons it.
    play: str
    seat: int | None
    key: str
    heard: int = 0  # The phone has had the answers to its requests up to this number.
    basis: str = ""
    typed: Annotated[str, Meta(pattern=r"^[0-9−+×]*\Z")] = ""
    ticked: tuple[int, ...] = ()
    cards: tuple[tuple[str, ...], ...] = ()


# From the server to the app


class Listening(Struct, frozen=True, tag="listening"):
    port: int | None  # It is None while the server is down.


class Joined(Struct, frozen=True, tag="joined"):
    """A new phone has given the code, and waits for an update that has its token."""

    code: str
    token: str


class Online(Struct, frozen=True, tag="online"):
    tokens: frozenset[str]  # These phones have a connection, or are being let in.


class Asked(Struct, frozen=True, tag="asked"):
    token: str
    request: Request
    is_late: bool = False


Report = Listening | Joined | Online | Asked


# From the app to the server


class Update(Struct, frozen=True):
    """The app says how things stand. Each update is whole, so only the latest matters."""

    code: str
    has_room: bool
    look: Raw  # This holds the colours, badges and words.
    table: Raw  # This is a Scoreboard, or null while no play is open.
    phones: dict[str, Raw]  # Each phone's token leads to its OwnView.
    removed: dict[str, Raw] = {}  # These phones are shut out, but are owed their last answers.
    is_last: bool = False  # Phones have been turned off.
