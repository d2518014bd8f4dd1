"""Power Stones: counting them, and using one whose collecting was never entered."""

from companion.games.reign.entries import CountStones
from companion.games.reign.state import STONES as MOST_STONES
from companion.games.reign.state import Reign
from companion.open_play import OpenPlay
from companion.ui.games.reign.details import STONES
from companion.ui.screens.numbers import SeatCounts
from companion.ui.toolkit import Action, Choice, Choose, Screen, Stack, short
from language import _


def stones_form(play: OpenPlay[Reign]) -> Screen:
    most = [MOST_STONES * bool(pieces) for pieces in play.state.pieces]
    held = tuple(map(min, play.state.stones, most))
    question, verb = _("How many Power Stones does each player hold?"), _("Set stones")
    return SeatCounts(play, question, held, most, verb, lambda held: play.enter(CountStones(held)))


def check_stone(play: OpenPlay[Reign], seat: int) -> None:
    """Raises Refused if the seat cannot use one now, whatever the table may say that it holds."""
    state = play.state
    state.after_stone(seat)  # which refuses a second in one turn
    if play.shows(STONES) and not state.stones[seat]:
        state.check_stone_on_board()


def with_stone(stack: Stack, play: OpenPlay[Reign], seat: int, use: Action) -> None:
    """Use it at once or, if the seat is down as having none, once the table says that it has."""
    state = play.state
    check_stone(play, seat)
    if state.stones[seat] or not play.shows(STONES):
        use()
        return
    question = _("{name} has no Power Stone counted here", name=short(state.name(seat), 16))
    stack.open(Choose(question, [Choice("collected", _("One was collected: use it"), use)]))
