"""Copies score sheets into a folder, on the card or on a stick, with one file for each title."""

import re
from contextlib import suppress
from itertools import count
from pathlib import Path

from companion.basics.refusal import Refused
from companion.exchange.checked_files import replace_checked
from companion.games.names import identity
from companion.sheets.sheet_files import content_as, read_sheet, sheet_files

NOT_ON_FAT = r'[<>:"\\|?*\x00-\x1f]'


class SheetFolder:
    """Knows a folder's sheets by title. It reads each file once, however many are then added."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._by_title: dict[str, Path] = {}
        self._names = {file.name.casefold() for file in path.glob("*")}  # FAT ignores case.
        for file in sheet_files(path):
            with suppress(Refused):
                self._by_title.setdefault(identity(read_sheet(file).title), file)

    def file_of(self, title: str) -> Path | None:
        return self._by_title.get(identity(title))

    def put(self, source: Path, title: str) -> None:
        """Puts a sheet in the place of any other of its title, which is kept as NAME.before."""
        self.path.mkdir(exist_ok=True)
        file = self.file_of(title) or self._new_file(source)
        content = content_as(source, file)
        if file.exists():
            old_content = file.read_bytes()
            if old_content != content:
                replace_checked(file.with_name(f"{file.name}.before"), old_content)
        replace_checked(file, content)
        self._by_title[identity(title)] = file

    def put_aside(self, source: Path) -> None:
        """Keeps a file that is not in use under a name that nothing reads."""
        self.path.mkdir(exist_ok=True)
        replace_checked(self.path / f"{_plain_stem(source)}.toml.unused", source.read_bytes())

    def _new_file(self, source: Path) -> Path:
        stem = _plain_stem(source)
        name = f"{stem}.toml"
        numbers = count(2)
        while name.casefold() in self._names:
            name = f"{stem} {next(numbers)}.toml"
        self._names.add(name.casefold())
        return self.path / name


def _plain_stem(file: Path) -> str:
    return re.sub(NOT_ON_FAT, "_", file.stem)
