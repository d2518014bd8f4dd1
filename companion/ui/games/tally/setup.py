"""Starting a play of the score pad: which game, and who is playing."""

from functools import partial

from msgspec.structs import replace

from companion.basics.refusal import Refused
from companion.games.base import Setup, put
from companion.games.names import LONGEST_TITLE
from companion.games.score_sheet import ScoreSheet
from companion.games.tally.state import sheet_of
from companion.sheets.game_list import GameList
from companion.storage.play_store import PlayStore
from companion.storage.preferences import SavedGame
from companion.ui.games.tally.editor import SCORING, SheetEditor
from companion.ui.games.tally.sides import in_words
from companion.ui.screens.game_view import Routes
from companion.ui.screens.in_play import draw_first_key
from companion.ui.screens.keyboard import Keyboard
from companion.ui.screens.long_list import LongList
from companion.ui.screens.reference import rules_key
from companion.ui.screens.setup import SetupForm
from companion.ui.toolkit import Choice, Page, short, theme
from companion.ui.toolkit.layout import (
    BESIDE_PAGER,
    BODY,
    FOOTER,
    KEY,
    MAIN_KEY,
    TIGHT,
    WIDE_KEY,
    Fixed,
    Tiles,
)
from companion.ui.toolkit.theme import SMALL
from language import _, side_by_side

SEATS = Tiles(narrowest=250, tallest=78)


class SavedGameList(LongList):
    removed: Setup | None = None  # of the game that has just been taken off the list

    def __init__(self, routes: Routes, store: PlayStore) -> None:
        self.routes, self.store, self.sheets = routes, store, GameList(store)
        self.accent = routes.view_of("tally").accent

    def undo(self) -> None:
        game, self.removed = self.removed, None
        if game and game.sheet:
            self.sheets.keep(game.title, game.sheet)
        else:
            self.back()

    def draw(self, page: Page) -> None:
        page.title = _("Which game is it?")
        area = BODY
        if self.sheets.problems:
            problem, area = BODY.down(KEY, 1)
            page.text(
                problem, self.sheets.problems[0], SMALL, theme.WARNING, wrap=True, name="problem"
            )
        self.draw_list(page, {it: partial(self._set_up, it) for it in self.sheets.titles()}, area)
        if self.removed:
            page.right_key = Choice("undo", _("Undo"), self.undo)
        new, counter = BESIDE_PAGER.columns(2)
        ask = self.opening(Keyboard, _("What is the game called?"), self._make, "", LONGEST_TITLE)
        page.key(new, "new game", _("Add a game"), ask, page.bright)
        page.key(counter, "counter", _("Just a counter"), partial(self._set_up, ""))

    def _set_up(self, title: str) -> "TallySetupForm":
        setup = replace(self.store.preferences.next_setup("tally"), title=title, sheet=ScoreSheet())
        sheet, self.removed = TallySetupForm(self.routes, self.store, setup, {}), None
        self.open(sheet, afterwards=lambda: setattr(self, "removed", sheet.setup))
        return sheet

    def _make(self, title: str) -> None:
        self.stack.top.close()
        is_new = not self.sheets.find(title)
        sheet = self._set_up(title)
        if is_new:
            sheet.edit()


class TallySetupForm(SetupForm):
    def __init__(
        self, routes: Routes, store: PlayStore, setup: Setup, details: dict[str, bool]
    ) -> None:
        """Even a rematch is scored as the saved game now is."""
        self.sheets = GameList(store)
        game = self.sheets.find(setup.title) or SavedGame(setup.title, sheet_of(setup))
        setup = replace(setup, title=game.title, sheet=game.sheet, house_rules={})
        super().__init__(routes, store, setup, {})

    def seated(self, setup: Setup, seats: int) -> Setup:
        teams = (*setup.teams, *(1 + seat % 2 for seat in range(len(setup.teams), seats)))[:seats]
        return replace(super().seated(setup, seats), teams=teams * sheet_of(setup).teams)

    def edit(self) -> None:
        self.open(SheetEditor(self.sheets, self.setup.title, sheet_of(self.setup), self._edited))

    def _edited(self, game: SavedGame | None) -> None:
        """None if it has been taken off the list."""
        if game is None:
            self.finish()
            return
        setup = replace(self.setup, title=game.title, sheet=game.sheet)
        self.begin(replace(self.draft, setup=self.seated(setup, len(setup.players))))

    def _start(self) -> None:
        teams = self.setup.teams
        if len(teams) > 1 and len(set(teams)) == 1:
            raise Refused(_("Everyone is in one team: tap Team to move someone"))
        self.sheets.keep(self.setup.title, sheet_of(self.setup))
        self.routes.start(self.setup, {})

    def _next_team(self, seat: int) -> None:
        """Through those that others are in, and one more."""
        teams = self.setup.teams
        most = min(len(teams), 1 + max((*teams[:seat], *teams[seat + 1 :]), default=0))
        self.set(
            f"team {seat}", teams=put(teams, seat, teams[seat] + 1 if teams[seat] < most else 1)
        )

    def draw(self, page: Page) -> None:
        setup, sheet = self.setup, sheet_of(self.setup)
        page.title = _("{game}: who is playing?", game=short(setup.title, 36) or _(self.game.name))
        page.right_key = rules_key(self, self.game, self.game_view)
        for row, seat in self.tiles(page, BODY, range(len(setup.players)), SEATS):
            # With no room to say who deals first, the menu can still correct it.
            has_dealer = self.game.has_first_player(setup) and row.w > 300
            who, *keys = row.across(1, *[Fixed(72)] * (sheet.teams + has_dealer), gap=TIGHT)
            self.draw_person(page, who, seat)
            if sheet.teams:
                label = _("Team {n}", n=setup.teams[seat])
                page.key(keys[0], f"team {seat}", label, partial(self._next_team, seat), font=SMALL)
            if has_dealer:
                press = partial(self.set, first=seat)
                draw_first_key(page, keys[-1], seat, setup.first == seat, press, is_dealer=True)
        count, scoring, start = FOOTER.across(MAIN_KEY, 1, WIDE_KEY)
        self.draw_count(page, count)
        page.key(
            scoring, "scoring", side_by_side(_(SCORING[sheet.scoring]), in_words(sheet)), self.edit
        )
        page.main_key(start, "start", _("Start"), self._start)
