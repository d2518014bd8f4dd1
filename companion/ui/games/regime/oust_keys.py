"""The keys by which a phone ousts a faction."""

from functools import partial

from companion.games.regime import track
from companion.games.regime.entries import Oust
from companion.games.regime.state import Regime
from companion.games.regime.track import FACTIONS, called
from companion.phones.messages import Request
from companion.phones.views import OustPicker, PhoneKey
from companion.ui.games.regime.advice import CARRY_OVER_QUESTIONS
from companion.ui.phones.game import Offers, moved_on
from language import _


def is_for_round(request: Request, number: int) -> bool:
    """Every basis in Regime starts with its round."""
    round_in_basis, _space, _rest = request.basis.partition(" ")
    return round_in_basis == str(number)


def _ousting(faction: str, request: Request) -> Oust:
    return Oust(faction)


class OustKeys:
    """One of these serves every phone, for one state."""

    def __init__(self, state: Regime) -> None:
        self._state = state
        self._keys = {faction: self._key(faction) for row in FACTIONS for faction in row}
        is_full = track.is_full(state.now.track)
        self._picker = OustPicker(
            key=PhoneKey("oust", _("Oust"), is_live=not is_full),
            note=self._note(),
            keys=[[self._keys[faction] for faction in row] for row in FACTIONS],
        )

    def offered(self, offer: Offers) -> OustPicker:
        for faction, key in self._keys.items():
            offer(key, partial(_ousting, faction), partial(self._why_not_ousted, faction))
        return self._picker

    def _key(self, faction: str) -> PhoneKey:
        """Other ousts leave the key's meaning as it is, so its basis leaves them out."""
        basis = str(self._state.now.number)
        if self._state.awaits_carry_over(track.row_of(faction)):
            label = _("{faction} carried over", faction=called(faction))
            basis += " carried over"
        else:
            label = _("Oust {faction}", faction=called(faction))
        return PhoneKey(f"oust {faction}", label, not self._is_on_track(faction), basis)

    def _is_on_track(self, faction: str) -> bool:
        return faction in self._state.now.track[track.row_of(faction)]

    def _note(self) -> str:
        if track.is_full(self._state.now.track):
            return _("The track is full. Show your hands")
        if rows := self._state.rows_to_ask_about:
            return _(CARRY_OVER_QUESTIONS[rows[0]])
        return _("Tap each faction as it is ousted")

    def _why_not_ousted(self, faction: str, request: Request) -> str:
        if is_for_round(request, self._state.now.number) and self._is_on_track(faction):
            return _("{faction} is already on the track", faction=called(faction))
        return moved_on(request)
