"""The rules of every game: no Kivy, no files, no clock and no chance."""

from functools import cache
from importlib import import_module

from companion.games.base import Entry, Game, Refused
from companion.games.common import Correct, Leave

# Each name is a module here, which defines GAME, and one in companion.ui, which defines LOOK.
GAMES = ("reign", "regime", "ragami", "tally")


@cache
def game_called(name: str) -> Game:
    if name not in GAMES:
        raise Refused(f"There is no game called {name[:40]!r}; the games are {', '.join(GAMES)}")
    game: Game = import_module(f"{__name__}.{name}").GAME
    return game


def entry_types(name: str) -> tuple[type[Entry], ...]:
    return (*game_called(name).entries, Correct, Leave)
