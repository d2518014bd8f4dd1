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
    """Screens lead to one another through these, so that their modules make no circle."""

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

    def open_wifi(self) -> None: ...

    def phones_key(self) -> Choice: ...

    def way_to_turn_screen(self) -> Callable[[], object] | None:
        """Returns the action that turns the screen round, or None where it cannot be turned."""

    def ask_power(self) -> None: ...


class ScoreColumn(Struct, frozen=True):
    """Standings show these figures, one for each seat, in place of their working in words."""

    id: str
    heading: str
    values: Sequence[int]
    ink: str
    stage: int = 0  # If the column decides a bonus, this is that bonus's stage in the finale.


class GameView(Struct, frozen=True):
    accent: str
    board: Callable[[OpenPlay[Any], Routes], Screen]
    # A tap on a seat's result opens this screen.
    corrections: Callable[[OpenPlay[Any], int], Screen]
    # These are the rules, by topic.
    reference: Mapping[str, tuple[str, ...]]
    # This draws how to lay the table out for that set-up, on one page, within the rectangle.
    draw_layout: Callable[[Page, Rect, Setup], None] | None = None
    details: tuple[Detail, ...] = ()
    # Before a detail is switched on, its question asks what the table knows and the play does not.
    questions: Mapping[Detail, Callable[[OpenPlay[Any]], Screen | None]] = {}
    columns: Callable[[Any], Sequence[ScoreColumn]] = lambda state: ()
    # If it ended now ranks this state, so that a game can count what it has yet to enter.
    state_if_ended: Callable[[OpenPlay[Any]], Any] = lambda play: play.state
    # Without an emblem, Home shows a plain key.
    emblem: Callable[[Page, Rect], None] | None = None
    # The menu gains these keys, both during play and after it.
    menu: Callable[[Screen, OpenPlay[Any]], Sequence[Choice]] = lambda board, play: ()
    # The results show this key, with which the table says who won.
    winners_key: Callable[[Screen, OpenPlay[Any]], Choice | None] | None = None
    # If this gives a name, it heads the results.
    winning_side: Callable[[Any], str] = lambda state: ""
    results_hint: Callable[[Any], str] = lambda state: ""
    # Home opens this screen before the set-up.
    first_screen: Callable[[Routes, PlayStore], Screen] | None = None
    # This form takes the place of the shared one.
    setup_form: Callable[..., Screen] | None = None
    # The app calls this as it opens a play, before it joins the play's listeners itself.
    on_open: Callable[[OpenPlay[Any], PlayStore], None] = lambda play, store: None
