"""Statistics, for each game and for each player."""

from functools import partial

from companion.games.setups import identity
from companion.reports.statistics import PlayerFigures, by_game, figures_of, renamed
from companion.storage.saved_games import SavedGames
from companion.ui.screens.keyboard import Keyboard
from companion.ui.screens.lists import BESIDE_PAGER, list_rows
from companion.ui.toolkit.layout import BODY, GAP, KEY, TIGHT, WIDE, Rect
from companion.ui.toolkit.page import Page
from companion.ui.toolkit.screen import Screen
from companion.ui.toolkit.table import Column, Table
from companion.ui.toolkit.theme import LARGE, TITLE
from language import N_, _, figure, ngettext

COLUMNS = {
    "plays": N_("Plays"),
    "wins": N_("Wins"),
    "win rate": N_("Win rate"),
    "best": N_("Best"),
    "average": N_("Average"),
}


def figures_table(page: Page) -> Table:
    columns = (Column(_(heading), align="right") for heading in COLUMNS.values())
    return Table(page, BODY, [Column("", 3), *columns], WIDE)


def draw_figures(page: Page, table: Table, row: Rect, name: str, figures: PlayerFigures) -> None:
    first, *cells = table.cells(row)
    page.box(row)
    page.text(first, name, bold=True, align="left")
    best = "–" if figures.best is None else figure(figures.best)
    average = "–" if figures.average is None else f"{figures.average:.1f}".replace("-", "−")
    texts = (figures.plays, figures.wins, f"{figures.win_rate:.0%}", best, average)
    for cell, column, text in zip(cells, COLUMNS, texts, strict=True):
        page.text(cell, text, LARGE, align="right", name=f"{name} {column}")


class Statistics(Screen):
    def __init__(self, saved: SavedGames) -> None:
        self.saved = saved
        self.count()

    def count(self) -> None:
        self.finished = [info for info in self.saved.infos() if info.finished]
        self.games = by_game(self.finished)
        self._show(0)

    def _show(self, number: int) -> None:
        """0 is all games together."""
        self.number, self.page_number = number % (len(self.games) + 1), 0
        self.game, self.plays = [(_("All games"), self.finished), *self.games.items()][self.number]
        self.figures = figures_of(self.plays, one_game=self.number > 0 or len(self.games) == 1)

    def title(self) -> str:
        count = len(self.plays)
        return ngettext(
            "{game}: {n} finished play", "{game}: {n} finished plays", count, game=self.game
        )

    def draw(self, page: Page) -> None:
        table = figures_table(page)
        for row, figures in list_rows(
            self, page, self.figures, _("No finished games yet"), table.body
        ):
            draw_figures(page, table, row, figures.name, figures)
            page.target(row, f"player {figures.name}", partial(self._open_player, figures.name))
        back, name, on = BESIDE_PAGER.across(KEY, 1, KEY, gap=TIGHT)
        for rect, id_, label, by in ((back, "previous game", "‹", -1), (on, "next game", "›", 1)):
            press = partial(self._show, self.number + by) if self.games else None
            page.key(rect, id_, label, press, font=TITLE)
        page.box(name)
        page.text(name.inset(GAP), self.game, bold=True)

    def _open_player(self, name: str) -> None:
        self.open(PlayerStatistics(self, name))


class PlayerStatistics(Screen):
    def __init__(self, everyone: Statistics, name: str) -> None:
        self.everyone, self.name = everyone, name
        self.lines = [
            (game, figures)
            for game, plays in everyone.games.items()
            for figures in figures_of(plays, one_game=True)
            if identity(figures.name) == identity(name)
        ]

    def title(self) -> str:
        return self.name

    def draw(self, page: Page) -> None:
        table = figures_table(page)
        for row, (game, figures) in list_rows(self, page, self.lines, "", table.body):
            draw_figures(page, table, row, game, figures)
        question = _("A new name for {name}, in every game", name=self.name)
        rename = partial(self.open, Keyboard(question, self._rename, self.name))
        page.key(BESIDE_PAGER, "rename throughout", _("Rename throughout"), rename)

    def _rename(self, new: str) -> None:
        saved = self.everyone.saved
        for info in renamed(saved.infos(), self.name, new):
            saved.revise(info)
        saved.remember(saved.preferences.after_renaming(self.name, new))
        self.everyone.count()
        self.close()
