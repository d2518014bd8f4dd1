"""Works out the name that each player of a BG Stats export has on this device."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import NamedTuple

from companion.exchange.bg_stats.logged import (
    LoggedPlay,
    LoggedSeat,
    PlayerId,
    PlayerOrGame,
    seat_results,
    tidy,
)
from companion.games.names import LONGEST_NAME, identity, numbered, told_apart
from companion.storage import labels
from companion.storage.stored import PlayInfo

FindStored = Callable[[str], PlayInfo | None]
NameCounts = Counter[tuple[PlayerId, str]]  # This counts the plays in which a player has a name.


class _NameClaim(NamedTuple):
    plays: int
    is_as_written: bool  # The export has the same name for the player.
    player: PlayerId
    name: str


class Roster:
    """Gives each player one name for all of their plays, which no other player has."""

    def __init__(self, players: Iterable[PlayerOrGame], seen_as: NameCounts) -> None:
        """`seen_as` counts the names that each player has here, in plays imported before."""
        by_id = {player.id: player for player in players if player.id is not None}
        # They go in order of id, so that a later export with more players gives the same names.
        ids = sorted(by_id, key=_in_numerical_order)
        self._written: dict[PlayerId, str] = {
            id_: tidy(by_id[id_].name, LONGEST_NAME) for id_ in ids
        }
        self._npcs: set[PlayerId] = {id_ for id_ in ids if by_id[id_].is_no_person()}
        self._names: dict[PlayerId, str] = {}
        self._taken: set[str] = set()
        people: list[PlayerId] = [
            id_ for id_ in ids if self._written[id_] and not by_id[id_].is_anonymous
        ]
        self._keep_names(set(people), seen_as)
        for id_ in people:
            self._offer(id_, self._written[id_])
        self._number_namesakes(people)

    def _keep_names(self, people: set[PlayerId], seen_as: NameCounts) -> None:
        """Lets whoever is here already keep their name, though renamed here or in the log."""
        newcomers = people - {id_ for id_, _name in seen_as}
        newcomers_names = {identity(self._written[id_]) for id_ in newcomers}
        for claim in self._strongest_first(people, seen_as):
            is_weak = claim.plays == 1 and not claim.is_as_written
            if is_weak and identity(claim.name) in newcomers_names:
                # That one play may be either's. Two names can be joined later, and one cannot part.
                self._taken.add(identity(claim.name))
            else:
                self._offer(claim.player, claim.name)

    def _strongest_first(self, people: set[PlayerId], seen_as: NameCounts) -> list[_NameClaim]:
        claims = []
        for (id_, name), plays in seen_as.items():
            if id_ in people:
                is_as_written = identity(name) == identity(self._written[id_])
                claims.append(_NameClaim(plays, is_as_written, id_, name))
        return sorted(claims, key=lambda claim: (claim.plays, claim.is_as_written), reverse=True)

    def _number_namesakes(self, people: list[PlayerId]) -> None:
        numbers: defaultdict[str, Iterator[int]] = defaultdict(lambda: count(2))
        for id_ in people:
            name = self._written[id_]
            while id_ not in self._names:
                number = next(numbers[identity(name)])
                self._offer(id_, numbered(name, number))

    def _offer(self, id_: PlayerId, name: str) -> None:
        """Gives the player the name, unless they have one or it is taken."""
        if id_ not in self._names and identity(name) not in self._taken:
            self._names[id_] = name
            self._taken.add(identity(name))

    def seated(self, seats: list[LoggedSeat]) -> tuple[tuple[str, ...], tuple[int, ...]]:
        """Returns each seat's name, and the anonymous seats, such as a player's second one."""
        ids = [seat.player_ref_id for seat in seats]
        names = []
        for seat, id_ in enumerate(ids):
            is_second_seat = id_ in ids[:seat]
            names.append("" if is_second_seat else self._names.get(id_, ""))
        anonymous = tuple(seat for seat, name in enumerate(names) if not name)
        for seat in anonymous:
            names[seat] = told_apart(self._guest_name(seats[seat]), names)
        return tuple(names), anonymous

    def npcs_among(self, seats: list[LoggedSeat]) -> list[int]:
        """Lists the seats of non-player characters."""
        return [
            number
            for number, seat in enumerate(seats)
            if seat.player_ref_id in self._npcs or seat.is_no_person()
        ]

    def _guest_name(self, seat: LoggedSeat) -> str:
        own_name = tidy(seat.anonymous_name, LONGEST_NAME)
        return own_name or self._written.get(seat.player_ref_id) or "Unknown"


def _in_numerical_order(id_: PlayerId) -> tuple[int, str]:
    """Sorts 9 before 10, whether the ids are numbers or text."""
    return len(str(id_)), str(id_)


def _has_results_of(info: PlayInfo, seats: list[LoggedSeat]) -> bool:
    """Allows for a blank in place of a decimal score, as release 1.1.0 left it."""
    results = seat_results(info)
    if len(results) != len(seats):
        return False
    for seat, (total, has_won) in zip(seats, results, strict=True):
        is_its_score = total == seat.whole_total() or total == seat.total()
        if not is_its_score or has_won != bool(seat.winner):
            return False
    return True


def names_here(plays: dict[str, LoggedPlay], find_stored: FindStored) -> NameCounts:
    """Counts the names that each player's seats have in the plays that are here already."""
    seen_as: NameCounts = Counter()
    renamed = set()
    for id_, play in plays.items():
        info = find_stored(id_)
        if info is None:
            continue
        seats = play.player_scores or []
        # If the play has been edited in the log since, its seats may be other people's.
        if not _has_results_of(info, seats):
            continue
        for number, (seat, name) in enumerate(zip(seats, info.final_setup.players, strict=True)):
            if number not in info.anonymous:
                seen_as[seat.player_ref_id, name] += 1
                if labels.of_seat(number) in info.revisions:
                    renamed.add((seat.player_ref_id, name))
    for player_and_name in renamed:
        if seen_as[player_and_name] == 1:  # That may have been a correction of one play alone.
            del seen_as[player_and_name]
    return seen_as
