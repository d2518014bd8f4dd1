"""Reign on a phone: the countdown, and End turn."""

from companion.games.reign.entries import EndTurn
from companion.games.reign.state import Reign
from companion.phones.views import Actions, Headline, PhoneKey, Tile
from companion.play import Operation, Step
from companion.ui.games.reign.battle import Referee
from companion.ui.games.reign.details import ARMIES
from companion.ui.games.reign.losses import fate
from companion.ui.phones.game import Offers, PhoneGame
from companion.ui.toolkit import Form, Screen
from language import _, ngettext, side_by_side


class OnPhones(PhoneGame[Reign]):
    def headline(self) -> Headline:
        state = self.state
        if state.disaster:
            return Headline(side_by_side(_("A zone falls"), self._what_follows()), is_urgent=True)
        if state.final_battle:
            return Headline(_("Final battle"))
        words = ngettext("turn until a zone falls", "turns until a zone falls", state.countdown)
        return Headline(words, str(state.countdown))

    def _what_follows(self) -> str:
        if self.state.final_battle:
            return _("Final battle")
        return ngettext("{n} turn until the next", "{n} turns until the next", self.state.countdown)

    def tiles(self) -> list[Tile]:
        tiles = []
        for seat in self.state.seats:
            count, label = self._count_and_label(seat)
            tiles.append(self.tile(seat, count, label, is_lit=seat == self.state.turn))
        return tiles

    def _count_and_label(self, seat: int) -> tuple[int | str, str]:
        pieces = self.state.pieces[seat]
        if not pieces:
            return "", fate(self.state, seat)
        if self.play.shows(ARMIES):
            return pieces, ngettext("piece", "pieces", pieces)
        turns = self.state.turns_left(seat)
        if turns is None:
            return "", ""
        return turns, ngettext("turn before the fall", "turns before the fall", turns)

    def actions(self, seat: int, offer: Offers) -> Actions:
        state = self.state
        is_own_turn = seat == state.turn
        label = _("End my turn") if is_own_turn else _("{name}’s turn", name=state.name(state.turn))
        key = PhoneKey("end turn", label, is_own_turn, basis=str(state.turns_ended), is_main=True)
        return Actions([offer(key, lambda _request: EndTurn())])

    def is_own(self, step: Step, seat: int) -> bool:
        # The meaning of an End turn is the seat whose turn it ended.
        return isinstance(step.entry, EndTurn) and step.meaning() == seat

    def waits_for(self, screen: Screen, operation: Operation) -> bool:
        if isinstance(screen, Referee) and screen.is_unused:
            return False
        # Battles and losses belong to the turn in which they are entered.
        return isinstance(screen, Form) or super().waits_for(screen, operation)
