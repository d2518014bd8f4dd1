"""A panel that makes and breaks contact under one finger."""

from itertools import count

import pytest

FINGERS = count(1)  # A panel numbers every contact afresh.
CHATTER = (0.01, 0.02, 0.01, 0.02, 0.06)


def contacts(table, id_, *seconds, wander=0):
    """The times are those of a contact, a break, a contact and so on."""
    table.wait(1)
    x, y = table.control(id_).rect.centre
    for step, length in enumerate(seconds):
        if step % 2:
            table.wait(length)
            continue
        finger = next(FINGERS)
        place = x + wander * step, y
        table.inputs.touch(finger, True, *place, table.now, (0, 0))
        table.wait(length)
        table.inputs.touch(finger, False, *place, table.now, (0, 0))


@pytest.mark.parametrize("wander", [0, 4])
@pytest.mark.parametrize(
    "seconds",
    [CHATTER, (0, 0.02, 0, 0.02, 0), (0.01,) * 5, (0.3, 0.02, 0.01, 0.02, 0.01), (0.02,) * 11],
)
def test_contacts_twenty_milliseconds_apart_are_one_touch(table, seconds, wander):
    table.start("Ragami")
    contacts(table, "+1 0", *seconds, wander=wander)
    table.touch("vp 1")
    contacts(table, "2", *seconds, wander=wander)
    table.touch("Set")
    assert table.each("vp") == ["1", "2"]


@pytest.mark.parametrize(("contact", "away"), [(0, 0.08), (0.04, 0.04), (0.06, 0.08)])
def test_taps_eighty_milliseconds_apart_each_count_as_they_land(table, contact, away):
    table.start("Ragami")
    table.wait(1)
    x, y = table.control("+1 0").rect.centre
    for vp in ("1", "2"):
        table.finger(True, x, y)
        assert table.reads("vp 0") == vp
        table.wait(contact)
        table.finger(False, x, y)
        table.wait(away)


def test_two_players_may_tap_at_the_same_moment(table):
    table.start("Ragami", players=4)
    table.touch("+1 0")
    table.touch("+1 1", after=0.01)
    assert table.each("vp") == ["1", "1", "0", "0"]


def test_a_second_contact_under_the_same_finger_is_no_second_touch(table):
    table.start("Ragami")
    table.wait(1)
    x, y = table.control("+1 0").rect.centre
    for finger in (1, 2):
        table.inputs.touch(finger, True, x + finger, y, table.now)
        table.wait(0.01)
    assert table.reads("vp 0") == "1"


@pytest.fixture
def undone(table):
    """Ana has 3 VP, and two more can be redone."""
    table.start("Ragami")
    table.touch(*["+1 0"] * 5, "Undo", "Undo")
    return table


@pytest.mark.parametrize(
    ("seconds", "vp"),
    [
        (CHATTER, "2"),
        ((0.01,), "2"),
        ((0.08, 0.02, 0.05, 0.02, 0.01), "2"),
        ((0.01, 0.02, 0.01, 0.02, 0.8), "4"),
        ((0.8, 0.02, 0.05, 0.02, 0.05), "4"),
        ((0.2, 0.02, 0.8), "3"),
    ],
    ids=["tap", "brief tap", "tap, ragged end", "hold", "hold, ragged end", "broken hold"],
)
def test_chatter_on_undo_takes_back_no_more_than_was_meant(undone, seconds, vp):
    contacts(undone, "Undo", *seconds)
    undone.wait(2)
    assert undone.reads("vp 0") == vp


def test_a_tap_on_undo_acts_as_it_lifts(undone):
    contacts(undone, "Undo", 0.04, 0.04, 0.04)
    assert undone.reads("vp 0") == "1"


def test_a_brief_tap_whose_wait_ends_in_a_stall_is_no_hold(undone):
    contacts(undone, "Undo", 0.01)
    undone.now += 5
    undone.settle()
    assert undone.reads("vp 0") == "2"


@pytest.mark.parametrize("first", [0.01, 0.2])
def test_a_chattering_hold_unlocks(table, first):
    table.start("Ragami")
    table.touch("Menu", "Table view")
    contacts(table, "Unlock", first, 0.02, 0.8)
    assert table.find("Menu")


def test_a_ten_second_hold_with_breaks_calibrates_and_changes_no_score(table):
    table.start("Ragami")
    contacts(table, "+1 0", 0.01, 0.02, 5, 0.02, 5.1)
    assert (table.screen, table.play.state.vp) == ("Calibration", (0, 0))


def test_a_finger_that_has_left_calibrates_nothing(table):
    table.start("Ragami")
    contacts(table, "+1 0", *CHATTER)
    table.wait(11)
    assert (table.screen, table.play.state.vp) == ("RagamiBoard", (1, 0))
