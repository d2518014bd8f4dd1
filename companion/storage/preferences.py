"""What the device remembers from one play to the next."""

from contextlib import suppress
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict, force_setattr, replace

from companion.basics.refusal import Refused, within
from companion.games.base import Setup
from companion.games.names import check_name, distinct, identity, is_stand_in, stand_ins, with_name
from companion.games.setups import changed_rules, check_setup
from companion.storage import saved_games
from companion.storage.saved_games import MOST_GAMES, SavedGame, latest_first

RECENT = 15  # This many names are remembered.
BRIGHTNESS = range(2, 11)
DIM_AFTER = range(61)


class Preferences(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    sound: bool = True
    brightness: int = 10  # This is in tenths.
    dim_after: int = 10  # This is in minutes. At 0, the screen never dims.
    motion: bool = True
    is_adjusted: bool = False  # Someone has set those four here, if only back to these values.
    last_table: Setup | None = None
    last_setups: dict[str, Setup] = {}
    details: dict[str, dict[str, bool]] = {}
    # In both of these, the most recent comes first.
    names: tuple[str, ...] = ()
    games: Annotated[tuple[SavedGame, ...], Meta(max_length=MOST_GAMES)] = ()
    # Games were stored in these two before they had sheets. Reading turns them into `games`.
    titles: tuple[str, ...] = ()
    rules_by_title: dict[str, dict[str, int]] = {}

    def __post_init__(self) -> None:
        if self.titles or self.rules_by_title:
            old_games = saved_games.from_house_rules(self.titles, self.rules_by_title)
            force_setattr(self, "games", latest_first([*self.games, *old_games]))
            force_setattr(self, "titles", ())
            force_setattr(self, "rules_by_title", {})

    # Preferences that come from outside

    def check(self) -> None:
        """Raises Refused for anything that this device could not have stored."""
        within(self.brightness, BRIGHTNESS[0], BRIGHTNESS[-1], "The brightness")
        within(self.dim_after, DIM_AFTER[0], DIM_AFTER[-1], "The minutes before dimming")
        for name in self.names:
            check_name(name)
        if self.last_table:
            check_setup(self.last_table)
        for setup in self.last_setups.values():
            check_setup(setup)
        for saved_game in self.games:
            saved_game.check()
        if any(game != setup.game for game, setup in self.last_setups.items()):
            raise Refused("A game’s last set-up must be of that game")

    def valid_part(self) -> "Preferences":
        """Returns the preferences without any field that `check` would refuse."""
        kept = Preferences()
        for field, value in asdict(self).items():
            with suppress(Refused):
                with_field = replace(kept, **{field: value})
                with_field.check()
                kept = with_field
        return kept

    def joined(self, theirs: "Preferences") -> "Preferences":
        """Another device's preferences fill the gaps, and never overrule this one's."""
        with_sound_and_light = theirs if self._has_sound_and_light_as_new() else self
        return replace(
            with_sound_and_light,
            last_table=self.last_table or theirs.last_table,
            last_setups=theirs.last_setups | self.last_setups,
            details=theirs.details | self.details,
            names=distinct([*self.names, *theirs.names], RECENT),
            games=saved_games.joined(self.games, theirs.games),
        )

    def _has_sound_and_light_as_new(self) -> bool:
        new = Preferences()
        return (
            not self.is_adjusted
            and self.sound == new.sound
            and self.brightness == new.brightness
            and self.dim_after == new.dim_after
            and self.motion == new.motion
        )

    def joined_by_log(self, log: "Preferences") -> "Preferences":
        """Another app's log adds only names and games."""
        names = distinct([*self.names, *log.names], RECENT)
        return replace(self, names=names, games=saved_games.joined_by_log(self.games, log.games))

    # Starting a play

    def with_game(self, game: SavedGame) -> "Preferences":
        return replace(self, games=latest_first([game, *self.games]))

    def next_setup(self, game: str) -> Setup:
        """Returns that game's last set-up, with whoever was last at the table."""
        setup = self.last_setups.get(game, Setup(game, stand_ins(2)))
        if table := self.last_table:
            roles = _roles_when_seated_as(table, setup)
            setup = replace(
                setup, players=table.players, colours=table.colours, roles=roles, first=0
            )
        return setup

    def after_starting(self, setup: Setup, details: dict[str, bool]) -> "Preferences":
        named = [name for name in setup.players if not is_stand_in(name)]
        table = replace(setup, house_rules=changed_rules(setup))
        return replace(
            self,
            last_table=table,
            last_setups={**self.last_setups, setup.game: table},
            details={**self.details, setup.game: details},
            names=distinct([*named, *self.names], RECENT),
            games=saved_games.after_playing(self.games, setup),
        )

    # Changing a name

    def after_reseating(self, before: Setup, after: Setup, seat: int) -> "Preferences":
        """One seat of the game on the table has a new name. Whoever had it is still offered."""
        table = self.last_table
        if table:
            starters = len(table.players)  # Latecomers are no part of the last table.
            if table.players == before.players[:starters]:
                table = replace(table, players=after.players[:starters])
        names = self.names
        new_name = after.players[seat]
        if not is_stand_in(new_name):
            names = distinct([new_name, *names], RECENT)
        return replace(self, names=names, last_table=table)

    def without_name(self, name: str) -> "Preferences":
        others = (other for other in self.names if identity(other) != identity(name))
        return replace(self, names=tuple(others))

    def after_renaming(self, old: str, new: str) -> "Preferences":
        """A player has a new name everywhere. The last table takes it, unless another has it."""
        table = self.last_table
        if table:
            others = {identity(name) for name in table.players if name != old}
            if identity(new) not in others:
                table = replace(table, players=with_name(table.players, old, new))
        names = distinct([*with_name(self.names, old, new), new], RECENT)
        return replace(self, names=names, last_table=table)


def _roles_when_seated_as(table: Setup, last_game: Setup) -> tuple[str, ...]:
    """If the same people have only changed seats since the last game, each keeps their role."""
    role_of = dict(zip(last_game.players, last_game.roles, strict=False))
    if role_of.keys() != set(table.players):
        return last_game.roles
    return tuple(role_of[name] for name in table.players)
