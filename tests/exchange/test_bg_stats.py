"""Importing a BG Stats export. These small ones are made up, in its format."""

import json
import time
from datetime import datetime
from itertools import permutations
from urllib.parse import parse_qs, urlsplit

import pytest

from companion.exchange.bg_stats_link import bg_stats_link
from companion.exchange.record import RecordError
from companion.games.base import Setup
from companion.games.ragami.entries import Finish, Vp
from companion.games.score_sheet import ScoreSheet
from companion.games.tally import entries as tally
from companion.play import Play
from companion.reports.statistics import by_game, figures_by_game, figures_of, renamed
from companion.storage import labels
from companion.storage.preferences import Preferences
from tests.plays import exported, imported, items_of, play_of, store, stored, with_info
from tests.storage.test_labels import correct
from tests.storage.test_merge import swap
from tests.table import Table

PLAYERS = [{"id": n, "name": name} for n, name in enumerate(["Ana", "Ben", "Cyrus", "Anonymous"])]
GAMES = [
    {"id": 0, "name": "Harbour", "highestWins": True},
    {"id": 1, "name": "Golf", "highestWins": False},
    {"id": 2, "name": "Fire Crew", "cooperative": True, "noPoints": True},
    {"id": 3, "name": "Wingspan"},
]


def logged(scores, winners, game=0, seats=(0, 1, 2, 3), teams=None, **fields):
    seats = [
        {"playerRefId": seat, "score": score, "winner": n in winners, "team": teams and teams[n]}
        for n, (seat, score) in enumerate(zip(seats, scores, strict=False))
    ]
    about = {"uuid": "A-1", "gameRefId": game, "playDate": "2024-03-09 20:15:00", "durationMin": 45}
    return about | {"playerScores": seats, "usesTeams": bool(teams)} | fields


def export(*plays):
    return {"tags": [], "players": PLAYERS, "games": GAMES, "plays": plays, "userInfo": {}}


@pytest.mark.parametrize(
    ("play", "winning", "totals", "places"),
    [
        (logged(["30", "41", "12"], [1]), "highest", (30, 41, 12), (2, 1, 3)),
        (logged(["30", "41"], [0], game=1), "lowest", (30, 41), (1, 2)),
        (logged(["30", "30", "2"], [1]), "highest", (30, 30, 2), (2, 1, 3)),
        (logged(["30", "41"], [0]), "picked", (30, 41), (1, 2)),
        (logged(["30", "41"], []), "picked", (30, 41), (2, 2)),
        (
            logged(["12+7-3", "86+84+", " 2 * 4", "5.0"], [1]),
            "highest",
            (16, 170, 8, 5),
            (2, 1, 3, 4),
        ),
        (logged(["7.5", "7", ""], [0]), "highest", (7.5, 7, None), (1, 2, 3)),
        (logged([None, "", ""], [2]), "picked", (None,) * 3, (2, 2, 1)),
        (logged(["", ""], [], game=2), "together", (None, None), (2, 2)),
        (logged(["9", "9"], [0, 1], teams="00"), "together", (9, 9), (1, 1)),
        (logged(["", "", ""], [0], game=2), "picked", (None,) * 3, (1, 2, 2)),
        (logged(["5", "8", "5"], [1], teams="010"), "highest", (5, 8, 5), (2, 1, 2)),
        (logged(["5", "8", "6"], [0, 2], teams="010"), "picked", (5, 8, 6), (1, 3, 1)),
        (logged(["50"], []), "highest", (50,), (2,)),
    ],
)
def test_scores_and_winners_come_across_as_logged(tmp_path, play, winning, totals, places):
    assert imported(tmp_path, export(play)) == {"ADDED": 1}
    [(info, _)] = stored(tmp_path)
    assert (info.final_setup.sheet.winning, info.totals, info.places) == (winning, totals, places)


def test_dates_players_and_teams_come_across_in_any_order_of_lists(tmp_path):
    whole = export(logged(["", "", ""], [1, 2], seats=(0, 3, 3), teams="abb"))
    for number, keys in enumerate(permutations(["plays", "games", "players", "userInfo"])):
        imported(tmp_path / str(number), {key: whole[key] for key in keys})
        [(info, _)] = stored(tmp_path / str(number))
        assert (info.setup.title, info.setup.teams) == ("Harbour", (1, 2, 2))
        assert info.setup.players == ("Ana", "Anonymous", "Anonymous 2")
        assert (info.started, info.minutes) == (datetime(2024, 3, 9, 20, 15).timestamp(), 45)


