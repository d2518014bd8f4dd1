"""Works out each player's plays, wins and scores from finished plays."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime, timedelta
from decimal import Decimal
from functools import cache
from itertools import chain, compress
from typing import Literal

from msgspec import Struct, field

from companion.basics.decimals import Points
from companion.basics.refusal import Refused
from companion.games import game_called
from companion.games.names import check_name, identity, in_this_language
from companion.games.setups import title_of
from companion.storage import labels
from companion.storage.stored import PlayInfo
from language import _

Period = Literal["tonight", "this year", "all time"]
NIGHT_ENDS = timedelta(hours=6)  # An evening runs on past midnight.
SECONDS_IN_A_DAY = 24 * 60 * 60
ANONYMOUS = ""  # It takes the place of a guest's name. No real name is blank.


class Wins(Struct):
    """Counts one kind of a player's plays."""

    plays: int = 0
    wins: int = 0

    def count(self, plays: int, wins: int) -> None:
        self.plays += plays
        self.wins += wins


class PlayerFigures(Struct):
    """Says how one player has done."""

    name: str
    against_others: Wins = field(default_factory=Wins)
    unopposed: Wins = field(default_factory=Wins)  # These were played together, or alone.
    best: Points | None = None
    average: Decimal | None = None
    has_fractions: bool = False

    @property
    def plays(self) -> int:
        return self.against_others.plays + self.unopposed.plays

    def set_best_and_average(self, totals: list[Points], infos: Sequence[PlayInfo]) -> None:
        """Takes the player's totals, and the plays of the game that they were scored in."""
        if totals:
            self.best = min(totals) if _is_lowest_best(infos) else max(totals)
            in_all = sum(totals)
            self.average = Decimal(in_all) / len(totals)
            self.has_fractions = isinstance(in_all, Decimal)


def _is_lowest_best(infos: Sequence[PlayInfo]) -> bool:
    """Says whether the lowest score won the latest play that its scores decided."""
    for info in infos:
        winning = game_called(info.setup.game).winning(info.final_setup)
        if winning in ("highest", "lowest"):
            return winning == "lowest"
    return False


# Choosing plays


def counted(infos: Iterable[PlayInfo], period: Period, now: float) -> list[PlayInfo]:
    """Returns the plays that count towards that period's statistics."""
    finished = [info for info in infos if info.finished and not info.ignored]
    if period == "all time":
        return finished
    since, until = _bounds(period, now)
    return [info for info in finished if info.started and since <= info.started < until]


def _bounds(period: Period, now: float) -> tuple[float, float]:
    """Returns the times at which tonight, or this year, starts and ends."""
    day = datetime.fromtimestamp(now) - NIGHT_ENDS
    if period == "this year":
        start = datetime(day.year, 1, 1)
        end = start + timedelta(days=367)
    else:
        start = datetime(day.year, day.month, day.day) + NIGHT_ENDS
        end = start + timedelta(days=1)
    this_time_tomorrow = now + SECONDS_IN_A_DAY
    return start.timestamp(), min(end.timestamp(), this_time_tomorrow)


def by_game(infos: Iterable[PlayInfo]) -> dict[str, list[PlayInfo]]:
    """Groups plays by their game's title, as the first spells it. The most played come first."""
    identity_of = cache(identity)
    games: defaultdict[tuple[str, str], list[PlayInfo]] = defaultdict(list)
    for info in infos:
        games[info.setup.game, identity_of(info.setup.title)].append(info)
    titled: dict[str, list[PlayInfo]] = {}
    for plays in sorted(games.values(), key=len, reverse=True):
        title = title_of(plays[0].setup)
        if title in titled:  # The score pad may borrow the name of a game with rules of its own.
            title = f"{title} (2)"
        titled[title] = plays
    return titled


def plays_with(infos: Iterable[PlayInfo], name: str) -> list[PlayInfo]:
    """Returns the plays in which that player had a seat."""
    identity_of = cache(identity)
    known_as = _identities_of(name)
    plays = []
    for info in infos:
        seated = map(identity_of, _counted_names(info))
        if not known_as.isdisjoint(seated):
            plays.append(info)
    return plays


# Names


def players_of(info: PlayInfo) -> tuple[str, ...]:
    setup = info.final_setup if info.changes else info.setup
    return in_this_language(setup.players)


def _counted_names(info: PlayInfo) -> tuple[str, ...]:
    """Returns each seat's name, or ANONYMOUS for a guest, who has no statistics."""
    names = players_of(info)
    if not info.anonymous:
        return names
    return tuple(ANONYMOUS if seat in info.anonymous else name for seat, name in enumerate(names))


def _identities_of(name: str) -> set[str]:
    """Returns the name's identity and, for a foreign stand-in, that of its translation."""
    [translated] = in_this_language((name,))
    return {identity(name), identity(translated)}


# Figures


