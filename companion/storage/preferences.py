"""What the device remembers from one play to the next."""

from msgspec import Struct

from companion.games.base import Setup


class Preferences(Struct, frozen=True, omit_defaults=True):
    sound: bool = True
    brightness: int = 10  # of 10
    dim_after: int = 10  # minutes; 0 is never
    last_table: Setup | None = None
    last_setups: dict[str, Setup] = {}
    details: dict[str, dict[str, bool]] = {}
    names: tuple[str, ...] = ()  # most recent first
    titles: tuple[str, ...] = ()