def test_importing_again_adds_nothing_even_after_an_edit_or_by_way_of_a_record(tmp_path):
    plays = [logged(["1", "2"], [1]), *[logged(["3", "2"], [0], uuid=None)] * 2]
    assert imported(tmp_path / "a", export(*plays)) == {"ADDED": 3}
    assert imported(tmp_path / "b", exported(tmp_path / "a")) == {"ADDED": 3}
    plays[0] = logged(["1", "9"], [1])
    assert (
        imported(tmp_path / "a", export(*plays))
        == imported(tmp_path / "b", export(*plays))
        == {"NONE": 3}
    )


def test_the_summary_counts_blanks_and_names_each_play_left_out(tmp_path):
    crowd = logged(["1"] * 13, [0], seats=[3] * 13, uuid="B")
    plays = [logged(["7.125", "lots", ""], [0]), crowd, {"playerScores": 5}]
    told = []
    assert imported(tmp_path, export(*plays), told.append) == {"ADDED": 1}
    assert "left out `plays`, number 3: Expected `array | null`" in told[0]
    assert told[1].startswith("left out Harbour, 2024-03-09 20:15:00: The number of players")
    assert (
        told[2] == "2 scores are no number or sum with up to two decimal places, and are left blank"
    )


def test_untidy_plays_still_come_in(tmp_path):
    whole = export(
        {"gameRefId": 9, "playDate": "soon"}, logged(["9" * 5000], [0], seats=[7], game=8)
    )
    whole["players"] = [{"id": 7, "name": "A\nB" + "c" * 40}]
    whole["games"] = [{"id": 8, "name": "T" * 200}]
    assert imported(tmp_path, whole) == {"ADDED": 2}
    assert {(info.setup.title, *info.setup.players) for info, _ in stored(tmp_path)} == {
        ("Unknown game", "Unknown"),
        ("T" * 80, "A B" + "c" * 21),
    }


def test_a_play_that_went_out_by_our_own_code_is_recognised_once(tmp_path):
    play = play_of("ragami", 2, Vp(0, 31), Vp(1, 12), Finish((0, 0)))
    info, _ = own = with_info(play, "play-0123456789ab", started=1_800_000_000, seconds=2700)
    store(tmp_path, own)
    link = json.loads(parse_qs(urlsplit(bg_stats_link(info)).query)["data"][0])
    scores = [str(player["score"]) for player in link["players"]]
    back = logged(scores, [0], playDate=link["playDate"], durationMin=link["durationMin"])
    assert imported(tmp_path, export(back)) == {"NONE": 1}
    noted = logged(["1", "2"], [1], metaData=json.dumps({"source": link["sourcePlayId"]}))
    assert imported(tmp_path, export(noted)) == {"NONE": 1}
    assert imported(tmp_path, export(back, back | {"uuid": "A-2"})) == {"NONE": 1, "ADDED": 1}


def test_its_games_join_the_list_and_an_ignored_play_stays_out_of_statistics(tmp_path):
    plays = [logged(["1", "2"], [0], game=n, uuid=str(n), ignored=n == 0) for n in (0, 1, 3)]
    imported(tmp_path / "a", export(*plays))
    imported(tmp_path / "b", exported(tmp_path / "a"))
    table = Table(tmp_path / "b")
    table.touch("Past games", "Statistics")
    assert table.reads("header") == "All games: 2 finished games"
    for title, way in (("Golf", ("rounds", "lowest")), ("Wingspan", ("categories", "highest"))):
        table.go_home()
        table.touch("Any game", f"game {title}", "Start")
        assert (table.play.setup.sheet.scoring, table.play.setup.sheet.winning) == way
    table.close()


def test_half_an_export_is_refused_with_what_it_lacks(tmp_path):
    with pytest.raises(RecordError, match=r"nor a BG Stats export .*: it has no `games`"):
        imported(tmp_path, {"players": [], "plays": []})


def on_day(day, *args, **fields):
    return logged(*args, uuid=str(day), playDate=f"2024-03-{day:02} 20:00:00", **fields)


def infos_in(data):
    return [info for info, _ in stored(data)]


def ranking(infos):
    return [
        (row.name, row.plays, row.against_others.wins, row.best)
        for row in figures_of(infos, one_game=True)
    ]


