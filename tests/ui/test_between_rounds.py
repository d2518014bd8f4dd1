"""Ragami's checklist: its VP belongs to the new round, and is neither lost nor counted twice."""

import pytest

from companion.basics.refusal import Refused
from companion.games.ragami.entries import Finish, NextRound
from tests.phone import Phone
from tests.plays import exported, play_of, read

ROUNDS = "Rounds and chips"


@pytest.fixture
def at_29(table):
    table.start("Ragami", players=3, details=[ROUNDS])
    table.touch("vp 0", "2", "9", "Set")
    return table


def standing(table):
    """The first seat's VP, what it has pending, and the round."""
    pending = table.page.readouts.get("pending 0")
    return table.reads("vp 0"), pending and pending.text, table.reads("round")


PENDING = ("29", "+1 pending", "Round 1")
SCORED = ("30", None, "Last round")


def test_back_keeps_the_vp_pending_and_the_round_is_still_owed(at_29):
    at_29.touch("Next round", "virtue to vp", "+1 0", "Back")
    assert at_29.reads("header") == "1 VP stays pending until round 2 starts"
    assert standing(at_29) == PENDING
    assert not at_29.find("End game")
    assert "last_round" not in at_29.cues
    at_29.touch("Next round", "virtue to vp")
    assert at_29.reads("vp 0") == "29 + 1 VP"
    at_29.touch("start round", "chips 1")
    assert (standing(at_29), at_29.play.state.round, at_29.cues[-1]) == (SCORED, 2, "last_round")
    assert at_29.reads("header") == "Round 2 began · 1 chip drawn · Ben starts · VP: Ana +1"


def test_the_round_and_its_vp_are_one_undo_which_leaves_the_vp_pending(at_29):
    at_29.touch("Next round", "virtue to vp", "+1 0", "start round", "chips 1", "Undo")
    assert standing(at_29) == PENDING
    at_29.hold("undo")
    assert standing(at_29) == SCORED
    at_29.restart()
    at_29.touch("Undo", "Next round", "start round", "chips 2")
    assert standing(at_29) == SCORED


@pytest.mark.parametrize("way_out", [[], ["Back"]])
def test_pending_vp_outlasts_a_restart_and_can_still_be_taken_back(at_29, way_out):
    at_29.touch("Next round", "virtue to vp", "+1 2", "+1 0", "+1 1", *way_out)
    at_29.restart()
    assert standing(at_29) == PENDING
    at_29.touch("Next round", "virtue to vp", "Undo")
    assert at_29.each("vp") == ["29 + 1 VP", "0 VP", "0 + 1 VP"]
    at_29.restart()
    at_29.touch("Next round", "start round", "chips 0")
    assert at_29.each("vp") == ["30", "0", "1"]


def test_each_rounds_vp_is_scored_once_whatever_the_round_is_set_to(at_29):
    at_29.touch(
        "Next round", "virtue to vp", "+1 1", "start round", "chips 1", "round", "round", "1", "Set"
    )
    at_29.touch("Next round", "virtue to vp", "+1 2", "+1 1", "Back", "round", "round", "5", "Set")
    at_29.touch("Next round", "start round", "chips 1", "Next round", "start round", "chips 1")
    assert at_29.each("vp") == ["29", "2", "1"]


def test_removing_a_round_leaves_its_vp_pending(at_29):
    at_29.touch(
        "Next round",
        "virtue to vp",
        "+1 0",
        "start round",
        "chips 1",
        "+1 1",
        "Log",
        "Strike 2",
        "Back",
    )
    assert standing(at_29) == PENDING


def test_ending_the_game_scores_what_is_pending(at_29):
    at_29.touch("Next round", "virtue to vp", "+1 0", "Back", "vp 1", "3", "0", "Set", "End game")
    at_29.saved()
    assert at_29.reads("subtitle") == "1 pending VP counts too"
    at_29.touch("Final scores")
    assert at_29.play.state.outcome().winners == [0, 1]
    at_29.saved()
    [(_info, play)] = read(exported(at_29.data))
    assert play.state.vp == (30, 30, 0)
    at_29.touch("Undo")
    assert at_29.reads("pending 0") == "+1 pending"


def test_the_checklist_stays_within_reach_when_rounds_are_switched_off(at_29):
    at_29.touch("Next round", "virtue to vp", "+1 0", "Back", "Menu", "Details", ROUNDS, "Back")
    assert at_29.reads("pending 0") == "+1 pending"
    at_29.touch("Menu", "Next round", "virtue to vp", "Undo", "Back", "Menu")
    assert not at_29.find("Next round")


def test_someone_who_leaves_keeps_what_was_pending_and_gains_no_more(at_29):
    at_29.touch(
        "Next round", "virtue to vp", "+1 2", "Back", "Menu", "Players", "leave 2", "Next round"
    )
    at_29.press("seat3")
    assert at_29.reads("header") == "Cyrus has left the game"
    at_29.touch("start round", "chips 1")
    assert at_29.each("vp") == ["29", "0", "1"]


def test_a_phone_sees_what_is_pending_and_cannot_end_the_round_early(at_29):
    at_29.phones_on()
    ana = Phone(at_29, 0)
    at_29.touch("Next round", "virtue to vp", "+1 1")
    assert (ana.readouts["resolved 1"], ana.readouts["pending 1"]) == ("0 resolved", "+1 pending")
    assert ana.ask("+1").startswith("The device was busy")
    at_29.touch("start round", "chips 1")
    ana.press("+1")
    assert (ana.scores, at_29.play.state.round) == (["30", "1", "0"], 2)


def test_a_die_that_a_phone_resolves_under_the_checklist_loses_no_vp(table):
    table.start("Ragami", details=["The six conflict dice"])
    table.roll(1, 2, 3, 4, 5, 5)
    table.touch("Place")
    table.phones_on()
    ana = Phone(table, 0)
    table.touch("Next round", "virtue to vp", "+1 1", "+1 1")
    ana.press("die 3")
    table.press("undo")
    table.roll(4)
    table.touch("start round")
    assert table.each("vp") == ["3", "1"]


@pytest.mark.parametrize("draft", ["{", '{"1": 2}', "[9, -1]"])
def test_a_draft_that_makes_no_sense_is_nothing_pending(at_29, draft):
    at_29.app.open_play.save(draft=draft)
    at_29.touch("Next round", "virtue to vp", "+1 0", "Back")
    assert standing(at_29) == PENDING


@pytest.mark.parametrize("vp", [(1,), (-1, 0), (10**9, 0)])
def test_impossible_vp_between_rounds_is_refused(vp):
    for entry in (NextRound(1, vp=vp), Finish((0, 0), vp)):
        with pytest.raises(Refused, match="The VP between rounds"):
            play_of("ragami", 2, entry)


def test_a_ten_second_hold_leaves_nothing_pending(at_29):
    at_29.touch("Next round", "virtue to vp", "+1 1")
    at_29.wait(1)
    x, y = at_29.control("+1 0").rect.centre
    at_29.inputs.touch(0, True, x, y, at_29.now, (0, 0))
    at_29.wait(10.1)
    at_29.finger(False, x, y)
    at_29.wait(21)
    assert at_29.each("vp") == ["29 VP", "0 + 1 VP", "0 VP"]
