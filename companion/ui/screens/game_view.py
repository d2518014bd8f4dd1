"""What a game supplies to the shared screens, and what they ask of the app in return."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

from msgspec import Struct

from companion.games.base import Setup
from companion.open_play import Detail, OpenPlay
from companion.play import Play
from companion.storage.play_store import PlayStore
from companion.storage.stored import PlayInfo
from companion.ui.toolkit import Action, Choice, Page, Screen
from companion.ui.toolkit.layout import Rect


class Routes(Protocol):
    """The ways from one screen to another that would otherwise make their modules a circle."""

    def view_of(self, game: str) -> "GameView": ...

    def go_home(self) -> None: ...

    def set_up(self, game: str, like: PlayInfo | None = None) -> None: ...

    def start(self, setup: Setup, details: dict[str, bool]) -> None: ...

    def look_at(self, info: PlayInfo, play: Play, way_back: Action) -> OpenPlay[Any]:
        """Opens a past play, and leaves the game in progress as it is."""

    def resume(self, info: PlayInfo, play: Play) -> None: ...

    def date(self) -> float: ...

    def open_settings(self) -> None: ...

    def ask_language(self) -> None: ...

    def phones_key(self) -> Choice: ...

    def turning(self) -> Callable[[], object] | None:
        """What turns the screen round, where that applies."""

    def ask_power(self) -> None: ...


class ScoreColumn(Struct, frozen=True):
    """A figure for each seat, which standings show in place of their working in words."""

    id: str
    heading: str
    values: Sequence[int]
    ink: str
    stage: int = 0  # of the bonus that it decides, if any


class GameView(Struct, frozen=True):
    accent: str
    board: Callable[[OpenPlay[Any], Routes], Screen]
    corrections: Callable[[OpenPlay[Any], int], Screen]  # opened by a tap on a seat's result
    reference: Mapping[str, tuple[str, ...]]  # the rules, by topic
    details: tuple[Detail, ...] = ()
    # Before a detail is switched on: asks what the table knows and the play does not.
    questions: Mapping[Detail, Callable[[OpenPlay[Any]], Screen | None]] = {}
    columns: Callable[[Any], Sequence[ScoreColumn]] = lambda state: ()
    emblem: Callable[[Page, Rect], None] | None = None  # without one, Home shows a plain key
    menu: Callable[[OpenPlay[Any]], Sequence[Choice]] = lambda play: ()  # during play and after
    settling: Callable[[Screen, OpenPlay[Any]], Choice | None] | None = None  # of who won, after it
    winning_side: Callable[[Any], str] = lambda state: ""  # a name to head the results with
    results_hint: Callable[[Any], str] = lambda state: ""
    first_screen: Callable[[Routes, PlayStore], Screen] | None = None  # before set-up, from Home
    setup_form: Callable[..., Screen] | None = None  # in place of the shared one
