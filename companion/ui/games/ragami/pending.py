"""VP from the checklist waits for the new round, so that it cannot end the old one.

The play's draft lists a seat for every VP that the checklist has ever been given. Whatever the
entries in effect have not scored is pending. So undo, redo and Remove need no help from here, and
no power cut can fall between scoring a VP and forgetting it.
"""

from collections.abc import Sequence

import msgspec

from companion.games.ragami.entries import with_checklist_vp
from companion.games.ragami.state import Ragami
from companion.open_play import OpenPlay
from language import _, signed


def pending_seats(play: OpenPlay[Ragami]) -> tuple[int, ...]:
    """Returns a seat for each pending VP, with the latest last."""
    scored = list(play.state.checklist_vp)
    pending = []
    for seat in _given(play):
        if scored[seat]:
            scored[seat] -= 1
        else:
            pending.append(seat)
    return tuple(pending)


def _given(play: OpenPlay[Ragami]) -> list[int]:
    """Returns a seat for each VP that the checklist has been given, scored or not."""
    try:
        seats = msgspec.json.decode(play.info.draft or "[]", type=list[int])
    except msgspec.DecodeError:
        return []
    return [seat for seat in seats if seat in play.state.seats]


def keep_pending(play: OpenPlay[Ragami], seats: Sequence[int]) -> None:
    """Saves the play's draft so that just these VP are pending."""
    if tuple(seats) == pending_seats(play):
        return
    given = []
    for seat, scored in enumerate(play.state.checklist_vp):
        given += [seat] * scored
    given += seats
    draft = msgspec.json.encode(given).decode() if given else ""
    play.save(draft=draft)


def pending_vp(play: OpenPlay[Ragami]) -> tuple[int, ...]:
    """Returns a number for each seat, as an entry takes them, or nothing if no VP is pending."""
    seats = pending_seats(play)
    if not seats:
        return ()
    return tuple(seats.count(seat) for seat in play.state.seats)


def pending_in_words(play: OpenPlay[Ragami], seat: int) -> str:
    vp = pending_seats(play).count(seat)
    return _("+{vp} pending", vp=vp) if vp else ""


def all_pending_in_words(play: OpenPlay[Ragami]) -> str:
    gains = []
    for seat, vp in enumerate(pending_vp(play)):
        if vp:
            name = play.state.short_name(seat)
            gains.append(f"{name} {signed(vp)}")
    if not gains:
        return ""
    return _("Pending VP: {gains}", gains=", ".join(gains))


def with_pending_vp(play: OpenPlay[Ragami]) -> Ragami:
    """Returns the state as it would be if the pending VP were scored."""
    return with_checklist_vp(play.state, pending_vp(play))
