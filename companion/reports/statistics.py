"""Each player's plays, wins and scores, worked out from the cards of finished plays."""

from collections.abc import Iterable, Sequence
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from companion.games import game_called
from companion.games.base import Refused
from companion.games.setups import check_name, identity, title_of, with_name
from companion.storage.card import Card


class Form(Struct):
    """How one player has done."""

    name: str
    plays: int = 0
    wins: int = 0
    best: int | None = None
    points: int = 0

    @property
    def win_rate(self) -> float:
        return self.wins / self.plays

    @property
    def average(self) -> float | None:
        return None if self.best is None else self.points / self.plays


def by_game(cards: Iterable[Card]) -> dict[str, list[Card]]:
    """Finished plays under each game's title, spelt as in the first of its cards."""
    who = cache(identity)
    games: dict[tuple[str, str], list[Card]] = {}
    for card in cards:
        if card.finished:
            games.setdefault((card.setup.game, who(card.setup.title)), []).append(card)
    titled: dict[str, list[Card]] = {}
    for plays in games.values():
        title = title_of(plays[0].setup)
        # A plain tally may borrow the name of a game that has rules of its own.
        titled[f"{title} (2)" if title in titled else title] = plays
    return titled


def forms(cards: Sequence[Card], one_game: bool) -> list[Form]:
    """Most wins first. Scores of different games do not compare, so only one game has any."""
    who = cache(identity)
    players: dict[str, Form] = {}
    for card in cards:
        better = (
            min if one_game and game_called(card.setup.game).lowest_wins(card.final_setup) else max
        )
        for name, place, total in zip(card.setup.players, card.places, card.totals, strict=False):
            form = players.get(who(name)) or players.setdefault(who(name), Form(name))
            form.plays += 1
            form.wins += place == 1
            if one_game and total is not None:
                form.points += total
                form.best = total if form.best is None else better(form.best, total)
    return sorted(players.values(), key=lambda form: (-form.wins, -form.plays, who(form.name)))


def renamed(cards: Iterable[Card], old: str, new: str) -> list[Card]:
    """The cards that change when a player is renamed throughout."""
    check_name(new)
    changed = []
    for card in cards:
        players = with_name(card.setup.players, old, new)
        if players != card.setup.players:
            if len(set(map(identity, players))) < len(players):
                raise Refused(f"{old} and {new} played in the same game, so they are two people")
            changed.append(card.revised(setup=replace(card.setup, players=players)))
    return changed
