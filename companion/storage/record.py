"""The play record: JSON that carries plays from one device to another."""

import json
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from functools import cache, lru_cache
from typing import Annotated, Any, BinaryIO

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict

from companion.games import entry_types
from companion.games.base import Entry, Refused, Setup, within
from companion.play import MOST_ENTRIES, Play
from companion.storage.card import YEARS, Card

FORMAT = 1
LARGEST = 64 * 2**20
MOST_PLAYS = 100_000
TYPED_AS_IS = ("id", "players", "title", "started")  # letter case matters nowhere else


class RecordError(Exception):
    """A record cannot be read. The message names the place and the cause."""


class Record(Struct, forbid_unknown_fields=True):
    format: int
    plays: Annotated[list[dict[str, Any]], Meta(max_length=MOST_PLAYS)]


class Recorded(Setup, frozen=True, kw_only=True):
    id: Annotated[str, Meta(min_length=1, max_length=200)]
    started: Annotated[datetime, Meta(tz=True)] | None = None
    seconds: Annotated[int, Meta(ge=0, le=10**9)] = 0
    details: dict[Annotated[str, Meta(pattern=r"^[a-z_]{1,30}\Z")], bool] = {}  # noqa: RUF012 - msgspec copies the default
    entries: Annotated[list[Any], Meta(max_length=MOST_ENTRIES)]


def recorded(card: Card, play: Play) -> Recorded:
    return Recorded(
        **asdict(card.setup),
        id=card.id,
        started=card.date,
        seconds=card.seconds,
        details=card.details,
        entries=play.entries,
    )


def write_record(plays: Iterable[tuple[Card, Play]], out: BinaryIO) -> None:
    """One play a line, so that a long shelf is never in memory whole."""
    out.write(b'{"format": %d, "plays": [' % FORMAT)
    for number, (card, play) in enumerate(plays):
        line = msgspec.json.format(msgspec.json.encode(recorded(card, play)), indent=0)
        out.write((b",\n" if number else b"\n") + line)
    out.write(b"\n]}\n")


def read_record(file: BinaryIO) -> Iterator[tuple[Card, Play]]:
    """Each play, replayed. Nothing is certain until the last one has been read."""
    plays = _parse(file).plays
    seen = set()
    for number, fields in enumerate(plays, start=1):
        place = f"play {number}"
        if isinstance(id_ := fields.get("id"), str):
            place = f"play {id_[:200]!r}"
        try:
            card, play = _replay(fields)
        except _BadEntry as bad:
            raise RecordError(f"{place}, {bad}") from None
        except (msgspec.ValidationError, UnicodeError, Refused) as cause:
            raise RecordError(f"{place}: {cause}") from None
        if card.id in seen:
            raise RecordError(f"{place}: another play in this record has the same id")
        seen.add(card.id)
        fields.clear()
        yield card, play


class _BadEntry(Exception):
    pass


def _parse(file: BinaryIO) -> Record:
    data = file.read(LARGEST + 1)
    if len(data) > LARGEST:
        raise RecordError(f"a record may be at most {LARGEST // 2**20} MB")
    try:
        fields = json.loads(data, object_pairs_hook=_folded)
        version = fields.get("format") if isinstance(fields, dict) else None
        if isinstance(version, int) and version != FORMAT:
            raise RecordError(f"this release reads format {FORMAT}, not format {version}")
        return msgspec.convert(fields, Record)
    except RecursionError:
        raise RecordError("it is nested far deeper than a record’s 7 levels") from None
    except msgspec.ValidationError as cause:
        raise RecordError(f"not a play record: {cause}") from None
    except UnicodeError as cause:
        raise RecordError(f"save it as UTF-8 text: {cause}") from None
    except ValueError as cause:
        raise RecordError(f"not valid JSON: {cause}") from None


def _folded(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = {}
    for key, value in pairs:
        key = _word(key)
        if key in fields:
            raise RecordError(f"the field {key[:40]!r} is given twice in one object")
        fields[key] = value if key in TYPED_AS_IS else _words(value)
    return fields


def _words(value: Any) -> Any:
    if isinstance(value, str):
        return _word(value)
    if isinstance(value, list):
        return [_words(item) for item in value]
    return value


@lru_cache(maxsize=1024)  # also makes each of a large record's many equal words one string
def _word(text: str) -> str:
    return text.strip().lower()


def _replay(fields: dict[str, Any]) -> tuple[Card, Play]:
    found = msgspec.convert(fields, Recorded)
    found.id.encode()  # half of a surrogate pair could not be stored
    setup = Setup(**{name: getattr(found, name) for name in Setup.__struct_fields__})
    play = Play(setup)
    types = _types_by_tag(setup.game)
    for position, entry in enumerate(found.entries, start=1):
        tag = entry.get("type") if isinstance(entry, dict) else None
        if not isinstance(tag, str) or tag not in types:
            given = f"not {tag[:40]!r}" if isinstance(tag, str) else "and it has none"
            raise _BadEntry(
                f"entry {position}: its type must be one of {', '.join(types)}, {given}"
            )
        try:
            play.do(msgspec.convert(entry, types[tag]))
        except (msgspec.ValidationError, UnicodeError, Refused) as cause:
            raise _BadEntry(f"entry {position} ({tag}): {cause}") from None
    started = None
    if found.started:
        within(found.started.year, YEARS[0], YEARS[-1], "The year")
        within(found.started.astimezone(UTC).year, YEARS[0], YEARS[-1], "The year in UTC")
        started = int(found.started.timestamp())
    card = Card(found.id, setup, started, seconds=found.seconds, details=found.details)
    return card.summing_up(play.state), play


@cache
def _types_by_tag(game: str) -> dict[str, type[Entry]]:
    return {str(kind.__struct_config__.tag): kind for kind in entry_types(game)}
