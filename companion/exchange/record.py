"""The play record: JSON that carries plays from one device to another."""

import io
import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import chain, islice
from typing import Any, BinaryIO

import msgspec
from msgspec import Struct

from companion.basics.refusal import Refused
from companion.exchange.bg_stats.export import EXPORT_KEYS, BgStatsExport
from companion.exchange.bg_stats.logged import is_a_play
from companion.exchange.json_stream import JsonStream, TooLong
from companion.exchange.letter_case import lowered, lowered_object, new_key
from companion.exchange.recorded_play import BadEntry, as_recorded, as_stored
from companion.games.names import LONGEST_TITLE
from companion.storage.preferences import Preferences
from companion.storage.stored import LONGEST_ID, Copy, Stored
from language import CONTROLS, _, day_in_words

FORMAT = 3
# These limits are in characters.
LARGEST_PLAY = 80 * 2**20  # The longest play that the rules allow takes less.
LARGEST_PREFERENCES = 16 * 2**20
LARGEST_LOGGED = 4 * 2**20  # This is for any one thing in a BG Stats export.
LONGEST_WORD = 1000

_encode = msgspec.json.Encoder(decimal_format="number").encode

Item = Stored | Preferences | BgStatsExport


class RecordError(Exception):
    """A record cannot be read. The message names the place and the cause."""


class Garbled(RecordError):
    """The file is not JSON throughout, so no release can have written it as it is."""


class WrongFile(Garbled):
    def __init__(self, detail: str = "") -> None:
        wanted = _("this is neither a Table Companion record nor a BG Stats export (both are JSON)")
        super().__init__(f"{wanted}: {detail}" if detail else wanted)


class BadPlay(RecordError):
    """The message names the play by its id, which is how it is found in the file."""

    def __init__(self, fields: Any, number: int, cause: object) -> None:
        self.fields = fields if isinstance(fields, dict) else {}
        self.cause = cause
        id_ = self.fields.get("id")
        place = f"play {id_[:LONGEST_ID]!r}" if isinstance(id_, str) else f"play {number}"
        if isinstance(cause, BadEntry):  # Its message goes on to name the entry.
            super().__init__(f"{place}, {cause}")
        else:
            super().__init__(f"{place}: {cause}")

    def in_players_words(self) -> str:
        game = self.fields.get("title") or str(self.fields.get("game", "?")).title()
        try:
            day = day_in_words(datetime.fromisoformat(self.fields["started"]).astimezone())
        except (KeyError, TypeError, ValueError, OverflowError):
            day = _("no date")
        play = f"{str(game)[:LONGEST_TITLE]}, {day}"
        return _("{play} cannot be read: {cause}", play=play, cause=self.cause)


# Writing


def write_record(plays: Iterable[Stored], preferences: Preferences | None, out: BinaryIO) -> None:
    """Writes one play to a line, so that many plays are never in memory whole."""
    write_lines(map(play_as_line, plays), preferences, out)


def play_as_line(play: Stored) -> bytes:
    return _line(as_recorded(play))


def write_lines(plays: Iterable[bytes], preferences: Preferences | None, out: BinaryIO) -> None:
    out.write(b'{"format": %d, ' % FORMAT)
    if preferences:
        out.write(b'"preferences": %b,\n' % _line(preferences.valid_part()))
    out.write(b'"plays": [')
    separator = b"\n"
    for play in plays:
        out.write(separator + play)
        separator = b",\n"
    out.write(b"\n]}\n")


def _line(value: Struct) -> bytes:
    """Returns the value as one line of JSON, with every control character escaped."""
    line = msgspec.json.format(_encode(value), indent=0)
    if line.isascii() and b"\x7f" not in line:  # msgspec has escaped ASCII's other controls.
        return line
    return re.sub(CONTROLS, _escaped, line.decode()).encode()


def _escaped(control: re.Match[str]) -> str:
    return f"\\u{ord(control.group()):04x}"


# Reading


def read_record(file: io.BufferedReader) -> Iterator[Item]:
    """Reads a record or a BG Stats export. Nothing is certain until the last item is read."""
    stream = JsonStream(file, lowered_object)
    try:
        yield from _items(stream)
    except TooLong as error:
        raise RecordError(_too_long(error.longest)) from None
    except Refused as cause:
        raise RecordError(str(cause)) from None
    except MemoryError:
        raise RecordError(_("it holds something too large for this device’s memory")) from None
    except RecursionError:
        raise Garbled(_("it is nested far deeper than a record’s 9 levels")) from None
    except UnicodeError as cause:
        raise WrongFile(_("save it as UTF-8 text ({cause})", cause=cause)) from None
    except ValueError as cause:
        raise Garbled(_("not valid JSON: {cause}", cause=cause)) from None


