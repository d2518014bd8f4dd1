"""What each phone is shown of the open play, and the operation that its request stands for."""

from importlib import import_module
from typing import Any

from companion.basics.refusal import Refused
from companion.games.setups import title_of
from companion.open_play import OpenPlay
from companion.phones.messages import Request
from companion.phones.views import Actions, Headline, PhoneKey, Scoreboard, Seat
from companion.play import Operation, Step, Undo
from companion.ui.phones.game import Offers, PhoneGame
from companion.ui.screens.in_play import who_won
from language import _, figure, side_by_side


def game_of(play: OpenPlay[Any]) -> PhoneGame[Any]:
    module = import_module(f"companion.ui.games.{play.info.setup.game}.phone")
    game: PhoneGame[Any] = module.OnPhones(play)
    return game


def table(game: PhoneGame[Any], accent: str, in_finale: bool) -> Scoreboard:
    """During the finale, the result is the device's to tell."""
    play, state = game.play, game.state
    headline, tiles = None if state.finished else game.headline(), game.tiles()
    if state.finished and not in_finale:
        outcome = state.outcome()
        headline = Headline(who_won(state.setup, outcome.winners))
        tiles = [
            game.tile(seat, "" if it.total is None else figure(it.total), it.note, it.place == 1)
            for seat in outcome.order
            for it in [outcome.standings[seat]]
        ]
    seats = [
        Seat(state.name(seat), state.setup.colour(seat), seat not in play.on_phones)
        for seat in state.seats
    ]
    title = side_by_side(title_of(state.setup), game.progress())
    return Scoreboard(
        play.info.id, title, accent, seats, tiles, play.last_entry_in_words(), headline
    )


def actions(game: PhoneGame[Any], seat: int, offers: Offers) -> Actions:
    is_playing = not game.state.finished and seat not in game.state.left
    return game.actions(seat, offers) if is_playing else Actions()


def undo_key(game: PhoneGame[Any], seat: int) -> PhoneKey:
    done = game.play.done
    if done and isinstance(last := done[-1], Step) and game.is_own(last, seat):
        return PhoneKey("undo", _("Undo"), basis=str(last.id))
    return PhoneKey("undo", _("Undo"), is_live=False)


def operation_for(game: PhoneGame[Any], seat: int, request: Request) -> Operation | None:
    """The keys are worked out afresh, so a press counts only if it still means the same."""
    offers, undo = Offers(), undo_key(game, seat)
    actions(game, seat, offers)
    if undo.is_live and (request.key, request.basis) == (undo.id, undo.basis):
        return Undo()
    key, making = offers.by_id.get(request.key, (None, None))
    if not key or not making or key.basis != request.basis:
        raise Refused(_("The game has moved on, so that was not counted"))
    return making(request)
