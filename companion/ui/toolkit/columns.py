"""Rows of cells under headings."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.ui.toolkit.layout import LINE, TIGHT, Rect
from companion.ui.toolkit.marks import Align
from companion.ui.toolkit.page import Page


class Column(NamedTuple):
    heading: str
    share: float = 1
    align: Align = "center"


class Columns:
    """Draws the headings. The caller lays rows out in `body`, and fills their cells."""

    def __init__(
        self, page: Page, area: Rect, columns: Sequence[Column], margin: float = 0
    ) -> None:
        self._shares = [column.share for column in columns]
        self._margin = margin
        headings, self.body = area.down(LINE, 1, gap=TIGHT)
        for cell, column in zip(self.cells(headings), columns, strict=True):
            page.note(cell, column.heading, align=column.align)

    def cells(self, row: Rect) -> tuple[Rect, ...]:
        return row.inset(self._margin).across(*self._shares)
