"""What is true of this one device, and so must not travel with its games."""

from contextlib import suppress

import msgspec
from msgspec import Struct

from companion.basics.files import write_whole
from companion.storage.folder import Folder


class OwnNotes(Struct, frozen=True, omit_defaults=True):
    sticks: tuple[str, ...] = ()  # those chosen for backups
    backed_up: int | None = None  # when, to any of them
    clock_set_in: str = ""  # which boot

    @classmethod
    def read(cls, folder: Folder) -> "OwnNotes":
        """If they are lost, no stick is written to until one is chosen again."""
        with suppress(OSError, ValueError):
            return msgspec.json.decode(folder.own_notes.read_bytes(), type=cls)
        return cls()

    def write(self, folder: Folder) -> None:
        write_whole(folder.own_notes, msgspec.json.encode(self))
