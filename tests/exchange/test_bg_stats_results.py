"""Decimal scores, ranks and non-player characters from BG Stats, and mending earlier imports."""

import json
from decimal import Decimal
from urllib.parse import parse_qs, urlsplit

import pytest

from companion.exchange.bg_stats_link import bg_stats_link
from companion.exchange.record import RecordError
from companion.reports.statistics import figures_of
from companion.storage import labels
from tests.exchange.test_bg_stats import PLAYERS, export, infos_in, logged
from tests.plays import exported, imported, stored
from tests.storage.test_labels import correct
from tests.storage.test_merge import swap


def ranked(play, *ranks):
    for seat, rank in zip(play["playerScores"], ranks, strict=True):
        seat["rank"] = rank
    return play


def result_in(data):
    [info] = infos_in(data)
    return [None if total is None else str(total) for total in info.totals], list(info.places)


@pytest.mark.parametrize(
    ("written", "total"),
    [
        ("4.5", "4.5"),
        ("2,5", "2.5"),
        ("-0,25", "-0.25"),
        (".5", "0.5"),
        ("6.50", "6.5"),
        ("10.05", "10.05"),
        (4.35, "4.35"),
        ("0.1+0.2", "0.3"),
        ("2.5 + 7,5", "10"),
        ("1.5*1.5-3", "-0.75"),
        ("4+6.+8", "18"),
        ("9--2-3", "8"),
        ("3.333", None),
        ("1,000", None),
        ("0.25*0.5", None),
        ("1.2.3", None),
        ("4, 5", None),
        ("9999999.5", None),
        (".", None),
    ],
)
def test_a_decimal_score_is_kept_exactly_or_counted_as_blank(tmp_path, written, total):
    told = []
    imported(tmp_path, export(logged([written], [0])), told.append)
    assert result_in(tmp_path) == ([total], [1])
    assert len(told) == (1 if total is None else 0)


@pytest.mark.parametrize(
    ("play", "winning", "places"),
    [
        (logged(["16", "6.5", "0"], [0]), "highest", [1, 2, 3]),
        (logged(["3,5", "3", "1"], [0]), "highest", [1, 2, 3]),
        (logged(["1.5", "2.5", "0.5"], [2], game=1), "lowest", [2, 3, 1]),
        (logged(["7.5", "7", "1"], [1]), "picked", [2, 1, 2]),
        (logged(["4.5", "4.5"], [1]), "highest", [2, 1]),
        (logged(["4.5", "4.5"], [], game=2), "together", [2, 2]),
        (logged(["4.5", "3", "4.5"], [0, 2], teams="010"), "highest", [1, 2, 1]),
        (ranked(logged(["", "", ""], [0]), 1, 3, 2), "picked", [1, 3, 2]),
        (ranked(logged(["", "", ""], [2]), 1, 2, 3), "picked", [2, 3, 1]),
        (ranked(logged(["", "", "", ""], [0]), 1, 0, 40, 50), "picked", [1, 4, 2, 3]),
        (ranked(logged(["", "", "", ""], [0]), 1, 4, 2, 2), "picked", [1, 4, 2, 2]),
        (ranked(logged(["9", "5", "5"], [0]), 1, 3, 2), "highest", [1, 3, 2]),
        (ranked(logged(["9", "5", "2"], [0]), 1, 3, 2), "picked", [1, 3, 2]),
        (ranked(logged(["9", "5", "2"], []), 1, 2, 3), "picked", [2, 3, 4]),
        (ranked(logged([""] * 4, [0, 1], teams="0012"), 1, 1, 3, 2), "picked", [1, 1, 3, 2]),
    ],
)
def test_the_winner_stands_and_ranks_order_the_rest(tmp_path, play, winning, places):
    imported(tmp_path / "a", export(play))
    imported(tmp_path / "b", exported(tmp_path / "a"))
    [info] = infos_in(tmp_path / "b")
    assert (info.final_setup.sheet.winning, list(info.places)) == (winning, places)
    assert infos_in(tmp_path / "a") == [info]


def test_ranks_that_the_scores_already_give_add_no_entry(tmp_path):
    imported(tmp_path / "a", export(ranked(logged(["9", "2", "5"], [0]), 1, 3, 2)))
    imported(tmp_path / "b", export(logged(["9", "2", "5"], [0])))
    assert exported(tmp_path / "a") == exported(tmp_path / "b")


