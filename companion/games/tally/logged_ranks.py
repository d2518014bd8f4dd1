"""Orders the losers of an imported play by the ranks that its log gave them."""

from collections.abc import Sequence

from companion.games.ranking import places


def ordered_by_ranks(place_of: dict[int, int], ranks: Sequence[int]) -> dict[int, int]:
    """Parts the sides that share a place below the first. Those with no rank come after."""
    merits = []
    for side, place in place_of.items():
        rank = 0 if place == 1 else ranks[side]
        merits.append((-place, rank > 0, -rank))
    # Where nobody won, the first place stays empty.
    empty_places = 0 if 1 in place_of.values() else 1
    new_places = [place + empty_places for place in places(merits)]
    return dict(zip(place_of, new_places, strict=True))
