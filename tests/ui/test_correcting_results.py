"""Finding where a finished play is corrected."""

import pytest

from companion.games.score_sheet import ScoreSheet
from companion.games.tally.entries import Finish
from tests.plays import NAMES
from tests.scenes.common import touch_first
from tests.scenes.endings import pad_setup
from tests.ui.test_finale import finish


def offer_past_play(table):
    table.watch_finale()
    table.go_home()
    table.touch("Past games")
    touch_first(table, "play")


def open_menu(table):
    table.watch_finale()
    table.touch("Menu")


@pytest.mark.parametrize("open_keys", [offer_past_play, open_menu])
def test_a_score_is_corrected_from_either_menu_and_the_question_names_the_player(table, open_keys):
    finish(table, "ragami")
    open_keys(table)
    table.touch("Correct the result", "Ana")
    assert table.reads("header") == "Ana · Which number is wrong?"
    table.touch("Leftover cubes: 0", "4", "Set")
    assert (table.screen, table.each("total")) == ("Results", ["2", "11"])


@pytest.mark.parametrize("game", ["reign", "regime", "tally"])
def test_the_key_leads_where_a_tap_on_a_row_does_and_the_results_say_so(table, game):
    finish(table, game)
    offer_past_play(table)
    table.touch("Correct the result")
    if game != "reign":
        table.touch("Ben")
    reached = table.screen
    table.touch("Back")
    assert table.reads("subtitle") == "Tap a row to correct it"
    table.touch("result 1")
    assert table.screen == reached


def test_a_game_with_no_scores_asks_who_won(table):
    table.start_with(pad_setup(NAMES[:2], ScoreSheet("none", "picked")), Finish((0,)))
    offer_past_play(table)
    table.touch("Correct the result", "winner 1", "won")
    assert table.reads("headline") == "Ben wins"
