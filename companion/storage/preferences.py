"""What the device remembers from one play to the next."""

from contextlib import suppress

from msgspec import Struct
from msgspec.structs import asdict, replace

from companion.games import game_called
from companion.games.base import Setup
from companion.games.setups import (
    changed_rules,
    check_name,
    check_setup,
    distinct,
    identity,
    stand_ins,
    with_name,
)
from companion.refusal import Refused, within

RECENT = 15  # names, and titles
BRIGHTNESS = range(2, 11)
DIM_AFTER = range(61)


class Preferences(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    sound: bool = True
    brightness: int = 10  # of 10
    dim_after: int = 10  # minutes; 0 is never
    is_adjusted: bool = False  # someone has set those three here, if only back to these values
    last_table: Setup | None = None
    last_setups: dict[str, Setup] = {}
    details: dict[str, dict[str, bool]] = {}
    names: tuple[str, ...] = ()  # most recent first
    titles: tuple[str, ...] = ()
    rules_by_title: dict[str, dict[str, int]] = {}  # a tally's, by its title's identity

    def check(self) -> None:
        """For those that come from outside. Raises Refused."""
        within(self.brightness, BRIGHTNESS[0], BRIGHTNESS[-1], "The brightness")
        within(self.dim_after, DIM_AFTER[0], DIM_AFTER[-1], "The minutes before dimming")
        for name in (*self.names, *self.titles):
            check_name(name)
        for setup in filter(None, (self.last_table, *self.last_setups.values())):
            check_setup(setup)
        for rules in self.rules_by_title.values():
            check_setup(Setup("tally", ("anyone",), house_rules=rules))
        if any(game != setup.game for game, setup in self.last_setups.items()):
            raise Refused("A game’s last set-up must be of that game")

    def valid_part(self) -> "Preferences":
        """Without any field that `check` would refuse."""
        kept = Preferences()
        for field, value in asdict(self).items():
            with suppress(Refused):
                replace(kept, **{field: value}).check()
                kept = replace(kept, **{field: value})
        return kept

    def joined(self, theirs: "Preferences") -> "Preferences":
        """Another device's fill the gaps, and never overrule this one's."""
        plain = Preferences()
        is_as_new = (self.sound, self.brightness, self.dim_after, self.is_adjusted) == (
            plain.sound, plain.brightness, plain.dim_after, False
        )  # fmt: skip
        return replace(
            theirs if is_as_new else self,
            last_table=self.last_table or theirs.last_table,
            last_setups=theirs.last_setups | self.last_setups,
            details=theirs.details | self.details,
            names=distinct([*self.names, *theirs.names], RECENT),
            titles=distinct([*self.titles, *theirs.titles], RECENT),
            rules_by_title=theirs.rules_by_title | self.rules_by_title,
        )

    def rules_of(self, title: str) -> dict[str, int]:
        return self.rules_by_title.get(identity(title), {})

    def with_rules_of(self, setup: Setup) -> "Preferences":
        """A title keeps the rules that it was last played under."""
        if not game_called(setup.game).has_title:
            return self
        rules = {**self.rules_by_title, identity(setup.title): changed_rules(setup)}
        return replace(self, rules_by_title=rules)

    def next_setup(self, game: str) -> Setup:
        """That game's last set-up, with whoever was last at the table."""
        setup = self.last_setups.get(game, Setup(game, stand_ins(2)))
        if table := self.last_table:
            setup = replace(setup, players=table.players, colours=table.colours, first=0)
        if game_called(game).has_title:
            setup = replace(setup, house_rules=self.rules_of(setup.title))
        return setup

    def after_starting(self, setup: Setup, details: dict[str, bool]) -> "Preferences":
        named = [name for name in setup.players if name not in stand_ins(10)]
        table = replace(setup, house_rules=changed_rules(setup))
        return replace(
            self.with_rules_of(setup),
            last_table=table,
            last_setups={**self.last_setups, setup.game: table},
            details={**self.details, setup.game: details},
            names=distinct([*named, *self.names], RECENT),
            titles=distinct(filter(None, [setup.title, *self.titles]), RECENT),
        )

    def after_renaming(self, old: str, new: str) -> "Preferences":
        table = self.last_table
        if table and identity(new) not in {identity(it) for it in table.players if it != old}:
            table = replace(table, players=with_name(table.players, old, new))
        names = distinct([*with_name(self.names, old, new), new], RECENT)
        return replace(self, names=names, last_table=table)
