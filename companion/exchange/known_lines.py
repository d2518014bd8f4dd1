"""Spares a backup from replaying the plays that the stick already has, just as they are here.

A record has one play to a line. Beside it on the stick, an index says which stored play each line
was made from. A line that is changed in any way is not in the index, and is checked in full.
"""

import io
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import msgspec

from companion.exchange.record import FORMAT, LARGEST_PLAY, play_as_line
from companion.storage.database import Database

LARGEST_INDEX = 2**25  # This is in bytes.
BETWEEN_PLAYS = b",\n"

Source = tuple[bytes, int]  # This is a stored play's id, and its checksum.


class Place(NamedTuple):
    start: int
    length: int


def _digest(line: bytes) -> bytes:
    """Another format writes a play differently, so its lines are never known."""
    return sha256(b"%d %b" % (FORMAT, line)).digest()[:16]


def _read_index(file: Path) -> dict[bytes, Source]:
    with suppress(OSError, ValueError), file.open("rb") as index:
        return msgspec.msgpack.decode(index.read(LARGEST_INDEX), type=dict[bytes, Source])
    return {}


class KnownLines:
    def __init__(self, ours: Database, record: Path, index: Path) -> None:
        self._ours = ours
        self._record = record
        self._index = _read_index(index)
        self._places: dict[Source, Place] = {}
        self._new_index: dict[bytes, Source] = {}

    # Reading the last backup

    def left_out_of(self, record: BinaryIO) -> io.BufferedReader:
        """Returns the record without the known lines. It is sound only if the whole one is."""
        return io.BufferedReader(_Joined(self._unknown_lines(record)))

    def _unknown_lines(self, record: BinaryIO) -> Iterator[bytes]:
        our_plays = self._ours.checksums().items()
        start = 0
        while line := record.readline(LARGEST_PLAY):
            play = line.removesuffix(BETWEEN_PLAYS)
            source = self._index.get(_digest(play))
            if source and source in our_plays:
                self._places[source] = Place(start, len(play))
            else:
                yield line
            start += len(line)

    # Writing the next

    def lines_for(self, ids: list[bytes]) -> Iterator[bytes]:
        checksums = self._ours.checksums()
        with self._record.open("rb") if self._places else io.BytesIO() as record:
            for id_ in ids:
                source = (id_, checksums[id_])
                line = self._line_on_stick(source, record) or play_as_line(self._ours.read(id_))
                self._new_index[_digest(line)] = source
                yield line

    def _line_on_stick(self, source: Source, record: BinaryIO) -> bytes | None:
        if source not in self._places:
            return None
        start, length = self._places[source]
        record.seek(start)
        line = record.read(length)
        # A failing stick may not give the same bytes twice.
        return line if self._index.get(_digest(line)) == source else None

    def new_index(self) -> bytes:
        return msgspec.msgpack.encode(self._new_index)


class _Joined(io.RawIOBase):
    """Reads pieces as one file, so that they are never all in memory."""

    def __init__(self, pieces: Iterator[bytes]) -> None:
        self._pieces = pieces
        self._piece = io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if count := self._piece.readinto(buffer):
            return count
        self._piece = io.BytesIO(next(self._pieces, b""))
        return self._piece.readinto(buffer)
