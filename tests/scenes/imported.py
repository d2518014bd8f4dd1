"""Plays from a BG Stats log: fractions, ranks, and statistics of every kind of game."""

from msgspec.structs import replace

from tests.plays import items_of


def log_of(names):
    def play(id_, game, scores, winners, ranks=()):
        seats = [
            {"playerRefId": seat, "score": score, "winner": seat in winners}
            for seat, score in enumerate(scores)
        ]
        for seat, rank in zip(seats, ranks, strict=False):
            seat["rank"] = rank
        date = f"2027-06-0{id_} 20:00:00"
        return {"uuid": str(id_), "gameRefId": game, "playDate": date, "playerScores": seats}

    games = [{"name": "Auction"}, {"name": "Fire Crew", "cooperative": True}, {"name": "Race"}]
    return {
        "players": [{"id": id_, "name": name} for id_, name in enumerate(names)],
        "games": [game | {"id": id_} for id_, game in enumerate(games)],
        "plays": [
            play(1, 1, ["", ""], [0, 1]),
            play(2, 1, ["", ""], [0, 1]),
            play(3, 0, ["12"], [0]),
            play(4, 2, ["", "", ""], [2], ranks=[3, 2, 1]),
            play(5, 0, ["6,25", "116.75", "-0.5"], [1]),
        ],
    }


def bring_log(table, names):
    [export] = items_of(log_of(names))
    for copy, _notes in export.plays():
        info = replace(copy.info, filed=table.app.store.latest_filing + 1)
        table.app.store.save(info, copy.play, is_current=False)
    table.saved()


def show_game(table, title):
    table.touch("games")
    if table.find("find"):
        table.touch("find")
        table.type_name(title)
    table.touch(f"game {title}")


def from_a_log(table, names, seats):
    bring_log(table, names)
    table.touch("Past games", "play bgstats-5", "Results")
    yield "fractions"
    table.touch("Chart")
    yield "fractions-chart"
    table.touch("Back", "result 0")
    yield "fraction-boxes"
    table.touch("box 0 0")
    yield "fraction-on-the-pad"
    table.touch("Back", "Back", "Back", "play bgstats-4", "Results")
    yield "logged-ranks"
    table.touch("Back", "play bgstats-4", "counting")
    yield "left-out"
    table.touch("play bgstats-4")
    yield "left-out-play"
    table.touch("Back", "Statistics")
    yield "statistics-apart"
    show_game(table, "Auction")
    yield "game-statistics-apart"
    table.touch(f"player {names[0]}")
    yield "player-statistics-apart"
    table.touch("Back")
    show_game(table, "Fire Crew")
    yield "co-operative-statistics"
