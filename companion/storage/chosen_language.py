"""The device's language. It has a file of its own, to be known before the games are opened."""

from contextlib import suppress

from companion.basics.files import write_whole
from companion.storage.folder import Folder
from language import ENGLISH, LANGUAGES


def read(folder: Folder) -> str:
    with suppress(OSError, ValueError):
        code = folder.language.read_text("utf-8-sig").strip().lower()
        if code in LANGUAGES:
            return code
    return ENGLISH


def write(folder: Folder, code: str) -> None:
    write_whole(folder.language, f"{code}\n".encode())
