"""A small immediate-mode toolkit. It knows no game and no storage.

These are what screens are made of. Their lengths are in `layout`, and their look in `theme`.
"""

from companion.ui.toolkit.choose import Choose
from companion.ui.toolkit.number_pad import NumberPad
from companion.ui.toolkit.page import Action, Choice, Dial, Page, Person, short
from companion.ui.toolkit.screen import Screen, Sheet, Stack

__all__ = [
    "Action", "Choice", "Choose", "Dial", "NumberPad", "Page", "Person", "Screen", "Sheet", "Stack",
    "short",
]  # fmt: skip
