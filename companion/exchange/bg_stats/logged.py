"""What a BG Stats export holds, and how its untidy fields are read."""

import re
from contextlib import suppress
from datetime import datetime
from decimal import Decimal, localcontext
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from companion.basics import decimals, sums
from companion.basics.decimals import Points
from companion.games.names import LONGEST_TITLE, identity
from companion.games.tally.state import LARGEST_SCORE
from companion.storage.stored import LATEST_START, PlayInfo
from language import CONTROLS

ID_PREFIX = "bgstats-"  # The id of each play that came from an export starts with this.
SEATS_KEY = "playerscores"
LONGEST_SUM = 1000
MOST_MINUTES = 10**6

_NUMBERS_WITH_NO_SIGN_BETWEEN = re.compile(r"[\d.,] [\d.,]")
_TO_CALCULATOR_KEYS = str.maketrans({"-": "−", "*": "×", "x": "×", " ": None})
_POINT_ZERO = re.compile(r"\.0+(?!\d)")
_PLAIN_NUMBER = re.compile(r"[0-9]{1,6}")
_SUM = re.compile(r"[−+]?[0-9]+([−+×][0-9]+)*[−+]?")
# Three digits after the sign may be thousands, so they are never read as decimal places.
_DECIMAL = r"(?:[0-9]*[.,][0-9]{1,2}|[0-9]+[.,]?)"
_DECIMAL_SUM = re.compile(rf"[−+]?{_DECIMAL}([−+×]{_DECIMAL})*[−+]?")
_IS_NPC = re.compile(r'"isnpc"\s*:\s*"?(1|true)')

PlayerId = int | str | None
SeatResult = tuple[Points | None, bool]  # This is a seat's score, and whether it won.


def _as_key(field: str) -> str:
    """Returns a field's key in the export, whose keys are read in lower case."""
    return field.replace("_", "")


class Lenient(Struct, rename=_as_key, gc=False):
    """Any field may be missing or null, and any other is ignored."""


L = TypeVar("L", bound=Lenient)


class MaybeNpc(Lenient):
    """A player, or one seat, may be marked as a non-player character."""

    is_npc: bool | None = None
    meta_data: Any = None  # This is usually JSON inside a string.

    def is_no_person(self) -> bool:
        if isinstance(self.meta_data, dict):
            return bool(self.is_npc) or self.meta_data.get("isnpc") in (1, "1", "true")
        is_noted = isinstance(self.meta_data, str) and _IS_NPC.search(self.meta_data)
        return bool(self.is_npc or is_noted)


class PlayerOrGame(MaybeNpc):
    id: int | str | None = None
    name: str | int | None = None
    is_anonymous: bool | None = None
    highest_wins: bool | None = None
    no_points: bool | None = None
    cooperative: bool | None = None

    def title(self) -> str:
        return tidy(self.name, LONGEST_TITLE) or "Unknown game"


class LoggedSeat(MaybeNpc):
    player_ref_id: int | str | None = None
    anonymous_name: str | None = None
    score: str | int | float | None = None
    winner: bool | None = None
    team: str | int | None = None
    rank: int | None = None

    def whole_total(self) -> int | None:
        """Returns the score, or None unless it is a whole number or a sum of them."""
        if isinstance(self.score, str) and _PLAIN_NUMBER.fullmatch(self.score):
            return int(self.score)  # Most scores are like this, and need no tidying.
        keys = _POINT_ZERO.sub("", self._keys())
        if len(keys) > LONGEST_SUM or not _SUM.fullmatch(keys.replace("+−", "−")):
            return None
        total = sums.total(keys)
        return total if abs(total) <= LARGEST_SCORE else None

    def decimal_total(self) -> Points | None:
        """Returns a score that `whole_total` cannot read, or None unless it can be kept exactly."""
        keys = self._keys().replace("+−", "−").replace("−−", "+")
        if len(keys) > LONGEST_SUM or not _DECIMAL_SUM.fullmatch(keys):
            return None
        with localcontext(prec=2 * LONGEST_SUM):  # No sum of that length is rounded.
            total = sums.total_of(keys.replace(",", "."), Decimal)
        if not decimals.is_keepable(total, LARGEST_SCORE):
            return None
        return decimals.simplest(total)

    def total(self) -> Points | None:
        whole = self.whole_total()
        return self.decimal_total() if whole is None else whole

    def _keys(self) -> str:
        """Returns the score as a calculator's keys, or nothing if it is two numbers."""
        text = tidy(self.score, LONGEST_SUM + 1)
        if _NUMBERS_WITH_NO_SIGN_BETWEEN.search(text):
            return ""
        return text.translate(_TO_CALCULATOR_KEYS)

    def has_written_score(self) -> bool:
        return bool(tidy(self.score, longest=9))


