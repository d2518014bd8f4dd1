"""The play so far, in sentences, the latest first."""

from bisect import bisect
from functools import partial
from operator import attrgetter

from companion.play import Step, Strike
from companion.ui import theme
from companion.ui.kit import Page
from companion.ui.marks import Rect
from companion.ui.screens.paged import BESIDE_PAGER, Paged


class Log(Paged):
    def title(self) -> str:
        return "Log: strike an entry, and the later ones stay"

    def redo(self) -> None:
        self.shell.redo()

    def draw(self, page: Page) -> None:
        play = self.shell.sitting.play
        for row, line in self.rows(page, self._lines(), "Nothing entered yet"):
            if isinstance(line, Step):
                self._draw_struck(page, row, line)
            else:
                self._draw_entry(page, row, line, play.steps[line - 1])
        undo, redo = BESIDE_PAGER.columns(2)
        page.key(undo, "Undo", self.shell.undo if play.done else None)
        page.key(redo, "Redo", self.shell.redo if play.undone else None)

    def _lines(self) -> list[int | Step]:
        """The number of each entry in effect, with the struck ones where they stood."""
        play = self.shell.sitting.play
        lines: list[int | Step] = [*range(1, len(play.steps) + 1)]
        for step in sorted(play.struck, key=attrgetter("id"), reverse=True):
            lines.insert(bisect(play.steps, step.id, key=attrgetter("id")), step)
        return lines[::-1]

    def _draw_entry(self, page: Page, row: Rect, number: int, step: Step) -> None:
        strike, line = row.cut_right(104)
        page.box(line)
        count, words = line.inset(10, 4).cut_left(52)
        page.note(count, number, 17, "center")
        page.text(words, step.sentence(), 20, align="left", wrap=True, name=f"entry {number}")
        press = partial(self._strike, step.id)
        page.key(strike, "Strike", press, theme.QUIET, 20, id_=f"Strike {number}")

    def _draw_struck(self, page: Page, row: Rect, step: Step) -> None:
        label, line = row.cut_right(104)
        page.outline(line, theme.SLATE, line=1.5)
        cross, words = line.inset(10, 4).cut_left(52)
        page.text(cross, "×", 28, theme.WARNING)
        page.text(words, step.sentence(), 20, theme.FAINT, align="left", wrap=True)
        page.text(label, "Struck", 20, theme.WARNING, bold=True, name=f"struck {step.id}")

    def _strike(self, id_: int) -> None:
        self.shell.enter(Strike(id_))
        self.ring = None  # or it would move on to the next entry
