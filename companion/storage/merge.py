"""The one merge. Saving, importing, backing up and mending all put plays away through it.

A journal only grows, so the copy whose journal extends the other's wins. Names, title, date and
the other labels merge one by one, in `labels`, and never make two plays of one.

Copies of really different games are both kept. Each gets a mark after the id, and they remain one
family: a later copy joins whichever of the family it fits.
"""

import re
from enum import Enum, auto
from typing import NamedTuple
from zlib import crc32

import msgspec
from msgspec.structs import replace

from companion.storage import journals, labels
from companion.storage.database import Database
from companion.storage.stored import Copy, Deletion, PlayInfo, Stored

MARK = r"~[0-9a-f]{8}\Z"
# This device and BG Stats make their ids at random, so two games never share one.
RANDOM_ID = r"play-[0-9a-f]{12}|bgstats-"

Family = dict[str, Stored]


class Effect(Enum):
    NONE = auto()
    ADDED = auto()
    UPDATED = auto()
    KEPT_BOTH = auto()
    DELETED = auto()
    STAYS_DELETED = auto()
    SPARED = auto()  # It is deleted there, but has moved on here.


BRINGS_MORE = (Effect.ADDED, Effect.UPDATED, Effect.KEPT_BOTH)


class Merged(NamedTuple):
    effect: Effect
    id: str  # This is the id that the play has now.


def merge(db: Database, theirs: Stored, is_newer: bool = False) -> Merged:
    """Puts a play or a deletion away in the file, and says what came of that.

    Of two equal copies, the newer has the say on what no revision counts, such as a draft.
    """
    family = _family(db, theirs.id)
    if isinstance(theirs, Deletion):
        ours = family.get(theirs.id)
        if not isinstance(ours, Copy):
            return _remember_deletion(db, ours, theirs)
        theirs = Copy(labels.heeding(ours.info, theirs), ours.journal)
    fits = _fits(family, theirs, is_newer)
    if not fits:
        return _add(db, family, theirs)
    # A copy from before two parted ways fits both, and both take its corrections.
    results = [_update(db, family, ours, theirs, ahead, is_newer) for ours, ahead in fits]
    for result in results:
        if result.effect is not Effect.NONE:
            return result
    return results[0]


def is_known(db: Database, id_: str) -> bool:
    return bool(_family(db, id_))


def copies_of(db: Database, id_: str) -> list[Copy]:
    """Returns the play with that id, or each copy of it that has been kept."""
    return _copies(_family(db, id_))


def would_hide(db: Database, theirs: Stored) -> bool:
    """Says whether theirs is a deletion of a play that is not deleted here."""
    family = _family(db, theirs.id)
    if isinstance(theirs, Deletion):
        matches = [ours for ours in _copies(family) if ours.id == theirs.id]
    elif theirs.info.deleted:
        matches = [ours for ours, _ahead in _fits(family, theirs, is_newer=False)]
    else:
        return False
    return any(not ours.info.deleted for ours in matches)


# Finding the play that a copy belongs to


def _root(id_: str) -> str:
    """Returns the id without its mark."""
    return re.sub(MARK, "", id_)


def _is_marked(copy: Copy) -> bool:
    return copy.id != _root(copy.id)


def _family(db: Database, id_: str) -> Family:
    root = _root(id_)
    unmarked = db.between(root, root)
    marked = db.between(f"{root}~", f"{root}~g")  # A mark is hexadecimal, so it sorts before "g".
    return {play.id: play for play in unmarked + marked if _root(play.id) == root}


def _copies(family: Family) -> list[Copy]:
    return [play for play in family.values() if isinstance(play, Copy)]


def _fits(family: Family, theirs: Copy, is_newer: bool) -> list[tuple[Copy, Copy]]:
    """Pairs each copy of the same game with whichever of the two has come further."""
    fits = []
    for ours in _copies(family):
        if ahead := _ahead(ours, theirs, is_newer):
            if ours.id == theirs.id:
                return [(ours, ahead)]
            fits.append((ours, ahead))
    return fits


def _ahead(ours: Copy, theirs: Copy, is_newer: bool) -> Copy | None:
    """Returns the copy that has come further, or None if they are different games."""
    if labels.unlabelled(ours.info.setup) != labels.unlabelled(theirs.info.setup):
        return None
    if _only_share_an_id(ours, theirs):
        return None
    if theirs.is_outline:
        theirs = journals.in_our_terms(ours, theirs)
    newer_first = (theirs, ours) if is_newer else (ours, theirs)
    if ahead := journals.further(*newer_first):
        return ahead
    if ahead := journals.joined_despite_log(ours, theirs):
        return ahead
    shorter, longer = sorted(newer_first, key=lambda copy: len(copy.journal or b""))
    # A marked copy has been judged to differ already.
    if not _is_marked(shorter) and journals.lacks_only_undos(shorter, longer):
        return longer
    return None


