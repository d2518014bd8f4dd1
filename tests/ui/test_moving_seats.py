"""Moving seats at set-up, and the score pad's random starter."""

import pytest

from companion.games.score_sheet import ScoreSheet
from companion.games.tally.entries import Finish
from tests.plays import TWELVE
from tests.scenes.endings import pad_setup


@pytest.fixture
def third_seat_is_drawn(monkeypatch):
    monkeypatch.setattr("companion.ui.screens.setup.randrange", lambda seats: 2)


def seated(table, seats):
    return [table.reads(f"name {seat}") for seat in range(seats)]


@pytest.mark.parametrize("way", ["touch", "choose"])
@pytest.mark.parametrize("game", ["Reign", "Regime", "Ragami", "Hearts"])
def test_a_player_takes_their_colour_army_and_first_turn_along(table, game, way):
    table.set_up(game, 3)
    table.touch("first 1")
    roles = table.app.stack.top.setup.roles
    getattr(table, way)("Move seats", "seat 0", "seat 1", "seat 1", "seat 2", "Done", "Start")
    table.restart()
    setup = table.play.state.setup
    assert setup.players == ("Ben", "Cyrus", "Ana")
    assert (setup.colours, setup.first) == (("green", "blue", "yellow"), 0)
    assert setup.roles == (*roles[1:], *roles[:1])


@pytest.mark.parametrize("game", ["Reign", "Spades", "7 Wonders"])
def test_choosing_a_seated_name_does_what_move_seats_does(table, game):
    table.set_up(game, 4)
    form = table.app.stack.top
    before = form.setup
    table.touch("name 0")
    table.type_name("Ben")
    by_name = form.setup
    assert (by_name.players[:2], by_name.colours[:2]) == (("Ben", "Ana"), ("green", "yellow"))
    table.press("undo")
    assert form.setup == before
    table.touch("Move seats", "seat 0", "seat 1", "Done")
    assert form.setup == by_name


def test_partners_stay_partners_and_the_next_game_starts_from_the_new_seats(table):
    table.set_up("Spades", 4)
    table.touch("Move seats", "seat 1", "seat 2", "Done", "Start")
    assert table.play.state.setup.teams == (1, 1, 2, 2)
    assert table.says("Ana & Cyrus")
    table.go_home()
    table.touch("reign")
    assert seated(table, 4) == ["Ana", "Cyrus", "Ben", "Dee"]


def test_undo_takes_back_a_pick_then_a_swap_and_a_second_tap_lets_go(table):
    table.set_up("Reign", 3)
    table.touch("Move seats", "seat 0", "seat 0", "seat 1", "seat 2", "seat 0", "seat 1", "seat 2")
    assert table.reads("header") == "Who swaps seats with Ben?"
    table.press("undo", "undo")
    table.touch("Done")
    assert seated(table, 3) == ["Ana", "Cyrus", "Ben"]
    table.press("undo")
    assert seated(table, 3) == ["Ana", "Ben", "Cyrus"]


def test_the_first_and_the_twelfth_swap_and_one_player_cannot(table):
    table.set_up("tally", 1)
    assert not table.find("Move seats")
    assert not table.find("Random starter")
    table.go_home()
    table.set_up("tally", 12, TWELVE)
    table.touch("Move seats", "seat 11", "seat 0", "Done")
    assert seated(table, 12) == ["Lu", *TWELVE[1:11], "Ana"]


def test_the_pad_draws_its_dealer(table, third_seat_is_drawn):
    table.set_up("Hearts", 4)
    table.touch("Random starter")
    assert table.reads("header") == "Cyrus deals"
    table.touch("Start")
    assert table.says("Cyrus deals")


def test_a_drawn_starter_stays_in_sight_moves_and_has_the_first_turn(table, third_seat_is_drawn):
    table.set_up("Yahtzee", 3)
    table.touch("Random starter", "Move seats", "seat 2", "seat 1", "Done")
    assert table.reads("subtitle") == "Cyrus goes first"
    table.touch("Start")
    for name in ("Cyrus", "Ben", "Ana"):
        table.touch(f"Score {name}")
        table.press("go")
        table.fill(3)
    assert table.find("Score Cyrus")


def test_with_no_starter_drawn_whoever_moves_to_the_first_seat_starts(table):
    table.set_up("Yahtzee", 3)
    table.touch("Move seats", "seat 0", "seat 2", "Done")
    assert not table.says("goes first")
    table.touch("Start")
    assert table.find("Score Cyrus")


@pytest.mark.parametrize("seats", [9, 10, 12])
@pytest.mark.parametrize("way", ["touch", "choose"])
def test_a_crowd_in_teams_can_pick_its_dealer(table, seats, way):
    table.start_with(pad_setup(TWELVE[:seats], ScoreSheet("rounds"), "Spades"), Finish())
    table.saved()
    table.touch("Play again")
    getattr(table, way)("Dealer?", "first 8")
    assert table.reads("subtitle") == f"{TWELVE[8]} deals"
    table.touch("Start")
    assert table.says(f"{TWELVE[8]} deals")


def test_the_last_game_s_starter_can_be_changed(table, third_seat_is_drawn):
    table.set_up("Yahtzee", 3)
    table.touch("Random starter", "Start")
    table.enter(Finish())
    table.saved()
    table.touch("Play again")
    assert table.reads("subtitle") == "Cyrus goes first"
    table.touch("First?", "Ben", "Start")
    assert table.find("Score Ben")


def test_armies_follow_seats_that_were_moved_for_another_game(table):
    table.start("Reign", 3)
    of_ana, of_ben, of_cyrus = table.play.setup.roles
    table.go_home()
    table.set_up("Hearts", 3)
    table.touch("Move seats", "seat 0", "seat 2", "Done", "Start")
    table.go_home()
    table.touch("reign", "Start")
    assert table.play.setup.roles == (of_cyrus, of_ben, of_ana)
