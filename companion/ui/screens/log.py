"""The play so far, in sentences, the latest first."""

from bisect import bisect
from functools import partial
from operator import attrgetter

from companion.games.base import State
from companion.play import Step, Strike
from companion.ui.screens.in_play import PlayScreen
from companion.ui.toolkit import Page, theme
from companion.ui.toolkit.layout import BESIDE_PAGER, FINGERTIP, GAP, SHORT_KEY, TIGHT, Rect
from companion.ui.toolkit.theme import LARGE
from language import _


class Log(PlayScreen[State]):
    def redo(self) -> None:
        self.play.redo()

    def draw(self, page: Page) -> None:
        page.title = _("History: remove an entry, and the later ones stay")
        for row, line in self.list_rows(page, self._lines(), _("Nothing entered yet")):
            if isinstance(line, Step):
                self._draw_struck(page, row, line)
            else:
                self._draw_in_effect(page, row, line)
        undo, redo = BESIDE_PAGER.columns(2)
        page.key(undo, "undo", _("Undo"), self.play.undo if self.play.done else None)
        page.key(redo, "redo", _("Redo"), self.play.redo if self.play.undone else None)

    def _draw_struck(self, page: Page, row: Rect, step: Step) -> None:
        entry, margin, words, key = _cells(row)
        page.outline(entry, theme.SLATE)
        page.text(margin, "×", LARGE, theme.WARNING)
        page.text(words, step.sentence(), colour=theme.FAINT, align="left", wrap=True)
        page.text(key, _("Removed"), colour=theme.WARNING, name=f"struck {step.id}")

    def _draw_in_effect(self, page: Page, row: Rect, number: int) -> None:
        step = self.play.steps[number - 1]
        entry, margin, words, key = _cells(row)
        page.box(entry)
        page.note(margin, number, align="center")
        page.text(words, step.sentence(), align="left", wrap=True, name=f"entry {number}")
        page.key(key, f"strike {number}", _("Remove"), partial(self._strike, step.id), theme.QUIET)

    def _lines(self) -> list[int | Step]:
        """Returns the number of each entry in effect, with the struck steps where they stood."""
        steps = self.play.steps
        id_of = attrgetter("id")
        lines: list[int | Step] = list(range(1, len(steps) + 1))
        # The latest goes in first, so that it moves none of the places still to be filled.
        for struck in sorted(self.play.struck, key=id_of, reverse=True):
            place = bisect(steps, struck.id, key=id_of)
            lines.insert(place, struck)
        lines.reverse()
        return lines

    def _strike(self, id_: int) -> None:
        self.play.enter(Strike(id_))
        self.ring = None  # Otherwise it would move on to the next entry.


def _cells(row: Rect) -> tuple[Rect, Rect, Rect, Rect]:
    """Returns an entry's box, the margin and the words inside it, and the key beside it."""
    entry, key = row.across(1, SHORT_KEY)
    margin, words = entry.inset(GAP, TIGHT).across(FINGERTIP, 1)
    return entry, margin, words, key
