"""The play so far, in sentences, the latest first."""

from bisect import bisect
from functools import partial
from operator import attrgetter

from companion.games.base import State
from companion.play import Step, Strike
from companion.ui.screens.in_play import PlayScreen
from companion.ui.toolkit import Page, theme
from companion.ui.toolkit.layout import BESIDE_PAGER, FINGERTIP, GAP, SHORT_KEY, TIGHT
from companion.ui.toolkit.theme import LARGE
from language import _


class Log(PlayScreen[State]):
    def redo(self) -> None:
        self.play.redo()

    def draw(self, page: Page) -> None:
        page.title = _("History: remove an entry, and the later ones stay")
        play = self.play
        for row, line in self.list_rows(page, self._lines(), _("Nothing entered yet")):
            entry, key = row.across(1, SHORT_KEY)
            number, words = entry.inset(GAP, TIGHT).across(FINGERTIP, 1)
            if isinstance(line, Step):
                page.outline(entry, theme.SLATE)
                page.text(number, "×", LARGE, theme.WARNING)
                page.text(words, line.sentence(), colour=theme.FAINT, align="left", wrap=True)
                page.text(key, _("Removed"), colour=theme.WARNING, name=f"struck {line.id}")
            else:
                step = play.steps[line - 1]
                page.box(entry)
                page.note(number, line, align="center")
                page.text(words, step.sentence(), align="left", wrap=True, name=f"entry {line}")
                strike = partial(self._strike, step.id)
                page.key(key, f"strike {line}", _("Remove"), strike, theme.QUIET)
        undo, redo = BESIDE_PAGER.columns(2)
        page.key(undo, "undo", _("Undo"), self.play.undo if play.done else None)
        page.key(redo, "redo", _("Redo"), self.play.redo if play.undone else None)

    def _lines(self) -> list[int | Step]:
        """The number of each entry in effect, with the struck ones where they stood."""
        play = self.play
        lines: list[int | Step] = [*range(1, len(play.steps) + 1)]
        for step in sorted(play.struck, key=attrgetter("id"), reverse=True):
            lines.insert(bisect(play.steps, step.id, key=attrgetter("id")), step)
        return lines[::-1]

    def _strike(self, id_: int) -> None:
        self.play.enter(Strike(id_))
        self.ring = None  # or it would move on to the next entry
