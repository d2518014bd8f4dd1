"""Picking from a list that may run to hundreds."""

from collections.abc import Mapping
from functools import partial

from companion.games.names import identity
from companion.ui.screens.keyboard import Keyboard
from companion.ui.toolkit import Action, Choice, Page, Screen, theme
from companion.ui.toolkit.layout import BODY, GAP, HAIR, PAGER, Fixed, Rect, Tiles
from companion.ui.toolkit.theme import NORMAL
from language import _

KEYS = Tiles(narrowest=250, side_by_side=True)


class LongList(Screen):
    id_prefix = "game"  # Each key's id starts with this.
    wanted = ""  # Only titles that contain this are listed.
    plays: Mapping[str, int] = {}  # These counts are shown beside the titles.

    def _find(self, wanted: str) -> None:
        self.wanted = identity(wanted)
        self.page_number = 0

    def draw_list(self, page: Page, picks: Mapping[str, Action], area: Rect = BODY) -> None:
        """Draws a key for each title. `picks` says what picking that title does."""
        if self.wanted:
            titles = [title for title in picks if self.wanted in identity(title)]
            page.right_key = Choice("show all", _("Show all"), partial(self._find, ""))
        else:
            titles = list(picks)
            ask = self.opening(Keyboard, _("Part of its name"), self._find)
            page.right_key = Choice("find", _("Find"), ask)
        if not titles:
            page.note(area, _("Nothing is called that"), NORMAL, "center")
        for rect, title in self.tiles(page, area, titles, KEYS, PAGER):
            self._draw_title(page, rect, title, picks[title])

    def _draw_title(self, page: Page, rect: Rect, title: str, pick: Action) -> None:
        page.key(rect, f"{self.id_prefix} {title}", "", pick, suggest=True)
        plays = self.plays.get(title, "")
        count_width = Fixed(48 if plays else 0)
        words, count = rect.inset(GAP, HAIR).across(1, count_width, gap=0)
        page.text(words.inset(HAIR), title, align="left", wrap=True)
        page.text(count, plays, colour=theme.MUTED, align="right", name=f"plays of {title}")
