"""A small immediate-mode toolkit. It knows no game and no storage.

Its classes are here. Lengths are in `layout`, the look in `theme`, and what is drawn in `marks`.
"""

from companion.basics.shortening import short
from companion.ui.toolkit.choose import Choose
from companion.ui.toolkit.columns import Column, Columns
from companion.ui.toolkit.dimmer import Dimmer
from companion.ui.toolkit.motion import Moment
from companion.ui.toolkit.notices import Cue, Notices
from companion.ui.toolkit.number_pad import NumberPad
from companion.ui.toolkit.page import Action, Choice, Dial, Page, Person
from companion.ui.toolkit.ring import Ring
from companion.ui.toolkit.screen import DOUBLE_PRESS, TOO_NEW, Form, Screen, Stack
from companion.ui.toolkit.timers import Timers
from companion.ui.toolkit.view import View

__all__ = [
    "DOUBLE_PRESS",
    "TOO_NEW",
    "Action",
    "Choice",
    "Choose",
    "Column",
    "Columns",
    "Cue",
    "Dial",
    "Dimmer",
    "Form",
    "Moment",
    "Notices",
    "NumberPad",
    "Page",
    "Person",
    "Ring",
    "Screen",
    "Stack",
    "Timers",
    "View",
    "short",
]
