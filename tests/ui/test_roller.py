"""A six-sided roller, where the game wants a smaller die."""

from pathlib import Path

import pytest

from companion.settings.reading import load

SHIPPED = (Path(__file__).parents[2] / "config/settings.toml").read_text()
OLDER = "[dice]\n# Mine.\nsix_sided = false\n"


def with_settings(table, text):
    table.settings_file.write_text(text)
    table.restart()


def one_short_in_ragami(table):
    table.start("Ragami")
    table.touch("Resolve 0", "Calculator", "die 3", "pay", "I pay −")


def with_a_stone_in_reign(table):
    table.start("Reign")
    table.touch("Battle", "level 0 1", "level 1 1", "stone 0")


@pytest.mark.parametrize("settings", ["", SHIPPED], ids=["no settings", "shipped"])
def test_one_short_fails_a_third_of_the_time(table, settings):
    with_settings(table, settings)
    one_short_in_ragami(table)
    outcomes = []
    for value in range(1, 7):
        table.roll(value)
        outcomes.append((table.reads("power"), bool(table.find("Failed"))))
        table.press("undo")
    assert outcomes == [("0", True)] * 2 + [("1", False)] * 2 + [("2", False)] * 2


@pytest.mark.parametrize("way", ["touch", "choose"])
def test_an_older_file_is_offered_the_switch_and_the_die_is_rolled_again(table, way):
    with_settings(table, OLDER)
    one_short_in_ragami(table)
    table.roll(5)
    assert table.reads("header") == "Rolled 5, which is too high. Is the roller six-sided?"
    getattr(table, way)("Yes: switch to six-sided")
    assert table.reads("header") == "The roller is now six-sided. Roll again"
    assert table.reads("power") == "–"
    assert table.settings_file.read_text().strip() == OLDER.replace("false", "true").strip()
    table.roll(2)
    assert table.reads("sum") == "Need 3, have 2"


def test_reigns_power_die_makes_the_same_offer_and_the_battle_stays(table):
    with_settings(table, OLDER)
    with_a_stone_in_reign(table)
    table.roll(4, 6, 1)
    table.press("seat1")
    assert not table.play.steps
    table.touch("six-sided")
    table.roll(4, 6, 1)
    assert table.reads("header") == "9 against 2"


def test_after_no_a_roll_is_taken_as_it_comes_or_refused(table):
    with_settings(table, OLDER)
    with_a_stone_in_reign(table)
    table.roll(7)
    assert table.reads("header") == "Rolled 7, but this die runs from 1 to 3"
    table.roll(5)
    table.touch("No")
    table.roll(5)
    assert table.reads("header") == "Rolled 5, but this die runs from 1 to 3"
    table.roll(3, 1, 2)
    assert table.reads("header") == "5 against 3"
    assert table.settings_file.read_text() == OLDER


def test_a_file_that_cannot_be_changed_is_reported_and_the_offer_comes_again(table):
    with_settings(table, OLDER)
    one_short_in_ragami(table)
    table.settings_file.write_text("[dice")
    table.roll(5)
    table.touch("six-sided")
    assert table.reads("header").startswith("The settings file cannot be changed")
    table.roll(6)
    assert table.screen == "SixSidedOffer"


def test_a_roller_with_a_power_dies_own_numbers_is_chosen_in_settings(table):
    table.touch("Settings", "roller", "Teach the roller", "It is six-sided")
    assert not load(table.settings_file)[0].dice.six_sided
    table.go_home()
    one_short_in_ragami(table)
    table.roll(0)
    assert table.reads("power") == "0"


def test_the_switch_leaves_the_rollers_port_open(real):
    wiring = real.loop.wiring
    real.settings_file.write_text("[feedback]\nspeaker = false\n")
    real.app.device.change("dice", six_sided=False)
    assert real.loop.wiring is wiring
