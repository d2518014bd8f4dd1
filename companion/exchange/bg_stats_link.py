"""A link that logs a finished play in the BG Stats app. Making it needs no network."""

from datetime import timedelta
from urllib.parse import quote
from zlib import crc32

import msgspec

from companion.games import game_called
from companion.games.base import Setup
from companion.games.names import identity
from companion.games.setups import title_on_record
from companion.storage.stored import PlayInfo

CREATE_PLAY = "https://app.bgstatsapp.com/createPlay.html"
LONGEST_SOURCE_ID = 64


def bg_stats_link(info: PlayInfo) -> str:
    encoder = msgspec.json.Encoder(decimal_format="number")
    data = quote(encoder.encode(_play(info)), safe=":,")
    return f"{CREATE_PLAY}?data={data}"


def _play(info: PlayInfo) -> dict[str, object]:
    setup = info.final_setup
    is_id_short = len(quote(info.id)) <= LONGEST_SOURCE_ID
    play: dict[str, object] = {
        "sourceName": "Table Companion",
        "sourcePlayId": info.id if is_id_short else _short_id(info.id),
    }
    if info.date:
        # BG Stats takes the date as the play's end, in UTC, and counts the length back from it.
        ended = info.date + timedelta(seconds=info.seconds)
        play["playDate"] = f"{ended:%Y-%m-%d %H:%M:%S}"
    play["durationMin"] = info.minutes
    # The Android app is reported to need every documented field, so these go though empty.
    play["location"] = ""
    play["board"] = ""
    play["comments"] = ""
    if info.ignored:
        play["ignored"] = True
    play["game"] = _game(info, setup)
    play["players"] = [_player(info, setup, seat) for seat in range(len(setup.players))]
    return play


def _game(info: PlayInfo, setup: Setup) -> dict[str, object]:
    winning = game_called(setup.game).winning(setup)
    game: dict[str, object] = {
        "name": title_on_record(setup),
        "sourceGameId": f"{setup.game}-{_short_id(setup.title)}" if setup.title else setup.game,
        "bggId": 0,
        "highestWins": winning != "lowest",
        "noPoints": all(total is None for total in info.totals),
    }
    if winning == "together":
        game["cooperative"] = True
    return game


def _player(info: PlayInfo, setup: Setup, seat: int) -> dict[str, object]:
    name = setup.players[seat]
    player: dict[str, object] = {"name": name, "sourcePlayerId": _short_id(name)}
    if info.totals[seat] is not None:
        player["score"] = info.totals[seat]
    player["rank"] = info.places[seat]
    player["winner"] = info.places[seat] == 1
    has_first_player = not game_called(setup.game).has_title
    player["startPlayer"] = has_first_player and seat == setup.first
    if setup.teams:
        player["team"] = str(setup.teams[seat])
    player["role"] = setup.roles[seat].title() if setup.roles else ""
    return player


def _short_id(name: str) -> str:
    """Returns one id for every spelling of a name. It is short, to keep the QR code coarse."""
    checksum = crc32(identity(name).encode())
    return f"{checksum:08x}"
