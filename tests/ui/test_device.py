"""Settings: the stick, the clock, calibration, teaching, the roller and health."""

from datetime import datetime

import pytest

from companion.basics.job_reply import Job, Reply, ask
from companion.settings.reading import load
from companion.storage.folder import Folder
from companion.ui.screens.device.calibration import TARGETS
from companion.ui.toolkit.layout import WIDTH
from hardware.events import Ignored, PinPress, Status
from hardware.sticks import Stick
from tests.table import Table

OURS = Stick("1", "/dev/sda1")
ANOTHER = Stick("2", "/dev/sdb1")


def in_file(table):
    config, problems = load(table.settings_file)
    assert not problems
    return config


def play_ids(table):
    return [info.id for info in table.app.store.infos()]


def win_reign(table):
    table.start("Reign")
    table.touch("seat 0", "Out")
    table.wait(10)
    table.saved()
    table.finish_jobs()


def test_only_a_chosen_stick_is_written_to_and_it_restores_a_new_card(table, usb, tmp_path):
    table.plug(OURS)
    table.touch("back up")
    assert table.reads("status") == "Working. Leave the stick in"
    table.finish_jobs()
    assert table.reads("status") == "Backed up. The stick is safe to pull out"
    table.restart()
    table.plug(ANOTHER, OURS)
    table.wait(5)
    table.finish_jobs()
    table.go_home()
    win_reign(table)
    assert usb == [OURS] * 3

    new = Table(tmp_path / "new")
    new.plug(OURS)
    new.touch("bring")
    new.finish_jobs()
    new.touch("thing Table Companion/")
    new.finish_jobs()
    assert new.reads("line 0") == "1 game brought in"
    assert new.app.store.preferences == table.app.store.preferences
    assert play_ids(new) == play_ids(table)
    assert usb == [OURS] * 3
    new.close()


def test_a_stick_does_not_interrupt_a_game(table):
    table.start("Reign")
    table.plug(OURS)
    table.touch("End turn")
    assert (table.reads("countdown"), table.jobs) == ("10", [])


def test_a_read_only_stick_is_named_and_is_no_backup(table, usb):
    table.plug(Stick("1", "/dev/sda1", is_read_only=True))
    table.touch("back up")
    table.finish_jobs()
    assert table.reads("status") == "Not backed up: the stick is read-only"
    table.touch("Back", "Settings")
    assert (table.reads("stick"), usb) == ("Never backed up", [])


def test_it_does_not_switch_off_in_the_middle_of_a_backup(table):
    table.plug(OURS)
    table.touch("back up", "Back", "Shut down", "Switch off")
    table.wait(10)
    assert not table.switched_off


def test_a_wrong_clock_is_asked_about_until_it_is_set(table):
    assert not table.find("clock")
    table.date = 1000
    table.restart()
    table.touch("clock", "Year +", "set")
    [(job, _)] = table.jobs
    assert datetime.fromtimestamp(int(job.what) + 86_400).year == 2028
    table.finish_jobs(Reply(trouble="no"))
    assert table.reads("header") == "The clock was not set: no"
    table.wait(10)
    table.touch("clock", "set")
    table.finish_jobs(Reply())
    table.wait(10)
    assert not table.find("clock")


def test_a_wrong_clock_costs_a_game_no_touch_and_is_not_asked_about_again(table):
    table.date = 1000
    table.restart()
    table.touch("Reign", "Start", "Menu", "Home")
    assert not table.find("clock")


def test_turning_the_screen_twice_puts_it_back(table):
    table.start("Reign")
    for degrees in (180, 0):
        table.touch("Menu", "Turn the screen")
        assert in_file(table).display.rotation == table.in_use[0].display.rotation == degrees


def mirrored_tap(table, x, y, hold=0):
    table.wait(1)
    table.inputs.touch(0, True, WIDTH - x, y, table.now, (round(WIDTH - x), round(y)))
    table.wait(hold)
    table.finger(False, WIDTH - x, y)


@pytest.mark.parametrize("key", ["End turn", "Undo", "Menu", "Battle", "seat 1"])
def test_a_ten_second_hold_anywhere_calibrates_and_changes_no_score(table, key):
    table.start("Reign")
    table.touch("End turn", "End turn", "End turn", "Undo")
    before = table.play.entries
    x, y = table.control(key).rect.centre
    mirrored_tap(table, WIDTH - x, y, hold=10.1)
    assert table.screen == "Calibration"
    table.wait(21)
    assert (table.reads("countdown"), table.play.entries) == ("9", before)


