"""The play record: JSON that carries plays from one device to another."""

import io
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from functools import cache, lru_cache
from itertools import chain, islice
from typing import Annotated, Any, BinaryIO

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict, replace

from companion.basics.refusal import Refused, within
from companion.exchange import bg_stats
from companion.exchange.json_stream import JsonStream, TooLong
from companion.games import entry_types
from companion.games.base import Changes, Setup
from companion.games.names import LONGEST_TITLE
from companion.games.setups import check_setup, with_every_rule
from companion.play import LONGEST_JOURNAL, MOST_ENTRIES, Operation, Play, Redo, Strike, Undo
from companion.storage import labels
from companion.storage.merge import MARK
from companion.storage.preferences import Preferences
from companion.storage.repair.version2 import with_late_names
from companion.storage.stored import (
    LATEST_START,
    LONGEST_ID,
    UNFILED,
    YEARS,
    Copy,
    Deletion,
    PlayInfo,
    Stored,
    encode_journal,
)
from language import CONTROLS, _, day_in_words

FORMAT = 3
LARGEST_PLAY = 80 * 2**20  # characters; the longest play that the rules allow takes less
LARGEST_PREFERENCES = 16 * 2**20
LARGEST_LOGGED = 4 * 2**20  # This is for any one thing in a BG Stats export.
LONGEST_WORD = 1000
# Letter case matters nowhere else.
TYPED_AS_IS = (
    "id",
    "players",
    "title",
    "started",
    "names",
    "titles",
    "name",
    "of",
    "renamed",
    "entered",
    "anonymousname",
)

MOST = 10**9
Count = Annotated[int, Meta(ge=0, le=MOST)]
Journal = Annotated[list[Any], Meta(max_length=LONGEST_JOURNAL)]
Item = Stored | Preferences | bg_stats.Export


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

    def __init__(self, fields: Any, number: int, cause: object, joint: str = ":") -> None:
        self.fields = fields if isinstance(fields, dict) else {}
        self.cause = cause
        id_ = self.fields.get("id")
        place = f"play {id_[:LONGEST_ID]!r}" if isinstance(id_, str) else f"play {number}"
        super().__init__(f"{place}{joint} {cause}")

    def in_players_words(self) -> str:
        game = self.fields.get("title") or str(self.fields.get("game", "?")).title()
        try:
            day = day_in_words(datetime.fromisoformat(self.fields["started"]).astimezone())
        except (KeyError, TypeError, ValueError, OverflowError):
            day = _("no date")
        play = f"{str(game)[:LONGEST_TITLE]}, {day}"
        return _("{play} cannot be read: {cause}", play=play, cause=self.cause)