def test_a_fraction_is_a_number_in_a_record_and_in_the_link(tmp_path):
    imported(tmp_path, export(logged(["16", "6,55"], [0], ignored=True)))
    assert b'"scores": [null, 6.55]' in exported(tmp_path)
    [info] = infos_in(tmp_path)
    [data] = parse_qs(urlsplit(bg_stats_link(info)).query)["data"]
    link = json.loads(data)
    assert [(seat["score"], seat["role"]) for seat in link["players"]] == [(16, ""), (6.55, "")]
    assert [link[key] for key in ("location", "board", "comments", "ignored")] == ["", "", "", True]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"scores": [1.005, None]}, "two decimal places"),
        ({"scores": ["nan", None]}, "two decimal places"),
        ({"scores": ["1e999999", None]}, "two decimal places"),
        ({"scores": [1.5]}, "needs 2 numbers"),
        ({"ranks": [1, -1]}, "from 0 to 12"),
    ],
)
def test_a_record_with_an_impossible_logged_result_is_refused(tmp_path, fields, cause):
    entries = [{"type": "finish"}, {"type": "logged", **fields}]
    play = {"id": "a", "game": "tally", "players": ["Ana", "Ben"], "sheet": {"scoring": "rounds"}}
    with pytest.raises(RecordError, match=cause):
        imported(tmp_path, {"format": 3, "plays": [play | {"entries": entries}]})


def test_a_stored_result_keeps_its_fraction(tmp_path):
    result = {"finished": True, "places": [1], "totals": [6.25]}
    play = {"id": "a", "game": "tally", "players": ["Ana"], "stored_result": result}
    imported(tmp_path, {"format": 3, "plays": [play]})
    assert json.loads(exported(tmp_path))["plays"][0]["stored_result"] == result


def test_dates_that_cannot_be_read_are_counted(tmp_path):
    dates = ["soon", "31/12/2024", "", None, "2024-03-09"]
    plays = [logged(["1"], [0], uuid=str(n), playDate=date) for n, date in enumerate(dates)]
    told = []
    assert imported(tmp_path, export(*plays), told.append) == {"ADDED": 5}
    assert told == ["2 dates cannot be read, so their plays have no date"]


def test_a_play_with_too_many_players_is_refused_with_their_true_number(tmp_path):
    told = []
    imported(tmp_path, export(logged(["1"] * 14, [0], seats=range(14))), told.append)
    assert told[0].endswith("must be from 1 to 12, not 14")


# Who played against whom


def with_npc(log, mark=None):
    ben = PLAYERS[1] | (mark or {"metaData": '{"isNpc":1}'})
    return log | {"players": [PLAYERS[0], ben, *PLAYERS[2:]]}


def plays_by_kind(data):
    everyone = figures_of(infos_in(data), one_game=False)
    return {it.name: (it.against_others.plays, it.unopposed.plays) for it in everyone}


@pytest.mark.parametrize("mark", [None, {"isNpc": True}, {"metaData": {"isNpc": 1}}])
def test_a_non_player_is_not_ranked_and_is_nobody_to_beat(tmp_path, mark):
    plays = [logged(["5", "3"], [0]), logged(["5", "3", "1"], [0], uuid="B")]
    imported(tmp_path / "a", with_npc(export(*plays), mark))
    imported(tmp_path / "b", exported(tmp_path / "a"))
    assert plays_by_kind(tmp_path / "b") == {"Ana": (1, 1), "Cyrus": (1, 0)}


@pytest.mark.parametrize(
    ("play", "kinds"),
    [
        (logged(["5", "3"], [0, 1], game=2), (0, 1)),
        (logged(["5", "3"], [], game=2), (0, 1)),
        (logged(["5", "3"], [0], game=2), (1, 0)),
        (logged(["5", "3"], []), (1, 0)),
    ],
    ids=["won together", "lost together", "a traitor", "no winner"],
)
def test_a_co_operative_game_is_one_though_its_scores_differ(tmp_path, play, kinds):
    imported(tmp_path, with_npc(export(play), {"metaData": '{"isNpc":0}'}))
    assert plays_by_kind(tmp_path) == {"Ana": kinds, "Ben": kinds}


# Mending what release 1.1.0 imported

LOG = export(logged(["16", "6.5", "0"], [0]))
MENDED = (["16", "6.5", "0"], [1, 2, 3])


def score(seat, value):
    return {"type": "score", "seat": seat, "row": 0, "value": value}