def figures_of(infos: Sequence[PlayInfo], one_game: bool) -> list[PlayerFigures]:
    """Returns each player's figures from finished plays, with the most wins over others first.

    Only the scores of one game compare, so there is no best or average without `one_game`.
    """
    plays, wins = _plays_and_wins(infos)
    unopposed = [info for info in infos if not info.is_against_others]
    unopposed_plays, unopposed_wins = _plays_and_wins(unopposed)
    opposed_plays = plays - unopposed_plays
    opposed_wins = wins - unopposed_wins
    totals_by_name = _totals_by_name(infos) if one_game else {}

    everyone = []
    for spellings in _grouped_by_player(plays):
        figures = PlayerFigures(spellings[0])
        totals: list[Points] = []
        for name in spellings:
            figures.against_others.count(opposed_plays[name], opposed_wins[name])
            figures.unopposed.count(unopposed_plays[name], unopposed_wins[name])
            totals += totals_by_name.get(name, [])
        figures.set_best_and_average(totals, infos)
        everyone.append(figures)
    return sorted(everyone, key=_most_wins_first)


def _every_seats_name(infos: Sequence[PlayInfo]) -> list[str]:
    """Puts every seat in one flat list, since a loop over thousands of plays is slow."""
    return list(chain.from_iterable(map(_counted_names, infos)))


def _plays_and_wins(infos: Sequence[PlayInfo]) -> tuple[Counter[str], Counter[str]]:
    """Counts the plays of each name, and its wins."""
    names = _every_seats_name(infos)
    places = chain.from_iterable(info.places for info in infos)
    has_won = [place == 1 for place in places]
    plays = Counter(names)
    del plays[ANONYMOUS]
    return plays, Counter(compress(names, has_won))


def _totals_by_name(infos: Sequence[PlayInfo]) -> dict[str, list[Points]]:
    """Gathers the totals that are not blank."""
    totals = chain.from_iterable(info.totals for info in infos)
    totals_by_name = defaultdict(list)
    for name, total in zip(_every_seats_name(infos), totals, strict=True):
        if total is not None:
            totals_by_name[name].append(total)
    return totals_by_name


def _grouped_by_player(names: Iterable[str]) -> list[list[str]]:
    """Returns a list for each player, of the ways in which their name is spelt."""
    spellings = defaultdict(list)
    for name in names:
        spellings[identity(name)].append(name)
    return list(spellings.values())


def _most_wins_first(figures: PlayerFigures) -> tuple[int, int, int, str]:
    wins = figures.against_others.wins
    return -wins, -figures.unopposed.wins, -figures.plays, identity(figures.name)


def figures_by_game(games: dict[str, list[PlayInfo]], name: str) -> list[tuple[str, PlayerFigures]]:
    """Returns the title of each game that one player has played, and their figures in it.

    The game that they have played most comes first.
    """
    spellings = _spellings_of(name, chain.from_iterable(games.values()))
    figures_by_title = {}
    for title, infos in games.items():
        figures = _figures_in_one_game(name, spellings, infos)
        if figures.plays:
            figures_by_title[title] = figures
    titles = sorted(figures_by_title, key=lambda title: -figures_by_title[title].plays)
    return [(title, figures_by_title[title]) for title in titles]


def _spellings_of(name: str, infos: Iterable[PlayInfo]) -> set[str]:
    every_name = set(chain.from_iterable(map(players_of, infos)))
    player = identity(name)
    return {spelling for spelling in every_name if identity(spelling) == player}


def _figures_in_one_game(name: str, spellings: set[str], infos: list[PlayInfo]) -> PlayerFigures:
    figures = PlayerFigures(name)
    totals = []
    for info in infos:
        names = _counted_names(info)
        for spelling in spellings.intersection(names):
            seat = names.index(spelling)
            kind = figures.against_others if info.is_against_others else figures.unopposed
            kind.count(plays=1, wins=int(info.places[seat] == 1))
            total = info.totals[seat]
            if total is not None:
                totals.append(total)
    figures.set_best_and_average(totals, infos)
    return figures


# Renaming


def renamed(infos: Iterable[PlayInfo], old: str, new: str) -> list[PlayInfo]:
    """Renames a player throughout, and returns the plays that this changes."""
    check_name(new)
    identity_of = cache(identity)
    player = identity(old)
    new_identities = _identities_of(new) - {player}
    changed = []
    for info in infos:
        names = players_of(info)
        seated = list(map(identity_of, names))
        if player not in seated:
            continue
        seat = seated.index(player)
        if names[seat] == new:
            continue
        if seat in info.anonymous:  # This is a guest who happens to have that name.
            continue
        if new_identities & _others_at_the_table(info, seated, player, identity_of):
            raise Refused(
                _(
                    "{old} and {new} played in the same game, so they are two people",
                    old=old,
                    new=new,
                )
            )
        changed.append(labels.renamed(info, seat, new))
    return changed


def _others_at_the_table(
    info: PlayInfo, seated: list[str], player: str, identity_of: Callable[[str], str]
) -> set[str]:
    """Returns the other players' identities, both as they are shown and as they are stored."""
    others = set()
    for shown, stored_name in zip(seated, info.final_setup.players, strict=True):
        if shown != player:
            others.add(shown)
            others.add(identity_of(stored_name))
    return others
