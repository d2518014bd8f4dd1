"""Saying who won where the scores do not, and what the results add for the score pad."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.basics.refusal import Refused
from companion.games.base import Entry
from companion.games.tally.entries import PickWinners
from companion.games.tally.state import Tally
from companion.open_play import OpenPlay
from companion.ui.games.tally.sides import SIDES, goes_by_number, person_of
from companion.ui.screens.in_play import PlayForm
from companion.ui.toolkit import Choice, Choose, Page, Screen, theme
from companion.ui.toolkit.layout import BODY, FOOTER, PAD, TIGHT, Fixed, Rect
from companion.ui.toolkit.theme import LARGE, SMALL
from language import N_, _

# It makes the entry that says that those sides won.
MakeEnding = Callable[[tuple[int, ...]], Entry]
RULE_HEIGHT = Fixed(72)


def winners_key(screen: Screen, play: OpenPlay[Tally]) -> Choice | None:
    """Returns the results' key for saying who won, unless the scores leave nothing to say."""
    state = play.state
    ask = screen.opening(who_won_question, play, PickWinners)
    if state.sheet.winning == "together":
        return Choice("who won", _("Won or lost?"), ask)
    if not state.is_won_by_score:
        return Choice("who won", _("Who won?"), ask)
    if len(state.leaders) > 1:
        return Choice("break the tie", _("Break the tie"), ask)
    return None


def winning_side(state: Tally) -> str:
    """Returns the name of the one team that won, if it goes by its number."""
    sides = state.sides_of(state.outcome().winners)
    if len(sides) == 1 and goes_by_number(state, sides[0]):
        return state.side_name(sides[0])
    return ""


def results_hint(state: Tally) -> str:
    if state.awaits_tie_rule:
        return _("Tap Break the tie to say who won")
    if state.sheet.categories and state.rows:
        return _("Tap a row to see how it adds up")
    return ""


def who_won_question(play: OpenPlay[Tally], make_ending: MakeEnding) -> Screen:
    state = play.state
    if state.is_won_by_score:
        return WinnersForm(play, state.leaders, make_ending)
    if len(state.sides) > 1:
        return WinnersForm(play, state.sides, make_ending)
    only_side = state.sides[0]
    answers = [
        Choice("won", _("Won"), partial(play.enter, make_ending((only_side,)))),
        Choice("lost", _("Lost"), partial(play.enter, make_ending(()))),
    ]
    return Choose(_("Did you win?"), answers)


class WinnersForm(PlayForm[Tally, frozenset[int]]):
    """Its draft holds the sides that have been picked."""

    seat_hint = N_("Your button: tap if you won")

    def __init__(
        self, play: OpenPlay[Tally], sides: Sequence[int], make_ending: MakeEnding
    ) -> None:
        super().__init__(play, frozenset())
        self._sides = sides
        self._make_ending = make_ending

    def hear_phone(self, before: Tally) -> None:
        """Gives up the question if a phone's score has changed who is tied."""
        if self.state.leaders != before.leaders:
            self.close()
            self.stack.notices.say(self.play.last_entry_in_words())

    def seat(self, seat: int, held: bool = False) -> None:
        side = self.state.side_of(seat)
        if side not in self._sides:
            raise Refused(_("{name} is not in the tie", name=self.state.name(seat)))
        self.change_to(self.draft ^ {side})

    def draw(self, page: Page) -> None:
        is_tie = self.state.is_won_by_score
        page.title = _("Who wins the tie?") if is_tie else _("Who won?")
        rule = self.state.sheet.tie_rule_in_words if is_tie else ""
        area = BODY
        if rule:
            above, area = BODY.down(RULE_HEIGHT, 1)
            page.text(above.inset(PAD), rule, LARGE, page.accent, wrap=True, name="rule")
        for rect, side in self.tiles(page, area, self._sides, SIDES):
            self._draw_side(page, rect, side)
        winners = tuple(sorted(self.draft))
        enter = partial(self.done, self._make_ending(winners))
        if winners:
            page.main_key(FOOTER, "won", _("Done"), enter)
        elif rule:
            share = partial(self.done, self._make_ending(tuple(self._sides)))
            page.key(FOOTER, "still tied", _("Still tied: share the win"), share, font=LARGE)
        elif not is_tie:
            page.key(FOOTER, "nobody", _("Nobody won"), enter, font=LARGE)

    def _draw_side(self, page: Page, rect: Rect, side: int) -> None:
        state = self.state
        is_picked = side in self.draft
        press = partial(self.seat, side)
        page.person_key(rect, f"winner {side}", person_of(state, side), is_picked, press)
        members = state.members(side)
        if len(members) > 2:
            names = ", ".join(state.short_name(seat, 10) for seat in members)
            _name, beside = rect.inset(PAD, TIGHT).across(Fixed(140), 1)
            ink = theme.INK if is_picked else theme.MUTED
            page.text(beside, names, SMALL, ink, align="right", wrap=True)
