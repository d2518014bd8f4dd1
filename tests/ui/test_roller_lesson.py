"""Teaching a roller on the screen."""

import os

import pytest

from companion.settings.reading import load
from hardware.rolls import RollReader
from tests.ui.test_roller import SHIPPED, with_settings
from tests.xvfb import wait_for


def send(table, *lines):
    """Sends the lines together, to be read by the settings that are in effect."""
    config, _hears_every_pin = table.in_use
    reader = RollReader(config.dice)
    data = "".join(f"{line}\r\n" for line in lines).encode("latin-1")
    for event in reader.feed(data, 0) + reader.due(60):
        table.hear(event)
    table.settle()


def readouts(table, kind):
    return [mark.text for name, mark in table.page.readouts.items() if name.startswith(f"{kind} ")]


def saved(table):
    config, problems = load(table.settings_file)
    assert not problems
    return config.dice


def open_lesson(table, settings=SHIPPED):
    with_settings(table, settings)
    table.touch("Settings", "roller", "port auto", "Teach the roller")


@pytest.mark.parametrize("way", ["touch", "choose"])
def test_a_die_and_a_frame_count_are_taught_proved_and_played(table, way):
    open_lesson(table)
    send(table, "battery 87", "4 19")
    assert readouts(table, "reading") == ["4 19", "not a roll"]
    getattr(table, way)("line 0", "number 0")
    assert table.reads("header") == "The roller is taught. Roll to check it"
    assert (saved(table).pattern, readouts(table, "roll")) == (r"(\d\d?)\s+-?\d+", [])
    send(table, "1 20", "5 21", "6 22")
    send(table, "battery 86", "3")
    send(table, "2 104")
    assert readouts(table, "roll") == ["2", "6"]
    assert "# Empty for no roller" in table.settings_file.read_text()

    table.restart()
    table.start("Reign")
    table.touch("Battle", "level 0 1", "level 1 1")
    send(table, "5 31")
    send(table, "2 18")
    assert table.reads("header") == "6 against 3"


def test_a_bad_lesson_is_replaced_undone_or_forgotten(table):
    open_lesson(table, "[dice]\npattern = 'mine (.)'\n")
    send(table, "n=19 v=4")
    table.touch("line 0", "number 0")
    assert table.reads("reading 0") == "19"
    table.touch("line 0", "number 1")
    assert table.reads("reading 0") == "4"
    table.touch("Forget the lesson")
    assert (saved(table).pattern, table.reads("reading 0")) == ("", "not a roll")
    table.touch("Undo")
    assert table.reads("reading 0") == "4"
    table.touch("Undo", "Undo")
    assert (saved(table).pattern, table.find("Undo")) == ("mine (.)", None)


def test_the_undo_button_takes_back_a_lesson_before_it_leaves(table):
    open_lesson(table)
    send(table, "4 19")
    table.touch("line 0", "number 1")
    table.press("undo")
    assert (saved(table).pattern, table.screen) == ("", "RollerLesson")
    table.press("undo")
    assert table.screen != "RollerLesson"


def test_quotes_and_odd_bytes_come_back_from_the_file(table):
    open_lesson(table)
    send(table, '\xff\x02it\'s "4" \\ #')
    table.touch("line 0", "number 0")
    table.restart()
    table.touch("Settings", "roller", "Teach the roller")
    send(table, '\x02it\'s "12" \\ #')
    assert readouts(table, "roll") == ["12"]


def test_lines_that_were_read_as_one_are_offered_as_they_came(table):
    open_lesson(table)
    send(table, "Die 1: 3", "Total: 17")
    assert readouts(table, "line") == ["Total: 17", "Die 1: 3"]
    table.touch("line 1", "number 1")
    send(table, "Die 1: 5", "Total: 22")
    assert readouts(table, "roll") == ["5"]


@pytest.mark.parametrize("line", ["4 " + "x" * 300, "4" + ",1" * 90])
def test_a_line_that_is_too_long_is_refused(table, line):
    open_lesson(table)
    send(table, line, "READY")
    assert not table.find("line 0")
    table.touch("line 1", "number 0")
    assert (table.reads("header"), saved(table).pattern) == ("That line is too long to learn", "")


def test_a_file_that_cannot_be_changed_is_reported_and_nothing_is_learned(table):
    open_lesson(table)
    send(table, "4 19")
    table.settings_file.write_text("[dice")
    table.touch("line 0", "number 0")
    assert table.reads("header").startswith("The settings file cannot be changed")
    table.touch("Back")
    assert (table.reads("reading 0"), table.find("Undo")) == ("4 19", None)


def test_its_habits_are_switched_and_the_owners_own_wait_comes_back(table):
    open_lesson(table, "[dice]\nsettle = 0.6\n")
    table.touch("six-sided", "repeats", "animates")
    dice = saved(table)
    assert (dice.six_sided, dice.repeats, dice.settle) == (False, "ignore", 0)
    send(table, "4", "4", "2")
    assert readouts(table, "roll") == ["2", "4"]
    table.touch("repeats", "animates")
    assert (saved(table).repeats, saved(table).settle) == ("count", 0.6)


def test_a_lesson_takes_effect_without_opening_the_port_again(real):
    def shows(condition):
        real.settle()
        return condition()

    roller, port = os.openpty()
    real.settings_file.write_text("[feedback]\nspeaker = false\n")
    real.app.device.change("dice", port=os.ttyname(port), settle=0.0)
    wiring = real.loop.wiring
    wait_for(lambda: shows(lambda: "dice" in real.app.health.parts))
    real.app.device.change("dice", pattern=r"(\d) \d+")
    real.touch("Settings", "roller", "Teach the roller")
    os.write(roller, b"4 19\n")
    wait_for(lambda: shows(lambda: readouts(real, "roll")))
    assert (readouts(real, "roll"), real.loop.wiring) == (["4"], wiring)
    real.app.device.change("dice", port="")
    os.close(roller)
    os.close(port)
