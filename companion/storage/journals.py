"""Compares the journals of two copies of a play."""

from msgspec.structs import replace

from companion.basics.refusal import Refused
from companion.games.base import Entry
from companion.play import Play
from companion.storage.stored import Copy

LOGGED_LINE = b'{"type":"logged"'  # The line of an `AsLogged` entry starts like this.


def further(first: Copy, second: Copy) -> Copy | None:
    """Returns the copy that has come further, the first if they are level, or None if they part."""
    if first.journal is not None and second.journal is not None:
        if first.journal.startswith(second.journal):
            return first
        if second.journal.startswith(first.journal):
            return second
        return None
    if first.journal is None and second.journal is None:
        return max(first, second, key=lambda copy: copy.info.length)
    if second.journal is None:
        return _whole_unless_behind(whole=first, bare=second)
    return _whole_unless_behind(whole=second, bare=first)


def _whole_unless_behind(whole: Copy, bare: Copy) -> Copy | None:
    # A result whose journal is lost is not given up for the start of that journal.
    if bare.info.finished and bare.info.length > whole.info.length:
        return None
    return whole


def joined_despite_log(first: Copy, second: Copy) -> Copy | None:
    """Joins copies that part only where one was given a log's result, which any may be given.

    So a play that is mended on one device and corrected on another stays one play.
    """
    # The order is one that every device would choose.
    lesser, greater = sorted((first, second), key=lambda copy: copy.journal or b"")
    for logged, other in ((lesser, greater), (greater, lesser)):
        if ends_as_logged(logged) and goes_on_from(other, logged):
            return with_result_of(other, logged)
    return None


def goes_on_from(copy: Copy, logged: Copy) -> bool:
    """Says whether the copy has all of the other's journal, but for a log's result at its end."""
    if copy.journal is None or logged.journal is None:
        return False
    lines = logged.journal.splitlines(keepends=True)
    if ends_as_logged(logged):
        lines.pop()
    return copy.journal.startswith(b"".join(lines))


def with_result_of(copy: Copy, logged: Copy) -> Copy:
    """Gives the copy the log's result that the other ends with, unless it has ever had one."""
    if not ends_as_logged(logged) or LOGGED_LINE in (copy.journal or b""):
        return copy
    play = copy.replayed()
    source = logged.replayed()
    if play is None or source is None:
        return copy
    extended = Play(play.setup, play.journal)
    try:
        extended.do(source.journal[-1])
    except Refused:  # It has been reopened or played on, or its round is deleted.
        return copy
    return Copy.of(copy.info, extended)


def ends_as_logged(copy: Copy) -> bool:
    _earlier, _line_end, last_line = (copy.journal or b"").rstrip().rpartition(b"\n")
    return last_line.startswith(LOGGED_LINE)


def lacks_only_undos(shorter: Copy, longer: Copy) -> bool:
    """Says whether the shorter is the same play, which lost its undos when it once travelled."""
    plain = shorter.replayed()
    if plain is None or len(plain.steps) < len(plain.journal):
        return False
    play = longer.replayed()
    return play is not None and _once_stood_at(play, plain.entries)


def in_our_terms(ours: Copy, outline: Copy) -> Copy:
    """Gives entries that came without their undos the journal that they would have here."""
    play = ours.replayed()
    theirs = outline.replayed()
    if play is None or theirs is None:
        return outline
    entries = theirs.entries
    if _once_stood_at(play, entries):
        return replace(ours, is_outline=True)
    shared = len(play.steps)
    if entries[:shared] != play.entries:
        return outline
    for entry in entries[shared:]:
        play.do(entry)
    info = replace(ours.info, seconds=max(ours.info.seconds, outline.info.seconds))
    return Copy.of(info, play, is_outline=True)


def _once_stood_at(play: Play, entries: list[Entry]) -> bool:
    """Says whether, at some moment of the play, just these entries were in effect."""
    past = Play(play.setup)
    alike = 0  # This many of the first entries in effect are the same.
    for operation in play.journal:
        if alike == len(past.steps) == len(entries):
            break
        change = past.do(operation)
        untouched = len(past.steps) - max(len(change.old), len(change.new))
        alike = min(alike, max(0, untouched))  # Comparing from the start would be quadratic.
        most = min(len(past.steps), len(entries))
        while alike < most and past.steps[alike].entry == entries[alike]:
            alike += 1
    return alike == len(past.steps) == len(entries)
