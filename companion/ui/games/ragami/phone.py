"""Ragami on a phone: +1 VP, and Resolve."""

from functools import partial

from companion.games.ragami.entries import Resolve, Vp
from companion.games.ragami.state import Ragami
from companion.phones.messages import Request
from companion.phones.views import Actions, Headline, PhoneKey, Picker, Tile
from companion.play import Operation, Step
from companion.ui.games.ragami.attempt import dice_on_offer, follows_dice
from companion.ui.games.ragami.pending import pending_in_words
from companion.ui.games.ragami.rounds import NextRoundForm
from companion.ui.phones.game import Offers, PhoneGame
from companion.ui.toolkit import Screen
from language import _, ngettext, side_by_side


def _resolving(seat: int, die: int, slot: int | None, request: Request) -> Resolve:
    return Resolve(seat, die, tuple(sorted(request.ticked)), None, slot)


class OnPhones(PhoneGame[Ragami]):
    def headline(self) -> Headline | None:
        return (
            Headline(_("Last round: play to its end"), "", True) if self.state.last_round else None
        )

    def tiles(self) -> list[Tile]:
        state, tiles = self.state, []
        for seat in state.seats:
            resolved = ngettext("{n} resolved", "{n} resolved", state.conflicts[seat])
            about = _("has left") if seat in state.left else resolved
            about = side_by_side(about, pending_in_words(self.play, seat))
            tiles.append(self.tile(seat, state.vp[seat], about))
        return tiles

    def actions(self, seat: int, offer: Offers) -> Actions:
        has_slots = follows_dice(self.play)
        dice = [
            offer(
                PhoneKey(f"die {pick + 1}", str(die or ""), bool(die), f"{die} {has_slots}"),
                partial(_resolving, seat, die, pick if has_slots else None),
            )
            for pick, die in enumerate(dice_on_offer(self.state, has_slots))
        ]
        picker = Picker(
            _("Resolve"),
            _("First tick any Saints there: each owner gains 1 VP"),
            [other for other in self.state.playing if other != seat],
            _("Then tap the conflict die"),
            dice,
        )
        point = offer(PhoneKey("+1", _("+1 VP")), lambda _request: Vp(seat, 1))
        return Actions([point, PhoneKey("resolve", _("Resolve"), is_main=True, picker=picker)])

    def is_own(self, step: Step, seat: int) -> bool:
        return isinstance(step.entry, Vp | Resolve) and step.entry.seat == seat

    def waits_for(self, screen: Screen, operation: Operation) -> bool:
        """Between rounds, a VP that reached the target would make the wrong round the last."""
        if isinstance(screen, NextRoundForm) and isinstance(operation, Vp):
            return operation.apply(self.state).last_round and not self.state.last_round
        return super().waits_for(screen, operation)
