"""The play so far, in sentences, the latest first."""

from functools import partial

from companion.play import Strike
from companion.ui import theme
from companion.ui.kit import Page
from companion.ui.screens.paged import BESIDE_PAGER, Paged


class Log(Paged):
    def title(self) -> str:
        return "Log: strike an entry, and the later ones stay"

    def redo(self) -> None:
        self.shell.redo()

    def draw(self, page: Page) -> None:
        play = self.shell.sitting.play
        for row, number in self.rows(page, range(len(play.steps), 0, -1), "Nothing entered yet"):
            step = play.steps[number - 1]
            strike, line = row.cut_right(104)
            page.box(line)
            count, words = line.inset(10, 4).cut_left(52)
            page.note(count, number, 17, "center")
            page.text(words, step.sentence(), 20, align="left", wrap=True, name=f"entry {number}")
            press = partial(self._strike, step.id)
            page.key(strike, "Strike", press, theme.QUIET, 20, id_=f"Strike {number}")
        undo, redo = BESIDE_PAGER.columns(2)
        page.key(undo, "Undo", self.shell.undo if play.done else None)
        page.key(redo, "Redo", self.shell.redo if play.undone else None)

    def _strike(self, id_: int) -> None:
        self.shell.enter(Strike(id_))
        # Another entry now sits under the finger, so this counts as a new screen.
        self.ring = None
        self.shell.count_as_new()
