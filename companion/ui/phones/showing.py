"""Works out what phones are shown of the open play."""

from typing import Any

from companion.games.setups import title_of
from companion.open_play import OpenPlay
from companion.phones.views import Actions, Scoreboard, Seat
from companion.ui.phones.game import Offers, PhoneGame
from companion.ui.phones.picture import picture_of
from companion.ui.screens.board import Board
from language import side_by_side


def scoreboard(game: PhoneGame[Any], board: Board[Any]) -> Scoreboard:
    play = game.play
    return Scoreboard(
        play=play.info.id,
        title=side_by_side(title_of(game.state.setup), game.progress()),
        accent=board.accent,
        seats=_seats(play),
        picture=picture_of(board),
        last=play.last_entry_in_words(),
    )


def _seats(play: OpenPlay[Any]) -> list[Seat]:
    state = play.state
    return [
        Seat(state.name(seat), state.setup.colour(seat), is_free=seat not in play.on_phones)
        for seat in state.seats
    ]


def actions(game: PhoneGame[Any], seat: int, offers: Offers) -> Actions:
    """Returns a seat's own keys, and notes in `offers` what each of them enters."""
    if game.state.finished or seat in game.state.left:
        return Actions()
    return game.actions(seat, offers)
