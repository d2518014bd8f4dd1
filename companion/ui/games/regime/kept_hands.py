"""Half-entered hands, which are kept with the play so that they survive a restart."""

from typing import Annotated

import msgspec
from msgspec import Meta

from companion.games.regime.state import Regime
from companion.games.regime.track import Card
from companion.open_play import OpenPlay

KeptCard = Annotated[Card, Meta(min_length=3, max_length=3)]
HandsBySeat = dict[int, tuple[KeptCard, ...]]  # The one that was touched last comes last.
HandsByRound = dict[int, HandsBySeat]


def kept_hands(play: OpenPlay[Regime]) -> HandsByRound:
    if not play.info.draft:
        return {}
    return msgspec.json.decode(play.info.draft, type=HandsByRound)


def keep_hand(
    play: OpenPlay[Regime], round_number: int, seat: int, cards: tuple[Card, ...]
) -> None:
    kept = kept_hands(play)
    hands = kept.setdefault(round_number, {})
    hands.pop(seat, None)  # This makes it come last.
    hands[seat] = cards
    _save(play, kept)


def drop_hand(play: OpenPlay[Regime], round_number: int, seat: int) -> None:
    kept = kept_hands(play)
    kept.get(round_number, {}).pop(seat, None)
    _save(play, kept)


def _save(play: OpenPlay[Regime], kept: HandsByRound) -> None:
    kept = {number: hands for number, hands in kept.items() if hands}
    draft = msgspec.json.encode(kept).decode() if kept else ""
    if draft != play.info.draft:
        play.save(draft=draft)
