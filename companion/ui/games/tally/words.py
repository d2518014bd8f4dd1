"""Words that the device and the phones share."""

from companion.basics.decimals import Points
from companion.games.score_sheet import ScoreSheet
from companion.games.tally.grid import GridTally
from companion.games.tally.state import Tally
from language import _, figure, side_by_side


def in_box(number: Points | None) -> str:
    """Returns what a box with that number shows."""
    return "" if number is None else figure(number)


def what_to_type(state: GridTally, row: int) -> str:
    """Returns the pad's hint, which is blank if the row's number is its points."""
    worth = state.worth(row)
    return _("Type how many, not their points: {worth}", worth=worth) if worth else ""


def aim_in_words(sheet: ScoreSheet) -> str:
    """Says how the game is won, and its target. That the highest score wins goes unsaid."""
    phrases = []
    if sheet.winning == "lowest":
        phrases.append(_("lowest wins"))
    elif sheet.winning == "together":
        phrases.append(_("all together"))
    if sheet.score_to_reach is not None:
        phrases.append(_("to {n}", n=sheet.score_to_reach))
    return side_by_side(*phrases)


def note_on_seat(state: Tally, seat: int) -> str:
    """Returns what stands beside a name in a game with no scores."""
    if seat in state.left:
        return _("has left")
    if state.setup.teams:
        return _("team {n}", n=state.setup.teams[seat])
    return ""


def target_reached_in_words(sheet: ScoreSheet) -> str:
    return _("The target of {n} is reached", n=sheet.score_to_reach)
