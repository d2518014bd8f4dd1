"""Dice slots, which a roller, a key or the app itself can fill."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import zip_longest
from random import choice

from companion.ui.toolkit import theme
from companion.ui.toolkit.layout import Rect
from companion.ui.toolkit.page import Action, Page
from companion.ui.toolkit.screen import Screen
from companion.ui.toolkit.theme import FIGURE, LARGE, NORMAL
from language import _

Dice = tuple[int, ...]


def draw_slot(
    page: Page, rect: Rect, slot: int, face: int | None, is_waiting: bool, clear: Action
) -> None:
    """Tapping a filled slot empties it, to be thrown or typed again."""
    page.die(rect, face, theme.CHOSEN)
    if is_waiting:
        page.outline(rect, page.accent, line=3)
        page.text(rect.middle(h=rect.h / 2), "?", FIGURE, page.accent)
    page.target(rect, f"slot {slot}", None if face is None else clear)


def draw_slots(
    page: Page, cells: Sequence[Rect], dice: Dice, change: Callable[[Dice], object]
) -> None:
    """Slots that fill from the left, and close up when one is emptied."""
    for slot, (cell, face) in enumerate(zip_longest(cells, dice)):
        clear = partial(change, dice[:slot] + dice[slot + 1 :])
        draw_slot(page, cell, slot, face, slot == len(dice), clear)


def draw_faces(page: Page, rect: Rect, screen: Screen, faces: Sequence[int]) -> None:
    """A key for each face, and one that rolls every waiting die."""
    wanted = screen.dice_wanted()

    def roll() -> None:
        for slot in wanted:
            screen.take_die(choice(slot))

    def type_in(face: int) -> None:
        screen.take_die(face)
        screen.ring = None  # back to the middle face, from which the next is nearest

    *keys, last = rect.columns(len(faces) + 1)
    for key, face in zip(keys, faces, strict=True):
        press = partial(type_in, face) if wanted and face in wanted[0] else None
        label, font = (str(face), LARGE) if face else (_("Blank"), NORMAL)
        page.key(key, f"face {face}", label, press, font=font)
    page.key(last, "roll", _("Roll"), roll if wanted else None)
    if wanted:
        page.usual = f"face {wanted[0][(len(wanted[0]) - 1) // 2]}"
