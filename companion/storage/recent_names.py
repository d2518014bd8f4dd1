"""Which names are offered next, once a seat at the latest table has been renamed."""

from companion.basics.refusal import Refused
from companion.games.base import Setup
from companion.games.names import identity
from companion.storage.play_store import PlayStore


def remember_new_name(store: PlayStore, before: Setup, after: Setup, seat: int) -> None:
    """Offers the seat's new name from now on, and drops the old one if it was only a slip."""
    old_name = before.players[seat]
    preferences = store.preferences.after_reseating(before, after, seat)
    if _is_slip(store, old_name):
        preferences = preferences.without_name(old_name)
    store.remember(preferences)


def _is_slip(store: PlayStore, name: str) -> bool:
    """Says whether no play has the name any longer, which shows that it was mistyped."""
    try:
        infos = store.infos()
    except Refused:  # The plays cannot be read just now, so the name stays.
        return False
    names_in_plays: set[str] = set()
    for info in infos:
        names_in_plays.update(info.final_setup.players)
    return identity(name) not in map(identity, names_in_plays)
