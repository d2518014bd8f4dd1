"""Reign: The Final Battle Royale."""

from companion.games.base import Game
from companion.games.reign import entries, state
from companion.games.reign.battle import Battle

GAME = Game(
    name="Reign",
    players=range(2, 5),
    start=state.start,
    entries=(
        entries.EndTurn,
        entries.CatchUp,
        entries.Lose,
        entries.Casualties,
        entries.Out,
        entries.CountArmies,
        entries.CollectStone,
        entries.SpendStone,
        Battle,
    ),
    house_rules=(*state.COUNTDOWNS, state.ARMY),
    roles=("barbarians", "samurai", "super soldiers", "droids"),
    has_first_player=True,
)
