import pytest


@pytest.fixture
def pad(table):
    table.start("Tally")
    table.touch("Add 0")
    return table


@pytest.mark.parametrize(
    ("keys", "shown", "score"),
    [
        ("− 2 0", "", "−20"),
        ("1 2 + 7", "12 + 7", "19"),
        ("1 2 + 7 + 2 0 − 3", "12 + 7 + 20 − 3", "36"),
        ("2 + 3 × 4", "2 + 3 × 4", "14"),
        ("− 3 × 4 + 1", "−3 × 4 + 1", "−11"),
        ("5 + − 0 2", "5 − 2", "3"),
        ("5 +", "5 +", "5"),
        ("1 2 + 7 Delete Delete 3", "", "123"),
    ],
)
def test_it_shows_the_sum_as_typed_and_enters_its_total(pad, keys, shown, score):
    pad.touch(*keys.split())
    assert (pad.reads("sum"), pad.reads("number")) == (shown, score)
    pad.touch("Add")
    assert pad.reads("score 0") == score


def test_a_number_that_is_too_large_is_shown_whole_and_refused(pad):
    pad.touch(*"150000")
    assert pad.reads("number") == "150000"
    assert pad.says("It must be from −99999 to 99999")
    pad.touch("Add")
    assert (pad.screen, pad.play.journal) == ("NumberPad", [])


@pytest.mark.parametrize(
    ("keys", "reason"),
    [("×", "Type a number before"), ("12345678", "room for 7 digits"), ("1+" * 20 + "1", "full")],
)
def test_it_says_so_when_it_cannot_take_a_key(pad, keys, reason):
    pad.touch(*keys)
    assert reason in pad.reads("header")
    assert pad.cues[-1] == "refusal"


@pytest.mark.parametrize(("keys", "score"), [("7", "7"), ("+7", "22"), ("−20", "−5")])
def test_a_digit_replaces_the_present_number_and_a_sign_goes_on_from_it(pad, keys, score):
    pad.touch("1", "5", "Add", "score 0", *keys, "Set")
    assert pad.reads("score 0") == score


def test_buttons_reach_26_in_eight_presses_with_no_timing(pad):
    for _ in range(3):
        pad.hold("next")
    pad.press(*["prev"] * 4, "go")
    assert pad.reads("score 0") == "26"


def test_turning_the_number_by_button_clears_the_last_refusal(pad):
    title = pad.reads("header")
    pad.touch("×")
    assert pad.reads("header") != title
    pad.press("next")
    assert (pad.reads("header"), pad.reads("number")) == (title, "1")


def test_a_long_hold_goes_by_tens_and_then_by_hundreds(pad):
    pad.press("prev", hold=1.3)
    assert pad.reads("number") == "−20"
    pad.press("next", hold=6.3)
    assert pad.reads("number") == "200"


def test_a_real_keyboard_types_on_it_and_space_is_still_go(real):
    real.start("Hearts", 2)
    real.touch("score")
    for letter in "-12*3x ":
        real.wait(0.3)
        real.window.kivy.dispatch("on_key_down", ord(letter), 0)
        real.window.kivy.dispatch("on_textinput", letter)
        real.settle()
        assert "not counted" not in real.reads("header")
        real.window.kivy.dispatch("on_key_up", ord(letter), 0)
        real.settle()
    assert real.play.state.scores() == (-36, 0)
