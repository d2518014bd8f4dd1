"""Tests that a request counts once through restarts, and that a seat can change phones."""

from tests.phone import Phone
from tests.phones.test_playing import BUSY, MOVED_ON, seated
from tests.plays import exported


def test_a_tap_that_counted_is_not_refused_or_counted_again_after_a_restart(table):
    ana, _ben = seated(table, "Ragami", 2)
    refused = ana.request("end turn")
    counted = ana.request("+1")
    for request in (refused, counted):
        ana.send(request)
    table.restart()
    table.settle()
    assert ana.send(refused, is_late=True) == MOVED_ON
    assert ana.send(counted, is_late=True) is None
    assert table.each("vp") == ["1", "0"]


def test_a_tap_that_a_power_cut_lost_is_no_longer_answered(table):
    ana, _ben = seated(table, "Ragami", 2)
    ana.press("+1")
    table.stop_saving()
    lost = ana.request("+1")
    ana.send(lost)
    table.restart()
    table.settle()
    assert (ana.own["answered"], table.each("vp")) == (lost.number - 1, ["1", "0"])
    assert ana.send(lost) is None
    assert table.each("vp") == ["2", "0"]


def test_an_entry_is_never_saved_without_its_answer(table):
    ana, _ben = seated(table, "Ragami", 2)
    saves = []
    table.app.store.on_write = lambda: saves.append(table.app.store.current[0])
    ana.press("+1")
    saved = saves[0]
    assert saved.length == 1
    assert f"[{ana.number},[]]" in saved.answers


def test_answers_outlast_their_game_and_never_reach_a_record(table):
    ana, _ben = seated(table, "Catan", 2)
    request = ana.request("+1")
    ana.send(request)
    for way_on in (["End game"], ["Ragami", "Start"]):
        table.touch(*way_on)
        table.restart()
        table.settle()
        assert ana.send(request) is None
    assert "answers" not in str(exported(table.data))


def test_every_refusal_is_kept_until_the_phone_has_heard_it(table):
    ana, _ben = seated(table, "Reign", 2)
    table.touch("Battle")
    ana.ask("end turn")
    ana.ask("+1")
    assert ana.own["refusals"] == [[2, BUSY], [3, MOVED_ON]]
    table.touch("Back")
    ana.press("end turn", heard=2)
    assert ana.own["refusals"] == [[3, MOVED_ON]]


def test_one_tap_hands_a_seat_to_a_new_browser_and_asking_holds_nothing_up(table):
    ana, ben = seated(table, "Ragami", 2)
    code = table.link.update.code
    keys = table.places_of_keys()
    new = Phone(table)
    new.press("claim", seat=0)
    assert new.own["news"] == "On the device, tap “Give Ana’s seat to the new phone”"
    assert table.control("give seat").label == "Give Ana’s seat to the new phone"
    assert keys.keys() < table.places_of_keys().keys()
    ben.press("+1")
    table.press("seat1")
    waiting = ana.request("+1")
    table.touch("give seat")
    assert (new.own["seat"], ana.own["seat"], table.link.update.code) == (0, None, code)
    assert ana.own["news"] == "Your seat was given to another phone"
    assert ana.send(waiting) == "That seat is no longer yours"
    new.press("+1")
    assert table.each("vp") == ["2", "1"]
    assert not table.find("give seat")


def test_a_claim_is_granted_from_table_view_and_by_buttons(table):
    ana, _ben = seated(table, "Ragami", 2)
    new = Phone(table)
    table.touch("Menu", "lock")
    new.press("claim", seat=0)
    table.touch("give seat")
    assert (new.own["seat"], table.app.stack.is_locked) == (0, True)
    table.touch("unlock", hold=0.8)
    table.wait(20 * 60)
    ana.press("claim", seat=0)
    assert not table.app.dimmer.is_dimmed
    table.choose("give seat")
    assert (ana.own["seat"], ana.own["news"], new.own["seat"]) == (0, "", None)


def test_no_stray_touch_grants_a_claim(table):
    seated(table, "Ragami", 2)
    first = Phone(table)
    second = Phone(table)
    first.press("claim", seat=0)
    second.press("claim", seat=1)
    table.touch("give seat", after=0.1)
    assert first.own["seat"] is None
    table.touch("give seat")
    table.touch("give seat", after=0.2)
    assert (first.own["seat"], second.own["seat"]) == (0, None)


def test_a_claim_ends_with_its_minute_its_game_or_its_phone(table):
    seated(table, "Ragami", 3, phones=1)
    new = Phone(table)
    new.press("claim", seat=0)
    table.wait(61)
    assert not table.find("give seat")
    assert new.own["news"] == "Nobody gave you the seat on the device. You can ask again"
    for way_out in (["Menu", "Home"], ["Menu", "Phones", "drop 1"]):
        new.press("claim", seat=0)
        table.touch(*way_out)
        assert not table.find("give seat")
        if table.screen == "Home":
            table.touch("Continue")


def test_a_claim_on_a_seat_that_has_come_free_takes_it(table):
    seated(table, "Ragami", 2, phones=1)
    new = Phone(table)
    new.press("claim", seat=1)
    assert new.own["seat"] == 1
    assert new.ask("claim", seat=2) == "The seat must be from 0 to 1, not 2"
