"""What the device remembers from one play to the next."""

from msgspec import Struct
from msgspec.structs import replace

from companion.games import game_called
from companion.games.base import Setup
from companion.games.setups import changed_rules, distinct, identity, with_name

RECENT = 15  # names, and titles


class Preferences(Struct, frozen=True, omit_defaults=True):
    sound: bool = True
    brightness: int = 10  # of 10
    dim_after: int = 10  # minutes; 0 is never
    last_table: Setup | None = None
    last_setups: dict[str, Setup] = {}
    details: dict[str, dict[str, bool]] = {}
    names: tuple[str, ...] = ()  # most recent first
    titles: tuple[str, ...] = ()
    rules_by_title: dict[str, dict[str, int]] = {}  # a tally's, by its title's identity

    def rules_of(self, title: str) -> dict[str, int]:
        return self.rules_by_title.get(identity(title), {})

    def with_rules_of(self, setup: Setup) -> "Preferences":
        """A title keeps the rules that it was last played under."""
        if not game_called(setup.game).generic:
            return self
        rules = {**self.rules_by_title, identity(setup.title): changed_rules(setup)}
        return replace(self, rules_by_title={title: r for title, r in rules.items() if r})

    def renaming(self, old: str, new: str) -> dict[str, object]:
        """The fields that change with a player's name."""
        table = self.last_table
        return {
            "names": distinct([*with_name(self.names, old, new), new], RECENT),
            "last_table": table and replace(table, players=with_name(table.players, old, new)),
        }
