"""Recognises the plays that went from this device into BG Stats, when they come back."""

import re
from collections import defaultdict
from collections.abc import Iterable

from companion.exchange.bg_stats.logged import ID_PREFIX, SeatResult, seat_results
from companion.games.base import Setup
from companion.games.names import identity
from companion.games.setups import title_on_record
from companion.storage.stored import PlayInfo

DAY = 86_400
NEAR = DAY * 2 // 3  # The dates of one play are nearer than this, whatever the time zone.
OWN_ID = r"play-[0-9a-f]{12}"


class SentOut:
    """Holds the plays of this device, any of which may have gone into the log by its QR code."""

    def __init__(self, infos: Iterable[PlayInfo]) -> None:
        own = [info for info in infos if info.finished and not info.id.startswith(ID_PREFIX)]
        self._ids = {info.id for info in own}
        self._by_ending_and_day: defaultdict[object, list[PlayInfo]] = defaultdict(list)
        for info in own:
            day = (info.started or 0) // DAY
            self._by_ending_and_day[_ending(info), day].append(info)

    def claims(self, logged: PlayInfo, notes: str) -> bool:
        """Knows a play by the id in its notes, or else, only once, by how and when it ended."""
        if not self._ids.isdisjoint(re.findall(OWN_ID, notes)):
            return True
        if logged.started is None:
            return False
        ending = _ending(logged)
        its_day = logged.started // DAY
        for day in (its_day, its_day - 1, its_day + 1):
            alike = self._by_ending_and_day.get((ending, day), [])
            for own in alike:
                is_near = abs((own.started or 0) - logged.started) < NEAR
                if is_near and _is_the_same_play(own, logged):
                    alike.remove(own)
                    return True
        return False


def _ending(info: PlayInfo) -> object:
    """Returns a key that plays share if they took as long and ended alike, in any seats."""
    results = sorted(str(result) for result in seat_results(info))
    return info.minutes, tuple(results)


def _is_the_same_play(own: PlayInfo, logged: PlayInfo) -> bool:
    """Settles for two signs of three, as BG Stats can match a game or a player to another name."""
    ours = _results_by_name(own, own.final_setup)
    theirs = _results_by_name(logged, logged.setup)
    if any(ours[name] != theirs[name] for name in ours.keys() & theirs.keys()):
        return False
    has_its_title = identity(title_on_record(own.setup)) == identity(logged.setup.title)
    has_its_players = ours.keys() == theirs.keys()
    has_its_scores = any(own.totals)
    return [has_its_title, has_its_players, has_its_scores].count(True) >= 2


def _results_by_name(info: PlayInfo, setup: Setup) -> dict[str, SeatResult]:
    names = map(identity, setup.players)
    return dict(zip(names, seat_results(info), strict=True))
