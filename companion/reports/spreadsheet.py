"""Results as a table: a row for each player of each play."""

import csv
import re
from codecs import StreamWriter
from collections.abc import Iterable

from companion.games.setups import title_of
from companion.play import Play
from companion.storage.card import Card

COLUMNS = ("play", "date", "game", "minutes", "finished", "player", "role", "place", "winner")

# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_TEXT = re.compile(r"\s*([=+\-@\t\r]|[\d.,][\d.,:/%e\- ]*$|(true|false)\s*$)", re.IGNORECASE)


def as_text(text: str) -> str:
    return f"'{text}" if _NOT_TEXT.match(text) else text


def write_spreadsheet(plays: Iterable[tuple[Card, Play]], out: StreamWriter) -> None:
    table = csv.writer(out)
    table.writerow((*COLUMNS, "score"))
    for card, play in plays:
        setup, finished = card.setup, play.state.finished
        date = f"{card.date.astimezone():%Y-%m-%d %H:%M}" if card.date else ""
        about = (as_text(card.id), date, as_text(title_of(setup)), card.minutes, _yes(finished))
        for seat, standing in enumerate(play.state.outcome().standings):
            role = setup.roles[seat].title() if setup.roles else ""
            ending = (standing.place, _yes(standing.place == 1)) if finished else ("", "")
            table.writerow((*about, as_text(setup.players[seat]), role, *ending, standing.total))


def _yes(truth: bool) -> str:
    return "yes" if truth else "no"