def _too_long(longest: int) -> str:
    if longest == LARGEST_PLAY:
        return _("one play may take at most {n} MB", n=LARGEST_PLAY // 2**20)
    return str(WrongFile(_("a part of it is far too long")))


def plays_in(file: io.BufferedReader) -> Iterator[Copy]:
    """Reads just the plays that are not deleted."""
    for item in read_record(file):
        if isinstance(item, BgStatsExport):
            yield from (converted.copy for converted in item.plays())
        elif isinstance(item, Copy) and not item.info.deleted:
            yield item


def _items(stream: JsonStream) -> Iterator[Item]:
    """Reads the file as a record, unless its first key or its first play shows it is an export."""
    seen: set[str] = set()
    keys = _top_keys(stream)
    for written_key in keys:
        key = new_key(written_key, seen)
        is_first_key = not seen
        has_format = "format" in seen
        # Until a file has given its format, a fault more likely means that it is no record at all.
        error = RecordError if has_format else WrongFile
        if is_first_key and key in EXPORT_KEYS:
            yield _read_export(stream, BgStatsExport(), chain([key], keys))
            return
        if key == "plays":
            first_play, plays = _peeking(_list_of_plays(stream))
            if is_first_key and any(map(is_a_play, first_play)):
                export = BgStatsExport()
                export.take(key, plays)
                yield _read_export(stream, export, keys)
                return
            if not has_format and not all(isinstance(play, dict) for play in first_play):
                raise WrongFile
            yield from _checked_plays(plays)
        elif key == "format":
            _check_format(stream.value(LONGEST_WORD))
        elif key == "preferences":
            yield _checked_preferences(stream.value(LARGEST_PREFERENCES), error)
        else:
            raise error(_("unknown field `{key}`", key=key[:40]))
        seen.add(key)
    _refuse_if_missing(sorted({"format", "plays"} - seen))


def _top_keys(stream: JsonStream) -> Iterator[str]:
    """Returns the file's keys. Raises WrongFile unless it starts as a JSON object does."""
    if stream.peek() != "{":
        raise WrongFile
    try:
        _first_key, keys = _peeking(stream.keys(LONGEST_WORD))
    except (ValueError, TooLong) as cause:
        raise WrongFile(str(cause)) from None
    return keys


def _peeking(items: Iterator[Any]) -> tuple[list[Any], Iterator[Any]]:
    """Reads one item ahead. Returns a list of that one, if there is any, and all of the items."""
    first = list(islice(items, 1))
    return first, chain(first, items)


def _list_of_plays(stream: JsonStream) -> Iterator[Any]:
    if stream.peek() != "[":
        raise WrongFile(_("`plays` must be a list"))
    return stream.items(LARGEST_PLAY)


def _refuse_if_missing(missing_keys: list[str]) -> None:
    if missing_keys:
        raise WrongFile(_("it has no `{key}`", key=missing_keys[0]))


def _check_format(version: Any) -> None:
    is_a_number = type(version) is int  # isinstance would let true and false through.
    if is_a_number and 1 <= version <= FORMAT:
        return
    given = repr(version)[:40]
    error = RecordError if is_a_number else WrongFile
    raise error(
        _("this release reads formats 1 to {latest}, not {given}", latest=FORMAT, given=given)
    )


def _read_export(stream: JsonStream, export: BgStatsExport, keys: Iterator[str]) -> BgStatsExport:
    """Reads the rest of a BG Stats export."""
    for key in keys:
        if stream.peek() == "[":
            export.take(lowered(key), stream.items(LARGEST_LOGGED))
        else:
            stream.value(LARGEST_LOGGED)  # Only its lists are of use.
    _refuse_if_missing(export.missing_lists())
    return export


def _checked_preferences(fields: Any, error: type[RecordError]) -> Preferences:
    try:
        preferences = msgspec.convert(fields, Preferences)
        msgspec.json.encode(preferences)  # Half of a surrogate pair could not be stored.
        preferences.check()
    except (msgspec.ValidationError, UnicodeError, Refused) as cause:
        raise error(f"preferences: {cause}") from None
    return preferences


def _checked_plays(items: Iterator[Any]) -> Iterator[Stored]:
    seen = set()
    for number, fields in enumerate(items, start=1):
        try:
            play = as_stored(fields)
        except (BadEntry, msgspec.ValidationError, UnicodeError, Refused) as cause:
            raise BadPlay(fields, number, cause) from None
        if play.id in seen:
            raise BadPlay(fields, number, _("another play in this record has the same id"))
        seen.add(play.id)
        yield play
