"""Works out what phones are shown of the open play."""

from typing import Any

from companion.games.base import Outcome
from companion.games.setups import title_of
from companion.open_play import OpenPlay
from companion.phones.views import Actions, Headline, Scoreboard, Seat, Tile
from companion.ui.phones.game import Offers, PhoneGame
from companion.ui.screens.in_play import who_won
from language import figure, side_by_side


def scoreboard(game: PhoneGame[Any], accent: str, in_finale: bool) -> Scoreboard:
    play = game.play
    state = game.state
    if not state.finished:
        headline = game.headline()
        tiles = game.tiles()
    elif in_finale:
        # The result is the device's to tell.
        headline = None
        tiles = game.tiles()
    else:
        outcome = state.outcome()
        headline = Headline(who_won(state.setup, outcome.winners))
        tiles = _result_tiles(game, outcome)
    return Scoreboard(
        play=play.info.id,
        title=side_by_side(title_of(state.setup), game.progress()),
        accent=accent,
        seats=_seats(play),
        tiles=tiles,
        last=play.last_entry_in_words(),
        headline=headline,
    )


def _result_tiles(game: PhoneGame[Any], outcome: Outcome) -> list[Tile]:
    tiles = []
    for seat in outcome.order:
        standing = outcome.standings[seat]
        total = "" if standing.total is None else figure(standing.total)
        tiles.append(game.tile(seat, total, standing.note, is_lit=standing.place == 1))
    return tiles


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
