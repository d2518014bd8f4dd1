"""The factions, the Popularity Track, and what a hand scores on it."""

from collections.abc import Iterable
from typing import NamedTuple

from companion.basics.refusal import Refused
from language import N_, _

ROWS = ("colour", "title", "rank")
FACTIONS = (
    ("red", "orange", "purple", "grey", "green", "blue"),
    ("voice", "minister", "exalt", "crown", "archon", "sovereign"),
    ("1", "2", "3", "4", "5", "6"),
)
FACTION_NAMES = {
    "red": N_("Red"), "orange": N_("Orange"), "purple": N_("Purple"),
    "grey": N_("Grey"), "green": N_("Green"), "blue": N_("Blue"),
    "voice": N_("Voice"), "minister": N_("Minister"), "exalt": N_("Exalt"),
    "crown": N_("Crown"), "archon": N_("Archon"), "sovereign": N_("Sovereign"),
    **{rank: rank for rank in FACTIONS[2]},
}  # fmt: skip
SPACES = 6
CARDS = 5
SYMBOLS = CARDS * len(ROWS)

UNREST, CALM, POINTS = range(3)
BANDS = (  # what each space scores, round by round
    (UNREST, CALM, CALM, POINTS, POINTS, POINTS),
    (UNREST, UNREST, CALM, CALM, POINTS, POINTS),
    (UNREST, UNREST, UNREST, CALM, CALM, POINTS),
)
ROUNDS = len(BANDS)

Row = tuple[str, ...]
Track = tuple[Row, ...]
Card = tuple[str, ...]

_ROW_OF = {faction: row for row, factions in enumerate(FACTIONS) for faction in factions}


class Score(NamedTuple):
    unrest: int = 0
    calm: int = 0
    points: int = 0

    def __str__(self) -> str:
        return _(
            "{unrest} Unrest, {calm} Calm, {points} Points",
            unrest=self.unrest,
            calm=self.calm,
            points=self.points,
        )


def row_of(faction: str) -> int:
    if faction not in _ROW_OF:
        raise Refused(
            _(
                "There is no faction {faction!r}; they are {known}",
                faction=faction[:40],
                known=", ".join(_ROW_OF),
            )
        )
    return _ROW_OF[faction]


def called(faction: str) -> str:
    return _("Rank {faction}", faction=faction) if faction.isdigit() else _(FACTION_NAMES[faction])


def in_grid(row: int, ousted: Row) -> Row:
    return tuple(faction for faction in FACTIONS[row] if faction not in ousted)


def with_last_column(row: int, ousted: Row) -> Row:
    """A row's last faction is never ousted: it goes to space 6 by itself."""
    return ousted + in_grid(row, ousted) if len(ousted) == SPACES - 1 else ousted


def is_full(track: Track) -> bool:
    return all(len(row) == SPACES for row in track)


def ousts_to_go(track: Track) -> int:
    return sum(max(0, SPACES - 1 - len(row)) for row in track)


def revolution(track: Track) -> Track:
    """Space 6 opens the next round in space 1. An unfinished row starts empty."""
    return tuple(row[SPACES - 1 :] for row in track)


def band_of(faction: str, track: Track, round_: int) -> int:
    return BANDS[round_ - 1][track[row_of(faction)].index(faction)]


def score_of(symbols: Iterable[str], track: Track, round_: int) -> Score:
    bands = [band_of(symbol, track, round_) for symbol in symbols]
    return Score(bands.count(UNREST), bands.count(CALM), bands.count(POINTS))
