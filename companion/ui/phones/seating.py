"""Gives phones their seats. A seat has one phone at most."""

from collections.abc import Set
from typing import Any

from companion.basics.refusal import Refused, within
from companion.games.base import State
from companion.games.names import identity
from companion.open_play import OpenPlay
from companion.phones.party import JoinedPhone, Party
from language import _


def seat_everyone(party: Party, play: OpenPlay[Any]) -> None:
    """Brings every phone's seat up to date, and tells the play which seats have phones."""
    state = play.state
    play_id = play.info.id
    # Those that are in this play already have the first claim to a seat.
    already_here = [phone for phone in party.phones.values() if phone.play == play_id]
    arriving = [phone for phone in party.phones.values() if phone.play != play_id]
    taken: set[int] = set()
    for phone in already_here + arriving:
        if phone.play != play_id or phone.seat not in state.seats:
            phone.play = play_id
            phone.seat = _seat_called(phone.name, state)
        if phone.seat in taken:
            phone.seat = None
            phone.name = ""
        if phone.seat is not None:
            phone.name = state.name(phone.seat)
            taken.add(phone.seat)
    play.on_phones = frozenset(taken)


def note_who_is_away(party: Party, play: OpenPlay[Any], online: Set[str]) -> None:
    """Tells the play which seats have a phone that is not connected."""
    connected = {phone.seat for token, phone in party.phones.items() if token in online}
    play.phones_away = play.on_phones - connected


def _seat_called(name: str, state: State) -> int | None:
    wanted = identity(name)
    for seat in state.seats:
        if identity(state.name(seat)) == wanted:
            return seat
    return None


def is_anothers(seat: int | None, phone: JoinedPhone, play: OpenPlay[Any]) -> bool:
    return seat in play.on_phones and seat != phone.seat


def sit(party: Party, phone: JoinedPhone, seat: int | None, play: OpenPlay[Any]) -> None:
    """Moves a phone to the seat that it picked. With None, it gives up its seat."""
    if seat is not None:
        within(seat, 0, len(play.state.seats) - 1, _("The seat"))
        if is_anothers(seat, phone, play):
            raise Refused(_("Another phone has {name}’s seat", name=play.state.name(seat)))
    phone.seat = seat
    phone.name = ""  # Its old name would lead it back to its old seat.
    seat_everyone(party, play)
