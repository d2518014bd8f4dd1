"""When the loop has the speaker kept ready."""

import pytest


@pytest.fixture
def is_expected(real, monkeypatch):
    told = []
    monkeypatch.setattr(real.loop.wiring, "expect_sound", told.append)
    real.settle()
    return lambda: told[-1]


def test_sound_is_expected_in_a_game_until_it_dims_or_is_left(real, is_expected):
    assert not is_expected()
    real.start("Reign")
    assert is_expected()
    real.touch("Menu")
    assert is_expected()
    real.touch("Back")
    real.wait(601)
    assert not is_expected()
    real.press("next")
    assert is_expected()
    real.go_home()
    assert not is_expected()


def test_no_sound_is_expected_while_it_is_switched_off(real, is_expected):
    real.touch("Settings", "Sound", "Back")
    real.start("Reign")
    assert not is_expected()
