"""A list shown five rows at a time. Pages suit buttons, and need no swiping."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from math import ceil
from typing import TypeVar

from companion.games.base import State
from companion.ui import theme
from companion.ui.kit import Dial, Page
from companion.ui.marks import BODY, FOOTER, Rect
from companion.ui.screen import Screen
from companion.ui.screens.number import NumberPad

T = TypeVar("T")

PAGER, BESIDE_PAGER = FOOTER.cut_right(380)


class Paged(Screen[State]):
    at = 0

    def rows(
        self, page: Page, items: Sequence[T], empty: str, area: Rect = BODY
    ) -> list[tuple[Rect, T]]:
        """Draw the pager, and return where each of this page's items goes."""
        rects = area.rows(5, 6 if area == BODY else 4)
        pages = max(1, ceil(len(items) / len(rects)))
        self.at = at = min(self.at, pages - 1)
        if pages > 1:
            self._draw_pager(page, pages)
        if not items:
            page.note(area, empty, 22, "center")
        return list(zip(rects, items[at * len(rects) : (at + 1) * len(rects)], strict=False))

    def _draw_pager(self, page: Page, pages: int) -> None:
        at = self.at
        back, count, on = PAGER.columns(3)
        for rect, label, to in ((back, "Previous", at - 1), (on, "Next", at + 1)):
            go = partial(setattr, self, "at", to) if 0 <= to < pages else None
            page.key(rect, label, go, size=20)
        page.text(count, f"{at + 1} of {pages}", 18, theme.MUTED)
        page.target(count, "Page", partial(self._ask_page, pages) if pages > 2 else None)

    def _ask_page(self, pages: int) -> None:
        dial = Dial("Page", self.at + 1, 1, pages, lambda number: setattr(self, "at", number - 1))
        self.open(NumberPad(self.shell, dial, "Go"))
