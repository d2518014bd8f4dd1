"""Dice slots, which a roller, a key or the app itself can fill."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import zip_longest
from random import choice

from companion.basics.refusal import Refused
from companion.ui.toolkit import theme
from companion.ui.toolkit.layout import Rect
from companion.ui.toolkit.page import Action, Page
from companion.ui.toolkit.screen import Screen
from companion.ui.toolkit.theme import FIGURE, LARGE, NORMAL
from language import _

Dice = tuple[int, ...]

SIX_SIDES = range(1, 7)


def face_for(value: int, die: range, is_six_sided: bool) -> int:
    """A six-sided roller's values are shared evenly among the faces of a smaller die."""
    accepted = SIX_SIDES if is_six_sided else die
    if value not in accepted:
        limits = {"value": value, "low": accepted[0], "high": accepted[-1]}
        raise Refused(_("Rolled {value}, but this die runs from {low} to {high}", **limits))
    position = accepted.index(value) * len(die) // len(accepted)
    return die[position]


def draw_slot(
    page: Page, rect: Rect, slot: int, face: int | None, is_waiting: bool, clear: Action
) -> None:
    """Draws one slot. Tapping a filled slot empties it, to be thrown or typed again."""
    page.die(rect, face, theme.CHOSEN)
    if is_waiting:
        page.outline(rect, page.accent, line=3)
        page.text(rect.middle(h=rect.h / 2), "?", FIGURE, page.accent)
    page.target(rect, f"slot {slot}", None if face is None else clear)


def draw_slots(
    page: Page, cells: Sequence[Rect], dice: Dice, change: Callable[[Dice], object]
) -> None:
    """Draws slots that fill from the left, and close up when one is emptied."""
    for slot, (cell, face) in enumerate(zip_longest(cells, dice)):
        other_dice = dice[:slot] + dice[slot + 1 :]
        is_waiting = slot == len(dice)
        draw_slot(page, cell, slot, face, is_waiting, partial(change, other_dice))


def draw_faces(page: Page, rect: Rect, screen: Screen, faces: Sequence[int]) -> None:
    """Draws a key for each face, and one that rolls every waiting die."""
    waiting_dice = screen.dice_wanted()
    next_faces = waiting_dice[0] if waiting_dice else range(0)

    def roll() -> None:
        for die_faces in waiting_dice:
            screen.take_die(choice(die_faces))

    def type_in(face: int) -> None:
        screen.take_die(face)
        screen.ring = None  # It goes back to the middle face, from which the next is nearest.

    *face_keys, roll_key = rect.columns(len(faces) + 1)
    for key, face in zip(face_keys, faces, strict=True):
        press = partial(type_in, face) if face in next_faces else None
        if face == 0:
            page.key(key, f"face {face}", _("Blank"), press, font=NORMAL)
        else:
            page.key(key, f"face {face}", str(face), press, font=LARGE)
    page.key(roll_key, "roll", _("Roll"), roll if waiting_dice else None)
    if waiting_dice:
        middle_face = next_faces[(len(next_faces) - 1) // 2]
        page.usual = f"face {middle_face}"
