"""One play as a record has it, and how that is made from a stored play and turned back into one."""

import re
from datetime import UTC, datetime
from functools import cache
from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict, replace

from companion.basics import decimals
from companion.basics.decimals import Points
from companion.basics.refusal import Refused, within
from companion.games import entry_types
from companion.games.base import Changes, Setup
from companion.games.setups import check_setup, with_every_rule
from companion.play import LONGEST_JOURNAL, MOST_ENTRIES, Operation, Play, Redo, Strike, Undo
from companion.storage import labels
from companion.storage.merge import MARK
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

LARGEST_COUNT = 10**9
LARGEST_TOTAL = 10**12
Count = Annotated[int, Meta(ge=0, le=LARGEST_COUNT)]
Label = Annotated[str, Meta(pattern=labels.PATTERN)]
DetailName = Annotated[str, Meta(pattern=r"^[a-z_]{1,30}\Z")]
OperationTypes = dict[str, type[Operation]]  # Each is under its tag.


class BadEntry(Exception):
    """An entry or a line of the journal cannot be replayed. The message says which, and why."""


class StoredResult(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """Marks a play that cannot be replayed, and says how it stood."""

    length: Count = 0
    finished: bool = False
    reached: Count = 0
    places: tuple[Annotated[int, Meta(ge=1, le=99)], ...] = ()
    totals: tuple[Points | None, ...] = ()
    changes: Changes | None = None
    final_rules: dict[str, int] | None = None


class RecordedPlay(Setup, frozen=True, kw_only=True):
    id: str
    started: Annotated[datetime, Meta(tz=True)] | None = None
    filed: Annotated[int, Meta(ge=0, le=2 * LATEST_START)] | None = None
    revision: Count = 0
    revisions: dict[Label, Count] = {}  # noqa: RUF012 - msgspec copies the default.
    deleted: bool = False
    unfinished_at: Count | None = None
    renamed: tuple[tuple[str, str], ...] = ()  # Format 2 has this in place of `late_names`.
    seconds: Count = 0
    details: dict[DetailName, bool] = {}  # noqa: RUF012 - msgspec copies the default.
    ignored: bool = False
    unopposed: bool = False
    anonymous: tuple[int, ...] = ()
    stored_result: StoredResult | None = None
    entries: Annotated[list[Any], Meta(max_length=MOST_ENTRIES)] | None = None
    journal: Annotated[list[Any], Meta(max_length=LONGEST_JOURNAL)] | None = None


class RecordedDeletion(Struct, forbid_unknown_fields=True):
    """Holds a deletion that came from format 2, without its play."""

    id: str
    deleted: bool
    revision: Count = 1
    unfinished_at: Count | UnsetType = UNSET


# From a stored play


def as_recorded(stored: Stored) -> RecordedPlay | RecordedDeletion:
    if isinstance(stored, Deletion):
        return _recorded_deletion(stored)
    recorded = _recorded_info(stored.info)
    if play := stored.replayed():
        return replace(recorded, entries=play.entries, journal=play.journal)
    result = {name: getattr(stored.info, name) for name in StoredResult.__struct_fields__}
    journal = None
    if stored.journal is not None:
        journal = [msgspec.Raw(line) for line in stored.journal.splitlines()]
    return replace(recorded, stored_result=StoredResult(**result), journal=journal)


def _recorded_deletion(deletion: Deletion) -> RecordedDeletion:
    return RecordedDeletion(
        deletion.id,
        deleted=True,
        revision=_capped(deletion.revision),
        unfinished_at=UNSET if deletion.unfinished_at is None else deletion.unfinished_at,
    )


def _recorded_info(info: PlayInfo) -> RecordedPlay:
    return RecordedPlay(
        **asdict(info.setup),
        id=info.id,
        started=info.date,
        filed=info.filed,
        revision=_capped(info.revision),
        revisions={label: _capped(revision) for label, revision in info.revisions.items()},
        deleted=info.deleted,
        unfinished_at=info.deleted_at,
        seconds=_capped(info.seconds),
        details=info.details,
        ignored=info.ignored,
        unopposed=info.unopposed,
        anonymous=info.anonymous,
    )


def _capped(count: int) -> int:
    """Keeps a count low enough for the record to be read again."""
    return min(count, LARGEST_COUNT)


# To a stored play


def as_stored(fields: Any) -> Stored:
    """Checks and replays one play. Raises BadEntry, Refused, ValidationError or UnicodeError."""
    if _is_a_deletion_alone(fields):
        return _deletion(msgspec.convert(fields, RecordedDeletion))
    recorded = msgspec.convert(fields, RecordedPlay)
    _check_id(recorded.id)
    copy = _copy(recorded)
    if not recorded.renamed:
        return copy
    info = with_late_names(copy.info, recorded.renamed)
    check_setup(info.setup)
    return Copy(info, copy.journal, copy.is_outline)


def _is_a_deletion_alone(fields: Any) -> bool:
    return isinstance(fields, dict) and fields.get("deleted") is True and "game" not in fields


def _deletion(recorded: RecordedDeletion) -> Deletion:
    _check_id(recorded.id)
    unfinished_at = None if recorded.unfinished_at is UNSET else recorded.unfinished_at
    return Deletion(recorded.id, recorded.revision, unfinished_at)


def _check_id(id_: str) -> None:
    id_.encode()  # This raises for half of a surrogate pair, which could not be stored.
    without_mark = re.sub(MARK, "", id_) or id_
    within(len(without_mark), 1, LONGEST_ID, "The id’s length")


def _copy(recorded: RecordedPlay) -> Copy:
    info = _info(recorded)
    if recorded.stored_result:
        return _with_stored_result(info, recorded.stored_result, recorded.journal)
    if recorded.journal is not None:
        play = _replay_journal(info.setup, recorded.journal)
        _check_entries_agree(recorded, info.setup, play)
        return Copy.of(info, play)
    if recorded.entries is not None:
        play = _replay_entries(info.setup, recorded.entries)
        return Copy.of(info, play, is_outline=True)
    raise Refused("it needs `entries`")


def _check_entries_agree(recorded: RecordedPlay, setup: Setup, play: Play) -> None:
    if recorded.entries is None:
        return
    has_only_entries = len(play.steps) == len(play.journal)
    if has_only_entries and recorded.entries == recorded.journal:
        return  # This is the usual case, and needs no second replay.
    if _replay_entries(setup, recorded.entries).entries != play.entries:
        raise Refused("`entries` is not what `journal` leads to; to edit them, remove `journal`")


def _info(recorded: RecordedPlay) -> PlayInfo:
    setup = Setup(**{name: getattr(recorded, name) for name in Setup.__struct_fields__})
    check_setup(setup)
    for seat in recorded.anonymous:
        within(seat, 0, len(setup.players) - 1, "An anonymous seat")
    started = _checked_start(recorded.started) if recorded.started else None
    return PlayInfo(
        recorded.id,
        with_every_rule(setup, is_new=False),
        started=started,
        filed=UNFILED if recorded.filed is None else recorded.filed,
        deleted=recorded.deleted,
        deleted_at=recorded.unfinished_at if recorded.deleted else None,
        revision=recorded.revision,
        revisions=_later_revisions(recorded),
        seconds=recorded.seconds,
        details=recorded.details,
        ignored=recorded.ignored,
        unopposed=recorded.unopposed,
        anonymous=tuple(sorted(set(recorded.anonymous))),
    )


def _checked_start(started: datetime) -> int:
    within(started.year, YEARS[0], YEARS[-1], "The year")
    within(started.astimezone(UTC).year, YEARS[0], YEARS[-1], "The year in UTC")
    return int(started.timestamp())


def _later_revisions(recorded: RecordedPlay) -> dict[str, int]:
    """Drops each label's own revision that has been overruled by raising `revision` by hand."""
    revisions = sorted(recorded.revisions.items())
    return {label: revision for label, revision in revisions if revision >= recorded.revision}


def _with_stored_result(info: PlayInfo, result: StoredResult, journal: list[Any] | None) -> Copy:
    totals = tuple(map(_checked_total, result.totals))
    info = replace(info, **asdict(replace(result, totals=totals)))
    check_setup(info.final_setup)
    if not info.result_fits(len(info.final_setup.players)):
        raise Refused("a finished play’s stored result needs a place and a total for each seat")
    copy = Copy(info, None if journal is None else encode_journal(journal))
    play = copy.replayed()  # Perhaps this release can replay it.
    return Copy.of(info, play) if play else copy


def _checked_total(total: Points | None) -> Points | None:
    return None if total is None else decimals.checked(total, LARGEST_TOTAL)


def _replay_entries(setup: Setup, entries: list[Any]) -> Play:
    return _replay(setup, entries, _entry_types(setup.game), called="entry")


def _replay_journal(setup: Setup, journal: list[Any]) -> Play:
    return _replay(setup, journal, _journal_types(setup.game), called="journal line")


def _replay(setup: Setup, items: list[Any], types: OperationTypes, called: str) -> Play:
    play = Play(setup)
    for position, item in enumerate(items, start=1):
        tag = item.get("type") if isinstance(item, dict) else None
        if not isinstance(tag, str) or tag not in types:
            allowed = ", ".join(types)
            given = f"not {tag[:40]!r}" if isinstance(tag, str) else "and it has none"
            raise BadEntry(f"{called} {position}: its type must be one of {allowed}, {given}")
        try:
            play.do(msgspec.convert(item, types[tag]))
        except (msgspec.ValidationError, UnicodeError, Refused) as cause:
            raise BadEntry(f"{called} {position} ({tag}): {cause}") from None
    return play


@cache
def _entry_types(game: str) -> OperationTypes:
    return _by_tag(*entry_types(game))


@cache
def _journal_types(game: str) -> OperationTypes:
    return _by_tag(*entry_types(game), Undo, Redo, Strike)


def _by_tag(*kinds: type[Operation]) -> OperationTypes:
    return {str(kind.__struct_config__.tag): kind for kind in kinds}
