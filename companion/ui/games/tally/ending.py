"""Ending a game, and saying who won where the scores do not."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.basics.refusal import Refused
from companion.games.base import Entry
from companion.games.tally.entries import Finish, PickWinners
from companion.games.tally.state import Tally
from companion.open_play import OpenPlay
from companion.ui.games.tally.sides import members_of, person_of
from companion.ui.screens.in_play import PlayForm
from companion.ui.toolkit import Choice, Choose, Page, Screen, short, theme
from companion.ui.toolkit.layout import BODY, FOOTER, PAD, TALL_KEY, TIGHT, Fixed, Tiles
from companion.ui.toolkit.theme import LARGE, SMALL
from language import N_, _

SIDES = Tiles(narrowest=250, tallest=TALL_KEY)

Ending = Callable[[tuple[int, ...]], Entry]


def end_game(screen: Screen, play: OpenPlay[Tally]) -> None:
    if play.state.is_won_by_score:
        play.enter(Finish())
    else:
        screen.open(_question(play, Finish))


def settling(screen: Screen, play: OpenPlay[Tally]) -> Choice | None:
    ask = screen.opening(_question, play, PickWinners)
    if not play.state.is_won_by_score:
        is_one_side = play.state.sheet.winning == "together"
        return Choice("who won", _("Won or lost?") if is_one_side else _("Who won?"), ask)
    return Choice("break the tie", _("Break the tie"), ask) if len(play.state.leaders) > 1 else None


def winning_side(state: Tally) -> str:
    """The one team that won, if it goes by its number."""
    sides = list({state.side_of(seat) for seat in state.outcome().winners})
    return state.side_name(sides[0]) if len(sides) == 1 and members_of(state, sides[0], 1) else ""


def results_hint(state: Tally) -> str:
    return _("Tap a row to see how it adds up") if state.sheet.categories and state.rows else ""


def _question(play: OpenPlay[Tally], ending: Ending) -> Screen:
    state = play.state
    if len(state.sides) > 1:
        return Winners(play, state.leaders if state.is_won_by_score else state.sides, ending)
    answers = [
        Choice("won", _("Won"), partial(play.enter, ending((0,)))),
        Choice("lost", _("Lost"), partial(play.enter, ending(()))),
    ]
    return Choose(_("Did you win?"), answers)


class Winners(PlayForm[Tally, frozenset[int]]):
    seat_hint = N_("Your button: tap if you won")

    def __init__(self, play: OpenPlay[Tally], sides: Sequence[int], ending: Ending) -> None:
        super().__init__(play, frozenset())
        self.sides, self.ending = sides, ending

    def seat(self, seat: int, held: bool = False) -> None:
        if (side := self.state.side_of(seat)) not in self.sides:
            raise Refused(_("{name} is not in the tie", name=self.state.name(seat)))
        self.change_to(self.draft ^ {side})

    def draw(self, page: Page) -> None:
        page.title = _("Who wins the tie?") if self.state.is_won_by_score else _("Who won?")
        picked = self.draft
        for rect, side in self.tiles(page, BODY, self.sides, SIDES):
            press = partial(self.seat, side)
            page.person_key(
                rect, f"winner {side}", person_of(self.state, side), side in picked, press
            )
            if len(members := self.state.members(side)) > 2:
                names = ", ".join(short(self.state.name(seat), 10) for seat in members)
                beside = rect.inset(PAD, TIGHT).across(Fixed(140), 1)[1]
                ink = theme.INK if side in picked else theme.MUTED
                page.text(beside, names, SMALL, ink, align="right", wrap=True)
        enter = partial(self.done, self.ending(tuple(sorted(picked))))
        if picked:
            page.main_key(FOOTER, "won", _("Done"), enter)
        elif not self.state.is_won_by_score:
            page.key(FOOTER, "nobody", _("Nobody won"), enter, font=LARGE)
