"""Swapping seats at set-up, when people have sat down differently."""

from collections.abc import Callable
from functools import partial

from companion.games.base import Setup
from companion.ui.screens.in_play import people_in
from companion.ui.toolkit import Page, Screen, theme
from companion.ui.toolkit.layout import BODY, FOOTER, LINE, TALL_KEY, TIGHT, Tiles
from companion.ui.toolkit.theme import LARGE
from language import _

SEATS = Tiles(narrowest=250, tallest=TALL_KEY)


class MovingSeats(Screen):
    def __init__(self, setup: Callable[[], Setup], swap: Callable[[int, int], None]) -> None:
        """`setup` returns the set-up as it now is."""
        self._setup = setup
        self._swap = swap
        self._picked: int | None = None
        self._swaps: list[tuple[int, int]] = []

    def undo(self) -> None:
        if self._picked is not None:
            self._picked = None
        elif self._swaps:
            self._swap(*self._swaps.pop())
        else:
            self.back()

    def _pick(self, seat: int) -> None:
        first = self._picked
        if first is None:
            self._picked = seat
            return
        self._picked = None
        if seat != first:
            self._swap(first, seat)
            self._swaps.append((first, seat))

    def draw(self, page: Page) -> None:
        setup = self._setup()
        page.names = setup.players
        if self._picked is None:
            page.title = _("Tap two players to swap their seats")
        else:
            page.title = _("Who swaps seats with {name}?", name=setup.short_name(self._picked))
        for rect, (seat, person) in self.tiles(page, BODY, [*enumerate(people_in(setup))], SEATS):
            number, key = rect.across(LINE, 1, gap=TIGHT)
            page.text(number, seat + 1, LARGE, theme.MUTED, bold=True)
            is_picked = seat == self._picked
            page.person_key(key, f"seat {seat}", person, is_picked, partial(self._pick, seat))
        page.main_key(FOOTER, "done", _("Done"), self.close)
