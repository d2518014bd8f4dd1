"""The first screen: carry on, or pick a game."""

from functools import partial

from companion.games import GAMES, game_called
from companion.games.base import State
from companion.games.setups import title_of
from companion.games.words import figure, listed
from companion.play import Play
from companion.storage.card import Card
from companion.ui import theme
from companion.ui.kit import Page, short
from companion.ui.marks import BODY, FOOTER, HEADER, Rect
from companion.ui.screen import Choice, Screen, look_of
from companion.ui.screens.past import PastGames
from companion.ui.screens.power import ask_power
from companion.ui.screens.settings import Settings, troubles
from companion.ui.screens.setup import new_game


class Home(Screen[State]):
    def seat(self, seat: int, held: bool) -> None:
        pass

    def draw(self, page: Page) -> None:
        shell = self.shell
        if not (shell.notice or shell.saving_is_behind or shell.alarm):
            self._draw_name(page)
        tiles = BODY
        if shell.shelf.last:
            banner, tiles = BODY.cut_top(80)
            self._draw_last(page, banner, *shell.shelf.last)
        pictured = [game for game in GAMES if look_of(game).emblem]
        for rect, game in zip(tiles.columns(len(pictured)), pictured, strict=True):
            self._draw_tile(page, rect, game)
        plain = [game for game in GAMES if game not in pictured]
        keys: list[Choice] = [
            *((game_called(game).name, partial(new_game, shell, game)) for game in plain),
            ("Past games", lambda: self.open(PastGames(shell))),
            ("Settings", partial(self.open, Settings(shell))),
            ("Shut down", partial(ask_power, shell)),
        ]
        for rect, (label, press) in zip(FOOTER.columns(len(keys)), keys, strict=True):
            page.key(rect, label, press, theme.QUIET)

    def _draw_name(self, page: Page) -> None:
        name, status = HEADER.inset(8).cut_left(240)
        page.text(name, "Table Companion", 26, bold=True, align="left")
        parts = [self.shell.parts.get(part) for part in ("buttons", "dice")]
        text, colour = " · ".join(part.text for part in parts if part), theme.MUTED
        if faults := troubles(self.shell):
            text, colour = faults[0], theme.WARNING
        page.text(status, text, 18, colour, align="right", wrap=True, name="status")

    def _draw_last(self, page: Page, rect: Rect, card: Card, play: Play) -> None:
        state, look = play.state, look_of(card.setup.game)
        page.box(rect)
        key, words = rect.inset(12, 12).cut_right(168, 16)
        top, below = words.inset(8).rows(2, 0)
        what = ", ".join(filter(None, (title_of(card.setup), state.progress())))
        page.text(top, what, 24, bold=True, align="left", name="last game")
        names = [short(name) for name in card.setup.players]
        if state.finished:
            summary = f"{listed(names[seat] for seat in state.outcome().winners)} won"
        elif state.outcome().standings[0].total is None:
            summary = " · ".join(names)
        else:
            summary = " · ".join(map("{} {}".format, names, map(figure, state.scores())))
        page.note(below, summary, 19)
        press = partial(self.shell.resume, card, play)
        label = "Results" if state.finished else "Resume"
        page.key(key, label, press, theme.bright(look.accent), 24, rest=True)

    def _draw_tile(self, page: Page, rect: Rect, name: str) -> None:
        game, look = game_called(name), look_of(name)
        page.box(rect)
        x, y = rect.centre
        assert look.emblem
        look.emblem(page, Rect(x - 90, y - 102, 180, 132))
        page.text(Rect(rect.x, y + 40, rect.w, 48), game.name, 38, look.accent, bold=True)
        players = f"{game.players[0]}–{game.players[-1]} players"
        page.note(Rect(rect.x, y + 88, rect.w, 24), players, 18, "center")
        page.target(rect, game.name, partial(new_game, self.shell, name), rest=not page.rest)
