"""A play's labels: each seat's name, its title, its date, and whether it is ignored or deleted.

They can be corrected without touching the journal. Each has a revision of its own, so that
corrections made on different devices merge one by one.
"""

from typing import Any, NamedTuple

from msgspec.structs import replace

from companion.games.base import LateName, Setup, put
from companion.games.names import told_apart
from companion.games.setups import check_setup
from companion.storage.stored import Deletion, PlayInfo

DATE = "date"
TITLE = "title"
IGNORED = "ignored"
DELETED = "deleted"
SEAT = "seat "  # The seat's number follows.
PATTERN = rf"^({DATE}|{TITLE}|{IGNORED}|{DELETED}|{SEAT}1?[0-9])\Z"


def of_seat(seat: int) -> str:
    return f"{SEAT}{seat}"


# Correcting


def renamed(info: PlayInfo, seat: int, name: str) -> PlayInfo:
    """Raises Refused if that seat cannot have the name."""
    players = put(info.final_setup.players, seat, name)
    check_setup(replace(info.final_setup, players=players))
    latecomer = seat - len(info.setup.players)
    if info.changes and latecomer >= 0:
        entered = info.changes.joined[latecomer].name
        info = _with_late_name(info, seat, LateName(seat, entered, name))
    else:
        info = _with_name(info, seat, name, is_anonymous=False)
    return _revised(info, of_seat(seat))


def without_late_name(info: PlayInfo, seat: int) -> PlayInfo:
    return _revised(_with_late_name(info, seat, None), of_seat(seat))


def retitled(info: PlayInfo, title: str) -> PlayInfo:
    return _revised(replace(info, setup=replace(info.setup, title=title)), TITLE)


def redated(info: PlayInfo, started: int) -> PlayInfo:
    return _revised(replace(info, started=started, filed=started), DATE)


def ignored(info: PlayInfo, is_ignored: bool) -> PlayInfo:
    """Leaves the play out of statistics, or counts it again."""
    return _revised(replace(info, ignored=is_ignored), IGNORED)


def deleted(info: PlayInfo) -> PlayInfo:
    unfinished_at = None if info.finished else info.length
    return _revised(replace(info, deleted=True, deleted_at=unfinished_at), DELETED)


def restored(info: PlayInfo) -> PlayInfo:
    return _revised(replace(info, deleted=False, deleted_at=None), DELETED)


def _revised(info: PlayInfo, label: str) -> PlayInfo:
    latest = max([info.revision, *info.revisions.values()])
    return _with_revision(info, label, latest + 1)


def _with_revision(info: PlayInfo, label: str, revision: int) -> PlayInfo:
    revisions = info.revisions | {label: revision}
    # The order is fixed, so that equal plays have equal checksums.
    return replace(info, revisions=dict(sorted(revisions.items())))


def _with_name(info: PlayInfo, seat: int, name: str, is_anonymous: bool) -> PlayInfo:
    setup = replace(info.setup, players=put(info.setup.players, seat, name))
    anonymous = set(info.anonymous) - {seat}
    if is_anonymous:
        anonymous.add(seat)
    return replace(info, setup=setup, anonymous=tuple(sorted(anonymous)))


def _with_late_name(info: PlayInfo, seat: int, late_name: LateName | None) -> PlayInfo:
    late_names = [other for other in info.setup.late_names if other.seat != seat]
    if late_name:
        late_names.append(late_name)
    late_names.sort(key=lambda each: each.seat)
    return replace(info, setup=replace(info.setup, late_names=tuple(late_names)))


# Merging


def unlabelled(setup: Setup) -> Setup:
    """Returns what no correction can change in a set-up."""
    return replace(setup, players=("",) * len(setup.players), title="", late_names=())


def copied(info: PlayInfo, source: PlayInfo) -> PlayInfo:
    """Returns the info with every label, and every revision, taken from the source."""
    return replace(
        info,
        setup=source.setup,
        anonymous=source.anonymous,
        unopposed=source.unopposed,
        ignored=source.ignored,
        started=source.started,
        filed=source.filed,
        deleted=source.deleted,
        deleted_at=source.deleted_at,
        revision=source.revision,
        revisions=source.revisions,
    )