def _only_share_an_id(ours: Copy, theirs: Copy) -> bool:
    """Says whether these are two games that records written by hand gave one id, such as "1"."""
    if re.match(RANDOM_ID, ours.id):
        return False
    if ours.info.started is not None and ours.info.started == theirs.info.started:
        return False
    differing = labels.differ_uncorrected(ours.info, theirs.info) - {labels.IGNORED}
    if differing - {labels.DATE}:
        return True
    are_both_dated = None not in (ours.info.started, theirs.info.started)
    return bool(differing) and are_both_dated and ours.journal != theirs.journal


# Putting it away


def _update(
    db: Database, family: Family, ours: Copy, theirs: Copy, ahead: Copy, is_newer: bool
) -> Merged:
    # An outline may be from before a correction that format 1 did not count.
    labelled = labels.merged(ours.info, theirs.info, keeps_ties=theirs.is_outline)
    info = labels.copied(ahead.info, labelled)
    info = replace(info, id=_settled_id(family, ours, theirs))
    info = _heeding_family(info, family)
    if ahead.info.deleted and _has_outgrown_deletion(info):  # It was deleted further on as well.
        info = replace(info, deleted_at=ahead.info.deleted_at)
    is_protected = not is_newer and _is_in_progress(db, ours, info)
    is_spared = (info.deleted and is_protected) or _has_outgrown_deletion(info)
    if is_spared:
        info = labels.restored(info)  # This brings it back on the other device too.
    both = Copy(info, ahead.journal)
    if (both.info, both.journal) != (ours.info, ours.journal):
        _move(db, ours, both)
    return Merged(_effect(ours, both, is_spared), both.id)


def _settled_id(family: Family, ours: Copy, theirs: Copy) -> str:
    """Returns the id that two devices settle on: the greater, which has a mark if either has."""
    is_from_before_the_mark = _is_marked(ours) and theirs.info.length < ours.info.length
    is_taken = isinstance(family.get(theirs.id), Copy)
    if is_from_before_the_mark or is_taken:
        return ours.id
    return max(ours.id, theirs.id)


def _has_outgrown_deletion(info: PlayInfo) -> bool:
    """Says whether the play is deleted, but has gone on beyond the copy that was deleted."""
    return info.deleted and not info.deletion.covers(info)


def _is_in_progress(db: Database, ours: Copy, merged: PlayInfo) -> bool:
    is_on_the_table = ours.id == db.summary.current and db.summary.is_played_here
    return is_on_the_table and not ours.info.deleted and not merged.finished


def _effect(ours: Copy, both: Copy, is_spared: bool) -> Effect:
    if both.info.deleted:
        return Effect.STAYS_DELETED if ours.info.deleted else Effect.DELETED
    if _as_shown(both) != _as_shown(ours):
        return Effect.UPDATED
    return Effect.SPARED if is_spared else Effect.NONE


def _as_shown(copy: Copy) -> tuple[PlayInfo, bytes | None]:
    """Leaves out the bookkeeping, which no player sees."""
    return replace(copy.info, id="", filed=0, revision=0, revisions={}), copy.journal


def _add(db: Database, family: Family, theirs: Copy) -> Merged:
    has_rivals = bool(_copies(family))
    if has_rivals:
        theirs = _mark_apart(db, family, theirs)
    theirs = _with_deletion_settled(theirs, family)
    db.put(theirs)
    if has_rivals:
        return Merged(Effect.KEPT_BOTH, theirs.id)
    if theirs.info.deleted:
        return Merged(Effect.STAYS_DELETED, theirs.id)
    return Merged(Effect.ADDED, theirs.id)


def _mark_apart(db: Database, family: Family, theirs: Copy) -> Copy:
    """Marks ours too, so that every device tells them apart alike. Returns theirs, marked."""
    for id_ in {_root(theirs.id), theirs.id}:
        ours = family.get(id_)
        if isinstance(ours, Copy):
            _move(db, ours, _with_deletion_settled(_marked(ours), family))
    is_taken = isinstance(family.get(theirs.id), Copy)
    if _is_marked(theirs) and not is_taken:
        return theirs
    return _marked(theirs)


def _marked(copy: Copy) -> Copy:
    """Adds a mark that follows from the copy itself, so that two devices arrive at the same."""
    about = msgspec.json.encode([copy.info.setup, copy.info.length], order="sorted")
    mark = crc32(about + (copy.journal or b""))
    return replace(copy, info=replace(copy.info, id=f"{_root(copy.id)}~{mark:08x}"))


def _move(db: Database, old: Copy, new: Copy) -> None:
    if new.id != old.id:
        db.vacate(old.id, new.id)
    db.put(new)


# Deletions that are an id alone, as format 2 has them


def _remember_deletion(db: Database, known: Deletion | None, deletion: Deletion) -> Merged:
    if known is None or deletion.outranks(known):
        db.put(deletion)
    return Merged(Effect.STAYS_DELETED, deletion.id)


def _heeding_family(info: PlayInfo, family: Family) -> PlayInfo:
    """Applies any deletion that arrived before its play."""
    deletion = family.get(info.id)
    return labels.heeding(info, deletion) if isinstance(deletion, Deletion) else info


def _with_deletion_settled(copy: Copy, family: Family) -> Copy:
    info = _heeding_family(copy.info, family)
    if _has_outgrown_deletion(info):
        info = labels.restored(info)
    return replace(copy, info=info)
