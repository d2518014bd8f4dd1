"""Each player's plays, wins and scores, worked out from finished plays."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from functools import cache
from itertools import chain, compress
from typing import Literal

from msgspec import Struct

from companion.basics.refusal import Refused
from companion.games import game_called
from companion.games.names import check_name, identity, in_this_language
from companion.games.setups import title_of
from companion.storage import labels
from companion.storage.stored import PlayInfo
from language import _

Period = Literal["tonight", "this year", "all time"]
NIGHT_ENDS = timedelta(hours=6)  # so that an evening runs on past midnight


class PlayerFigures(Struct):
    """How one player has done."""

    name: str
    plays: int = 0
    wins: int = 0
    best: int | None = None
    average: float | None = None

    @property
    def win_rate(self) -> float:
        return self.wins / self.plays

    def score(self, totals: list[int], game: Sequence[PlayInfo]) -> None:
        if totals:
            self.best = min(totals) if _is_lowest_best(game) else max(totals)
            self.average = sum(totals) / len(totals)


def counted(infos: Iterable[PlayInfo], period: Period, now: float) -> list[PlayInfo]:
    finished = [info for info in infos if info.finished and not info.ignored]
    if period == "all time":
        return finished
    day = datetime.fromtimestamp(now) - NIGHT_ENDS
    start, length = datetime(day.year, day.month, day.day) + NIGHT_ENDS, timedelta(days=1)
    if period == "this year":
        start, length = datetime(day.year, 1, 1), timedelta(days=367)
    since, until = start.timestamp(), min((start + length).timestamp(), now + 86_400)
    return [info for info in finished if info.started and since <= info.started < until]


def by_game(infos: Iterable[PlayInfo]) -> dict[str, list[PlayInfo]]:
    """Plays under each game's title, spelt as in the first of them. The most played come first."""
    who = cache(identity)
    games: defaultdict[tuple[str, str], list[PlayInfo]] = defaultdict(list)
    for info in infos:
        games[info.setup.game, who(info.setup.title)].append(info)
    titled: dict[str, list[PlayInfo]] = {}
    for plays in sorted(games.values(), key=len, reverse=True):
        title = title_of(plays[0].setup)
        # The score pad may borrow the name of a game that has rules of its own.
        titled[f"{title} (2)" if title in titled else title] = plays
    return titled


def players_of(info: PlayInfo) -> tuple[str, ...]:
    return in_this_language(info.final_setup.players if info.changes else info.setup.players)


def _ranked(info: PlayInfo) -> tuple[str, ...]:
    """Each seat's name, or a blank if it is anonymous."""
    names = players_of(info)
    if not info.anonymous:
        return names
    return tuple("" if seat in info.anonymous else name for seat, name in enumerate(names))


def figures_of(infos: Sequence[PlayInfo], one_game: bool) -> list[PlayerFigures]:
    """Of finished plays, most wins first. Only the scores of one game compare, and no blanks."""
    # Seat by seat in flat lists, since twelve seats in thousands of plays is slow as a loop.
    names = list(chain.from_iterable(map(_ranked, infos)))
    has_won = map((1).__eq__, chain.from_iterable(info.places for info in infos))
    wins, scores = Counter(compress(names, has_won)), defaultdict(list)
    for name, total in (
        zip(names, chain.from_iterable(it.totals for it in infos), strict=True) if one_game else ()
    ):
        if total is not None:
            scores[name].append(total)
    players: dict[str, tuple[PlayerFigures, list[int]]] = {}
    for name, plays in Counter(filter(None, names)).items():
        figures, totals = players.setdefault(identity(name), (PlayerFigures(name), []))
        figures.plays += plays
        figures.wins += wins[name]
        totals += scores[name]
    for figures, totals in players.values():
        figures.score(totals, infos)
    everyone = (figures for figures, _totals in players.values())
    return sorted(everyone, key=lambda it: (-it.wins, -it.plays, identity(it.name)))


def _is_lowest_best(infos: Sequence[PlayInfo]) -> bool:
    """As in the latest play that its scores decided."""
    ways = (game_called(info.setup.game).winning(info.final_setup) for info in infos)
    return next((way for way in ways if way in ("highest", "lowest")), "") == "lowest"


def figures_by_game(games: dict[str, list[PlayInfo]], name: str) -> list[tuple[str, PlayerFigures]]:
    """One player's."""
    spellings = set(chain.from_iterable(map(players_of, chain.from_iterable(games.values()))))
    own, lines = {it for it in spellings if identity(it) == identity(name)}, []
    for title, infos in games.items():
        seats = [(it, _ranked(it).index(who)) for it in infos for who in own if who in _ranked(it)]
        figures = PlayerFigures(name, len(seats), sum(it.places[seat] == 1 for it, seat in seats))
        figures.score([n for it, seat in seats if (n := it.totals[seat]) is not None], infos)
        lines += [(title, figures)] * bool(seats)
    return sorted(lines, key=lambda line: -line[1].plays)


def plays_with(infos: Iterable[PlayInfo], name: str) -> list[PlayInfo]:
    """Returns the plays in which that player had a seat."""
    who = cache(identity)
    known_as = {who(name), who(*in_this_language((name,)))}
    return [info for info in infos if not known_as.isdisjoint(map(who, _ranked(info)))]


def renamed(infos: Iterable[PlayInfo], old: str, new: str) -> list[PlayInfo]:
    """The plays that change when a player is renamed throughout."""
    check_name(new)
    who, changed = cache(identity), []
    known_as = {who(new), who(*in_this_language((new,)))}
    for info in infos:
        names = players_of(info)
        seated = list(map(who, names))
        if who(old) not in seated or names[seated.index(who(old))] == new:
            continue
        if seated.index(who(old)) in info.anonymous:  # a guest who happens to have that name
            continue
        stored = map(who, info.final_setup.players)
        others = [*seated, *(it for at, it in enumerate(stored) if seated[at] != who(old))]
        if any(it in others and it != who(old) for it in known_as):
            raise Refused(
                _(
                    "{old} and {new} played in the same game, so they are two people",
                    old=old,
                    new=new,
                )
            )
        changed.append(labels.renamed(info, seated.index(who(old)), new))
    return changed
