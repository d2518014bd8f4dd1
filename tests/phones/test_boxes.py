"""Tests which boxes a phone is offered, and what it is told when one has changed."""

from companion.games.tally.entries import Join
from tests.phone import Phone
from tests.phones.test_playing import seated


def column(phone):
    return [box["key"]["label"] for box in phone.own["actions"]["boxes"]]


def main_key(phone):
    [key] = phone.own["actions"]["keys"]
    return key["label"]


def test_nobody_elses_score_moves_a_box_and_no_phone_moves_the_table_on(table):
    ana, ben, cyrus = seated(table, "Hearts", 3)
    ana.press("box 0", typed="5")
    assert (column(ben), main_key(ben)) == (["Round 1"], "Score Round 1")
    assert (column(ana), main_key(ana)) == (["Round 2", "Round 1"], "Waiting for Ben and Cyrus")
    assert ana.ask("box 1", typed="3") == "Round 2 has not begun"
    ben.press("box 0", typed="8")
    cyrus.press("box 0", typed="13")
    assert (column(ana), main_key(ana)) == (["Round 2", "Round 1"], "Score Round 2")
    ana.press("box 1", typed="3")
    assert ana.scores == ["8", "8", "13"]


def test_a_seat_is_offered_the_round_that_it_owes_when_the_device_has_gone_on(table):
    ana, _ben = seated(table, "Hearts", 2)
    table.touch("box 0 1", "4", "confirm", "box 1 1", "6", "confirm")
    assert (column(ana), main_key(ana)) == (["Round 1"], "Score Round 1")
    ana.press("box 0", typed="22")
    assert main_key(ana) == "Score Round 2"
    ana.press("box 1", typed="20")
    ana.press("box 0", typed="")
    assert main_key(ana) == "Score Round 1"
    assert ana.keys["box 0"]["pad"]["then"] == "box 2"


def test_a_latecomer_owes_no_round_from_before_they_sat_down(table):
    ana, ben = seated(table, "Hearts", 2)
    ana.press("box 0", typed="1")
    ben.press("box 0", typed="2")
    table.app.view.act(lambda: table.app.open_play.enter(Join("Cyrus")))
    cyrus = Phone(table, 2)
    assert (column(cyrus), main_key(cyrus)) == (["Round 2", "Round 1"], "Score Round 2")


def test_a_box_that_has_changed_says_what_it_holds(table):
    ana, _ben = seated(table, "Hearts", 2)
    stale = ana.request("box 0", typed="5")
    table.touch("box 0 0", "−", "7", "confirm")
    assert ana.send(stale) == "That box now holds −7"
    stale = ana.request("box 0", typed="5")
    table.touch("Undo")
    assert ana.send(stale) == "That box is now blank"


def test_box_after_box_on_one_stale_view_all_count(table):
    ana, _ben = seated(table, "7 Wonders", 2)
    requests = [ana.request(f"box {row}", typed="3") for row in range(3)]
    assert [ana.send(request) for request in requests] == [None] * 3
    assert ana.scores == ["7", "–"]  # 3 coins are 1 point.


def test_the_devices_pad_shows_a_sign_alone_as_the_blank_that_it_enters(table):
    table.start("Hearts", 2)
    table.touch("score", "−")
    assert (table.reads("sum"), table.reads("number")) == ("−", "blank")
    table.touch("delete", "1", "0", "×", "−", "2")
    assert (table.reads("sum"), table.reads("number")) == ("10 − 2", "8")
