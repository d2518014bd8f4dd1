"""The first screen: carry on, or pick a game."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from companion.games import GAMES, game_called
from companion.games.setups import title_of
from companion.play import Play
from companion.storage.play_store import PlayStore
from companion.storage.stored import PlayInfo
from companion.ui.health import Health
from companion.ui.screens.game_view import Routes
from companion.ui.screens.in_play import who_won
from companion.ui.screens.past import PastGames
from companion.ui.toolkit import Action, Choice, Page, Screen, short, theme
from companion.ui.toolkit.layout import BODY, FOOTER, GAP, HEADER, LINE, PAD, WIDE_KEY, Fixed, Rect
from companion.ui.toolkit.theme import LARGE, SMALL, TITLE
from companion.ui.toolkit.view import MIDDLE
from language import LANGUAGES, _, chosen, day_in_words, figure, ngettext, side_by_side

NAME = "Table Companion"
EMBLEM = 180, 132


class Home(Screen):
    def __init__(
        self,
        routes: Routes,
        store: PlayStore,
        health: Health,
        clock_question: Callable[[], Action | None],
    ) -> None:
        self.routes, self.store, self.health = routes, store, health
        self.clock_question = clock_question

    def draw(self, page: Page) -> None:
        page.right_key = Choice("language", LANGUAGES[chosen()], self.routes.ask_language)
        routes, notices = self.routes, self.stack.notices
        if not (notices.showing or notices.dangers):
            self._draw_name(page)
        tiles = BODY
        if self.store.last:
            banner, tiles = BODY.down(1, 3)
            self._draw_last(page, banner, *self.store.last)
        pictured = [game for game in GAMES if routes.view_of(game).emblem]
        for rect, game in zip(tiles.columns(len(pictured)), pictured, strict=True):
            self._draw_tile(page, rect, game)
        keys = [
            *(
                Choice(game, _(game_called(game).name), partial(routes.set_up, game))
                for game in GAMES
                if game not in pictured
            ),
            Choice("past games", _("Past games"), self.opening(PastGames, routes, self.store)),
            Choice("settings", _("Settings"), routes.open_settings),
            Choice("shut down", _("Shut down"), routes.ask_power),
        ]
        for rect, key in zip(FOOTER.columns(len(keys)), keys, strict=True):
            page.offer(rect, key, theme.QUIET)

    def _draw_name(self, page: Page) -> None:
        name, status = HEADER.to(MIDDLE).across(Fixed(GAP), Fixed(204), 1, gap=0)[1:]
        page.text(name, NAME, LARGE, bold=True, align="left")
        if set_clock := self.clock_question():
            now = datetime.fromtimestamp(self.routes.date())
            words = _(
                "Is it {time} on {day}? Set the clock", time=f"{now:%H:%M}", day=day_in_words(now)
            )
            page.key(status.across(Fixed(0), 1)[1], "clock", words, set_clock, theme.DRASTIC)
            return
        parts = [self.health.parts.get(part) for part in ("buttons", "dice")]
        text, colour = side_by_side(*(part.text for part in parts if part)), theme.MUTED
        if troubles := self.health.troubles:
            text, colour = troubles[0], theme.WARNING
        page.text(status, text, SMALL, colour, align="right", wrap=True, name="status")

    def _draw_last(self, page: Page, rect: Rect, info: PlayInfo, play: Play) -> None:
        state, accent = play.state, self.routes.view_of(info.setup.game).accent
        page.box(rect)
        words, key = rect.inset(PAD, PAD).across(1, WIDE_KEY)
        top, below = words.inset(GAP).rows(2, 0)
        what = ", ".join(filter(None, (title_of(info.setup), info.progress_in_words)))
        page.text(top, what, LARGE, bold=True, align="left", name="last game")
        names, totals = (
            list(map(short, state.setup.players)),
            [it.total for it in state.outcome().standings],
        )
        if state.finished:
            summary = who_won(state.setup, info.winners)
        elif len(names) > 6:
            summary = ngettext("{n} player", "{n} players", len(names))
        else:
            scores = (
                "" if total is None else figure(score)
                for total, score in zip(totals, state.scores(), strict=True)
            )
            summary = side_by_side(
                *(f"{name} {score}".strip() for name, score in zip(names, scores, strict=True))
            )
        page.note(below, summary)
        label = _("Results") if state.finished else _("Continue")
        press = partial(self.routes.resume, info, play)
        page.key(key, "resume", label, press, theme.bright(accent), LARGE, suggest=True)

    def _draw_tile(self, page: Page, rect: Rect, name: str) -> None:
        game, view = game_called(name), self.routes.view_of(name)
        page.box(rect)
        emblem, title, players = rect.middle(h=220).down(3, 1, LINE, gap=0)
        assert view.emblem
        view.emblem(page, emblem.middle(*EMBLEM))
        page.text(title, _(game.name), TITLE, view.accent, bold=True)
        words = _("{fewest}–{most} players", fewest=game.players[0], most=game.players[-1])
        page.note(players, words, align="center")
        page.target(rect, name, partial(self.routes.set_up, name), suggest=True)