def merged(ours: PlayInfo, theirs: PlayInfo, keeps_ties: bool = False) -> PlayInfo:
    """Returns our info with the later of each label. Every device would choose the same.

    With `keeps_ties`, theirs wins nothing that it has not been revised further for.
    """
    if copied(ours, theirs) == ours:
        return ours
    every_label = _labels_of(ours, theirs)
    # A copy from format 2 cannot say which label changed, so these all come from one copy.
    untold = [label for label in every_label if label not in ours.revisions | theirs.revisions]

    def claim(info: PlayInfo, label: str) -> tuple[Any, ...]:
        if label in untold:
            tie_break = [] if keeps_ties else [_value(info, each) for each in untold]
            return info.revision, tie_break
        return info.revision_of(label), label in info.revisions, _value(info, label)

    # Nobody can correct this one. A copy lacks it only if an earlier release imported it.
    both = replace(ours, unopposed=ours.unopposed or theirs.unopposed)
    for label in every_label:
        if claim(theirs, label) > claim(ours, label):
            both = _taking(both, theirs, label)
    if _deletion_claim(theirs) > _deletion_claim(ours):
        both = replace(both, deleted=theirs.deleted, deleted_at=theirs.deleted_at)
    return _with_distinct_names(_with_revisions_of(both, theirs))


def heeding(info: PlayInfo, deletion: Deletion) -> PlayInfo:
    """Returns the info as deleted, unless it has been revised as often."""
    claim = _DeletionClaim(deletion.revision, is_kept=False, reach=deletion.reach)
    if claim <= _deletion_claim(info):
        return info
    info = replace(info, deleted=True, deleted_at=deletion.unfinished_at)
    return _with_revision(info, DELETED, deletion.revision)


def differ_uncorrected(ours: PlayInfo, theirs: PlayInfo) -> set[str]:
    """Returns the labels that differ, though neither copy has ever had them corrected."""
    differing = set()
    for label in _labels_of(ours, theirs):
        is_corrected = ours.revision_of(label) or theirs.revision_of(label)
        if not is_corrected and _value(ours, label) != _value(theirs, label):
            differing.add(label)
    return differing


def _labels_of(ours: PlayInfo, theirs: PlayInfo) -> list[str]:
    """Lists every label that either has, but for the deletion, which has rules of its own."""
    labels = {DATE, TITLE, IGNORED, *ours.revisions, *theirs.revisions} - {DELETED}
    labels.update(map(of_seat, range(len(ours.setup.players))))
    for late_name in ours.setup.late_names + theirs.setup.late_names:
        labels.add(of_seat(late_name.seat))
    return sorted(labels)


def _value(info: PlayInfo, label: str) -> tuple[Any, ...]:
    if label == DATE:
        return info.started or 0, info.filed
    if label == TITLE:
        return (info.setup.title,)
    if label == IGNORED:
        return (info.ignored,)
    seat = int(label.removeprefix(SEAT))
    if seat < len(info.setup.players):
        return info.setup.players[seat], seat in info.anonymous
    late_name = info.setup.late_name(seat)
    return (late_name.name, late_name.entered) if late_name else ()


def _taking(info: PlayInfo, source: PlayInfo, label: str) -> PlayInfo:
    if label == DATE:
        return replace(info, started=source.started, filed=source.filed)
    if label == TITLE:
        return replace(info, setup=replace(info.setup, title=source.setup.title))
    if label == IGNORED:
        return replace(info, ignored=source.ignored)
    seat = int(label.removeprefix(SEAT))
    if seat < len(info.setup.players):
        return _with_name(info, seat, source.setup.players[seat], seat in source.anonymous)
    return _with_late_name(info, seat, source.setup.late_name(seat))


class _DeletionClaim(NamedTuple):
    """The greater claim wins, so at the same revision keeping a play beats deleting it."""

    revision: int
    is_kept: bool
    reach: float


def _deletion_claim(info: PlayInfo) -> _DeletionClaim:
    return _DeletionClaim(info.revision_of(DELETED), not info.deleted, info.deletion.reach)


def _with_revisions_of(info: PlayInfo, other: PlayInfo) -> PlayInfo:
    revision = max(info.revision, other.revision)
    revisions = {}
    for label in sorted(info.revisions | other.revisions):
        latest = max(info.revisions.get(label, 0), other.revisions.get(label, 0))
        if latest >= revision:
            revisions[label] = latest
    return replace(info, revision=revision, revisions=revisions)


def _with_distinct_names(info: PlayInfo) -> PlayInfo:
    """Numbers the later seat, if two devices have given one name to different seats."""
    for seat, name in enumerate(info.setup.players):
        players = info.setup.players
        if told_apart(name, players[:seat]) != name:
            info = _with_name(info, seat, told_apart(name, players), seat in info.anonymous)
            info = _revised(info, of_seat(seat))
    return info
