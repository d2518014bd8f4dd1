"""Tests what a phone's Undo takes back, and what it leaves."""

import pytest

from companion.games.ragami.entries import SetDie
from tests.phone import Phone
from tests.phones.test_playing import MOVED_ON, seated
from tests.scenes.common import CARDS, HAND, TRACK


@pytest.mark.parametrize(("game", "start"), [("Catan", 2), ("Ragami", 0)])
def test_undo_takes_back_ones_own_latest_entry_once_even_after_anothers(table, game, start):
    ana, ben = seated(table, game, 2)
    for phone in (ana, ana, ben, ben, ben):
        phone.press("+1")
    table.restart()
    table.settle()
    assert ana.keys["undo"]["label"] == "Undo +1"
    first = ana.request("undo")
    second = ana.request("undo")
    assert (ana.send(first), ana.send(second)) == (None, MOVED_ON)
    ben.press("undo")
    assert table.play.state.scores() == (start + 1, start + 2)
    table.restart()
    table.settle()
    assert "undo" not in {**ana.keys, **ben.keys}
    ana.press("+1")
    ana.press("undo")
    assert table.play.state.scores() == (start + 1, start + 2)


def test_an_entry_that_the_device_brings_back_or_takes_away_is_not_undone(table):
    ana, ben = seated(table, "Ragami", 2)
    ana.press("+1")
    ben.press("+1")
    ana.press("undo")
    table.touch("Undo", after=1)
    assert table.play.state.vp == (1, 1)
    table.touch("Undo", after=1)
    assert table.play.state.vp == (1, 0)
    assert "undo" not in {**ana.keys, **ben.keys}


@pytest.mark.parametrize(("game", "number"), [("Catan", "score"), ("Ragami", "vp")])
def test_a_corrected_score_stands_and_another_players_undo_leaves_it(table, game, number):
    ana, ben = seated(table, game, 2)
    ben_before = table.play.state.scores()[1]
    ana.press("+1")
    ben.press("+1")
    stale = ana.request("undo")
    table.touch(f"{number} 0", "9", "Set", after=1)
    assert ana.send(stale) == MOVED_ON
    ben.press("undo")
    assert table.play.state.scores() == (9, ben_before)


def test_what_the_device_takes_off_a_counter_is_not_a_phones_to_undo(table):
    ana, _ben = seated(table, "Catan", 2)
    table.touch("add 0", "−", "1", "Add")
    assert "undo" not in ana.keys


def test_a_resolve_is_undone_with_its_saints_unless_one_of_them_was_corrected(table):
    ana, ben = seated(table, "Ragami", 2)
    ana.press("die 4", ticked=(1,))
    ben.press("+1")
    assert ana.keys["undo"]["label"] == "Undo +4"
    ana.press("undo")
    assert (table.play.state.vp, table.play.state.conflicts) == ((0, 1), (0, 0))
    ana.press("die 4", ticked=(1,))
    table.touch("vp 1", "7", "Set", after=1)
    assert "undo" not in ana.keys


def test_a_die_goes_back_on_the_board_only_while_the_other_dice_lie_as_they_did(table):
    table.start("Ragami", 2, details=["The six conflict dice"])
    table.roll(1, 2, 3, 4, 5, 6)
    table.touch("Place")
    table.phones_on()
    ana = Phone(table, 0)
    ben = Phone(table, 1)
    ana.press("die 4")
    ben.press("die 2")
    ana.press("undo")
    assert table.play.state.dice == (1, 0, 3, 4, 5, 6)
    table.app.view.act(lambda: table.app.open_play.enter(SetDie(1, 5)))
    table.settle()
    assert "undo" not in ben.keys


def test_a_box_is_undone_only_while_it_is_the_latest_and_not_the_devices_correction(table):
    ana, ben = seated(table, "Hearts", 2)
    for typed in "567":
        ana.press("box 0", typed=typed)
    table.restart()
    table.settle()
    ana.press("undo")
    ana.press("undo")
    assert ana.scores == ["5", "–"]
    table.touch("box 0 0", "8", "confirm", after=1)
    assert "undo" not in ana.keys
    table.touch("box 0 1", "3", "confirm")
    assert "undo" in ben.keys
    table.touch("Undo", "box 0 1", "4", "confirm")
    table.restart()
    table.settle()
    assert ana.scores == ["8", "4"]
    assert "undo" not in {**ana.keys, **ben.keys}


def test_a_hand_that_was_corrected_on_the_device_is_not_undone(table):
    ana, _ben = seated(table, "Regime", 2)
    table.touch(*TRACK)
    ana.press("reveal", cards=CARDS)
    assert "undo" in ana.keys
    table.press("seat1")
    table.touch("card 0", *HAND[3:6], "Done")
    assert "corrected" in ana.table["last"]
    assert "undo" not in ana.keys