def test_two_players_of_one_name_keep_their_own_wins_wherever_they_sit(tmp_path):
    whole = export(
        on_day(1, ["5", "3"], [0], seats=(9, 10)),
        on_day(2, ["2", "6"], [1], seats=(10, 9)),
        on_day(3, ["4", "1"], [0], seats=(10, 11)),
    )
    names = {10: "Al", 9: "Al", 11: "Al 2"}
    whole["players"] = [{"id": id_, "name": name} for id_, name in names.items()]
    imported(tmp_path, whole)
    assert ranking(infos_in(tmp_path)) == [("Al", 2, 2, 6), ("Al 3", 3, 1, 4), ("Al 2", 1, 0, 1)]


def test_anonymous_seats_and_a_play_with_no_seats_rank_nobody_even_by_way_of_a_record(tmp_path):
    guest = on_day(3, ["9", "2"], [0], seats=(3, 1))
    guest["playerScores"][0]["anonymousName"] = "Ana"
    whole = export(on_day(1, ["8", "3", "1"], [0], seats=(3, 0, 3)), on_day(2, [], []), guest)
    whole["players"] = [*PLAYERS[:3], {"id": 3, "name": "Anonymous player", "isAnonymous": True}]
    assert imported(tmp_path / "a", whole) == {"ADDED": 3}
    imported(tmp_path / "b", exported(tmp_path / "a"))
    infos = infos_in(tmp_path / "b")
    assert ranking(infos) == [("Ana", 1, 0, 3), ("Ben", 1, 0, 2)]
    [(_title, ana)] = figures_by_game(by_game(infos), "Ana")
    assert (ana.plays, ana.against_others.wins, ana.best) == (1, 0, 3)
    assert [info.id for info in renamed(infos, "Ana", "Anna")] == ["bgstats-1"]
    assert ranking([labels.renamed(infos[2], 0, "Dee")]) == [("Dee", 1, 1, 9), ("Ben", 1, 0, 2)]


def test_a_guest_does_not_take_the_name_of_a_player_at_the_same_table(tmp_path):
    play = logged(["9", "2"], [0], seats=(None, 0))
    play["playerScores"][0]["anonymousName"] = "Ana"
    imported(tmp_path, export(play))
    [info] = infos_in(tmp_path)
    assert (info.setup.players, ranking([info])) == (("Ana 2", "Ana"), [("Ana", 1, 0, 2)])


def test_a_record_cannot_call_a_seat_anonymous_that_is_not_there(tmp_path):
    play = {"id": "a", "game": "tally", "players": ["Ana"], "entries": [], "anonymous": [1]}
    with pytest.raises(RecordError, match="An anonymous seat"):
        imported(tmp_path, {"format": 2, "plays": [play]})


def test_its_players_are_offered_the_latest_first_behind_the_devices_own(tmp_path):
    imported(tmp_path, {"format": 2, "preferences": {"names": ["Zoë", "ben"]}, "plays": []})
    whole = export(on_day(2, ["", ""], [], seats=(3, 2)), on_day(1, ["", ""], [], seats=(0, 1)))
    whole["players"] = [*PLAYERS[:3], PLAYERS[3] | {"isAnonymous": True}]
    imported(tmp_path, whole)
    [preferences] = [item for item in items_of(exported(tmp_path)) if isinstance(item, Preferences)]
    assert preferences.names == ("Zoë", "ben", "Cyrus", "Ana")


def test_a_bad_optional_field_is_absent_and_the_rest_of_the_play_comes_in(tmp_path):
    play = logged(["5", "3"], [0], durationMin="", ignored="perhaps")
    told = []
    play["playerScores"][1] |= {"winner": "", "team": []}
    whole = export(play) | {"games": [{"id": 0, "name": "Harbour", "highestWins": ""}]}
    assert imported(tmp_path, whole, told.append) == {"ADDED": 1}
    [info] = infos_in(tmp_path)
    assert (info.setup.title, info.setup.players) == ("Harbour", ("Ana", "Ben"))
    assert (info.totals, info.places, info.seconds, info.ignored) == ((5, 3), (1, 2), 0, False)
    assert told == ["2 fields have the wrong type, and are read as missing"]


@pytest.mark.parametrize("seats", [5, ["Ana"]])
def test_a_play_whose_seats_cannot_be_read_is_named_by_game_and_date(tmp_path, seats):
    told = []
    whole = {"plays": [logged([], [], playerScores=seats)], "players": PLAYERS, "games": GAMES}
    assert imported(tmp_path, whole, told.append) == {}
    [line] = told
    assert line.startswith("left out Harbour, 2024-03-09 20:15:00: Expected `")


