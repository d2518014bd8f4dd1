"""Reign on a phone: the countdown, and End turn."""

from companion.games.reign.entries import EndTurn
from companion.games.reign.state import Reign
from companion.phones.views import Actions, Headline, PhoneKey, Tile
from companion.play import Operation, Step
from companion.ui.games.reign.details import ARMIES
from companion.ui.games.reign.losses import fate
from companion.ui.phones.game import Offers, PhoneGame
from companion.ui.toolkit import Form, Screen
from language import _, ngettext, side_by_side


class OnPhones(PhoneGame[Reign]):
    def headline(self) -> Headline:
        state, count = self.state, self.state.countdown
        falls = _("A zone falls") if state.disaster else ""
        if state.final_battle:
            return Headline(side_by_side(falls, _("Final battle")), "", state.disaster)
        if falls:
            words = ngettext("{n} turn until the next", "{n} turns until the next", count)
            return Headline(side_by_side(falls, words), "", True)
        words = ngettext("turn until a zone falls", "turns until a zone falls", count)
        return Headline(words, str(count))

    def tiles(self) -> list[Tile]:
        return [
            self.tile(seat, *self._count(seat), is_lit=seat == self.state.turn)
            for seat in self.state.seats
        ]

    def _count(self, seat: int) -> tuple[object, str]:
        pieces, turns = self.state.pieces[seat], self.state.turns_left(seat)
        if not pieces:
            return "", fate(self.state, seat)
        if self.play.shows(ARMIES):
            return pieces, ngettext("piece", "pieces", pieces)
        return ("", "") if turns is None else (turns, ngettext("turn left", "turns left", turns))

    def actions(self, seat: int, offer: Offers) -> Actions:
        state = self.state
        label = (
            _("End my turn")
            if seat == state.turn
            else _("{name}’s turn", name=state.name(state.turn))
        )
        key = PhoneKey("end turn", label, seat == state.turn, str(state.turns_ended), is_main=True)
        return Actions([offer(key, lambda _request: EndTurn())])

    def is_own(self, step: Step, seat: int) -> bool:
        return isinstance(step.entry, EndTurn) and step.meaning() == seat

    def waits_for(self, screen: Screen, operation: Operation) -> bool:
        """Battles and losses belong to the turn in which they are entered."""
        return isinstance(screen, Form) or super().waits_for(screen, operation)
