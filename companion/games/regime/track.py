"""The factions, the Popularity Track, and what a hand scores on it."""

from collections.abc import Iterable
from typing import NamedTuple

from companion.basics.refusal import Refused
from language import N_, _

ROWS = ("colour", "title", "rank")
COLOUR_ROW, TITLE_ROW, RANK_ROW = range(len(ROWS))
FACTIONS = (
    ("red", "orange", "purple", "grey", "green", "blue"),
    ("voice", "minister", "exalt", "crown", "archon", "sovereign"),
    ("1", "2", "3", "4", "5", "6"),
)
FACTION_NAMES = {
    "red": N_("Red"),
    "orange": N_("Orange"),
    "purple": N_("Purple"),
    "grey": N_("Grey"),
    "green": N_("Green"),
    "blue": N_("Blue"),
    "voice": N_("Voice"),
    "minister": N_("Minister"),
    "exalt": N_("Exalt"),
    "crown": N_("Crown"),
    "archon": N_("Archon"),
    "sovereign": N_("Sovereign"),
    **{rank: rank for rank in FACTIONS[RANK_ROW]},
}
SPACES = 6
CHARACTER_CARDS = 36
CARDS = 5
SYMBOLS = CARDS * len(ROWS)

UNREST, CALM, POINTS = range(3)
# A space's band is what it scores. Each line here is one round, from space 1 to space 6.
BANDS = (
    (UNREST, CALM, CALM, POINTS, POINTS, POINTS),
    (UNREST, UNREST, CALM, CALM, POINTS, POINTS),
    (UNREST, UNREST, UNREST, CALM, CALM, POINTS),
)
ROUNDS = len(BANDS)

Row = tuple[str, ...]  # It holds the factions that are on the track, from the left.
Track = tuple[Row, ...]
Card = tuple[str, ...]  # It shows one faction of each row.

_ROW_OF = {faction: row for row, factions in enumerate(FACTIONS) for faction in factions}


class BandScore(NamedTuple):
    """Holds how much a seat has scored in each band. A band is also an index into it."""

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
    """Returns the faction's name for use in a sentence, where a bare number would not do."""
    if faction.isdigit():
        return _("Rank {faction}", faction=faction)
    return _(FACTION_NAMES[faction])


def deck_size(players: int) -> int:
    """Returns how many character cards are left once the hands have been dealt."""
    return CHARACTER_CARDS - players * CARDS


def in_grid(row: int, ousted: Row) -> Row:
    """Returns the factions of that row which are not on the track yet."""
    return tuple(faction for faction in FACTIONS[row] if faction not in ousted)


def with_last_space_filled(row: int, ousted: Row) -> Row:
    """Moves a row's last faction to space 6, since it goes there without being ousted."""
    if len(ousted) == SPACES - 1:
        return ousted + in_grid(row, ousted)
    return ousted


def in_last_space(ousted: Row) -> str | None:
    """Returns the faction in space 6, or None if the row is unfinished."""
    return ousted[-1] if len(ousted) == SPACES else None


def swapped(ousted: Row, first: str, second: str) -> Row:
    """Returns the row with each of the two factions in place of the other."""
    replacements = {first: second, second: first}
    return tuple(replacements.get(faction, faction) for faction in ousted)


def is_full(track: Track) -> bool:
    return all(len(ousted) == SPACES for ousted in track)


def ousts_to_go(track: Track) -> int:
    ousts_in_a_row = SPACES - 1
    return sum(max(0, ousts_in_a_row - len(ousted)) for ousted in track)


def revolution(track: Track) -> Track:
    """Returns the next round's track, where space 6 has fallen to space 1.

    A row that was left unfinished starts empty.
    """
    rows: list[Row] = []
    for ousted in track:
        fallen = in_last_space(ousted)
        rows.append((fallen,) if fallen else ())
    return tuple(rows)


def bands_in(round_number: int) -> tuple[int, ...]:
    """Returns the band of each space in that round."""
    return BANDS[round_number - 1]


def spaces_of(band: int, round_number: int) -> list[int]:
    """Lists the spaces, counted from 0, that score that band in that round."""
    bands = bands_in(round_number)
    return [space for space in range(SPACES) if bands[space] == band]


def band_of(faction: str, track: Track, round_number: int) -> int:
    space = track[row_of(faction)].index(faction)
    return BANDS[round_number - 1][space]


def score_of(symbols: Iterable[str], track: Track, round_number: int) -> BandScore:
    bands = [band_of(symbol, track, round_number) for symbol in symbols]
    return BandScore(bands.count(UNREST), bands.count(CALM), bands.count(POINTS))
