"""A counter that falls to 0, and the numbers that are typed for it."""

import pytest

from companion.games.score_sheet import ScoreSheet
from companion.games.tally.entries import Add
from tests.phone import Phone
from tests.plays import NAMES, exported, read
from tests.scenes.endings import pad_setup


def edit(table, title="Darts"):
    table.set_up(title)
    table.touch("scoring")


def test_darts_counts_down_and_reaching_0_is_announced(table):
    edit(table)
    table.touch("target", "0", "Set", "Count down: 0 wins")
    table.type_number(501)
    assert table.control("target").label == "Target: 0"
    table.touch("Done", "Start")
    assert table.reads("header") == "Darts · lowest wins · to 0"
    table.enter(Add(0, -500))
    assert "target" not in table.page.readouts
    table.touch("Add 0", "−", "1", "Add")
    assert (table.reads("target"), table.cues[-1]) == ("The target of 0 is reached", "warning")
    table.restart()
    table.touch("End game")
    assert table.reads("headline") == "Ana wins"
    [(_info, play)] = read(exported(table.data))
    assert play.setup.sheet == ScoreSheet(winning="lowest", start=501, steps=(-1,), to_zero=True)


def test_a_life_total_has_a_key_that_lowers_it_and_is_lost_at_0(table):
    edit(table, "Duel")
    table.touch("lowest", "target", "Set", "Count down: 0 loses")
    table.type_number(2)
    table.touch("Done", "Start", "−1 0", "−1 0", "End game")
    assert table.reads("headline") == "Ben wins"


def test_counting_down_together_keeps_the_way_of_winning_and_the_owner_s_keys(table):
    edit(table, "Catan")
    table.touch("together", "target", "0", "Set", "Count down to 0", "Done", "Start")
    sheet = table.play.setup.sheet
    assert (sheet.winning, sheet.steps, sheet.score_to_reach) == ("together", (1, -1, 2, -2), 0)


@pytest.mark.parametrize(
    ("keys", "target"),
    [
        (("target", "0", "Set", "No target"), None),
        (("target", "5", "Set"), 5),
        (("rounds",), None),
        (("rounds", "target", "0", "Set"), None),
    ],
)
def test_a_target_of_0_can_be_changed_again(table, keys, target):
    edit(table, "Catan")
    table.touch("target", "0", "Set", "zero wins", *keys, "Done", "Start")
    assert table.play.setup.sheet.score_to_reach == target


def test_counting_down_needs_somewhere_to_start(table):
    edit(table)
    table.touch("target", "Set", "zero wins", "Back", "Done")
    assert table.reads("header") == "To count down to 0, start from another score"


def test_a_stored_target_of_0_is_still_none(table):
    table.start_with(pad_setup(NAMES[:2], ScoreSheet(start=20, target=0)), Add(0, -20))
    assert "target" not in table.page.readouts


def test_minus_starts_afresh_in_the_editor_but_not_in_a_running_score(table):
    edit(table, "Carcassonne")
    table.touch("steps", "step 0", "−", "5", "Set", "step 3", "−", "2", "Set", "Done")
    table.touch("start at", "9", "Set", "start at", "−", "3", "Set", "Done", "Start")
    sheet = table.play.setup.sheet
    assert (sheet.steps, sheet.start) == ((-5, 2, 9, -2), -3)
    table.touch("score 0", "−", "1", "Set")
    assert table.reads("score 0") == "−4"


def test_minus_starts_afresh_for_a_bonus(table):
    edit(table, "Yahtzee")
    table.touch("rows", "row Upper bonus", "points", "−", "5", "Set")
    assert table.reads("points") == "−5"


def test_adding_0_says_that_it_did(table):
    table.start_with(pad_setup(NAMES[:2], ScoreSheet()), Add(0, 5))
    table.phones_on()
    table.touch("Add 0", "0", "Add")
    assert table.reads("header") == "Ana +0, now 5"
    Phone(table, seat=1).press("add", typed="0")
    assert table.reads("header") == "Ben +0, now 0"
    table.wait(1)
    table.touch("Undo", "Undo")
    assert table.each("score") == ["5", "0"]
