"""Holds the rules of Ragami."""

from companion.games.base import Game
from companion.games.ragami import entries, state
from language import N_

GAME = Game(
    name=N_("Ragami"),
    players=range(2, 5),
    start=state.start,
    entries=(
        entries.Vp,
        entries.Resolve,
        entries.Fail,
        entries.NextRound,
        entries.SetRound,
        entries.SetDie,
        entries.PlaceDice,
        entries.Finish,
    ),
    house_rules=(state.TARGET, *state.BONUSES),
)
