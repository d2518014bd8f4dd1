"""Results as a table: a row for each player of each play."""

import csv
import re
from codecs import StreamWriter
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from companion.basics.decimals import Points
from companion.games.setups import title_on_record
from companion.storage.stored import Copy, Stored
from language import harmless

COLUMNS = (
    "play",
    "date",
    "game",
    "minutes",
    "finished",
    "player",
    "role",
    "place",
    "winner",
    "score",
    "team",
)

# A spreadsheet would run this as a formula. It may drop quotes first, and accept full-width signs.
_FORMULA = re.compile(r"""[\s"]*[=+\-@\t\r＝＋－＠]""")
# A spreadsheet would turn this into a number, a date or a truth value.
_VALUE = re.compile(r"\s*([\d.,][\d.,:/%e\- ]*|(true|false)\s*)$", re.IGNORECASE)


def as_text(text: str) -> str:
    """Returns text that stays text in a spreadsheet, whichever separator that expects.

    One that splits on semicolons takes no notice of the quotes around a field in the middle of
    a line, so each piece must be safe by itself. Tabs and line ends become question marks.
    """
    pieces = [_marked_as_text(piece) for piece in text.split(";")]
    return harmless(";".join(pieces))


def _marked_as_text(piece: str) -> str:
    if _FORMULA.match(piece) or _VALUE.match(piece):
        return f"'{piece}"
    return piece


def write_spreadsheet(plays: Iterable[Stored], out: StreamWriter) -> None:
    table = csv.writer(out)
    table.writerow(COLUMNS)
    for play in plays:
        if isinstance(play, Copy) and not play.info.deleted:
            table.writerows(_rows(play))


def _rows(copy: Copy) -> Iterator[tuple[object, ...]]:
    info = copy.info
    setup = info.final_setup
    date = f"{info.date.astimezone():%Y-%m-%d %H:%M}" if info.date else ""
    play_cells = (
        as_text(info.id),
        date,
        as_text(title_on_record(setup)),
        info.minutes,
        _yes_or_no(info.finished),
    )
    seats = zip_longest(setup.players, setup.roles, info.places, _totals_so_far(copy), setup.teams)
    for name, role, place, total, team in seats:
        player_cells = (as_text(name), as_text((role or "").title()))
        place_cells = (place, _yes_or_no(place == 1)) if info.finished else ("", "")
        yield (*play_cells, *player_cells, *place_cells, total, team)


def _totals_so_far(copy: Copy) -> tuple[Points | None, ...]:
    """Replays an unfinished play for its totals, since its info has none."""
    play = None if copy.info.finished else copy.replayed()
    if play is None:
        return copy.info.totals
    return tuple(standing.total for standing in play.state.outcome().standings)


def _yes_or_no(truth: bool) -> str:
    return "yes" if truth else "no"
