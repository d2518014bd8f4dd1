import threading
import time
from unittest.mock import ANY

import pytest
from gpiozero import InputDevice

from hardware.buttons import DEBOUNCE, Contact
from hardware.config import ButtonConfig, Config, FeedbackConfig
from hardware.events import Edge, PinPress, Status
from hardware.faults import Fault
from hardware.wiring import Wiring

ALL = ButtonConfig(enabled=True)
NINE = Status("buttons", "9 buttons")


def changes(*milliseconds, held_up=0.0):
    """Returns when a contact is judged to change, given the times at which its pin toggles."""
    toggles = [ms / 1000 for ms in milliseconds]
    contact = Contact(down=False)
    seen = []

    def confirm_until(end):
        while (now := contact.deadline) is not None and now < end:
            so_far = [toggle for toggle in toggles if toggle <= now]
            is_down = len(so_far) % 2 == 1
            if contact.confirm_level(is_down, now):
                seen.append((contact.down, now))

    for index, ticks in enumerate(toggles):
        arrives = max(ticks, held_up) if index else ticks
        confirm_until(arrives)
        if contact.note_edge(index % 2 == 0, ticks):
            seen.append((contact.down, arrives))
    confirm_until(float("inf"))
    return seen


def downs(*milliseconds, **options):
    return [down for down, _ in changes(*milliseconds, **options)]


def press(pin, to_ground=True):
    drives = [pin.drive_low, pin.drive_high]
    if not to_ground:
        drives.reverse()

    def finger():
        for drive in drives:
            drive()
            time.sleep(0.03)

    thread = threading.Thread(target=finger)
    thread.start()
    thread.join()


def tap(button):
    return [Edge(button, True, ANY), Edge(button, False, ANY)]


def test_chatter_at_both_ends_makes_one_press():
    assert downs(0, 1, 2, 3, 4, 80, 81, 83, 84, 85) == [True, False]


def test_a_spike_under_five_milliseconds_makes_none():
    assert downs(0, 4.9) == []


def test_a_spike_in_a_held_button_does_not_release_it():
    assert downs(0, 100, 104, 200) == [True, False]


def test_a_press_is_reported_within_ten_milliseconds():
    assert changes(0, 30) == [(True, DEBOUNCE), (False, 0.03 + DEBOUNCE)]
    assert DEBOUNCE <= 0.01


def test_six_presses_in_a_second_count_six():
    toggles = [166 * n + ms for n in range(6) for ms in (0, 1, 2, 60, 61, 62)]
    assert downs(*toggles) == [True, False] * 6


def test_a_short_press_counts_even_if_its_edges_arrive_together():
    contact = Contact(down=False)
    assert not contact.note_edge(True, at=5)
    assert contact.note_edge(False, at=5.03)
    assert (contact.down, contact.changed_at) == (True, 5)
    assert contact.confirm_level(False, now=9)
    assert (contact.down, contact.changed_at) == (False, 5.03)


def test_a_spike_whose_end_arrives_late_is_still_a_spike():
    assert downs(0, 2, held_up=0.1) == []


def test_a_lost_edge_does_not_leave_a_button_down():
    contact = Contact(down=True)
    contact.note_edge(True, at=0)
    while contact.deadline is not None:
        contact.confirm_level(False, contact.deadline)
    assert not contact.down


def test_each_default_pin_is_its_button(start_wiring, heard, pins):
    start_wiring(buttons=ALL)
    heard.until(NINE)
    names = ["go", "undo", "prev", "next", "seat1", "seat2", "seat3", "seat4", "seat5"]
    for name, pin in zip(names, [5, 6, 16, 26, 22, 23, 27, 17, 24], strict=True):
        press(pins.pin(pin))
        assert heard.take(2) == tap(name)
    heard.nothing_more()


def test_a_subset_may_be_wired_to_three_volts(start_wiring, heard, pins):
    start_wiring(buttons=ButtonConfig(True, None, None, None, None, (None, 23), "3.3v"))
    assert heard.take(1) == [Status("buttons", "1 button")]
    assert [info.name for info in pins.pins] == ["GPIO23"]
    press(pins.pin(23), to_ground=False)
    assert heard.take(2) == tap("seat2")


def test_a_button_held_at_start_is_named_and_ignored_until_released(start_wiring, heard, pins):
    pins.pin(5).drive_high = lambda: None  # The pull-up cannot raise a held button.
    start_wiring(buttons=ALL)
    assert heard.take(2)[0] == Status(
        "button go", "button go is held down, so it is ignored", Fault.BROKEN
    )
    del pins.pin(5).drive_high
    pins.pin(5).drive_high()
    assert heard.take(1) == [Status("button go", "button go is released")]
    press(pins.pin(5))
    assert heard.take(2) == tap("go")


def test_a_busy_pin_spares_the_others_and_is_taken_once_free(
    start_wiring, heard, pins, monkeypatch
):
    monkeypatch.setattr("hardware.waiting.RETRY", 0.02)
    with InputDevice(5):
        start_wiring(buttons=ALL)
        assert heard.take(2) == [
            Status("button go", "button go is off: pin 5 is in use by another program", Fault.BUSY),
            Status("buttons", "8 buttons"),
        ]
        press(pins.pin(6))
        assert heard.take(2) == tap("undo")
    assert heard.take(2) == [Status("button go", "button go is ready"), NINE]
    press(pins.pin(5))
    assert heard.take(2) == tap("go")


def test_a_press_keeps_the_drivers_time_and_can_be_collected_at_once(start_wiring, heard, pins):
    wiring = start_wiring(buttons=ALL)
    heard.until(NINE)
    began = time.monotonic()
    for state, ago in ((False, 3), (True, 2)):
        pins.pin(5).when_changed(began - ago, state)
    wiring.catch_up()
    down = heard.get_nowait()
    up = heard.get_nowait()
    assert [down, up] == tap("go")
    assert (began - down.at, began - up.at) == pytest.approx((3, 2), abs=0.1)


def test_a_listener_that_fails_still_hears_the_next_press(start_wiring, heard, pins):
    def clumsy(event):
        heard.put(event)
        raise RuntimeError

    start_wiring(clumsy, buttons=ALL)
    heard.until(NINE)
    press(pins.pin(5))
    assert heard.take(2) == tap("go")


def test_nothing_is_touched_or_reported_while_switched_off(start_wiring, heard, pins):
    start_wiring()
    heard.nothing_more()
    assert not pins.pins


def test_closing_frees_the_pins(start_wiring, heard, monkeypatch):
    monkeypatch.setattr("hardware.wiring.CLOSE_WITHIN", 10)
    wiring = start_wiring(buttons=ALL)
    heard.until(NINE)
    wiring.close()
    start_wiring(buttons=ALL)
    assert heard.take(1) == [NINE]


def test_teaching_listens_to_the_free_pins_alone_and_lets_them_go(heard, pins, monkeypatch):
    monkeypatch.setattr("hardware.buttons.free_pins", lambda: [4, 12, 17, 21])
    with InputDevice(4):  # Another program holds this one.
        wiring = Wiring(Config(feedback=FeedbackConfig(light=12, speaker=False)), heard.put, True)
        wiring.start()
        heard.until(Status("teaching", "2 buttons"))
        press(pins.pin(21))
        assert heard.until(PinPress)[-1] == PinPress(21)
        wiring.close()
    InputDevice(21).close()
