"""Statistics, for each game and for each player."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from companion.games.setups import identity
from companion.games.words import count, figure
from companion.reports.statistics import Form, by_game, forms, renamed
from companion.ui import theme
from companion.ui.kit import Page
from companion.ui.marks import BODY, Rect
from companion.ui.screens.keyboard import Keyboard
from companion.ui.screens.paged import BESIDE_PAGER, Paged

if TYPE_CHECKING:
    from companion.ui.shell import Shell

HEADINGS, ROWS = BODY.cut_top(28, 4)
ALL = "All games"


def draw_line(page: Page, row: Rect, name: str, form: Form | None) -> None:
    """A row of the table, or its headings."""
    first, rest = row.inset(16).cut_left(250)
    cells = ["Plays", "Wins", "Win rate", "Best", "Average"]
    if form:
        page.box(row)
        page.text(first, name, 22, bold=True, align="left")
        best = "–" if form.best is None else figure(form.best)
        average = "–" if form.average is None else f"{form.average:.1f}".replace("-", "−")
        figures = (form.plays, form.wins, f"{form.win_rate:.0%}", best, average)
        for rect, column, text in zip(rest.columns(5), cells, figures, strict=True):
            page.text(rect, text, 24, align="right", name=f"{name} {column}")
    else:
        for rect, heading in zip(rest.columns(5), cells, strict=True):
            page.note(rect, heading, 17, "right")


class Statistics(Paged):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.count()

    def count(self) -> None:
        self.cards = [card for card in self.shell.shelf.cards() if card.finished]
        self.games = by_game(self.cards)
        self._show(0)

    def _show(self, number: int) -> None:
        """0 is all games together."""
        self.number, self.at = number % (len(self.games) + 1), 0
        self.game, self.plays = [(ALL, self.cards), *self.games.items()][self.number]
        self.forms = forms(self.plays, one_game=self.number > 0 or len(self.games) == 1)

    def title(self) -> str:
        return f"{self.game}: {count(len(self.plays), 'finished play')}"

    def draw(self, page: Page) -> None:
        draw_line(page, HEADINGS, "", None)
        for row, form in self.rows(page, self.forms, "No finished games yet", ROWS):
            draw_line(page, row, form.name, form)
            page.target(row, f"player {form.name}", partial(self._open_player, form.name))
        back, rest = BESIDE_PAGER.cut_left(64, 4)
        on, name = rest.cut_right(64, 4)
        for rect, label, by in ((back, "‹", -1), (on, "›", 1)):
            press = partial(self._show, self.number + by) if self.games else None
            page.key(rect, label, press, size=36)
        page.box(name)
        page.text(name.inset(8), self.game, 22, theme.TEXT, bold=True)

    def _open_player(self, name: str) -> None:
        self.open(PlayerStatistics(self, name))


class PlayerStatistics(Paged):
    def __init__(self, everyone: Statistics, name: str) -> None:
        super().__init__(everyone.shell)
        self.everyone, self.name = everyone, name
        self.lines = [
            (game, form)
            for game, plays in everyone.games.items()
            for form in forms(plays, one_game=True)
            if identity(form.name) == identity(name)
        ]

    def title(self) -> str:
        return self.name

    def draw(self, page: Page) -> None:
        draw_line(page, HEADINGS, "", None)
        for row, (game, form) in self.rows(page, self.lines, "", ROWS):
            draw_line(page, row, game, form)
        question = f"A new name for {self.name}, in every game"
        keyboard = Keyboard(self.shell, question, self._rename, self.name)
        page.key(BESIDE_PAGER, "Rename throughout", partial(self.open, keyboard))

    def _rename(self, new: str) -> None:
        shell, old = self.shell, self.name
        shell.revise(*renamed(shell.shelf.cards(), old, new))
        shell.prefer(**shell.shelf.preferences.renaming(old, new))
        self.everyone.count()
        self.close()
