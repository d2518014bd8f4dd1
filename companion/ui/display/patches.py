"""The parts of the picture that must be painted again."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from companion.ui.display.brushes import Stroke

# Past either of these, one patch around them all is quicker.
MOST_PATCHES = 8
MOST_CHANGES = 60


class Patch(NamedTuple):
    """Its edges are in pixels, from the bottom left, as OpenGL has it."""

    left: int
    bottom: int
    right: int
    top: int


def changes_between(before: Collection[Stroke], after: Collection[Stroke]) -> list[Patch]:
    """Returns patches that cover where a mark came, went, or moved above or below another."""
    kept = set(before).intersection(after)
    changed = [stroke for stroke in (*before, *after) if stroke not in kept]
    old_order = [stroke for stroke in before if stroke in kept]
    new_order = [stroke for stroke in after if stroke in kept]
    if old_order != new_order:
        changed += [new for old, new in zip(old_order, new_order, strict=True) if old is not new]
    return merged([(each.left, each.bottom, each.right, each.top) for each in changed])


def merged(areas: Iterable[tuple[int, int, int, int]]) -> list[Patch]:
    """Returns a few patches that cover all the areas, each of which is given by its edges."""
    distinct_areas = dict.fromkeys(areas)
    if len(distinct_areas) > MOST_CHANGES:
        return [_around(distinct_areas)]
    patches: list[Patch] = []
    for left, bottom, right, top in distinct_areas:
        apart = []
        for patch in patches:
            is_beside = patch.left >= right or patch.right <= left
            if is_beside or patch.bottom >= top or patch.top <= bottom:
                apart.append(patch)
                continue
            left = min(left, patch.left)
            bottom = min(bottom, patch.bottom)
            right = max(right, patch.right)
            top = max(top, patch.top)
        patches = [*apart, Patch(left, bottom, right, top)]
        if len(patches) > MOST_PATCHES:
            return [_around(distinct_areas)]
    return patches


def _around(areas: Iterable[tuple[int, int, int, int]]) -> Patch:
    """Returns the smallest patch that covers them all."""
    lefts, bottoms, rights, tops = zip(*areas, strict=True)
    return Patch(min(lefts), min(bottoms), max(rights), max(tops))
