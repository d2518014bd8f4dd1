"""The kinds of screen, and what a game supplies to be shown."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from companion.games.base import Entry, Refused, Setup, State
from companion.ui.kit import Action, Page
from companion.ui.marks import Rect

if TYPE_CHECKING:
    from companion.ui.shell import Shell

S = TypeVar("S", bound=State)
D = TypeVar("D", bound=Struct)

TOO_NEW = 0.25  # seconds: a touch this soon after a screen appears was meant for the one before
DOUBLE_PRESS = 0.5  # seconds: the same press again this soon was not meant

Choice = tuple[str, Action | None]


class Moved(Struct, frozen=True):
    """The ring, away from where it rests."""

    to: str
    rest: str
    is_open: bool = False


class Screen(Generic[S]):
    """Draws itself afresh from the play whenever anything happens."""

    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.ring: Moved | None = None

    @property
    def state(self) -> S:
        return cast(S, self.shell.sitting.play.state)

    @property
    def setup(self) -> Setup:
        return self.state.setup

    def shows(self, detail: str) -> bool:
        return self.shell.sitting.shows(detail)

    def accent(self) -> str:
        return self.shell.accent

    def title(self) -> str:
        return ""

    def subtitle(self) -> str:
        return ""

    def corner(self) -> Choice | None:
        """The key at the header's right."""
        return None

    def draw(self, page: Page) -> None:
        raise NotImplementedError

    def close(self) -> None:
        self.shell.close(self)

    def open(self, screen: Screen[Any]) -> None:
        self.shell.open(screen)

    def give_way(self, screen: Screen[Any]) -> None:
        self.close()
        self.open(screen)

    def done(self, entry: Entry) -> None:
        """Make the entry and close. If it is refused, the screen stays as it is."""
        self.shell.enter(entry)
        self.close()

    def back(self) -> None:
        """The Back key."""
        self.close()

    def undo(self) -> None:
        """The UNDO button."""
        self.back()

    def redo(self) -> None:
        """The UNDO button, held."""

    def seat(self, seat: int, held: bool) -> None:
        """A seat's button. Play goes on while someone reads a menu."""
        self.shell.stack[0].seat(seat, held)

    def dice_wanted(self) -> Sequence[range]:
        """The faces of each die slot that is waiting, in order."""
        return ()

    def take_die(self, face: int) -> None:
        raise NotImplementedError

    def expected(self) -> Entry | None:
        """The entry that nearly always comes next, whose picture is worth painting ahead."""
        return None

    def skip(self) -> bool:
        """End an animation at the first input. True if there was one to end."""
        return False


class Sheet(Screen[S], Generic[S, D]):
    """A screen that fills in a draft, which UNDO takes back a step at a time."""

    def __init__(self, shell: Shell, draft: D) -> None:
        super().__init__(shell)
        self.draft = draft
        self._earlier: list[tuple[str, D]] = []

    def change(self, step: str = "", /, **fields: object) -> None:
        """Changes in a row that name the same step are one step back."""
        changed = replace(self.draft, **fields)
        if changed != self.draft and not self._continues(step):
            self._earlier.append((step, self.draft))
        self.draft = changed

    def before(self, step: str) -> D:
        """The draft as it was when this step began."""
        return self._earlier[-1][1] if self._continues(step) else self.draft

    def _continues(self, step: str) -> bool:
        return bool(step and self._earlier) and self._earlier[-1][0] == step

    def undo(self) -> None:
        if self._earlier:
            self.draft = self._earlier.pop()[1]
        else:
            self.back()

    def seat(self, seat: int, held: bool) -> None:
        raise Refused("That press was not counted: finish this sheet first")


class PlayScreen(Screen[S]):
    """The screen under all sheets while a play is open: a game's board, or its results."""

    def title(self) -> str:
        return self.shell.sitting.last_words()

    def undo(self) -> None:
        self.shell.undo()

    def redo(self) -> None:
        self.shell.redo()

    def seat(self, seat: int, held: bool) -> None:
        pass

    def resumed(self) -> None:
        """The play has just been opened."""

    def menu(self) -> Sequence[Choice]:
        """What this screen adds to the menu."""
        return ()


class Detail(Struct, frozen=True):
    """A switch for what the screen shows and asks. It never changes what is valid."""

    key: str
    label: str
    default: bool = False
    needs: str = ""
    ask: Callable[[Shell], None] | None = None  # for what the table knows and the play does not


STANDINGS = Detail("standings", "Standings so far", default=True)


class Look(Struct, frozen=True):
    accent: str
    board: Callable[[Shell], PlayScreen[Any]]
    corrections: Callable[[Shell, int], Screen[Any]]  # opened by a tap on a seat's result
    reference: dict[str, tuple[str, ...]]
    details: tuple[Detail, ...] = ()
    emblem: Callable[[Page, Rect], None] | None = None  # without one, Home shows a plain key
    menu: Callable[[Shell], Sequence[Choice]] = lambda shell: ()  # during play, and after it

    def switched(self, details: dict[str, bool], key: str) -> dict[str, bool]:
        """The details after one is flipped, with those that depend on it following."""
        on = not self.shows(details, key)
        follow = {d.needs for d in self.details if d.key == key and d.needs and on}
        follow |= {d.key for d in self.details if d.needs == key and not on}
        return {**details, **dict.fromkeys(sorted({key, *follow}), on)}

    def shows(self, details: dict[str, bool], key: str) -> bool:
        return details.get(key, any(d.default for d in self.details if d.key == key))


@cache
def look_of(game: str) -> Look:
    look: Look = import_module(f"companion.ui.{game}").LOOK
    return look
