"""Imported fractions and ranks on the screens, and statistics that count only real rivals."""

import codecs
import io

import pytest

from companion.exchange.spreadsheet import write_spreadsheet
from companion.storage.stored import Copy
from tests.exchange.test_bg_stats import export, logged
from tests.plays import NAMES, imported, stored
from tests.scenes.imported import bring_log, show_game
from tests.table import Table


@pytest.fixture
def past(table):
    bring_log(table, NAMES)
    table.touch("Past games")
    return table


def line_of(table, name):
    columns = ("plays", "wins", "win rate", "unopposed", "best", "average")
    marks = (table.page.readouts.get(f"{name} {column}") for column in columns)
    return [mark.text for mark in marks if mark]


def test_fractions_have_the_languages_sign_on_screen_and_a_point_in_the_spreadsheet(table):
    bring_log(table, NAMES)
    table.touch("language", "de", "Past games", "play bgstats-5", "Results")
    assert (table.each("total"), table.each("place")) == (["6,25", "116,75", "−0,5"], list("213"))
    table.touch("Chart")
    assert table.each("last") == ["6,25", "116,75", "−0,5"]
    out = io.BytesIO()
    write_spreadsheet([Copy.of(*stored(table.data)[-1])], codecs.getwriter("utf-8")(out))
    scores = [row.split(",")[-2] for row in out.getvalue().decode().splitlines()]
    assert scores == ["score", "6.25", "116.75", "-0.5"]


@pytest.mark.parametrize(
    ("keys", "total"),
    [((), "6.25"), (("7",), "7"), (("−", "2"), "−2"), (("Delete",), None)],
)
def test_the_pad_keeps_a_fraction_until_something_is_typed(past, keys, total):
    past.touch("play bgstats-5", "Results", "result 0", "box 0 0")
    assert past.reads("number") == "6.25"
    past.touch(*keys, "confirm", "Back")
    shown = past.page.readouts.get("total 0")
    assert (shown and shown.text, past.reads("total 1")) == (total, "116.75")


def test_a_log_s_result_can_be_undone_back_to_the_board_and_redone(past):
    past.touch("play bgstats-5", "History")
    assert past.says("From the log: Ana 6.25, Ben 116.75 and Cyrus −0.5")
    play = past.app.open_play
    for step in (play.undo, play.undo, play.redo, play.redo):
        past.app.view.act(step)
    assert past.each("total") == ["6.25", "116.75", "−0.5"]


def test_ranks_give_places_without_scores_and_outlast_a_new_winner(past):
    past.touch("play bgstats-4", "Results")
    assert past.each("place") == ["3", "2", "1"]
    past.touch("Who won?", "winner 0", "won")
    assert past.each("place") == ["1", "3", "2"]


@pytest.mark.parametrize(
    ("scores", "story"),
    [(["3,5", "3", "1"], "Won by just 0.5 points"), (["3.5", "2.5"], "Won by just 1 point")],
)
def test_a_close_win_is_told_with_its_fraction(tmp_path, scores, story):
    imported(tmp_path / "data", export(logged(scores, [0])))
    table = Table(tmp_path / "data")
    table.go_home()
    table.touch("Past games", "play bgstats-a-1", "Results")
    assert table.says(story)
    table.close()


def test_games_against_others_count_apart_and_a_play_can_be_left_out(past):
    past.touch("play bgstats-4", "Leave out of statistics")
    past.restart()
    past.touch("Past games")
    assert past.reads("players bgstats-4").startswith("Not in statistics")
    past.touch("Statistics")
    # Ana has two co-operative wins, a solo win and one loss.
    assert line_of(past, "Ana") == ["1", "0", "0%", "3/3"]
    past.touch("player Ana")
    assert line_of(past, "Auction") == ["1", "0", "0%", "1/1", "12", "9.13"]
    assert line_of(past, "Fire Crew") == ["2/2"]
    past.touch("Back")
    show_game(past, "Fire Crew")
    assert (line_of(past, "Ana"), past.says("Co-op and solo games")) == (["2", "2", "100%"], True)
    past.touch("Back")
    past.choose("play bgstats-4", "Count in statistics", "Statistics")
    assert line_of(past, "Cyrus") == ["2", "1", "50%"]
