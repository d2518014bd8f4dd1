"""Losing pieces: a disaster's toll, counting the armies, and asking whose turn it was."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from companion.games.reign import entries
from companion.games.reign.entries import Loss
from companion.games.reign.state import Reign
from companion.open_play import OpenPlay
from companion.ui.games.reign.details import ARMIES
from companion.ui.games.reign.help import CountsByRule, RuleQuestion
from companion.ui.screens.in_play import WIDE_ROWS, PlayForm
from companion.ui.screens.numbers import SeatCounts
from companion.ui.screens.reference import rule_key
from companion.ui.toolkit import Action, Choice, Page, Screen, Stack, theme
from companion.ui.toolkit.layout import BODY, FOOTER, WIDE
from companion.ui.toolkit.theme import LARGE
from language import N_, _, ngettext


def enter_loss(stack: Stack, play: OpenPlay[Reign], loss: Loss) -> None:
    """Enters the loss. If it puts the mover out, it may first ask whether that seat had played."""
    if _leaves_turn_in_doubt(play.state, loss):
        enter_before_turn = partial(play.enter, replace(loss, before_turn=True))
        _ask_when(stack, play, loss, if_before=enter_before_turn)
    else:
        play.enter(loss)


def lose(stack: Stack, play: OpenPlay[Reign], seat: int, pieces: int, loss: Loss) -> None:
    """Takes one seat's loss of that many pieces.

    Under a disaster's banner it is part of the toll, unless it is the mover's, who has fought.
    """
    state = play.state
    has_played_since = seat == state.turn and state.turn_begun
    if not state.disaster or has_played_since:
        enter_loss(stack, play, loss)
    elif _leaves_turn_in_doubt(state, loss):
        form = toll_form(stack, play, seat, pieces, before_turn=True)
        _ask_when(stack, play, loss, if_before=partial(stack.open, form))
    else:
        stack.open(toll_form(stack, play, seat, pieces))


def _leaves_turn_in_doubt(state: Reign, loss: Loss) -> bool:
    return state.leaves_turn_in_doubt(loss.apply(state))


def _ask_when(stack: Stack, play: OpenPlay[Reign], loss: Loss, if_before: Action) -> None:
    name = play.state.short_name(play.state.turn)
    if_during = partial(play.enter, replace(loss, before_turn=False))
    answers = [
        Choice("before", _("Before {name}’s turn", name=name), if_before),
        Choice("during", _("In {name}’s own turn", name=name), if_during),
    ]
    question = _("When did {name} lose the last piece?", name=name)
    stack.open_alone(RuleQuestion(play, "Unclear rules", question, answers))


def toll_form(
    stack: Stack,
    play: OpenPlay[Reign],
    seat: int | None = None,
    pieces: int = 0,
    before_turn: bool | None = None,
) -> Screen:
    """Returns one form for a disaster's whole toll, so that no order of taps picks the winner.

    If a seat is given, the form starts with that seat's loss of that many pieces.
    """
    state = play.state

    def enter(toll: Loss) -> None:
        if state.turn_untouched or before_turn:
            play.enter(replace(toll, before_turn=before_turn))
        else:
            enter_loss(stack, play, toll)

    def enter_casualties(lost: tuple[int, ...]) -> None:
        enter(entries.Casualties(lost))

    if not play.shows(ARMIES):
        wiped_out = [] if seat is None else [seat]
        return WipedOutForm(play, frozenset(wiped_out), enter)
    lost = tuple(pieces if each == seat else 0 for each in state.seats)
    question = _("Pieces lost with the zone")
    verb = _("Remove them")
    return CountsByRule(play, "Disasters", question, lost, state.pieces, verb, enter_casualties)


class ArmiesForm(SeatCounts):
    def __init__(self, play: OpenPlay[Reign]) -> None:
        def enter(pieces: tuple[int, ...]) -> None:
            enter_loss(self.stack, play, entries.CountArmies(pieces))

        state = play.state
        army = state.number("pieces").high
        most = [0 if seat in state.left else army for seat in state.seats]
        # A stored play may have more pieces than a new count allows.
        counted = tuple(min(state.pieces[seat], most[seat]) for seat in state.seats)
        question = _("How many pieces does each army have on the board?")
        super().__init__(play, question, counted, most, _("Set armies"), enter)


class WipedOutForm(PlayForm[Reign, frozenset[int]]):
    """Takes a disaster's toll at a table that does not count its armies."""

    seat_hint = N_("Your button: tap if you are out")

    def __init__(
        self, play: OpenPlay[Reign], seats: frozenset[int], enter: Callable[[Loss], None]
    ) -> None:
        super().__init__(play, seats)
        self._enter = enter

    def seat(self, seat: int, held: bool = False) -> None:
        self.state.check_standing(seat)
        if seat in self.draft:
            self.change_to(self.draft - {seat})
        else:
            self.change_to(self.draft | {seat})

    def draw(self, page: Page) -> None:
        page.title = _("Who lost everything with the zone?")
        page.right_key = rule_key(self, self.play, "Disasters")
        chosen = self.draft
        for row, seat in self.tiles(page, BODY, self.state.standing, WIDE_ROWS):
            press = partial(self.seat, seat)
            page.person_key(row, f"out {seat}", self.person(seat), seat in chosen, press)
            if seat in chosen:
                page.text(row.inset(WIDE), _("out"), LARGE, theme.INK, bold=True, align="right")
        if chosen:
            out = entries.Out(tuple(sorted(chosen)))
            confirm = self.finishing(self._enter, out)
            page.main_key(FOOTER, "out", ngettext("Out", "They are out", len(chosen)), confirm)
        else:
            page.main_key(FOOTER, "nobody", _("Nobody"), self.close)


def fate(state: Reign, seat: int) -> str:
    """Returns the words for a seat that has no pieces."""
    return _("has left") if seat in state.left else _("out")
