"""Each game's phone.py has a `PhoneGame` called `OnPhones`, which supplies its keys."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, Generic, NamedTuple

from companion.basics.refusal import Refused
from companion.open_play import OpenPlay
from companion.phones.messages import Request
from companion.phones.views import Actions, PhoneKey
from companion.play import Operation, Step, Strike, Undo
from companion.ui.screens.board import Menu
from companion.ui.screens.in_play import S
from companion.ui.toolkit import Choose, Screen
from language import _

# It returns the operation that a press stands for, or None if the press changes nothing.
OperationMaker = Callable[[Request], Operation | None]
# It says what has changed, for a press that no longer means what it did.
Explainer = Callable[[Request], str]


def moved_on(_request: Request) -> str:
    return _("The game has moved on")


class OfferedKey(NamedTuple):
    key: PhoneKey
    make_operation: OperationMaker
    explain: Explainer


class Offers:
    """Collects the keys that one seat has just now. A request for any other is refused."""

    def __init__(self) -> None:
        self._by_id: dict[str, OfferedKey] = {}

    def __call__(
        self, key: PhoneKey, make_operation: OperationMaker, explain: Explainer = moved_on
    ) -> PhoneKey:
        """Notes what a press on the key does, and returns the key."""
        self._by_id[key.id] = OfferedKey(key, make_operation, explain)
        return key

    def operation_for(self, request: Request) -> Operation | None:
        """Raises Refused unless the key is live, and takes for granted what it did when pressed."""
        offered = self._by_id.get(request.key)
        if offered is None:
            raise Refused(moved_on(request))
        if not offered.key.is_live or offered.key.basis != request.basis:
            raise Refused(offered.explain(request))
        return offered.make_operation(request)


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

    @property
    def undoes_past_others(self) -> bool:
        """Says whether a phone may undo its latest entry, once, even after someone else's."""
        return False

    def rests_on(self, later: Step, step: Step) -> bool:
        """Says whether a later step needs a phone's entry to stay, or has overruled it."""
        raise NotImplementedError

    def is_own(self, step: Step, seat: int) -> bool:
        """Says whether this seat's phone may undo the last step, even one made on the device."""
        raise NotImplementedError

    def was_entered_again(self, step: Step) -> bool:
        """Says whether something was taken back just before, as when a mistake is put right."""
        return step.id > 0 and isinstance(self.play.journal[step.id - 1], Undo | Strike)

    def waits_for(self, screen: Screen, operation: Operation) -> bool:
        """Says whether a screen that is open on the device would make no sense afterwards."""
        is_question = isinstance(screen, Choose) and not isinstance(screen, Menu)
        return is_question or self.state.finished


def game_of(play: OpenPlay[Any]) -> PhoneGame[Any]:
    module = import_module(f"companion.ui.games.{play.info.setup.game}.phone")
    game: PhoneGame[Any] = module.OnPhones(play)
    return game
