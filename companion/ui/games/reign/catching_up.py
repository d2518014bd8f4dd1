"""Catching up forgotten presses of End turn, and saying beforehand what that would do."""

from collections.abc import Callable
from functools import partial

from companion.games.reign.entries import CatchUp
from companion.games.reign.state import Reign
from companion.open_play import OpenPlay
from companion.ui.games.reign.help import RuleQuestion
from companion.ui.toolkit import Choice, Stack
from language import _, listed, ngettext


def turns_passing(state: Reign, entry: CatchUp) -> str:
    turns = entry.apply(state).turns_ended - state.turns_ended
    return ngettext("{n} turn passes", "{n} turns pass", turns)


def zones_falling(state: Reign, entry: CatchUp) -> str:
    zones = entry.apply(state).zones_fallen - state.zones_fallen
    if not zones:
        return _("No zone falls")
    return ngettext("{n} zone falls", "{n} zones fall", zones)


def catch_up(
    stack: Stack, play: OpenPlay[Reign], seat: int, enter: Callable[[CatchUp], object]
) -> None:
    """Catches up to that seat. If a seat on the way has just gone out, it asks about that first."""
    state = play.state
    in_doubt = state.may_have_played_before(seat)
    if not in_doubt:
        enter(CatchUp(seat))
        return
    with_them = CatchUp(seat, also_played=tuple(in_doubt))
    answers = [
        Choice("no", _("No"), partial(enter, CatchUp(seat))),
        Choice("yes", _("Yes"), partial(enter, with_them)),
    ]
    names = listed(state.short_name(other) for other in in_doubt)
    question = _("Did {names} play a turn before going out?", names=names)
    hint = _(
        "If so: {turns}. {zones}",
        turns=turns_passing(state, with_them),
        zones=zones_falling(state, with_them),
    )
    stack.open(RuleQuestion(play, "Unclear rules", question, answers, hint))
