"""An attempt on a conflict, which the quick sheet and the calculator both fill in."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from companion.basics.refusal import Refused
from companion.games.ragami.entries import Resolve
from companion.games.ragami.state import FACES, Ragami
from companion.open_play import OpenPlay
from companion.ui.games.ragami.details import DICE
from companion.ui.games.ragami.rounds import draw_conflict_die
from companion.ui.screens.in_play import PlayForm
from companion.ui.toolkit import Page, short, theme
from companion.ui.toolkit.layout import Rect
from language import N_, _

NEUTRAL = -1  # the Ragami that nobody owns, in a game of two


class Attempt(Struct, frozen=True):
    saints: frozenset[int] = frozenset()
    # The rest is the calculator's.
    pick: int | None = None  # among the dice on offer
    demons: int = 0
    neutral_saints: int = 0
    helper: int | None = None
    paid: int | None = None  # until it is set, the shortfall
    throws: int = 1
    thrown: tuple[int, ...] = ()


def follows_dice(play: OpenPlay[Ragami]) -> bool:
    return play.shows(DICE) and any(play.state.dice)


def dice_on_offer(state: Ragami, follows: bool) -> tuple[int, ...]:
    return state.dice if follows else tuple(FACES)


class AttemptForm(PlayForm[Ragami, Attempt]):
    seat_hint = N_("Other players’ buttons tick their Saints")

    def __init__(self, play: OpenPlay[Ragami], seat: int, attempt: Attempt) -> None:
        super().__init__(play, attempt)
        self.own, self.name = seat, short(self.state.name(seat), 16)
        self.others = [other for other in self.state.playing if other != seat]
        self.follows_dice = follows_dice(play)

    @property
    def dice(self) -> tuple[int, ...]:
        return dice_on_offer(self.state, self.follows_dice)

    def hear_phone(self, before: Ragami) -> None:
        if self.state.dice != before.dice:
            is_gone = self.draft.pick is not None and not self.dice[self.draft.pick]
            self.begin(Attempt() if is_gone else self.draft)
        if self.state.conflicts != before.conflicts:
            self.stack.notices.say(self.play.last_entry_in_words())

    def seat(self, seat: int, held: bool = False) -> None:
        """A Saint and the Ragami of its colour cannot share a space."""
        if seat not in self.others:
            raise Refused(_(self.seat_hint))
        helper = self.draft.helper
        self.change(saints=self.draft.saints ^ {seat}, helper=None if helper == seat else helper)

    def resolve(self, pick: int) -> None:
        saints, helper = tuple(sorted(self.draft.saints)), self.draft.helper
        slot = pick if self.follows_dice else None
        self.done(
            Resolve(self.own, self.dice[pick], saints, None if helper == NEUTRAL else helper, slot)
        )

    def draw_dice(self, page: Page, rect: Rect, press: Callable[[int], object]) -> None:
        for pick, cell in enumerate(rect.columns(len(self.dice))):
            if pick == self.draft.pick:
                page.die(cell, self.dice[pick], theme.CHOSEN)
            else:
                draw_conflict_die(page, cell, self.dice[pick], warn=self.follows_dice)
            take = partial(press, pick) if self.dice[pick] else None
            page.target(cell, f"die {pick + 1}", take, suggest=True)