class LoggedPlay(Lenient):
    uuid: str | None = None
    game_ref_id: int | str | None = None
    play_date: str | None = None
    duration_min: float | None = None
    uses_teams: bool | None = None
    ignored: bool | None = None
    meta_data: Any = None
    player_scores: list[LoggedSeat] | None = None

    def started(self) -> int | None:
        """Returns the date in seconds. It has no zone, so it is taken to be in this device's."""
        written = (self.play_date or "").upper()
        with suppress(ValueError, OverflowError):
            started = int(datetime.fromisoformat(written).timestamp())
            if 0 <= started <= LATEST_START:
                return started
        return None

    def has_written_date(self) -> bool:
        return bool(tidy(self.play_date, longest=9))

    def seconds(self) -> int:
        minutes = self.duration_min or 0
        return round(60 * minutes) if 0 < minutes < MOST_MINUTES else 0


class LenientReader:
    """Takes a field of the wrong type as absent, and counts such fields."""

    def __init__(self) -> None:
        self.bad_fields = 0

    def read(self, fields: Any, kind: type[L]) -> L:
        """Raises ValidationError if this is no object, or has seats that are no list of objects."""
        try:
            return msgspec.convert(fields, kind, strict=False)
        except msgspec.ValidationError:
            if not isinstance(fields, dict):
                raise
        return msgspec.convert(self._sound_part(fields, kind), kind, strict=False)

    def _sound_part(self, fields: dict[str, Any], kind: type[Lenient]) -> dict[str, Any]:
        sound = {}
        for key, value in fields.items():
            if key not in kind.__struct_encode_fields__ or value == "":
                continue
            if key == SEATS_KEY:
                sound[key] = self._read_seats(value)
            elif _is_sound(key, value, kind):
                sound[key] = value
            else:
                self.bad_fields += 1
        return sound

    def _read_seats(self, seats: Any) -> Any:
        if not isinstance(seats, list):
            return seats  # Unless this is null, the whole play will be refused for it.
        return [self.read(seat, LoggedSeat) for seat in seats]


def _is_sound(key: str, value: Any, kind: type[Lenient]) -> bool:
    try:
        msgspec.convert({key: value}, kind, strict=False)
    except msgspec.ValidationError:
        return False
    return True


def is_a_play(fields: Any) -> bool:
    """Says whether this is one of BG Stats' plays, and not one of a record's."""
    return isinstance(fields, dict) and ("gamerefid" in fields or SEATS_KEY in fields)


def tidy(written: object, longest: int) -> str:
    """Returns the text on one line and cut to length, or nothing if none of it would show."""
    if written is None:
        return ""
    text = str(written)[: 9 * longest]  # This bounds the work, and leaves room for spaces to go.
    text = text.encode(errors="replace").decode()  # Half of a surrogate pair could not be stored.
    words = re.sub(CONTROLS, " ", text).split()
    text = " ".join(words)[:longest].strip()
    return text if identity(text) else ""


def seat_results(info: PlayInfo) -> list[SeatResult]:
    """Returns as much of a stored play's result as BG Stats keeps."""
    return [(total, place == 1) for total, place in zip(info.totals, info.places, strict=True)]
