"""Gives a play that was imported before whatever release 1.1.0 could not take from its log."""

from msgspec.structs import replace

from companion.games.names import identity
from companion.storage import journals, labels
from companion.storage.stored import Copy, PlayInfo


def can_mend(logged: Copy) -> bool:
    """Says whether the play has anything that an earlier import may have missed."""
    info = logged.info
    return journals.ends_as_logged(logged) or info.unopposed or bool(info.anonymous)


def mended(stored: Copy, logged: Copy) -> Copy:
    """Returns the stored play with all its corrections, and with what it lacks of the logged."""
    has_its_seats = len(stored.info.setup.players) == len(logged.info.setup.players)
    # If the play has been edited in the log since, its seats may be other people's.
    if not has_its_seats or not journals.goes_on_from(stored, logged):
        return stored
    whole = journals.with_result_of(stored, logged)
    anonymous = _anonymous_seats(stored.info, logged.info)
    unopposed = stored.info.unopposed or logged.info.unopposed
    return replace(whole, info=replace(whole.info, anonymous=anonymous, unopposed=unopposed))


def _anonymous_seats(stored: PlayInfo, logged: PlayInfo) -> tuple[int, ...]:
    """Adds the non-player characters, except where the owner has given the seat to someone."""
    seats = set(stored.anonymous)
    for seat in logged.anonymous:
        has_its_name = identity(stored.setup.players[seat]) == identity(logged.setup.players[seat])
        if has_its_name and labels.of_seat(seat) not in stored.revisions:
            seats.add(seat)
    return tuple(sorted(seats))
