"""Power Stones: counting them, and using one whose collecting was never entered."""

from companion.games.reign.entries import CountStones
from companion.games.reign.state import MOST_STONES, Reign
from companion.open_play import OpenPlay
from companion.ui.games.reign.details import STONES
from companion.ui.games.reign.help import CountsByRule, RuleQuestion
from companion.ui.toolkit import Action, Choice, Screen, Stack
from language import _


def stones_form(play: OpenPlay[Reign]) -> Screen:
    def enter(stones: tuple[int, ...]) -> None:
        play.enter(CountStones(stones))

    state = play.state
    # A seat that is out holds none.
    most = [MOST_STONES if pieces else 0 for pieces in state.pieces]
    held = tuple(min(state.stones[seat], most[seat]) for seat in state.seats)
    question = _("How many Power Stones does each player hold?")
    return CountsByRule(play, "Power Stones", question, held, most, _("Set stones"), enter)


def check_stone(play: OpenPlay[Reign], seat: int) -> None:
    """Raises Refused if the seat cannot use one now, whatever the table may say that it holds."""
    play.state.check_no_stone_used(seat)
    if _is_counted_as_having_none(play, seat):
        play.state.check_stone_on_board()


def with_stone(stack: Stack, play: OpenPlay[Reign], seat: int, use: Action) -> None:
    """Uses a stone at once or, if the seat is down as having none, once the table confirms it."""
    check_stone(play, seat)
    if _is_counted_as_having_none(play, seat):
        name = play.state.short_name(seat, 16)
        question = _("{name} has no Power Stone counted here", name=name)
        answer = Choice("collected", _("One was collected: use it"), use)
        stack.open(RuleQuestion(play, "Power Stones", question, [answer]))
    else:
        use()


def _is_counted_as_having_none(play: OpenPlay[Reign], seat: int) -> bool:
    return play.shows(STONES) and play.state.stones[seat] == 0
