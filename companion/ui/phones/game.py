"""What a game supplies to the phones."""

from collections.abc import Callable
from typing import Generic

from companion.games.base import Entry
from companion.open_play import OpenPlay
from companion.phones.messages import Request
from companion.phones.views import Actions, Headline, PhoneKey, Tile
from companion.play import Operation, Step
from companion.ui.screens.board import Menu
from companion.ui.screens.in_play import S
from companion.ui.toolkit import Choose, Screen

Making = Callable[[Request], Entry | None]  # None if the press changes nothing


class Offers:
    """The keys that one seat has just now. A request for any other is refused."""

    def __init__(self) -> None:
        self.by_id: dict[str, tuple[PhoneKey, Making]] = {}

    def __call__(self, key: PhoneKey, making: Making) -> PhoneKey:
        if key.is_live:
            self.by_id[key.id] = key, making
        return key


class PhoneGame(Generic[S]):
    def __init__(self, play: OpenPlay[S]) -> None:
        self.play, self.state = play, play.state

    def progress(self) -> str:
        return self.play.info.progress_in_words

    def headline(self) -> Headline | None:
        return None

    def tiles(self) -> list[Tile]:
        raise NotImplementedError

    def tile(self, seat: int, score: object, about: str = "", is_lit: bool = False) -> Tile:
        return Tile(self.state.name(seat), self.state.setup.colour(seat), str(score), about, is_lit)

    def actions(self, seat: int, offer: Offers) -> Actions:
        """For a seat that is playing, in a play that is not finished."""
        raise NotImplementedError

    def is_own(self, step: Step, seat: int) -> bool:
        """Of a kind that the seat's phone makes, and so may undo."""
        raise NotImplementedError

    def waits_for(self, screen: Screen, operation: Operation) -> bool:
        """That screen is open on the device, and would no longer make sense afterwards."""
        is_question = isinstance(screen, Choose) and not isinstance(screen, Menu)
        return is_question or self.state.finished
