"""Who may play by phone. It is kept in a file of its own, which no backup or export reads."""

import secrets
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from companion.basics.files import draft_of, sync, write_whole

LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that is mistaken for another
CODE_LENGTH = 16  # 79 bits
USUAL_PORT = 8642


def new_code() -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(CODE_LENGTH))


class Phone(Struct):
    play: str = ""  # in which it has that seat
    seat: int | None = None
    name: str = ""  # by which it finds its seat in the next play


class Party(Struct):
    active: float  # the date, to within a few minutes, at which anyone last played
    code: str = msgspec.field(default_factory=new_code)
    port: int = USUAL_PORT
    phones: dict[str, Phone] = {}  # by their tokens


def read(file: Path) -> Party | None:
    with suppress(OSError, ValueError):
        return msgspec.json.decode(file.read_bytes(), type=Party)
    return None


def write(file: Path, party: bytes) -> None:
    try:
        write_whole(file, party, mode=0o600)
    except OSError:
        forget(file)  # or a restart would let a dropped phone back in


def forget(file: Path) -> None:
    with suppress(OSError):
        file.unlink(missing_ok=True)
        draft_of(file).unlink(missing_ok=True)
        sync(file.parent)
