"""Half-entered hands and counts, which are kept with the play so that they survive a restart."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from companion.games.regime.counting import Counting
from companion.games.regime.state import Regime, Round
from companion.games.regime.track import Card, Track
from companion.open_play import OpenPlay

KeptCard = Annotated[Card, Meta(min_length=3, max_length=3)]
HandsBySeat = dict[int, tuple[KeptCard, ...]]  # The one that was touched last comes last.
HandsByRound = dict[int, HandsBySeat]


class KeptCounting(Struct, frozen=True):
    track: Track  # The numbers hold only while the track stays like this.
    counting: Counting


class Kept(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """Both fields go by the round's number."""

    hands: HandsByRound = {}
    countings: dict[int, KeptCounting] = {}


def kept_hands(play: OpenPlay[Regime], round_number: int) -> HandsBySeat:
    return _load(play).hands.get(round_number, {})


def keep_hand(
    play: OpenPlay[Regime], round_number: int, seat: int, cards: tuple[Card, ...]
) -> None:
    kept = _load(play)
    hands = kept.hands.setdefault(round_number, {})
    hands.pop(seat, None)  # This makes it come last.
    hands[seat] = cards
    _save(play, kept)


def kept_counting(play: OpenPlay[Regime], round_: Round) -> Counting | None:
    """Returns what has been counted on the round's present track, by seats that may still score."""
    kept = _load(play).countings.get(round_.number)
    if kept is None or kept.track != round_.track:
        return None
    counting = kept.counting
    for seat in play.state.left:
        if not round_.is_scored(seat):
            counting = counting.without(seat)
    return counting if counting.has_begun else None


def keep_counting(play: OpenPlay[Regime], round_: Round, counting: Counting) -> None:
    kept = _load(play)
    kept.countings[round_.number] = KeptCounting(round_.track, counting)
    _save(play, kept)


def drop_seat(play: OpenPlay[Regime], round_number: int, seat: int) -> None:
    """Forgets whatever that seat has half entered in that round."""
    kept = _load(play)
    kept.hands.get(round_number, {}).pop(seat, None)
    if old := kept.countings.get(round_number):
        kept.countings[round_number] = KeptCounting(old.track, old.counting.without(seat))
    _save(play, kept)


def _load(play: OpenPlay[Regime]) -> Kept:
    if not play.info.draft:
        return Kept()
    try:
        return msgspec.json.decode(play.info.draft, type=Kept)
    except msgspec.ValidationError:
        # Earlier versions kept nothing but hands.
        return Kept(hands=msgspec.json.decode(play.info.draft, type=HandsByRound))


def _save(play: OpenPlay[Regime], kept: Kept) -> None:
    hands = {number: by_seat for number, by_seat in kept.hands.items() if by_seat}
    countings = {number: old for number, old in kept.countings.items() if old.counting.has_begun}
    draft = ""
    if hands or countings:
        draft = msgspec.json.encode(Kept(hands, countings)).decode()
    if draft != play.info.draft:
        play.save(draft=draft)
