"""What is true of this one device, and so must not travel with its games."""

from contextlib import suppress

import msgspec
from msgspec import Struct

from companion.basics.files import write_whole
from companion.storage.folder import Folder


class OwnNotes(Struct, frozen=True, omit_defaults=True):
    sticks: tuple[str, ...] = ()  # These have been chosen for backups.
    backed_up: int | None = None  # The last backup to any of them was at this time.
    clock_set_in: str = ""  # This is the id of the boot in which the clock was set.

    @classmethod
    def read(cls, folder: Folder) -> "OwnNotes":
        """Returns blank notes if they are lost, so a stick must then be chosen again."""
        with suppress(OSError, ValueError):
            return msgspec.json.decode(folder.own_notes.read_bytes(), type=cls)
        return cls()

    def write(self, folder: Folder) -> None:
        write_whole(folder.own_notes, msgspec.json.encode(self))
