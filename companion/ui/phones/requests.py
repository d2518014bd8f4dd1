"""Works out what a seated phone's request stands for."""

from collections.abc import Sequence
from typing import Any

from companion.basics.refusal import Refused
from companion.open_play import OpenPlay
from companion.phones.messages import Request
from companion.play import Operation
from companion.ui.phones import showing, undoing
from companion.ui.phones.game import Offers, PhoneGame, game_of
from companion.ui.toolkit import Screen
from language import _


def operation_for(
    request: Request, seat: int, play: OpenPlay[Any], open_screens: Sequence[Screen]
) -> Operation | None:
    """Returns what to enter, or raises Refused. `open_screens` are over the device's board."""
    game = game_of(play)
    operation = _operation_for(game, seat, request)
    if operation and any(game.waits_for(screen, operation) for screen in open_screens):
        raise Refused(_("The device was busy. Finish there, then try again"))
    return operation


def _operation_for(game: PhoneGame[Any], seat: int, request: Request) -> Operation | None:
    """Returns what the press stands for, or None if it changes nothing.

    The keys are worked out afresh, so a press counts only if it still means the same.
    """
    offers = Offers()
    undoing.undo_key(game, seat, offers)
    showing.actions(game, seat, offers)
    return offers.operation_for(request)
