"""A table may choose to follow these parts of Ragami on the screen."""

from companion.open_play import Detail
from language import N_

ROUNDS = Detail("rounds", N_("Rounds and chips"))
DICE = Detail("dice", N_("The six conflict dice"), needs=ROUNDS)
