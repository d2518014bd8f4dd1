"""Joins the contacts of a chattering panel into one touch. The caller supplies the time."""

from itertools import count
from math import dist
from typing import NamedTuple

from companion.ui.toolkit.layout import Point

# No finger lifts and lands again in so few seconds. It is two reports of a panel at 60 Hz.
CHATTER = 0.035
SAME_SPOT = 40


class Landing(NamedTuple):
    touch: int
    is_chatter: bool  # If so, the touch has already begun.


class Lift(NamedTuple):
    touch: int
    is_bounce: bool  # It was too brief for a tap, so the finger is probably still arriving.


class _Sighting(NamedTuple):
    touch: int
    place: Point
    at: float


class Contacts:
    """Each touch has a number, which all of its contacts share."""

    def __init__(self) -> None:
        self._numbers = count()
        self._down: dict[int, _Sighting] = {}  # This says where and when each finger landed.
        self._recent: list[_Sighting] = []

    def land(self, finger: int, place: Point, at: float) -> Landing:
        landing = self._landing(finger, place, at)
        sighting = _Sighting(landing.touch, place, at)
        self._down[finger] = sighting
        self._recent.append(sighting)
        return landing

    def _landing(self, finger: int, place: Point, at: float) -> Landing:
        self._recent = [seen for seen in self._recent if at - seen.at < CHATTER]
        for seen in self._recent:
            if dist(seen.place, place) < SAME_SPOT:
                return Landing(seen.touch, is_chatter=True)
        if finger in self._down:
            # Its lift was lost, so the next one must end whatever it was holding.
            return Landing(self._down[finger].touch, is_chatter=False)
        return Landing(next(self._numbers), is_chatter=False)

    def lift(self, finger: int, place: Point, at: float) -> Lift | None:
        """Returns None unless this was the last contact of a touch."""
        landed = self._down.pop(finger, None)
        if landed is None:
            return None
        # The finger may have slid, or the panel may misplace a lift, so both places count.
        self._recent.append(_Sighting(landed.touch, landed.place, at))
        self._recent.append(_Sighting(landed.touch, place, at))
        if any(other.touch == landed.touch for other in self._down.values()):
            return None
        # A contact of no length at all is a click that software made, which never bounces.
        return Lift(landed.touch, is_bounce=0 < at - landed.at < CHATTER)
