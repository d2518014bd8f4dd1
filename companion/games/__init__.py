"""Holds the rules of every game, which use no Kivy, no files, no clock and no chance."""

from functools import cache
from importlib import import_module

from companion.basics.refusal import LONGEST_QUOTE, Refused
from companion.games.base import Entry, Game
from companion.games.common import Correct, FirstPlayer, Leave
from language import _

# Each name is a module here, which defines GAME, and one in ui.games, which defines VIEW.
GAMES = ("reign", "regime", "ragami", "tally")


@cache
def game_called(name: str) -> Game:
    if name not in GAMES:
        raise Refused(
            _(
                "There is no game called {name!r}; the games are {known}",
                name=name[:LONGEST_QUOTE],
                known=", ".join(GAMES),
            )
        )
    game: Game = import_module(f"{__name__}.{name}").GAME
    return game


def entry_types(name: str) -> tuple[type[Entry], ...]:
    """Returns the game's own kinds of entry, and those that every game accepts."""
    return (*game_called(name).entries, Correct, Leave, FirstPlayer)