def test_two_numbers_with_no_sign_between_them_are_left_blank(tmp_path):
    told = []
    imported(tmp_path, export(logged(["1 2", "3+1  2", " 1 + 2 "], [0])), told.append)
    assert infos_in(tmp_path)[0].totals == (None, None, 3)
    assert told == [
        "2 scores are no number or sum with up to two decimal places, and are left blank"
    ]


def test_one_log_read_in_two_time_zones_is_one_play(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        for zone in ("CET-1", "UTC0"):
            patch.setenv("TZ", zone)
            time.tzset()
            imported(tmp_path / zone, export(logged(["5", "3"], [0])))
    time.tzset()
    a, b = tmp_path / "CET-1", tmp_path / "UTC0"
    assert infos_in(a)[0].started != infos_in(b)[0].started
    swap(a, b)
    assert len(infos_in(a)) == 1


def solo_log(names, *players):
    plays = [on_day(day, ["5"], [0], seats=[player]) for day, player in enumerate(players, 1)]
    return export(*plays) | {"players": [{"id": id_, "name": name} for id_, name in names.items()]}


@pytest.mark.parametrize(
    ("before", "after", "names"),
    [
        (({1: "Ana", 2: "Ana"}, 1, 2), ({1: "Ana K", 2: "Ana"}, 1, 2, 2, 1), "Ana,Ana 2,Ana 2,Ana"),
        (({2: "Ana"}, 2), ({1: "Ana", 2: "Ana"}, 2, 1, 2), "Ana,Ana 2,Ana"),
        (({1: "Ana"}, 1, 1), ({1: "Ana K", 2: "Ana"}, 1, 1, 2), "Ana,Ana,Ana 2"),
        (({1: "Ana"}, 1), ({1: "Ana", 2: "Dee"}, 2, 2, 1), "Ana,Dee,Ana 2"),
        (({1: "Ana"}, 1), ({1: "Ana K", 2: "Ana"}, 1, 2, 1), "Ana,Ana 2,Ana K"),
    ],
    ids=[
        "one is renamed",
        "a lower id",
        "a newcomer takes the name",
        "a seat is corrected",
        "in doubt",
    ],
)
def test_a_later_log_credits_each_play_to_its_own_player(tmp_path, before, after, names):
    imported(tmp_path, solo_log(*before))
    imported(tmp_path, solo_log(*after))
    assert [info.setup.players[0] for info in infos_in(tmp_path)] == names.split(",")


@pytest.mark.parametrize(
    ("game", "seats", "fate"),
    [(0, (0, 1), "NONE"), (1, (0, 1), "ADDED"), (0, (1, 0), "ADDED"), (0, (2, 3), "ADDED")],
    ids=["the same", "another game", "another winner", "other players"],
)
def test_a_play_without_scores_is_ours_only_if_all_else_agrees(tmp_path, game, seats, fate):
    setup = Setup("tally", ("Ana", "Ben"), title="Harbour", sheet=ScoreSheet("none", "picked"))
    started = int(datetime(2024, 3, 9, 19).timestamp())
    store(tmp_path, with_info(Play(setup, [tally.Finish((0,))]), started=started, seconds=2700))
    assert imported(tmp_path, export(logged(["", ""], [0], game, seats))) == {fate: 1}


@pytest.mark.parametrize(("earlier", "name"), [((1,), "Ana"), ((1, 1), "Dee")])
def test_new_plays_follow_a_rename_here_unless_it_was_of_one_play(tmp_path, earlier, name):
    imported(tmp_path, solo_log({1: "Ana"}, *earlier))
    correct(tmp_path, lambda info: labels.renamed(info, 0, "Dee"))
    imported(tmp_path, solo_log({1: "Ana"}, *earlier, 1))
    assert infos_in(tmp_path)[-1].setup.players == (name,)


def test_a_play_with_no_uuid_has_the_id_that_release_1_1_gave_it(tmp_path):
    seats = [{"playerRefId": 1, "score": "3", "winner": True}, {"anonymousName": "Zoë", "score": 2}]
    dated = {"gameRefId": 0, "playDate": "2024-03-09 20:15:00", "durationMin": 45}
    imported(tmp_path, export(dated | {"playerScores": seats}, {"gameRefId": 0}))
    assert {info.id for info in infos_in(tmp_path)} == {"bgstats-b8303de3", "bgstats-9d45edc3"}
