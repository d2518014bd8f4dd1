"""Between rounds, and the six conflict dice."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct

from companion.games.ragami.entries import NextRound, PlaceDice, SetDie
from companion.games.ragami.state import CONFLICT_DICE, FACES, OFF_BOARD, Ragami
from companion.open_play import OpenPlay
from companion.ui.games.ragami.details import DICE
from companion.ui.screens.in_play import PlayScreen, PlaySheet
from companion.ui.toolkit import theme
from companion.ui.toolkit.dice import draw_faces, draw_slot
from companion.ui.toolkit.layout import BODY, FOOTER, GAP, KEY, LINE, PAD, TIGHT, Fixed, Rect
from companion.ui.toolkit.page import Page, short
from companion.ui.toolkit.theme import LARGE, NORMAL
from language import _, ngettext, signed

CARD_REACH = 2  # how far a card can move a die
DIE_ROW = Fixed(BODY.columns(CONFLICT_DICE)[0].w)  # as high as makes the dice square


def draw_conflict_die(page: Page, rect: Rect, face: int, warn: bool = True) -> None:
    is_leaving = warn and face == FACES[-1]
    page.die(rect, face or None, theme.bright(theme.WARNING) if is_leaving else theme.PLAIN)


class Rolled(Struct, frozen=True):
    dice: tuple[int, ...] = ()


class RollingSheet(PlaySheet[Ragami, Rolled]):
    slots = CONFLICT_DICE

    def __init__(self, play: OpenPlay[Ragami]) -> None:
        super().__init__(play, Rolled())

    def dice_wanted(self) -> Sequence[range]:
        return [FACES] * (self.slots - len(self.draft.dice))

    def take_die(self, face: int) -> None:
        self.change(dice=(*self.draft.dice, face))

    def draw_slots(self, page: Page, cells: Sequence[Rect]) -> None:
        dice = self.draft.dice
        for slot, cell in enumerate(cells[: self.slots]):
            clear = partial(self.change, dice=dice[:slot] + dice[slot + 1 :])
            face = dice[slot] if slot < len(dice) else None
            draw_slot(page, cell, slot, face, slot == len(dice), clear)


class PlaceDiceSheet(RollingSheet):
    def title(self) -> str:
        return _("What do the conflict dice on the board show?")

    def draw(self, page: Page) -> None:
        slots, faces = BODY.down(1, DIE_ROW, 1, 3, 1)[1::2]
        draw_faces(page, faces, self, FACES)
        self.draw_slots(page, slots.columns(CONFLICT_DICE))
        dice = self.draft.dice
        label = _("Place {n} of {dice}", n=len(dice), dice=CONFLICT_DICE)
        press = partial(self.done, PlaceDice(dice))
        page.key(FOOTER, "place", label, press, theme.bright(page.accent), LARGE)
        page.suggest("place")


class NextRoundSheet(RollingSheet):
    def __init__(self, play: OpenPlay[Ragami]) -> None:
        super().__init__(play)
        self.follows_dice = play.shows(DICE)
        self.slots = self.state.dice_to_place if self.follows_dice else 0

    def title(self) -> str:
        return _("Before round {n}", n=self.state.round + 1)

    def _checklist(self) -> list[str]:
        state = self.state
        at = state.playing.index(NextRound(0).apply(state).first_player)
        first, last = (short(state.name(state.playing[i])) for i in (at, at - 1))
        ageing = _("Raise each conflict die by 1. Each 6 leaves instead, and closes its space.")
        if self.follows_dice and FACES[-1] not in state.dice:
            ageing = _("Raise each conflict die by 1. None leaves.")
        placing = _("Roll each conflict die that is off the board; place it with a new chip.")
        if self.slots:
            placing = ngettext(
                "Roll and place {n} conflict die, drawing {n} chip.",
                "Roll and place {n} conflict dice, drawing {n} chips.",
                self.slots,
            )
        elif self.follows_dice:
            placing = _("No conflict die is placed.")
        return [
            _("{name} takes the first player’s cube.", name=first),
            ageing,
            _("Raise each Virtue die by 1, plus 1 per Ragami on or beside its block, to 6."),
            placing,
            _("Anyone may turn Virtue pips into VP (3 for 1) or move their die."),
            _("{name} rolls the action dice.", name=last),
        ]

    def draw(self, page: Page) -> None:
        steps, below = BODY.down(1, KEY if self.follows_dice else LINE)
        page.box(steps)
        rows = zip(steps.inset(PAD, GAP).rows(6, 0), self._checklist(), strict=True)
        for number, (row, step) in enumerate(rows, start=1):
            figure, words = row.across(LINE, 1, gap=TIGHT)
            page.text(figure, number, colour=page.accent, bold=True)
            page.text(words, step, align="left", name=f"step {number}")
        if self.follows_dice:
            self._draw_dice(page, below)
        else:
            self._draw_chips(page, below)

    def _draw_chips(self, page: Page, caption: Rect) -> None:
        left = self.state.chips
        question = ngettext(
            "How many chips were drawn? {n} chip left",
            "How many chips were drawn? {n} chips left",
            left,
        )
        page.note(caption.inset(TIGHT), question, NORMAL)
        for chips, rect in enumerate(FOOTER.columns(CONFLICT_DICE + 1)):
            press = partial(self.done, NextRound(chips)) if chips <= left else None
            page.key(rect, f"chips {chips}", str(chips), press, font=LARGE)
        page.suggest("chips 0")

    def _draw_dice(self, page: Page, faces: Rect) -> None:
        draw_faces(page, faces, self, FACES)
        *slots, start = FOOTER.across(*[KEY] * CONFLICT_DICE, 1)
        self.draw_slots(page, slots)
        if self.dice_wanted():
            page.main_key(start, "start round", _("Enter each new die"), None)
        else:
            press = partial(self.done, NextRound(self.slots, self.draft.dice))
            page.main_key(start, "start round", _("Start round {n}", n=self.state.round + 1), press)


class DieSheet(PlayScreen[Ragami]):
    def __init__(self, play: OpenPlay[Ragami], slot: int) -> None:
        super().__init__(play)
        self.slot = slot

    def title(self) -> str:
        return _("What does this conflict die show now?")

    def draw(self, page: Page) -> None:
        now = self.state.dice[self.slot]
        for face, column in zip(FACES, BODY.columns(len(FACES)), strict=True):
            die, caption = column.down(1, DIE_ROW, LINE, 2, gap=TIGHT)[1:3]
            page.die(die, face, theme.chosen_if(face == now))
            press = self.close if face == now else partial(self.done, SetDie(self.slot, face))
            page.target(die, f"die {face}", press)
            if now and abs(face - now) <= CARD_REACH:
                words = _("now") if face == now else _("card {by}", by=signed(face - now))
                page.note(caption, words, align="center")
        remove = partial(self.done, SetDie(self.slot, OFF_BOARD)) if now else None
        page.key(FOOTER, "off", _("It is off the board"), remove)
