"""A list shown five rows at a time. Pages suit buttons, and need no swiping."""

from collections.abc import Sequence
from typing import TypeVar

from companion.ui.toolkit.layout import BODY, FOOTER, TIGHT, Rect, Tiles
from companion.ui.toolkit.page import Page
from companion.ui.toolkit.screen import Screen
from companion.ui.toolkit.theme import NORMAL

T = TypeVar("T")

BESIDE_PAGER, PAGER = FOOTER.columns(2)


def list_rows(
    screen: Screen, page: Page, items: Sequence[T], if_empty: str, area: Rect = BODY
) -> list[tuple[Rect, T]]:
    if not items:
        page.note(area, if_empty, NORMAL, "center")
    return screen.tiles(page, area, items, Tiles(gap=TIGHT), PAGER)