def with_blank(*corrections, **fields):
    """Returns that log as release 1.1.0 stored it."""
    play = {
        "id": "bgstats-a-1",
        "game": "tally",
        "title": "Harbour",
        "players": ["Ana", "Ben", "Cyrus"],
        "sheet": {"scoring": "rounds"},
        "journal": [score(0, 16), score(2, 0), {"type": "finish", "winners": [0]}, *corrections],
    }
    return {"format": 2, "plays": [play | fields]}


def test_importing_again_mends_a_blank_once_and_an_old_copy_does_not_undo_it(tmp_path):
    imported(tmp_path, with_blank())
    assert result_in(tmp_path) == (["16", None, "0"], [1, 3, 2])
    assert imported(tmp_path, LOG) == {"UPDATED": 1}
    assert imported(tmp_path, LOG) == imported(tmp_path, with_blank()) == {"NONE": 1}
    assert result_in(tmp_path) == MENDED


@pytest.mark.parametrize(
    ("corrections", "result"),
    [
        ([score(1, 7)], (["16", "7", "0"], [1, 2, 3])),
        ([score(2, 20)], (["16", "6.5", "20"], [2, 3, 1])),
        ([score(2, None)], (["16", "6.5", None], [1, 2, 3])),
        ([{"type": "way_of_winning", "lowest_wins": True}], (["16", "6.5", "0"], [3, 2, 1])),
        ([{"type": "undo"}], ([], [])),
        ([{"type": "delete_round", "row": 0}], ([None, None, None], [2, 2, 2])),
    ],
    ids=["the blank", "another score", "made blank", "lowest wins", "reopened", "no round"],
)
@pytest.mark.parametrize("is_corrected_elsewhere", [False, True])
def test_a_correction_stands_and_nothing_doubles(
    tmp_path, corrections, result, is_corrected_elsewhere
):
    here, there = tmp_path / "here", tmp_path / "there"
    imported(there if is_corrected_elsewhere else here, with_blank(*corrections))
    imported(here, LOG)
    if not is_corrected_elsewhere:
        imported(there, LOG)
    swap(here, there)
    assert result_in(here) == result_in(there) == result
    assert stored(here)[0][1].journal == stored(there)[0][1].journal


def test_a_mend_that_was_undone_is_not_made_again(tmp_path):
    mend = {"type": "logged", "scores": [None, 6.5, None], "winning": "highest"}
    imported(tmp_path, with_blank(mend, {"type": "undo"}))
    assert imported(tmp_path, LOG) == {"NONE": 1}
    assert result_in(tmp_path)[0] == ["16", None, "0"]


def test_a_deleted_play_stays_deleted_and_is_whole_if_it_is_brought_back(tmp_path):
    imported(tmp_path, with_blank())
    correct(tmp_path, labels.deleted)
    assert (imported(tmp_path, LOG), infos_in(tmp_path)) == ({"NONE": 1}, [])
    [play] = json.loads(exported(tmp_path))["plays"]
    assert (play["deleted"], play["entries"][-1]["scores"]) == (True, [None, 6.5, None])


def test_a_mend_keeps_corrected_labels(tmp_path):
    imported(tmp_path, with_blank())
    correct(tmp_path, lambda info: labels.ignored(labels.renamed(info, 1, "Dee"), True))
    imported(tmp_path, with_npc(LOG))
    [info] = infos_in(tmp_path)
    assert (info.setup.players[1], info.anonymous, info.ignored) == ("Dee", (), True)
    assert info.totals[1] == Decimal("6.5")


def test_a_mend_finds_the_non_player(tmp_path):
    imported(tmp_path, with_blank())
    imported(tmp_path, with_npc(LOG))
    imported(tmp_path, with_blank())
    assert plays_by_kind(tmp_path) == {"Ana": (1, 0), "Cyrus": (1, 0)}


def test_a_play_that_was_edited_in_the_log_since_is_left_alone(tmp_path):
    imported(tmp_path, with_blank())
    assert imported(tmp_path, export(logged(["6.5", "16", "0"], [1]))) == {"NONE": 1}


def test_leaving_out_of_statistics_merges_like_any_label(tmp_path):
    here, there = tmp_path / "here", tmp_path / "there"
    log = export(logged(["1", "2"], [1], ignored=True))
    imported(here, log)
    imported(there, log)
    correct(here, lambda info: labels.ignored(info, False))
    correct(there, lambda info: labels.retitled(info, "Port"))
    swap(here, there)
    imported(here, log)
    [info] = infos_in(here)
    assert (info.ignored, info.setup.title, infos_in(there)) == (False, "Port", [info])
