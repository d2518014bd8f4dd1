"""The screen at the bottom of the stack while a play is open, with its header and its menu."""

from collections.abc import Sequence
from math import inf

from companion.basics.refusal import Refused
from companion.games.setups import title_of
from companion.open_play import STANDINGS, OpenPlay
from companion.ui.screens.game_view import Routes
from companion.ui.screens.in_play import PlayScreen, S
from companion.ui.screens.log import Log
from companion.ui.screens.menu import Details, IfItEndedNow, Players
from companion.ui.screens.reference import rules_key
from companion.ui.toolkit import DOUBLE_PRESS, Choice, Choose, Page
from language import _


class Menu(Choose):
    """It asks nothing about the play, which goes on meanwhile."""


class Board(PlayScreen[S]):
    is_board = True
    _heard_phone = -inf  # when

    def __init__(self, play: OpenPlay[S], routes: Routes) -> None:
        super().__init__(play)
        self.routes, self.game_view = routes, routes.view_of(play.info.setup.game)
        self.accent = self.game_view.accent

    def draw_header(self, page: Page) -> None:
        page.title, page.title_key = self.play.last_entry_in_words(), self._history_key()
        page.left_key = Choice("undo", _("Undo"), self.undo, hold=self.redo)
        page.right_key = Choice("menu", _("Menu"), self.open_menu)

    def _history_key(self) -> Choice:
        return Choice("log", _("History"), self.opening(Log, self.play))

    def hear_phone(self, before: S) -> None:
        self._heard_phone = self.stack.timers.moment

    def undo(self) -> None:
        if self.stack.timers.moment - self._heard_phone < DOUBLE_PRESS:  # It meant the one before.
            raise Refused(_("Nothing was undone: a phone has just entered something"))
        self.play.undo()

    def redo(self) -> None:
        self.play.redo()

    def resumed(self) -> None:
        """The play has just been opened."""

    def reopened(self) -> None:
        """Its end has just been undone."""

    def menu(self) -> Sequence[Choice]:
        """What this board adds to the menu."""
        return ()

    def open_menu(self) -> None:
        play, view, routes = self.play, self.game_view, self.routes
        choices = [self._history_key()]
        if not self.state.finished:
            is_hidden = STANDINGS in view.details and not play.shows(STANDINGS)
            if self.state.outcome().has_places and not is_hidden:
                standings = self.opening(IfItEndedNow, play, view)
                choices.append(Choice("if it ended now", _("If it ended now"), standings))
            if view.details:
                choices.append(Choice("details", _("Details"), self.opening(Details, play, view)))
        lock = _("Unlock screen") if self.stack.is_locked else _("Lock screen")
        choices += [
            Choice("players", _("Players"), self.opening(Players, play)),
            rules_key(self, play.game, view),
            *self.menu(),
            *view.menu(play),
            Choice("lock", lock, self._flip_lock),
            *([Choice("turn", _("Turn the screen"), turn)] if (turn := routes.turning()) else ()),
            routes.phones_key(),
            Choice("settings", _("Settings"), routes.open_settings),
            Choice("home", _("Home"), routes.go_home),
        ]
        self.open(Menu(title_of(play.info.setup), choices))

    def _flip_lock(self) -> None:
        self.stack.is_locked = not self.stack.is_locked
        if self.stack.is_locked:
            words = _("Locked. The buttons still work; hold Unlock to use the screen")
            self.stack.notices.say(words)
