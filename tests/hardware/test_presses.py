import pytest

from hardware.presses import HOLD, Press, Presses


def run_until(presses, end):
    """Returns what a loop that sleeps until each deadline would see."""
    seen = []
    while (now := presses.deadline()) is not None and now <= end:
        seen += presses.due(now)
    return seen


def holding(button):
    presses = Presses()
    at_contact = [Press(button, "tap")] if button in ("prev", "next") else []
    assert presses.edge(button, True, 0) == at_contact
    return presses


def test_a_tap_comes_on_release():
    presses = holding("any key at all")
    assert presses.edge("any key at all", False, 0.03) == [Press("any key at all", "tap")]
    assert presses.deadline() is None


def test_a_hold_never_also_taps():
    presses = holding("go")
    assert presses.due(0.69) == []
    assert run_until(presses, 5) == [Press("go", "hold")]
    assert presses.edge("go", False, 5) == []


def test_a_long_press_is_a_hold_even_if_nobody_asked_in_time():
    assert holding("go").edge("go", False, 1) == [Press("go", "hold")]


def test_a_keyboard_repeating_its_down_does_not_put_off_the_hold():
    presses = holding("go")
    presses.edge("go", True, 0.5)
    assert presses.due(HOLD) == [Press("go", "hold")]


def test_a_release_without_a_press_is_nothing():
    assert Presses().edge("go", False, 0) == []


@pytest.mark.parametrize("button", ["prev", "next"])
def test_prev_and_next_repeat_eight_times_a_second(button):
    kinds = [press.kind for press in run_until(holding(button), HOLD + 1.01)]
    assert kinds == ["hold"] + ["repeat"] * 8


@pytest.mark.parametrize("button", ["prev", "next"])
def test_prev_and_next_act_once_at_contact(button):
    presses = holding(button)
    assert presses.progress(0.3) is None
    assert presses.edge(button, True, 0.3) + presses.edge(button, False, 0.4) == []


def test_missed_repeats_are_not_made_up():
    presses = holding("next")
    presses.due(HOLD)
    assert presses.due(5) + presses.due(5) == [Press("next", "repeat")]


def test_a_stuck_button_is_named_once_and_works_again_after_release():
    presses = holding("next")
    assert run_until(presses, 100)[-1] == Press("next", "stuck")
    assert (presses.deadline(), presses.due(200), presses.progress(200)) == (None, [], None)
    assert presses.edge("next", False, 300) == []
    assert presses.edge("next", True, 301) == [Press("next", "tap")]


def test_a_stuck_button_does_not_block_another():
    presses = holding("seat1")
    run_until(presses, 20)
    presses.edge("go", True, 20)
    assert presses.progress(20 + HOLD / 2) == ("go", pytest.approx(0.5))
    assert presses.edge("go", False, 20.5) == [Press("go", "tap")]
    assert presses.edge("seat1", False, 21) == []
