"""Shows Ragami on a phone, where a player has two keys: +1 VP, and Resolve."""

from functools import partial

from companion.games.common import Correct, number_in
from companion.games.ragami.entries import NextRound, PlaceDice, Resolve, SetDie, Vp
from companion.games.ragami.state import OFF_BOARD, Ragami
from companion.phones.messages import Request
from companion.phones.views import Actions, PhoneKey, Picker
from companion.play import Operation, Step
from companion.ui.games.ragami.attempt import dice_on_offer, follows_dice
from companion.ui.games.ragami.next_round import NextRoundForm
from companion.ui.phones.game import Offers, PhoneGame
from companion.ui.toolkit import Screen
from language import _


def _resolving(seat: int, die: int, slot: int | None, request: Request) -> Resolve:
    return Resolve(seat, die, saints=tuple(sorted(request.ticked)), slot=slot)


class OnPhones(PhoneGame[Ragami]):
    def actions(self, seat: int, offer: Offers) -> Actions:
        picker = Picker(
            title=_("Resolve"),
            tick_words=_("First tick any Saints there: each owner gains 1 VP"),
            seats=[other for other in self.state.playing if other != seat],
            pick_words=_("Then tap the conflict die"),
            keys=self._dice_keys(seat, offer),
        )
        one_vp = offer(PhoneKey("+1", _("+1 VP")), lambda _request: Vp(seat, 1))
        resolve = PhoneKey("resolve", _("Resolve"), is_main=True, picker=picker)
        return Actions([one_vp, resolve])

    def _dice_keys(self, seat: int, offer: Offers) -> list[PhoneKey]:
        is_following = follows_dice(self.play)
        keys = []
        for pick, die in enumerate(dice_on_offer(self.state, is_following)):
            is_on_board = die != OFF_BOARD
            key = PhoneKey(
                id=f"die {pick + 1}",
                label=str(die) if is_on_board else "",
                is_live=is_on_board,
                basis=f"{die} {is_following}",
            )
            slot = pick if is_following else None
            keys.append(offer(key, partial(_resolving, seat, die, slot)))
        return keys

    @property
    def undoes_past_others(self) -> bool:
        return True

    def rests_on(self, later: Step, step: Step) -> bool:
        if isinstance(later.entry, Correct):
            # The table has said what the number is, whatever came before.
            was = number_in(step.before, later.entry.what, later.entry.seat)
            return was != number_in(step.after, later.entry.what, later.entry.seat)
        has_taken_a_die = isinstance(step.entry, Resolve) and step.entry.slot is not None
        return has_taken_a_die and isinstance(later.entry, NextRound | PlaceDice | SetDie)

    def waits_for(self, screen: Screen, operation: Operation) -> bool:
        if isinstance(screen, NextRoundForm) and isinstance(operation, Vp):
            # Between rounds, a VP that reached the target would make the wrong round the last.
            return operation.apply(self.state).last_round and not self.state.last_round
        return super().waits_for(screen, operation)
