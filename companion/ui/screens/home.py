"""The first screen: carry on, or pick a game."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from companion.games import GAMES, game_called
from companion.games.base import State
from companion.games.setups import title_of
from companion.play import Play
from companion.storage.play_store import PlayStore
from companion.storage.stored import PlayInfo
from companion.ui.health import Health
from companion.ui.screens.game_view import Routes
from companion.ui.screens.in_play import who_won
from companion.ui.screens.past import PastGames, with_progress
from companion.ui.toolkit import Action, Choice, Page, Screen, short, theme
from companion.ui.toolkit.layout import BODY, FOOTER, GAP, HEADER, LINE, PAD, WIDE_KEY, Fixed, Rect
from companion.ui.toolkit.theme import LARGE, SMALL, TITLE
from companion.ui.toolkit.view import MIDDLE
from language import LANGUAGES, _, chosen, day_in_words, figure, ngettext, side_by_side

NAME = "Table Companion"
EMBLEM_WIDTH = 180
EMBLEM_HEIGHT = 132
MOST_SCORES = 6  # With more players than this, the last play only says how many there are.


def _summary(info: PlayInfo, state: State) -> str:
    """Returns who won a play, or else how it stands."""
    if state.finished:
        return who_won(state.setup, info.winners)
    names = state.setup.players
    if len(names) > MOST_SCORES:
        return ngettext("{n} player", "{n} players", len(names))
    phrases = []
    for name, standing, score in zip(names, state.outcome().standings, state.scores(), strict=True):
        shown = "" if standing.total is None else figure(score)
        phrases.append(f"{short(name, names=names)} {shown}".strip())
    return side_by_side(*phrases)


class Home(Screen):
    def __init__(
        self,
        routes: Routes,
        store: PlayStore,
        health: Health,
        way_to_set_clock: Callable[[], Action | None],
    ) -> None:
        """`way_to_set_clock` returns None unless the table should be asked to set the clock."""
        self.routes = routes
        self.store = store
        self.health = health
        self.way_to_set_clock = way_to_set_clock

    def draw(self, page: Page) -> None:
        self._draw_header(page)
        tiles = BODY
        if self.store.last:
            banner, tiles = BODY.down(1, 3)
            self._draw_last_play(page, banner, *self.store.last)
        pictured = [game for game in GAMES if self.routes.view_of(game).emblem]
        for rect, game in zip(tiles.columns(len(pictured)), pictured, strict=True):
            self._draw_tile(page, rect, game)
        unpictured = [game for game in GAMES if game not in pictured]
        self._draw_footer(page, unpictured)

    def _draw_header(self, page: Page) -> None:
        page.right_key = Choice("language", LANGUAGES[chosen()], self.routes.ask_language)
        notices = self.stack.notices
        if notices.showing or notices.dangers:
            return
        _margin, name, status = HEADER.to(MIDDLE).across(Fixed(GAP), Fixed(204), 1, gap=0)
        page.text(name, NAME, LARGE, bold=True, align="left")
        if set_clock := self.way_to_set_clock():
            self._draw_clock_question(page, status, set_clock)
        else:
            self._draw_status(page, status)

    def _draw_clock_question(self, page: Page, rect: Rect, set_clock: Action) -> None:
        now = datetime.fromtimestamp(self.routes.date())
        question = _(
            "Is it {time} on {day}? Set the clock", time=f"{now:%H:%M}", day=day_in_words(now)
        )
        _margin, key = rect.across(Fixed(0), 1)
        page.key(key, "clock", question, set_clock, theme.DRASTIC)

    def _draw_status(self, page: Page, rect: Rect) -> None:
        if troubles := self.health.troubles:
            text = troubles[0]
            colour = theme.WARNING
        else:
            statuses = [self.health.parts.get(part) for part in ("buttons", "dice")]
            text = side_by_side(*(status.text for status in statuses if status))
            colour = theme.MUTED
        page.text(rect, text, SMALL, colour, align="right", wrap=True, name="status")

    def _draw_last_play(self, page: Page, rect: Rect, info: PlayInfo, play: Play) -> None:
        page.box(rect)
        words, key = rect.inset(PAD, PAD).across(1, WIDE_KEY)
        top, below = words.inset(GAP).rows(2, 0)
        heading = with_progress(title_of(info.setup), info)
        page.text(top, heading, LARGE, bold=True, align="left", name="last game")
        page.note(below, _summary(info, play.state))
        label = _("Results") if play.state.finished else _("Continue")
        resume = partial(self.routes.resume, info, play)
        style = theme.bright(self.routes.view_of(info.setup.game).accent)
        page.key(key, "resume", label, resume, style, LARGE, suggest=True)

    def _draw_tile(self, page: Page, rect: Rect, name: str) -> None:
        game = game_called(name)
        view = self.routes.view_of(name)
        page.box(rect)
        emblem, title, players = rect.middle(h=220).down(3, 1, LINE, gap=0)
        assert view.emblem
        view.emblem(page, emblem.middle(EMBLEM_WIDTH, EMBLEM_HEIGHT))
        page.text(title, _(game.name), TITLE, view.accent, bold=True)
        words = _("{fewest}–{most} players", fewest=game.players[0], most=game.players[-1])
        page.note(players, words, align="center")
        page.target(rect, name, partial(self.routes.set_up, name), suggest=True)

    def _draw_footer(self, page: Page, games: list[str]) -> None:
        routes = self.routes
        keys = [
            Choice(game, _(game_called(game).name), partial(routes.set_up, game)) for game in games
        ]
        keys += [
            Choice("past games", _("Past games"), self.opening(PastGames, routes, self.store)),
            Choice("settings", _("Settings"), routes.open_settings),
            Choice("shut down", _("Shut down"), routes.ask_power),
        ]
        for rect, key in zip(FOOTER.columns(len(keys)), keys, strict=True):
            page.offer(rect, key, theme.QUIET)
