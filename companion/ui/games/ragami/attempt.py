"""The quick form and the calculator both fill in an attempt on a conflict."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from companion.basics.refusal import Refused
from companion.games.ragami.entries import Resolve
from companion.games.ragami.state import FACES, OFF_BOARD, Ragami
from companion.open_play import OpenPlay
from companion.ui.games.ragami.details import DICE
from companion.ui.games.ragami.dice import draw_conflict_die
from companion.ui.screens.in_play import PlayForm
from companion.ui.toolkit import Page, theme
from companion.ui.toolkit.layout import Rect
from language import N_, _

NEUTRAL = -1  # It takes a seat's place as the owner of the pieces that nobody owns.


class Attempt(Struct, frozen=True):
    saints: frozenset[int] = frozenset()  # These seats own the Saints at the conflict.
    # Only the calculator fills in the rest.
    pick: int | None = None  # This is the chosen die's position among the dice on offer.
    demons: int = 0
    neutral_saints: int = 0
    helper: int | None = None  # This seat, or NEUTRAL, owns the second Ragami there.
    paid: int | None = None  # Until it is set, the player pays whatever is missing.
    throws_twice: bool = False  # A card rolls the Power die twice.
    thrown: tuple[int, ...] = ()

    @property
    def throws(self) -> int:
        return 2 if self.throws_twice else 1


def follows_dice(play: OpenPlay[Ragami]) -> bool:
    """Says whether the table follows the six conflict dice, and has any on the board."""
    return play.shows(DICE) and any(play.state.dice)


def dice_on_offer(state: Ragami, is_following: bool) -> tuple[int, ...]:
    """Returns the dice on the board if the table follows them, and otherwise every face."""
    return state.dice if is_following else tuple(FACES)


class AttemptForm(PlayForm[Ragami, Attempt]):
    seat_hint = N_("Other players’ buttons tick their Saints")

    def __init__(self, play: OpenPlay[Ragami], seat: int, attempt: Attempt) -> None:
        super().__init__(play, attempt)
        self.own_seat = seat
        self.name = self.state.short_name(seat, 16)
        self.others = [other for other in self.state.playing if other != seat]
        self.follows_dice = follows_dice(play)

    @property
    def dice(self) -> tuple[int, ...]:
        return dice_on_offer(self.state, self.follows_dice)

    def hear_phone(self, before: Ragami) -> None:
        if self.state.dice != before.dice:
            pick = self.draft.pick
            is_pick_gone = pick is not None and self.dice[pick] == OFF_BOARD
            self.begin(Attempt() if is_pick_gone else self.draft)
        if self.state.conflicts != before.conflicts:
            self.stack.notices.say(self.play.last_entry_in_words())

    def seat(self, seat: int, held: bool = False) -> None:
        """Ticks that seat's Saint, or takes its tick away."""
        if seat not in self.others:
            raise Refused(_(self.seat_hint))
        helper = self.draft.helper
        if helper == seat:
            helper = None  # A Saint and the Ragami of its colour cannot share a space.
        self.change(saints=self.draft.saints ^ {seat}, helper=helper)

    def resolve(self, pick: int) -> None:
        draft = self.draft
        entry = Resolve(
            seat=self.own_seat,
            die=self.dice[pick],
            saints=tuple(sorted(draft.saints)),
            helper=None if draft.helper == NEUTRAL else draft.helper,
            slot=pick if self.follows_dice else None,
        )
        self.done(entry)

    def draw_dice(self, page: Page, rect: Rect, on_pick: Callable[[int], object]) -> None:
        for pick, cell in enumerate(rect.columns(len(self.dice))):
            die = self.dice[pick]
            if pick == self.draft.pick:
                page.die(cell, die, theme.CHOSEN)
            else:
                draw_conflict_die(page, cell, die, warn=self.follows_dice)
            press = None if die == OFF_BOARD else partial(on_pick, pick)
            page.target(cell, f"die {pick + 1}", press, suggest=True)
