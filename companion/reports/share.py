"""A link that logs a finished play in the BG Stats app. Making it needs no network."""

from datetime import timedelta
from urllib.parse import quote
from zlib import crc32

import msgspec

from companion.games import game_called
from companion.games.setups import identity, title_of
from companion.storage.card import Card


def _id(name: str) -> str:
    """The same for every spelling of a name, and short, which keeps the QR code coarse."""
    return f"{crc32(identity(name).encode()):08x}"


def bg_stats_link(card: Card) -> str:
    setup, game = card.final_setup, game_called(card.setup.game)
    # BG Stats takes the date as the play's end, in UTC, and counts the length back from it.
    ended = card.date and card.date + timedelta(seconds=card.seconds)
    play = {
        "sourceName": "Table Companion",
        "sourcePlayId": card.id if len(quote(card.id)) <= 64 else _id(card.id),
        **({"playDate": f"{ended:%Y-%m-%d %H:%M:%S}"} if ended else {}),
        "durationMin": card.minutes,
        "game": {
            "name": title_of(setup),
            "sourceGameId": f"{setup.game}-{_id(setup.title)}" if setup.title else setup.game,
            "bggId": 0,
            "highestWins": not game.lowest_wins(setup),
            "noPoints": None in card.totals,
        },
        "players": [
            {
                "name": name,
                "sourcePlayerId": _id(name),
                **({} if card.totals[seat] is None else {"score": card.totals[seat]}),
                "rank": card.places[seat],
                "winner": card.places[seat] == 1,
                "startPlayer": game.has_first_player and seat == setup.first,
                **({"role": setup.roles[seat].title()} if setup.roles else {}),
            }
            for seat, name in enumerate(setup.players)
        ],
    }
    return f"https://app.bgstatsapp.com/createPlay.html?data={quote(msgspec.json.encode(play), '')}"
