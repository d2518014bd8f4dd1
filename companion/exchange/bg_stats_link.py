"""A link that logs a finished play in the BG Stats app. Making it needs no network."""

from datetime import timedelta
from urllib.parse import quote
from zlib import crc32

import msgspec

from companion.games import game_called
from companion.games.names import identity
from companion.games.setups import title_on_record
from companion.storage.stored import PlayInfo


def _id(name: str) -> str:
    """The same for every spelling of a name, and short, which keeps the QR code coarse."""
    return f"{crc32(identity(name).encode()):08x}"


def bg_stats_link(info: PlayInfo) -> str:
    setup, game = info.final_setup, game_called(info.setup.game)
    # BG Stats takes the date as the play's end, in UTC, and counts the length back from it.
    ended = info.date and info.date + timedelta(seconds=info.seconds)
    play = {
        "sourceName": "Table Companion",
        "sourcePlayId": info.id if len(quote(info.id)) <= 64 else _id(info.id),
        **({"playDate": f"{ended:%Y-%m-%d %H:%M:%S}"} if ended else {}),
        "durationMin": info.minutes,
        "game": {
            "name": title_on_record(setup),
            "sourceGameId": f"{setup.game}-{_id(setup.title)}" if setup.title else setup.game,
            "bggId": 0,
            "highestWins": game.winning(setup) != "lowest",
            "noPoints": all(total is None for total in info.totals),
            **({"cooperative": True} if game.winning(setup) == "together" else {}),
        },
        "players": [
            {
                "name": name,
                "sourcePlayerId": _id(name),
                **({} if info.totals[seat] is None else {"score": info.totals[seat]}),
                "rank": info.places[seat],
                "winner": info.places[seat] == 1,
                "startPlayer": not game.has_title and seat == setup.first,
                **({"team": str(setup.teams[seat])} if setup.teams else {}),
                **({"role": setup.roles[seat].title()} if setup.roles else {}),
            }
            for seat, name in enumerate(setup.players)
        ],
    }
    return (
        f"https://app.bgstatsapp.com/createPlay.html?data={quote(msgspec.json.encode(play), ':,')}"
    )
