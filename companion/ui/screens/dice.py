"""Dice slots, which a roller, a key or the app itself can fill."""

from collections.abc import Sequence
from functools import partial
from random import choice
from typing import Any

from companion.ui import theme
from companion.ui.kit import Action, Page
from companion.ui.marks import Rect
from companion.ui.screen import Screen


def draw_slot(
    page: Page, rect: Rect, id_: str, face: int | None, waiting: bool, clear: Action
) -> None:
    """Tapping a filled slot empties it, to be thrown or typed again."""
    page.die(rect, face, theme.CHOSEN)
    if waiting:
        page.outline(rect, page.accent, line=3)
        page.text(rect, "?", round(rect.h / 2), page.accent, bold=True)
    page.target(rect, id_, None if face is None else clear)


def draw_pad(page: Page, rect: Rect, screen: Screen[Any], faces: Sequence[int]) -> None:
    """A key for each face, and one that rolls every waiting die."""
    wanted = screen.dice_wanted()

    def roll() -> None:
        for slot in wanted:
            screen.take_die(choice(slot))

    *keys, last = rect.columns(len(faces) + 1, 6)
    for key, face in zip(keys, faces, strict=True):
        press = partial(screen.take_die, face) if wanted and face in wanted[0] else None
        label, size = (str(face), 28) if face else ("Blank", 20)
        page.key(key, label, press, size=size, id_=f"face {face}", rest=face == faces[0])
    page.key(last, "Roll", roll if wanted else None, size=20)
