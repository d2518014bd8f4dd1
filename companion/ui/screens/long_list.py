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
    kind = "game"  # which starts each key's id
    wanted = ""  # part of a title
    plays: Mapping[str, int] = {}  # shown beside the titles

    def _find(self, wanted: str) -> None:
        self.wanted, self.page_number = identity(wanted), 0

    def draw_list(self, page: Page, picks: Mapping[str, Action], area: Rect = BODY) -> None:
        titles, ask = list(picks), self.opening(Keyboard, _("Part of its name"), self._find)
        page.right_key = Choice("find", _("Find"), ask)
        if self.wanted:
            titles = [it for it in titles if self.wanted in identity(it)]
            page.right_key = Choice("show all", _("Show all"), partial(self._find, ""))
        if not titles:
            page.note(area, _("Nothing is called that"), NORMAL, "center")
        for rect, title in self.tiles(page, area, titles, KEYS, PAGER):
            page.key(rect, f"{self.kind} {title}", "", picks[title], suggest=True)
            plays = self.plays.get(title, "")
            words, figure = rect.inset(GAP, HAIR).across(1, Fixed(48 * bool(plays)), gap=0)
            page.text(words.inset(HAIR), title, align="left", wrap=True)
            page.text(figure, plays, colour=theme.MUTED, align="right", name=f"plays of {title}")
