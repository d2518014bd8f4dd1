"""The hotspot's name and password, which stay on this card alone."""

import secrets
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from companion.basics.files import PRIVATE_MODE, write_whole

LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # None of these can be mistaken for another.


def _random_letters(count: int) -> str:
    return "".join(secrets.choice(LETTERS) for _letter in range(count))


class HotspotNotes(Struct, frozen=True):
    name: Annotated[str, Meta(pattern=r"\A[ -~]{1,32}\Z")]
    password: Annotated[str, Meta(pattern=r"\A[ -~]{8,63}\Z")]
    is_wanted: bool = False  # It is to come back with the phones, after a restart.

    def __repr__(self) -> str:
        return f"HotspotNotes({self.name!r})"

    @classmethod
    def read(cls, file: Path) -> "HotspotNotes":
        """Makes new notes if there are none. The name differs from that of a device next door."""
        with suppress(OSError, ValueError):
            return msgspec.json.decode(file.read_bytes(), type=cls)
        return cls(f"Table Companion {_random_letters(4).upper()}", _random_letters(12))

    def write(self, file: Path) -> None:
        write_whole(file, msgspec.json.encode(self), PRIVATE_MODE)
