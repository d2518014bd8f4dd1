"""Reads database version 2, which knew a renamed latecomer by name and not by seat."""

from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from companion.games.base import LateName
from companion.storage.database import VERSION_2_TABLES, Database
from companion.storage.stored import Deletion, PlayInfo


class Version2(Database):
    """Its rows are otherwise today's, so it can salvage a file of either version."""

    version = 2
    tables = VERSION_2_TABLES

    def decode(self, text: bytes) -> PlayInfo | Deletion:
        if b'"renamed":' not in text:
            return super().decode(text)
        fields = msgspec.json.decode(text)
        renamed = fields["setup"].pop("renamed", ())
        return with_late_names(msgspec.convert(fields, PlayInfo), renamed)


def with_late_names(info: PlayInfo, renamed: Iterable[tuple[str, str]]) -> PlayInfo:
    """Gives each new name to the first latecomer who joined under the old one."""
    new_names = dict(renamed)
    joined = info.changes.joined if info.changes else ()
    late_names = []
    for seat, latecomer in enumerate(joined, start=len(info.setup.players)):
        if name := new_names.pop(latecomer.name, None):
            late_names.append(LateName(seat, latecomer.name, name))
    return replace(info, setup=replace(info.setup, late_names=tuple(late_names)))
