"""Each game's phone.py has a `PhoneGame` called `OnPhones`, which supplies its keys."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, Generic, NamedTuple

from companion.games.base import Entry
from companion.open_play import OpenPlay
from companion.phones.messages import Request
from companion.phones.views import Actions, PhoneKey
from companion.play import Operation, Step
from companion.ui.screens.board import Menu
from companion.ui.screens.in_play import S
from companion.ui.toolkit import Choose, Screen

# It returns the entry that a press stands for, or None if the press changes nothing.
EntryMaker = Callable[[Request], Entry | None]


class OfferedKey(NamedTuple):
    key: PhoneKey
    make_entry: EntryMaker


class Offers:
    """Collects the keys that one seat has just now. A request for any other is refused."""

    def __init__(self) -> None:
        self.by_id: dict[str, OfferedKey] = {}

    def __call__(self, key: PhoneKey, make_entry: EntryMaker) -> PhoneKey:
        """Notes what a press on the key enters, and returns the key."""
        if key.is_live:
            self.by_id[key.id] = OfferedKey(key, make_entry)
        return key


class PhoneGame(Generic[S]):
    """Describes a play as it stands. A new one is made for each update and each request."""

    def __init__(self, play: OpenPlay[S]) -> None:
        self.play = play
        self.state = play.state

    def progress(self) -> str:
        return self.play.info.progress_in_words

    def actions(self, seat: int, offer: Offers) -> Actions:
        """Returns a seat's own keys. The seat is still playing, and the play is not finished."""
        raise NotImplementedError

    def is_own(self, step: Step, seat: int) -> bool:
        """Says whether the step is of a kind that this seat's phone makes, and so may undo."""
        raise NotImplementedError

    def waits_for(self, screen: Screen, operation: Operation) -> bool:
        """Says whether a screen that is open on the device would make no sense afterwards."""
        is_question = isinstance(screen, Choose) and not isinstance(screen, Menu)
        return is_question or self.state.finished


def game_of(play: OpenPlay[Any]) -> PhoneGame[Any]:
    module = import_module(f"companion.ui.games.{play.info.setup.game}.phone")
    game: PhoneGame[Any] = module.OnPhones(play)
    return game
