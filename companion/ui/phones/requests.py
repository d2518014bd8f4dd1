"""Grants or refuses what a phone asks."""

from collections.abc import Sequence
from typing import Any

from companion.basics.refusal import Refused
from companion.open_play import OpenPlay
from companion.phones.messages import Asked, Request
from companion.phones.party import Party
from companion.play import Operation
from companion.ui.phones import seating, showing, undoing
from companion.ui.phones.game import Offers, PhoneGame, game_of
from companion.ui.toolkit import Screen
from language import _

SIT_KEY = "sit"  # The page has this key in every game.


def grant(
    asked: Asked, party: Party, play: OpenPlay[Any] | None, open_screens: Sequence[Screen]
) -> None:
    """Does what was asked, or raises Refused. `open_screens` are those over the device's board."""
    request = asked.request
    phone = party.phones[asked.token]
    if asked.is_late:
        raise Refused(_("That came late. Check the scores before you try again"))
    if not play or request.play != play.info.id:
        raise Refused(_("That was for a game that is no longer open"))
    seating.seat_everyone(party, play)
    if request.key == SIT_KEY:
        seating.sit(party, phone, request.seat, play)
        return
    if phone.seat is None or request.seat != phone.seat:
        raise Refused(_("Pick your seat"))
    game = game_of(play)
    operation = _operation_for(game, phone.seat, request)
    if operation is None:
        return
    if any(game.waits_for(screen, operation) for screen in open_screens):
        raise Refused(_("Not counted: the device was busy. Finish there, then try again"))
    play.enter(operation, by_phone=True)
    undoing.remember(play, phone.seat, operation)


def _operation_for(game: PhoneGame[Any], seat: int, request: Request) -> Operation | None:
    """Returns what the press stands for, or None if it changes nothing.

    The keys are worked out afresh, so a press counts only if it still means the same.
    """
    offers = Offers()
    undoing.undo_key(game, seat, offers)
    showing.actions(game, seat, offers)
    return offers.operation_for(request)
