"""The second step in starting a play of the score pad: who is playing?"""

from functools import partial

from msgspec.structs import replace

from companion.basics.refusal import Refused
from companion.games.base import Setup, put
from companion.games.tally.state import sheet_of
from companion.sheets.game_list import GameList
from companion.storage.play_store import PlayStore
from companion.storage.saved_games import SavedGame
from companion.ui.games.tally.editor import SheetEditor
from companion.ui.games.tally.words import aim_in_words
from companion.ui.screens.game_view import Routes
from companion.ui.screens.in_play import draw_first_key
from companion.ui.screens.reference import rules_key
from companion.ui.screens.setup import SetupForm
from companion.ui.toolkit import Choice, Choose, Page, short
from companion.ui.toolkit.layout import (
    BODY,
    FOOTER,
    KEY,
    MAIN_KEY,
    TIGHT,
    WIDE_KEY,
    Fixed,
    Rect,
    Tiles,
)
from companion.ui.toolkit.theme import SMALL
from language import _, side_by_side

SEATS = Tiles(narrowest=250, tallest=78)
SEAT_KEY = Fixed(72)
TOO_NARROW_FOR_TWO_KEYS = 300


class TallySetupForm(SetupForm):
    def __init__(
        self, routes: Routes, store: PlayStore, setup: Setup, details: dict[str, bool]
    ) -> None:
        """Uses the saved game's present sheet, even for a rematch."""
        self._games = GameList(store)
        game = self._games.find(setup.title) or SavedGame(setup.title, sheet_of(setup))
        setup = replace(setup, title=game.title, sheet=game.sheet, house_rules={})
        super().__init__(routes, store, setup, {})
        self._has_drawn_lots = False

    def seated(self, setup: Setup, seats: int) -> Setup:
        teams = _teams_for(setup.teams, seats) if sheet_of(setup).teams else ()
        return replace(super().seated(setup, seats), teams=teams)

    def edit_sheet(self) -> None:
        setup = self.setup
        self.open(SheetEditor(self._games, setup.title, sheet_of(setup), self._take_edited))

    def _take_edited(self, game: SavedGame | None) -> None:
        """Takes the game as it now is. That is None if it has been taken off the list."""
        if game is None:
            self.finish()
            return
        setup = replace(self.setup, title=game.title, sheet=game.sheet)
        self.begin(replace(self.draft, setup=self.seated(setup, len(setup.players))))

    def _start(self) -> None:
        teams = self.setup.teams
        if len(teams) > 1 and len(set(teams)) == 1:
            raise Refused(_("Everyone is in one team: tap Team to move someone"))
        self._games.keep(self.setup.title, sheet_of(self.setup))
        self.routes.start(self.setup, {})

    @property
    def _has_dealer(self) -> bool:
        return self.game.has_first_player(self.setup)

    @property
    def _has_starter(self) -> bool:
        """Without a dealer, the first seat starts unless lots have said otherwise."""
        return self._has_dealer or self._has_drawn_lots or self.setup.first != 0

    def pick_first(self) -> None:
        self._has_drawn_lots = True
        super().pick_first()

    def starter_in_words(self) -> str:
        if self._has_dealer:
            return _("{name} deals", name=self.setup.players[self.setup.first])
        return super().starter_in_words()

    def _ask_starter(self) -> None:
        question = _("Who deals first?") if self._has_dealer else _("Who goes first?")
        answers = []
        for seat in range(len(self.setup.players)):
            name = self.setup.short_name(seat, 16)
            answers.append(Choice(f"first {seat}", name, partial(self.set, first=seat)))
        self.open(Choose(question, answers, in_force=f"first {self.setup.first}"))

    def swap_seats(self, one: int, other: int, step: str = "move") -> None:
        had_starter = self._has_starter
        super().swap_seats(one, other, step)
        if not had_starter:
            self.set(step, first=0)

    def _move_to_next_team(self, seat: int) -> None:
        """Moves the seat on through the teams that others are in, and one more."""
        teams = self.setup.teams
        teams_of_others = [team for other, team in enumerate(teams) if other != seat]
        new_team = max(teams_of_others, default=0) + 1
        last_team = min(len(teams), new_team)
        next_team = teams[seat] + 1 if teams[seat] < last_team else 1
        self.set(f"team {seat}", teams=put(teams, seat, next_team))

    def draw(self, page: Page) -> None:
        title = short(self.setup.title, 36) or _(self.game.name)
        page.title = _("{game}: who is playing?", game=title)
        page.names = self.setup.players
        page.right_key = rules_key(self, self.game, self.game_view)
        area, keys = BODY.down(1, KEY)
        rows = self.tiles(page, area, range(len(self.setup.players)), SEATS)
        first_row, _seat = rows[0]
        has_room = first_row.w > TOO_NARROW_FOR_TWO_KEYS or not self.setup.teams
        has_dealer_keys = self._has_dealer and has_room
        for row, seat in rows:
            self._draw_seat(page, row, seat, has_dealer_keys)
        if self._has_starter and not has_dealer_keys:
            page.subtitle = self.starter_in_words()
            move, starter, random_first = keys.columns(3)
            label = _("Dealer?") if self._has_dealer else _("First?")
            self.draw_move_key(page, move)
            page.key(starter, "starter", label, self._ask_starter)
        else:
            move, random_first = keys.columns(2)
            self.draw_move_key(page, move)
        self.draw_random_key(page, random_first)
        self._draw_footer(page)

    def _draw_seat(self, page: Page, row: Rect, seat: int, has_dealer_key: bool) -> None:
        key_drawers = []
        if self.setup.teams:
            key_drawers.append(self._draw_team_key)
        if has_dealer_key:
            key_drawers.append(self._draw_dealer_key)
        key_widths = [SEAT_KEY] * len(key_drawers)
        who, *keys = row.across(1, *key_widths, gap=TIGHT)
        self.draw_person(page, who, seat)
        for rect, draw_key in zip(keys, key_drawers, strict=True):
            draw_key(page, rect, seat)

    def _draw_team_key(self, page: Page, rect: Rect, seat: int) -> None:
        label = _("Team {n}", n=self.setup.teams[seat])
        page.key(rect, f"team {seat}", label, partial(self._move_to_next_team, seat), font=SMALL)

    def _draw_dealer_key(self, page: Page, rect: Rect, seat: int) -> None:
        press = partial(self.set, first=seat)
        draw_first_key(page, rect, seat, self.setup.first == seat, press, is_dealer=True)

    def _draw_footer(self, page: Page) -> None:
        sheet = sheet_of(self.setup)
        count, scoring, start = FOOTER.across(MAIN_KEY, 1, WIDE_KEY)
        self.draw_count(page, count)
        label = side_by_side(_(sheet.way_of_scoring.label), aim_in_words(sheet))
        page.key(scoring, "scoring", label, self.edit_sheet)
        page.main_key(start, "start", _("Start"), self._start)


def _teams_for(teams: tuple[int, ...], seats: int) -> tuple[int, ...]:
    """Returns a team for each seat. Seats that have none go into teams 1 and 2 by turns."""
    kept = teams[:seats]
    added = [1 + seat % 2 for seat in range(len(kept), seats)]
    return (*kept, *added)
