"""Does the sum that decides a conflict."""

from msgspec import Struct

POWER_DIE = range(3)  # It shows a blank, 1 or 2.
MOST_DEMONS = 6
HELPERS_POWER = 2
HELPERS_CUBES = 2


class Conflict(Struct, frozen=True):
    die: int
    demons: int = 0
    saints: int = 0  # Neutral ones count too.
    helped: bool = False  # A second Ragami is there.
    paid: int = 0  # This is the power from cubes, a card and Virtue dots.
    thrown: tuple[int, ...] = ()  # These are throws of the Power die, which comes last.

    @property
    def need(self) -> int:
        return self.die + self.demons

    @property
    def help(self) -> int:
        if self.helped:
            return self.saints + HELPERS_POWER
        return self.saints

    @property
    def have(self) -> int:
        return self.help + self.paid + sum(self.thrown)

    @property
    def shortfall(self) -> int:
        return max(0, self.need - self.have)
