"""The first step in starting a play of the score pad: which game is it?"""

from functools import partial

from msgspec.structs import replace

from companion.games.base import Setup
from companion.games.names import LONGEST_TITLE
from companion.games.score_sheet import ScoreSheet
from companion.sheets.game_list import GameList
from companion.storage.play_store import PlayStore
from companion.ui.games.tally.setup import TallySetupForm
from companion.ui.screens.game_view import Routes
from companion.ui.screens.keyboard import Keyboard
from companion.ui.screens.long_list import LongList
from companion.ui.toolkit import Choice, Page, theme
from companion.ui.toolkit.layout import BESIDE_PAGER, BODY, KEY
from companion.ui.toolkit.theme import SMALL
from language import _


class SavedGameList(LongList):
    def __init__(self, routes: Routes, store: PlayStore) -> None:
        self.accent = routes.view_of("tally").accent
        self._routes = routes
        self._store = store
        self._games = GameList(store)
        self._removed: Setup | None = None  # Its game has just been taken off the list.

    def undo(self) -> None:
        removed = self._removed
        self._removed = None
        if removed and removed.sheet:
            self._games.keep(removed.title, removed.sheet)
        else:
            self.back()

    def draw(self, page: Page) -> None:
        page.title = _("Which game is it?")
        area = BODY
        if self._games.problems:
            banner, area = BODY.down(KEY, 1)
            problem = self._games.problems[0]
            page.text(banner, problem, SMALL, theme.WARNING, wrap=True, name="problem")
        picks = {title: partial(self._set_up, title) for title in self._games.titles()}
        self.draw_list(page, picks, area)
        if self._removed:
            page.right_key = Choice("undo", _("Undo"), self.undo)
        new, counter = BESIDE_PAGER.columns(2)
        ask = self.opening(Keyboard, _("What is the game called?"), self._add, "", LONGEST_TITLE)
        page.key(new, "new game", _("Add a game"), ask, page.bright)
        page.key(counter, "counter", _("Just a counter"), partial(self._set_up, ""))

    def _set_up(self, title: str) -> TallySetupForm:
        last_setup = self._store.preferences.next_setup("tally")
        setup = replace(last_setup, title=title, sheet=ScoreSheet())
        form = TallySetupForm(self._routes, self._store, setup, {})

        def offer_undo() -> None:
            self._removed = form.setup

        self._removed = None
        self.open(form, afterwards=offer_undo)  # The form finishes only if its game is removed.
        return form

    def _add(self, title: str) -> None:
        self.stack.top.close()  # That is the keyboard.
        is_new = not self._games.find(title)
        form = self._set_up(title)
        if is_new:
            form.edit_sheet()
