"""Draws the six conflict dice, and asks what they show."""

from collections.abc import Sequence
from functools import partial

from companion.games.ragami.entries import PlaceDice, SetDie
from companion.games.ragami.state import CONFLICT_DICE, FACES, OFF_BOARD, Ragami
from companion.open_play import OpenPlay
from companion.ui.screens.in_play import PlayForm, PlayScreen
from companion.ui.screens.reference import rule_key
from companion.ui.toolkit import Page, theme
from companion.ui.toolkit.dice import draw_faces, draw_slots
from companion.ui.toolkit.layout import BODY, FOOTER, LINE, TIGHT, Fixed, Rect
from companion.ui.toolkit.theme import LARGE
from language import _, ngettext, signed

CARD_REACH = 2  # A card can raise or lower a die by this much.
DIE_ROW = Fixed(BODY.columns(CONFLICT_DICE)[0].w)  # In a row of this height, the dice are square.


def draw_conflict_die(page: Page, rect: Rect, face: int, warn: bool = True) -> None:
    """Draws a die or its empty slot. With `warn`, a die that is about to leave stands out."""
    if face == OFF_BOARD:
        page.die(rect, None)
    elif warn and face == FACES[-1]:
        page.die(rect, face, theme.bright(theme.WARNING))
    else:
        page.die(rect, face)


class PlaceDiceForm(PlayForm[Ragami, tuple[int, ...]]):
    """Asks which dice are on the board, when the table starts to follow them."""

    def __init__(self, play: OpenPlay[Ragami]) -> None:
        super().__init__(play, ())

    def dice_wanted(self) -> Sequence[range]:
        missing = CONFLICT_DICE - len(self.draft)
        return [FACES] * missing

    def take_die(self, face: int) -> None:
        self.change_to((*self.draft, face))

    def draw(self, page: Page) -> None:
        page.title = _("What do the conflict dice on the board show?")
        page.right_key = rule_key(self, self.play, "Set-up")
        _above, slots, _between, faces, _below = BODY.down(1, DIE_ROW, 1, 3, 1)
        dice = self.draft
        draw_faces(page, faces, self, FACES)
        draw_slots(page, slots.columns(CONFLICT_DICE), dice, self.change_to)
        label = ngettext("Done: {n} die", "Done: {n} dice", len(dice))
        press = partial(self.done, PlaceDice(dice))
        page.key(FOOTER, "place", label, press, page.bright, LARGE, suggest=True)


class SetDieScreen(PlayScreen[Ragami]):
    """Changes one die, because a card has moved it or because it was wrong."""

    def __init__(self, play: OpenPlay[Ragami], slot: int) -> None:
        super().__init__(play)
        self.slot = slot

    def draw(self, page: Page) -> None:
        page.title = _("What does this conflict die show now?")
        page.right_key = rule_key(self, self.play, "Cards for conflicts")
        now = self.state.dice[self.slot]
        for face, column in zip(FACES, BODY.columns(len(FACES)), strict=True):
            self._draw_face(page, column, face, now)
        remove = None if now == OFF_BOARD else partial(self._set_die, OFF_BOARD)
        page.key(FOOTER, "off", _("It is off the board"), remove)

    def _draw_face(self, page: Page, column: Rect, face: int, now: int) -> None:
        _above, die, caption, _below = column.down(1, DIE_ROW, LINE, 2, gap=TIGHT)
        page.die(die, face, theme.chosen_if(face == now))
        if face == now:
            page.target(die, f"die {face}", self.close)
            page.note(caption, _("now"), align="center")
            return
        page.target(die, f"die {face}", partial(self._set_die, face))
        if now != OFF_BOARD and abs(face - now) <= CARD_REACH:
            page.note(caption, _("card {by}", by=signed(face - now)), align="center")

    def _set_die(self, face: int) -> None:
        self.done(SetDie(self.slot, face))
