"""Asks for the leftover cubes, and ends the game."""

from companion.games.ragami.entries import Finish
from companion.games.ragami.state import Ragami
from companion.open_play import OpenPlay
from companion.ui.games.ragami.pending import pending_seats, pending_vp
from companion.ui.screens.numbers import SeatCounts
from companion.ui.screens.reference import rule_key
from companion.ui.toolkit import Page
from language import _, ngettext


class LeftoverCubes(SeatCounts):
    def __init__(self, play: OpenPlay[Ragami]) -> None:
        state = play.state
        most_cubes = state.numbers["cubes"].high
        limits = [0 if seat in state.left else most_cubes for seat in state.seats]
        super().__init__(
            play,
            _("Leftover cubes: every 2 are worth 1 VP"),
            state.cubes,
            limits,
            _("Final scores"),
            lambda cubes: play.enter(Finish(cubes, pending_vp(play))),
            lambda: _doubt_about_ending(play.state),
            _note_about_pending_vp(play),
        )

    def draw(self, page: Page) -> None:
        super().draw(page)
        page.right_key = rule_key(self, self.play, "VP and the end")


def _doubt_about_ending(state: Ragami) -> str:
    if state.last_round:
        return ""
    return _("Nobody has reached {n} VP yet", n=state.target)


def _note_about_pending_vp(play: OpenPlay[Ragami]) -> str:
    pending = len(pending_seats(play))
    if not pending:
        return ""
    return ngettext("{n} pending VP counts too", "{n} pending VP count too", pending)
