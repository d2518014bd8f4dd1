"""Each player's plays, wins and scores, worked out from finished plays."""

from collections.abc import Iterable, Sequence
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from companion.games import game_called
from companion.games.setups import check_name, identity, title_of, with_name
from companion.refusal import Refused
from companion.storage.stored import PlayInfo
from language import _


class PlayerFigures(Struct):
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


def by_game(infos: Iterable[PlayInfo]) -> dict[str, list[PlayInfo]]:
    """Finished plays under each game's title, spelt as in the first of them."""
    who = cache(identity)
    games: dict[tuple[str, str], list[PlayInfo]] = {}
    for info in infos:
        if info.finished:
            games.setdefault((info.setup.game, who(info.setup.title)), []).append(info)
    titled: dict[str, list[PlayInfo]] = {}
    for plays in games.values():
        title = title_of(plays[0].setup)
        # A plain tally may borrow the name of a game that has rules of its own.
        titled[f"{title} (2)" if title in titled else title] = plays
    return titled


def figures_of(infos: Sequence[PlayInfo], one_game: bool) -> list[PlayerFigures]:
    """Most wins first. Scores of different games do not compare, so only one game has any."""
    who = cache(identity)
    players: dict[str, PlayerFigures] = {}
    for info in infos:
        better = (
            min if one_game and game_called(info.setup.game).lowest_wins(info.final_setup) else max
        )
        for name, place, total in zip(info.setup.players, info.places, info.totals, strict=False):
            figures = players.get(who(name)) or players.setdefault(who(name), PlayerFigures(name))
            figures.plays += 1
            figures.wins += place == 1
            if one_game and total is not None:
                figures.points += total
                figures.best = total if figures.best is None else better(figures.best, total)
    return sorted(
        players.values(), key=lambda figures: (-figures.wins, -figures.plays, who(figures.name))
    )


def renamed(infos: Iterable[PlayInfo], old: str, new: str) -> list[PlayInfo]:
    """The plays that change when a player is renamed throughout."""
    check_name(new)
    changed = []
    for info in infos:
        players = with_name(info.setup.players, old, new)
        if players != info.setup.players:
            if len(set(map(identity, players))) < len(players):
                raise Refused(
                    _(
                        "{old} and {new} played in the same game, so they are two people",
                        old=old,
                        new=new,
                    )
                )
            changed.append(info.revised(setup=replace(info.setup, players=players)))
    return changed