class StoredResult(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """Marks a play that cannot be replayed, and says how it stood."""

    length: Count = 0
    finished: bool = False
    reached: Count = 0
    places: tuple[Annotated[int, Meta(ge=1, le=99)], ...] = ()
    totals: tuple[Annotated[int, Meta(ge=-(10**12), le=10**12)] | None, ...] = ()
    changes: Changes | None = None
    final_rules: dict[str, int] | None = None


class Recorded(Setup, frozen=True, kw_only=True):
    id: str
    started: Annotated[datetime, Meta(tz=True)] | None = None
    filed: Annotated[int, Meta(ge=0, le=2 * LATEST_START)] | None = None
    revision: Count = 0
    revisions: dict[Annotated[str, Meta(pattern=labels.PATTERN)], Count] = {}  # noqa: RUF012
    deleted: bool = False
    unfinished_at: Count | None = None
    renamed: tuple[tuple[str, str], ...] = ()  # Format 2 has this in place of `late_names`.
    seconds: Count = 0
    details: dict[Annotated[str, Meta(pattern=r"^[a-z_]{1,30}\Z")], bool] = {}  # noqa: RUF012 - msgspec copies the default
    ignored: bool = False
    anonymous: tuple[int, ...] = ()
    stored_result: StoredResult | None = None
    entries: Annotated[list[Any], Meta(max_length=MOST_ENTRIES)] | None = None
    journal: Journal | None = None


class Deleted(Struct, forbid_unknown_fields=True):
    """A deletion that came from format 2, without its play."""

    id: str
    deleted: bool
    revision: Count = 1
    unfinished_at: Count | UnsetType = UNSET


# Writing


def write_record(plays: Iterable[Stored], preferences: Preferences | None, out: BinaryIO) -> None:
    """One play a line, so that many plays are never in memory whole."""
    out.write(b'{"format": %d, ' % FORMAT)
    if preferences:
        out.write(b'"preferences": %b,\n' % _line(preferences.valid_part()))
    out.write(b'"plays": [')
    for number, play in enumerate(plays):
        out.write((b",\n" if number else b"\n") + _line(_recorded(play)))
    out.write(b"\n]}\n")


def _line(value: Struct) -> bytes:
    line = msgspec.json.format(msgspec.json.encode(value), indent=0)
    if line.isascii() and b"\x7f" not in line:
        return line
    return re.sub(CONTROLS, lambda found: f"\\u{ord(found[0]):04x}", line.decode()).encode()


def _recorded(stored: Stored) -> Recorded | Deleted:
    if isinstance(stored, Deletion):
        at = stored.unfinished_at
        return Deleted(stored.id, True, min(stored.revision, MOST), UNSET if at is None else at)
    info = stored.info
    about = Recorded(
        **asdict(info.setup),
        id=info.id,
        started=info.date,
        filed=info.filed,
        revision=min(info.revision, MOST),
        revisions={label: min(revision, MOST) for label, revision in info.revisions.items()},
        deleted=info.deleted,
        unfinished_at=info.deleted_at,
        seconds=min(info.seconds, MOST),
        details=info.details,
        ignored=info.ignored,
        anonymous=info.anonymous,
    )
    if play := stored.replayed():
        return replace(about, entries=play.entries, journal=play.journal)
    result = StoredResult(*(getattr(info, name) for name in StoredResult.__struct_fields__))
    lines = None if stored.journal is None else list(map(msgspec.Raw, stored.journal.splitlines()))
    return replace(about, stored_result=result, journal=lines)


# Reading


def read_record(file: io.BufferedReader) -> Iterator[Item]:
    """Reads a record or a BG Stats export. Nothing is certain until the last item is read."""
    stream = JsonStream(file, _folded)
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
        if isinstance(item, bg_stats.Export):
            yield from (logged.copy for logged in item.plays())
        elif isinstance(item, Copy) and not item.info.deleted:
            yield item


def _items(stream: JsonStream) -> Iterator[Item]:
    if stream.peek() != "{":
        raise WrongFile
    seen: dict[str, Any] = {}
    keys = stream.keys(LONGEST_WORD)
    try:
        first_key = list(islice(keys, 1))
    except (ValueError, TooLong) as cause:
        raise WrongFile(str(cause)) from None
    for key in chain(first_key, keys):
        key = _new_field(seen, key)
        if not seen and key in bg_stats.KEYS:
            yield _export(stream, bg_stats.Export(), chain([key], keys))
            return
        if key == "plays":
            plays = _list_of_plays(stream)
            head = list(islice(plays, 1))
            if not seen and any(map(bg_stats.is_a_play, head)):
                export = bg_stats.Export()
                export.take(key, chain(head, plays))
                yield _export(stream, export, keys)
                return
            if "format" not in seen and head and not isinstance(head[0], dict):
                raise WrongFile
            yield from _plays(chain(head, plays))
        elif key == "format":
            _check_format(stream.value(LONGEST_WORD))
        elif key == "preferences":
            error = RecordError if "format" in seen else WrongFile
            yield _preferences(stream.value(LARGEST_PREFERENCES), error)
        else:
            unknown = _("unknown field `{key}`", key=key[:40])
            raise RecordError(unknown) if "format" in seen else WrongFile(unknown)
        seen[key] = True
    if missing := sorted({"format", "plays"} - set(seen)):
        raise WrongFile(_("it has no `{key}`", key=missing[0]))


def _list_of_plays(stream: JsonStream) -> Iterator[Any]:
    if stream.peek() != "[":
        raise WrongFile(_("`plays` must be a list"))
    return stream.items(LARGEST_PLAY)


def _check_format(version: Any) -> None:
    if type(version) is not int or not 1 <= version <= FORMAT:
        given = f"{version!r:.40}"
        error = RecordError if type(version) is int else WrongFile
        raise error(
            _("this release reads formats 1 to {latest}, not {given}", latest=FORMAT, given=given)
        )


def _export(stream: JsonStream, export: bg_stats.Export, keys: Iterator[str]) -> bg_stats.Export:
    """Reads the rest of a BG Stats export."""
    for key in map(_word, keys):
        if stream.peek() == "[":
            export.take(key, stream.items(LARGEST_LOGGED))
        else:
            stream.value(LARGEST_LOGGED)
    if missing := sorted({"players", "games", "plays"} - export.lists.keys()):
        raise WrongFile(_("it has no `{key}`", key=missing[0]))
    return export


def _preferences(fields: Any, error: type[RecordError]) -> Preferences:
    try:
        preferences = msgspec.convert(fields, Preferences)
        msgspec.json.encode(preferences)  # half of a surrogate pair could not be stored
        preferences.check()
    except (msgspec.ValidationError, UnicodeError, Refused) as cause:
        raise error(f"preferences: {cause}") from None
    return preferences


def _plays(items: Iterator[Any]) -> Iterator[Stored]:
    seen = set()
    for number, fields in enumerate(items, start=1):
        try:
            play = _play(fields)
        except _BadEntry as bad:
            raise BadPlay(fields, number, bad, joint=",") from None
        except (msgspec.ValidationError, UnicodeError, Refused) as cause:
            raise BadPlay(fields, number, cause) from None
        if play.id in seen:
            raise BadPlay(fields, number, _("another play in this record has the same id"))
        seen.add(play.id)
        yield play


class _BadEntry(Exception):
    pass


def _new_field(fields: dict[str, Any], key: str) -> str:
    key = _word(key)
    if key in fields:
        raise RecordError(f"the field {key[:40]!r} is given twice in one object")
    return key


def _folded(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        key = _new_field(fields, key)
        fields[key] = value if key in TYPED_AS_IS else _words(value)
    return fields


def _words(value: Any) -> Any:
    if isinstance(value, str):
        return _word(value)
    if isinstance(value, list):
        return [_words(item) for item in value]
    return value


@lru_cache(maxsize=1024)  # also makes each of a long play's many equal words one string
def _word(text: str) -> str:
    return text.strip().lower()


def _play(fields: Any) -> Stored:
    is_deletion = isinstance(fields, dict) and fields.get("deleted") is True
    is_deletion = is_deletion and "game" not in fields
    found = msgspec.convert(fields, Deleted) if is_deletion else msgspec.convert(fields, Recorded)
    found.id.encode()  # half of a surrogate pair could not be stored
    within(len(re.sub(MARK, "", found.id) or found.id), 1, LONGEST_ID, "The id’s length")
    if isinstance(found, Deleted):
        at = found.unfinished_at
        return Deletion(found.id, found.revision, None if at is UNSET else at)
    copy = _copy(found)
    if not found.renamed:
        return copy
    info = with_late_names(copy.info, found.renamed)
    check_setup(info.setup)
    return Copy(info, copy.journal, copy.is_outline)


def _copy(found: Recorded) -> Copy:
    info = _info(found)
    if found.stored_result:
        return _without_replay(info, found.stored_result, found.journal)
    if found.journal is None:
        if found.entries is None:
            raise Refused("it needs `entries`")
        return Copy.of(info, _replay(info.setup, found.entries, "entry"), is_outline=True)
    play = _replay(info.setup, found.journal, "journal line")
    is_plain = found.entries == found.journal and len(play.steps) == len(play.journal)
    entries = None if is_plain else found.entries
    if entries is not None and _replay(info.setup, entries, "entry").entries != play.entries:
        raise Refused("`entries` is not what `journal` leads to; to edit them, remove `journal`")
    return Copy.of(info, play)


def _info(found: Recorded) -> PlayInfo:
    setup = Setup(**{name: getattr(found, name) for name in Setup.__struct_fields__})
    check_setup(setup)
    for seat in found.anonymous:
        within(seat, 0, len(setup.players) - 1, "An anonymous seat")
    started = None
    if found.started:
        within(found.started.year, YEARS[0], YEARS[-1], "The year")
        within(found.started.astimezone(UTC).year, YEARS[0], YEARS[-1], "The year in UTC")
        started = int(found.started.timestamp())
    return PlayInfo(
        found.id,
        with_every_rule(setup, is_new=False),
        started,
        UNFILED if found.filed is None else found.filed,
        deleted=found.deleted,
        deleted_at=found.unfinished_at if found.deleted else None,
        revision=found.revision,
        revisions=_later_revisions(found),
        seconds=found.seconds,
        details=found.details,
        ignored=found.ignored,
        anonymous=tuple(sorted(set(found.anonymous))),
    )


def _later_revisions(found: Recorded) -> dict[str, int]:
    """Raising `revision` by hand overrules the labels' own revisions."""
    revisions = sorted(found.revisions.items())
    return {label: revision for label, revision in revisions if revision >= found.revision}


def _without_replay(info: PlayInfo, result: StoredResult, journal: list[Any] | None) -> Copy:
    info = replace(info, **asdict(result))
    check_setup(info.final_setup)
    if not len(info.places) == len(info.totals) == len(info.final_setup.players) * info.finished:
        raise Refused("a finished play’s stored result needs a place and a total for each seat")
    copy = Copy(info, None if journal is None else encode_journal(journal))
    play = copy.replayed()  # Perhaps this release can.
    return Copy.of(info, play) if play else copy


def _replay(setup: Setup, items: list[Any], what: str) -> Play:
    play, types = Play(setup), _types_by_tag(setup.game, has_undos=what != "entry")
    for position, item in enumerate(items, start=1):
        tag = item.get("type") if isinstance(item, dict) else None
        if not isinstance(tag, str) or tag not in types:
            given = f"not {tag[:40]!r}" if isinstance(tag, str) else "and it has none"
            raise _BadEntry(
                f"{what} {position}: its type must be one of {', '.join(types)}, {given}"
            )
        try:
            play.do(msgspec.convert(item, types[tag]))
        except (msgspec.ValidationError, UnicodeError, Refused) as cause:
            raise _BadEntry(f"{what} {position} ({tag}): {cause}") from None
    return play


@cache
def _types_by_tag(game: str, has_undos: bool) -> dict[str, type[Operation]]:
    kinds = (*entry_types(game), *((Undo, Redo, Strike) if has_undos else ()))
    return {str(kind.__struct_config__.tag): kind for kind in kinds}
