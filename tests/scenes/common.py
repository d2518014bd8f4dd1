"""What several scenes use."""

from itertools import chain

from companion.games.regime.track import FACTIONS
from tests.plays import TWELVE

LONG_NAMES = (
    "Maximiliana Wolfeschlege",
    "WWWWWWWWWWWWWWWWWWWWWWWW",
    "Дмитрий Александрович Ши",
    "李雷李雷李雷李雷李雷李雷李雷李雷李雷李雷李雷李雷",
    "[b]Łukasz & Zoë[/b] =1+1",
)
LONG_TITLE = "The Lord of the Rings: Journeys in Middle-earth, Shadowed Paths and Spreading W."
CODE = "K7QWM2XD9HRT4BNE"
TRACK = (*FACTIONS[0][:5], *FACTIONS[1][:5], "1", "3", "4", "2", "5")
CARDS = (
    ("blue", "voice", "3"),
    ("blue", "crown", "4"),
    ("purple", "voice", "5"),
    ("grey", "minister", "3"),
    ("green", "archon", "4"),
)
HAND = tuple(chain.from_iterable(CARDS))  # These touches enter the cards.
DAY = 86_400


def touch_first(table, kind):
    """Touches the first control of a kind, such as the first play in a list."""
    ids = [id_ for id_ in table.page.controls if id_.startswith(f"{kind} ")]
    table.touch(ids[0])


def everyone(names, seats):
    """Returns more names and seats, since the score pad has room for more than the three games."""
    more_names = (*names, *TWELVE[len(names) :])
    more_seats = {2: 2, 4: 6, 5: 12}[seats]
    return more_names, more_seats
