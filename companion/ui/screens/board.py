"""The screen at the bottom of the stack while a play is open, with its header and its menu."""

from collections.abc import Iterator, Sequence
from math import inf

from companion.basics.refusal import Refused
from companion.games.base import Entry
from companion.games.setups import title_of
from companion.open_play import STANDINGS, OpenPlay
from companion.ui.screens.game_view import Routes
from companion.ui.screens.in_play import PlayScreen, S
from companion.ui.screens.log import Log
from companion.ui.screens.menu import Details, IfItEndedNow, PlayersMenu
from companion.ui.screens.reference import rules_key
from companion.ui.screens.score_tiles import ScoreTile, draw_score_tiles
from companion.ui.toolkit import DOUBLE_PRESS, Choice, Choose, Page
from companion.ui.toolkit.layout import TABLE_AREA
from language import _


class Menu(Choose):
    """Offers a board's other screens. It asks nothing about the play, which goes on meanwhile."""


class Board(PlayScreen[S]):
    is_board = True
    most_stretch = 1.4  # A phone may stretch Table view by this much, to fill its page.
    _phone_heard_at = -inf

    def __init__(self, play: OpenPlay[S], routes: Routes) -> None:
        super().__init__(play)
        self.routes = routes
        self.game_view = routes.view_of(play.info.setup.game)
        self.accent = self.game_view.accent

    def draw_header(self, page: Page) -> None:
        page.title = self.play.last_entry_in_words()
        page.title_key = self._history_key()
        page.left_key = Choice("undo", _("Undo"), self.undo, hold=self.redo)
        page.right_key = Choice("menu", _("Menu"), self.open_menu)

    def _history_key(self) -> Choice:
        return Choice("log", _("History"), self.opening(Log, self.play))

    def draw_for_phones(self, page: Page) -> None:
        """Draws what phones and televisions show, which is the still picture of Table view."""
        if self.has_table_view:
            with self.stack.motion.stilled():
                self.draw_table_view(page)
            return
        page.title = self.play.last_entry_in_words()
        tiles = [
            ScoreTile(f"score {seat}", self.person(seat), score, is_away=seat in self.state.left)
            for seat, score in enumerate(self.state.scores())
        ]
        draw_score_tiles(page, TABLE_AREA, tiles, has_scores=True)

    def passing_sight(self) -> object:
        """Returns whatever Table view shows that is not in the play, so that phones follow it."""
        return None

    def hear_phone(self, before: S) -> None:
        self._phone_heard_at = self.stack.timers.now

    def hear_entry(self, entry: Entry, before: S) -> None:
        """Lets a board play a moment for a new entry, which has been made and saved."""

    def undo(self) -> None:
        since_phone = self.stack.timers.now - self._phone_heard_at
        if since_phone < DOUBLE_PRESS:
            # This undo was meant for the entry before the phone's.
            raise Refused(_("Nothing was undone: a phone has just entered something"))
        self.play.undo()

    def redo(self) -> None:
        self.play.redo()

    def resumed(self) -> None:
        """Lets a board act when its play has just been opened."""

    def reopened(self) -> None:
        """Lets a board act when the end of its play has just been undone."""

    def menu(self) -> Sequence[Choice]:
        """Returns the keys that this board adds to the menu."""
        return ()

    def open_menu(self) -> None:
        choices = [
            *self._play_keys(),
            *self.menu(),
            *self.game_view.menu(self, self.play),
            *self._device_keys(),
        ]
        self.open(Menu(title_of(self.play.info.setup), choices))

    def _play_keys(self) -> Iterator[Choice]:
        play = self.play
        view = self.game_view
        yield self._history_key()
        if not self.state.finished:
            if self._can_show_standings():
                open_standings = self.opening(IfItEndedNow, play, view)
                yield Choice("if it ended now", _("If it ended now"), open_standings)
            if view.details:
                yield Choice("details", _("Details"), self.opening(Details, play, view))
        yield Choice("players", _("Players"), self.opening(PlayersMenu, play))
        yield rules_key(self, play.game, view)

    def _can_show_standings(self) -> bool:
        is_hidden = STANDINGS in self.game_view.details and not self.play.shows(STANDINGS)
        return self.state.outcome().has_places and not is_hidden

    def _device_keys(self) -> Iterator[Choice]:
        lock_label = _("Leave Table view") if self.stack.is_locked else _("Table view")
        yield Choice("lock", lock_label, self._flip_lock)
        if turn_screen := self.routes.way_to_turn_screen():
            yield Choice("turn", _("Turn the screen"), turn_screen)
        yield self.routes.phones_key()
        yield Choice("settings", _("Settings"), self.routes.open_settings)
        yield Choice("home", _("Home"), self.routes.go_home)

    def _flip_lock(self) -> None:
        self.stack.is_locked = not self.stack.is_locked
        if self.stack.is_locked:
            words = _("Touch is locked. Buttons and phones still work")
            self.stack.notices.say(words)
