"""The base of every screen that shows the open play."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from companion.games.base import Entry, Setup, State
from companion.open_play import OpenPlay
from companion.ui.toolkit import Action, Form, Page, Person, Screen, theme
from companion.ui.toolkit.layout import TALL_KEY, Rect, Tiles
from companion.ui.toolkit.screen import D
from language import _, listed, ngettext

S = TypeVar("S", bound=State)

WIDE_ROWS = Tiles(narrowest=380, tallest=TALL_KEY)
SEAT_COLUMNS = Tiles(narrowest=140, lowest=320, side_by_side=True)


def people_in(setup: Setup) -> list[Person]:
    return [Person(name, setup.colour(seat)) for seat, name in enumerate(setup.players)]


def who_won(setup: Setup, winners: Sequence[int]) -> str:
    """Says who won in a few words, however many did."""
    names = [setup.short_name(seat) for seat in winners]
    if not names:
        return _("Nobody won")
    if len(names) > 2 and len(names) == len(setup.players):
        return _("Everyone won")
    if len(names) > 3:
        first, second, *others = names
        names = [first, second, ngettext("{n} more", "{n} more", len(others))]
    return _("{names} won", names=listed(names))


def draw_first_key(
    page: Page, rect: Rect, seat: int, is_first: bool, press: Action | None, is_dealer: bool = False
) -> None:
    """Draws the key that makes a seat the first player, or the dealer."""
    if is_dealer:
        label = _("Dealer") if is_first else _("Dealer?")
    else:
        label = _("First") if is_first else _("First?")
    style = theme.chosen_if(is_first, theme.Style(theme.TILE, theme.MUTED))
    page.key(rect, f"first {seat}", label, press, style)


class PlayScreen(Screen, Generic[S]):
    def __init__(self, play: OpenPlay[S]) -> None:
        self.play = play

    @property
    def state(self) -> S:
        return self.play.state

    def people(self) -> Sequence[Person]:
        return people_in(self.state.setup)

    def person(self, seat: int) -> Person:
        return Person(self.state.name(seat), self.state.setup.colour(seat))

    def done(self, entry: Entry) -> None:
        """Makes the entry and closes. If it is refused, the screen stays as it is."""
        self.play.enter(entry)
        self.finish()


class PlayForm(Form[D], PlayScreen[S], Generic[S, D]):
    def __init__(self, play: OpenPlay[S], draft: D) -> None:
        Form.__init__(self, draft)
        self.play = play
