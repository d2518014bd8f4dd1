"""Losing pieces: a disaster's toll, counting the armies, and asking whose turn it was."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from companion.games.reign import entries
from companion.games.reign.entries import Loss
from companion.games.reign.state import Reign
from companion.open_play import OpenPlay
from companion.ui.games.reign.details import ARMIES
from companion.ui.screens.in_play import WIDE_ROWS, PlayForm
from companion.ui.screens.numbers import SeatCounts
from companion.ui.toolkit import Action, Choice, Choose, Page, Screen, Stack, short, theme
from companion.ui.toolkit.layout import BODY, FOOTER, WIDE
from companion.ui.toolkit.theme import LARGE
from language import N_, _, ngettext


def enter_loss(stack: Stack, play: OpenPlay[Reign], loss: Loss) -> None:
    """If it puts out the seat to move, only the table may know whether that seat had played."""
    if play.state.leaves_turn_in_doubt(loss.apply(play.state)):
        _ask_when(stack, play, loss, partial(play.enter, replace(loss, before_turn=True)))
    else:
        play.enter(loss)


def lose(stack: Stack, play: OpenPlay[Reign], seat: int, pieces: int, loss: Loss) -> None:
    """Under a disaster's banner a loss is part of the toll, unless the seat to move has fought."""
    state = play.state
    if not state.disaster or (state.turn_begun and seat == state.turn):
        enter_loss(stack, play, loss)
    elif state.leaves_turn_in_doubt(loss.apply(state)):
        toll = toll_form(stack, play, seat, pieces, before_turn=True)
        _ask_when(stack, play, loss, partial(stack.open, toll))
    else:
        stack.open(toll_form(stack, play, seat, pieces))


def _ask_when(stack: Stack, play: OpenPlay[Reign], loss: Loss, if_before: Action) -> None:
    name = short(play.state.name(play.state.turn))
    in_turn = partial(play.enter, replace(loss, before_turn=False))
    answers = [
        Choice("before", _("Before {name}’s turn", name=name), if_before),
        Choice("during", _("In {name}’s own turn", name=name), in_turn),
    ]
    stack.open_alone(Choose(_("When did {name} lose the last piece?", name=name), answers))


def toll_form(
    stack: Stack,
    play: OpenPlay[Reign],
    seat: int | None = None,
    lost: int = 0,
    before_turn: bool | None = None,
) -> Screen:
    """The one sheet for a disaster's toll, so that the order of taps never picks the winner."""
    state = play.state

    def enter(toll: Loss) -> None:
        if state.turn_untouched or before_turn:
            play.enter(replace(toll, before_turn=before_turn))
        else:
            enter_loss(stack, play, toll)

    if not play.shows(ARMIES):
        return WipedOut(play, frozenset(() if seat is None else (seat,)), enter)
    values = tuple(lost if each == seat else 0 for each in state.seats)
    question, verb = _("Pieces lost with the zone"), _("Remove them")
    return SeatCounts(
        play, question, values, state.pieces, verb, lambda lost: enter(entries.Casualties(lost))
    )


class ArmiesForm(SeatCounts):
    def __init__(self, play: OpenPlay[Reign]) -> None:
        def enter(pieces: tuple[int, ...]) -> None:
            enter_loss(self.stack, play, entries.CountArmies(pieces))

        state = play.state
        army = state.number("pieces").high
        most = [0 if seat in state.left else army for seat in state.seats]
        counted = tuple(map(min, state.pieces, most))  # A stored play may have more.
        question = _("How many pieces does each army have on the board?")
        super().__init__(play, question, counted, most, _("Set armies"), enter)


class WipedOut(PlayForm[Reign, frozenset[int]]):
    seat_hint = N_("Your button: tap if you are out")

    def __init__(
        self, play: OpenPlay[Reign], seats: frozenset[int], enter: Callable[[Loss], None]
    ) -> None:
        super().__init__(play, seats)
        self._enter = enter

    def seat(self, seat: int, held: bool = False) -> None:
        self.state.check_standing(seat)
        self.change_to(self.draft ^ {seat})

    def draw(self, page: Page) -> None:
        page.title = _("Who lost everything with the zone?")
        chosen = self.draft
        for row, seat in self.tiles(page, BODY, self.state.standing, WIDE_ROWS):
            press = partial(self.seat, seat)
            page.person_key(row, f"out {seat}", self.person(seat), seat in chosen, press)
            if seat in chosen:
                page.text(row.inset(WIDE), _("out"), LARGE, theme.INK, bold=True, align="right")
        if chosen:
            confirm = self.finishing(self._enter, entries.Out(tuple(sorted(chosen))))
            page.main_key(FOOTER, "out", ngettext("Out", "They are out", len(chosen)), confirm)
        else:
            page.main_key(FOOTER, "nobody", _("Nobody"), self.close)


def fate(state: Reign, seat: int) -> str:
    """Of a seat with no pieces."""
    return _("has left") if seat in state.left else _("out")
