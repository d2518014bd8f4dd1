"""Reign on a phone: its one key is End turn."""

from companion.games.reign.entries import EndTurn
from companion.games.reign.state import Reign
from companion.phones.views import Actions, PhoneKey
from companion.play import Operation, Step
from companion.ui.games.reign.battle import Referee
from companion.ui.phones.game import Offers, PhoneGame
from companion.ui.toolkit import Form, Screen
from language import _


class OnPhones(PhoneGame[Reign]):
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