@pytest.mark.parametrize("is_kept", [True, False])
def test_a_calibration_undoes_itself_unless_it_is_kept(table, is_kept):
    table.settings_file.touch()
    table.touch("Settings", "calibrate")
    for target in TARGETS:
        mirrored_tap(table, *target)
    assert table.in_use[0].touch.invert_x
    if is_kept:
        table.touch("keep")
    table.wait(21)
    assert table.screen == "SettingsScreen"
    assert table.in_use[0].touch.invert_x == in_file(table).touch.invert_x == is_kept


def test_buttons_are_taught_skipped_and_corrected_by_the_buttons_themselves(table):
    table.touch("Settings")
    assert not table.in_use[1]
    table.touch("teach")
    assert table.in_use[1]
    table.hear(Status("teaching", ""))
    # The second 4 takes 9 back, the second 17 skips, and the second 21 is taken already.
    for pin in (17, 4, 9, 4, 17, 21, 21, 5):
        table.hear(PinPress(pin))
    table.touch("done")
    assert in_file(table).buttons.pins == {"go": 17, "undo": 4, "next": 21, "seat1": 5}
    assert table.in_use == (in_file(table), False)


def test_teaching_that_is_left_changes_nothing_and_lets_the_pins_go(table):
    before = table.in_use
    table.touch("Settings", "teach")
    table.hear(PinPress(17))
    table.wait(100)
    assert (table.in_use, table.settings_file.exists()) == (before, False)


def test_the_roller_is_chosen_at_once_and_its_lines_show(table):
    table.touch("Settings", "roller", "port auto", "speed 115200")
    dice = in_file(table).dice
    assert (dice.port, dice.baud, table.in_use[0].dice) == ("auto", 115200, dice)
    table.hear(Ignored("READY"))
    assert table.says("READY")


def test_health_words_what_the_real_doctor_finds(table):
    table.settings_file.write_text("[dice]\nbaud = 1\n")
    table.touch("Settings", "health")
    job, _then = table.jobs[0]
    table.finish_jobs(ask(job))
    assert table.reads("about").startswith("Version 1.")
    assert "saved games" in table.reads("well")
    assert not any(part in table.reads("well") for part in ("settings", "buttons", "roller"))


def test_a_job_that_dies_is_a_trouble():
    assert ask(Job("no such job")).trouble == "it stopped unexpectedly"


def test_a_desktop_leaves_out_what_does_not_apply(table):
    table.is_appliance = False
    table.date = 1000
    table.restart()
    assert not table.find("clock")
    table.touch("Settings")
    assert table.find("roller")
    assert not any(map(table.find, ("stick", "clock", "turn", "calibrate", "teach", "sound card")))


@pytest.mark.parametrize(
    "way",
    [
        ("Menu", "Turn the screen"),
        ("Menu", "Table view"),
        ("Menu", "Settings", "Sound"),
        ("Menu", "Settings", "Brightness −"),
        ("Menu", "Settings", "Shut down", "Switch off"),
        ("Menu", "Home", "Ragami", "Start"),
    ],
    ids=lambda way: way[-1],
)
def test_a_ten_second_hold_fires_nothing_else(table, way):
    def everything():
        store = table.app.store
        last_info, _play = store.last
        is_locked = table.app.stack.is_locked
        return store.preferences, table.in_use, play_ids(table), last_info.id, is_locked

    table.start("Reign")
    *touched, held = way
    table.touch("End turn", *touched)
    before = everything()
    x, y = table.control(held).rect.centre
    mirrored_tap(table, WIDTH - x, y, hold=10.1)
    assert (table.screen, everything(), table.switched_off) == ("Calibration", before, False)


def test_one_button_pressed_again_and_again_teaches_nothing(table):
    table.touch("Settings", "teach")
    for _ in range(9):
        table.hear(PinPress(6))
    assert (table.screen, table.settings_file.exists()) == ("SettingsScreen", False)


def test_a_failed_backup_stays_on_home_and_a_due_one_is_not_called_safe(table):
    table.plug(OURS)
    table.touch("back up")
    table.finish_jobs(Reply(trouble="the stick is full"))
    table.plug()
    table.plug(OURS)
    assert table.reads("status") == "Working. Leave the stick in"
    table.touch("Back")
    table.wait(5)
    table.finish_jobs(Reply(trouble="the stick is full"))
    table.wait(60)
    assert table.reads("status") == "Not backed up: the stick is full"


def test_bringing_waits_for_a_command_that_has_the_games(table):
    table.plug(OURS)
    table.touch("bring")
    table.finish_jobs(Reply(["Table Companion/"]))
    table.touch("thing Table Companion/")
    with Folder(table.data).locked():
        table.finish_jobs(Reply(["done"]))
        assert table.screen == "Bringing"
    table.wait(2)
    assert table.reads("line 0") == "done"
