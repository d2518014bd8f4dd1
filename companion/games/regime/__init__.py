"""Regime, Prototype B."""

from companion.games.base import Game
from companion.games.regime import entries, state
from language import N_

GAME = Game(
    name=N_("Regime"),
    players=range(2, 6),
    start=state.start,
    entries=(entries.Oust, entries.MendRow, entries.Hand, entries.Totals, entries.EndRound),
    house_rules=(*state.BONUSES, state.NO_SECOND_AFTER_TIE),
)
