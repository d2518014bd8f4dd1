import os
import re
import shutil
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest
import serial
from gpiozero import Device, InputDevice
from gpiozero.pins.mock import MockFactory

from companion.commands import doctor
from companion.commands.checks import app_user, disk, machine
from companion.games.ragami.entries import Vp
from companion.storage.folder import Folder
from hardware.config import ButtonConfig, Config, DiceConfig, FeedbackConfig
from hardware.evdev import Node
from hardware.faults import Fault, Unusable
from hardware.panel import Panel
from hardware.renderer import renderer
from hardware.speaker import try_card
from tests.plays import play_of, store, with_info

BUTTONS = ButtonConfig(enabled=True)


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    """Runs the doctor on a healthy made-up Pi. Returns the failures, each with its fix."""
    os.mkfifo(tmp_path / "event0")
    panel = partial(Panel, folder=tmp_path, probe=lambda fd: Node("multi-touch"))
    monkeypatch.setattr(machine, "Panel", panel)
    monkeypatch.setattr(machine, "renderer", lambda: "V3D 7.1")
    monkeypatch.setattr(machine.grp, "getgrall", list)
    monkeypatch.setattr(disk, "is_in_memory", lambda folder: False)
    monkeypatch.setattr(machine, "try_card", lambda name: None)
    monkeypatch.setattr(Device, "pin_factory", MockFactory())
    monkeypatch.setenv("SDL_VIDEODRIVER", "kmsdrm")

    def check(problems=(), data=tmp_path, **sections):
        status = doctor.doctor(Config(**sections), list(problems), data)
        check.output = capsys.readouterr().out
        failures = re.findall(r"(?m)^FAIL (.*)\n +Fix: (.+)", check.output)
        assert len(failures) == check.output.count("FAIL")
        assert status == bool(failures)
        lines = [f"{failure} {fix}" for failure, fix in failures]
        return "\n".join(" ".join(line.split()) for line in lines)

    return check


def test_a_healthy_machine_passes_and_is_left_as_it_was(check, tmp_path):
    assert check(buttons=BUTTONS, feedback=FeedbackConfig(light=12), data=tmp_path / "new") == ""
    for part in ("V3D", "touch", "groups", "GPIO", "pin 24", "pin 12", "sync", "font", "sound"):
        assert part in check.output
    assert [path.name for path in tmp_path.iterdir()] == ["event0"]


def test_pins_that_are_off_are_not_touched(check):
    assert check() == ""
    assert not Device.pin_factory.pins


def test_mistakes_in_the_settings_are_failures(check):
    assert "dice.baud" in check(problems=["settings.toml: dice.baud: 0 is not a whole number"])


def test_a_sheet_s_file_name_cannot_steer_the_terminal(check, tmp_path):
    (tmp_path / "sheets").mkdir()
    for name in ("a.toml", "b\x1b[2J.toml"):  # The second is refused for having the same title.
        (tmp_path / "sheets" / name).write_text('title = "Mine"')
    assert "b?[2J.toml: title: another file" in check()
    assert "\x1b" not in check.output


def test_no_screen_is_a_failure(check, monkeypatch):
    monkeypatch.setattr(doctor, "video_driver", lambda: None)
    assert "Connect a screen" in check()


def test_software_rendering_fails_on_the_console_but_not_on_a_desktop(check, monkeypatch):
    monkeypatch.setattr(machine, "renderer", lambda: "llvmpipe (LLVM 15)")
    assert "render group" in check()
    monkeypatch.setenv("SDL_VIDEODRIVER", "x11")
    assert check() == ""


def test_the_real_graphics_driver_gives_its_name():
    assert renderer()


def test_no_touch_panel_fails_only_without_buttons(check, tmp_path):
    (tmp_path / "event0").unlink()
    assert "no touch panel" in check()
    assert check(buttons=BUTTONS) == ""


def test_the_groups_checked_are_those_of_the_games_owner(check, monkeypatch, tmp_path):
    names = ["video", "input", "lp"]
    groups = [SimpleNamespace(gr_name=name, gr_gid=number) for number, name in enumerate(names)]
    user = SimpleNamespace(pw_name="table-companion", pw_uid=900, pw_gid=900)
    monkeypatch.setattr(machine.grp, "getgrall", lambda: groups)
    monkeypatch.setattr(app_user.pwd, "getpwuid", {tmp_path.stat().st_uid: user}.get)
    monkeypatch.setattr(os, "getgrouplist", lambda name, group: [0])
    assert "sudo usermod -aG input table-companion" in check()


def test_the_gpio_fix_names_the_user_that_the_app_runs_as(check, monkeypatch):
    def forbidden():
        raise Unusable(Fault.DENIED, "the GPIO chip is not open to this user")

    user = SimpleNamespace(pw_name="table-companion", pw_uid=900, pw_gid=900)
    monkeypatch.setattr(app_user.pwd, "getpwuid", lambda uid: user)
    monkeypatch.setattr(machine.gpio, "pin_factory", forbidden)
    assert "sudo usermod -aG gpio table-companion" in check(buttons=BUTTONS)


def test_what_the_running_app_holds_is_no_failure(check, tmp_path):
    roller, port = os.openpty()
    dice = DiceConfig(port=os.ttyname(port))
    folder = Folder(tmp_path)
    folder.lock()
    with InputDevice(5), InputDevice(6), serial.Serial(dice.port, exclusive=True):
        assert check(buttons=BUTTONS, dice=dice) == ""
    assert "5, 6: held by the running app" in check.output
    assert f"{dice.port}: held by the running app" in check.output
    folder.unlock()
    os.close(roller)
    os.close(port)


def test_sound_is_fine_only_if_the_card_opens(check, monkeypatch):
    monkeypatch.setattr(machine, "try_card", try_card)
    monkeypatch.setattr(machine, "sound_cards", list)
    failure = check(feedback=FeedbackConfig(sound_card="Nowhere"))
    assert failure.startswith("sound no sound card found")
    monkeypatch.setattr(machine, "sound_cards", lambda: ["vc4hdmi0", "Headphones"])
    failure = check(feedback=FeedbackConfig(sound_card="Nowhere"))
    assert re.match("sound Nowhere did not open.*one of: vc4hdmi0, Headphones", failure)


def test_a_data_folder_in_memory_is_a_failure(check, monkeypatch):
    monkeypatch.setattr(disk, "is_in_memory", lambda folder: True)
    assert "is in memory" in check()


def test_a_busy_pin_and_a_held_button_are_named(check):
    Device.pin_factory.pin(6).drive_high = lambda: None  # The pull-up cannot raise it.
    with InputDevice(5):
        busy, held = check(buttons=BUTTONS).splitlines()
    assert re.match("pin 5 go: pin 5 is in use.*choose another", busy)
    assert held.startswith("pin 6 undo is held down")


def test_the_roller_may_be_ready_busy_or_missing(check, tmp_path):
    roller, port = os.openpty()
    dice = DiceConfig(port=os.ttyname(port))
    assert check(dice=dice) == ""
    with serial.Serial(dice.port, exclusive=True):
        assert "in use by another program" in check(dice=dice)
    assert "not plugged in" in check(dice=DiceConfig(port=str(tmp_path / "roller")))
    os.close(roller)
    os.close(port)


def test_a_data_folder_that_cannot_be_written_is_a_failure(check, tmp_path):
    (tmp_path / "file").touch()
    assert "cannot write in" in check(data=tmp_path / "file")


def test_a_slow_card_is_noted(check, monkeypatch):
    monkeypatch.setattr(disk, "SLOW_SYNC", -1)
    assert check() == ""
    assert "faster card" in check.output


def test_the_games_may_be_sound_old_too_new_or_damaged(check, tmp_path):
    file = tmp_path / "games.db"
    shutil.copyfile(Path(__file__).parent / "storage/released/1.db", file)
    assert (check(), "upgraded when the app next starts" in check.output) == ("", True)
    store(tmp_path, with_info(play_of("ragami", 2, Vp(0, 1))))
    assert (check(), "is sound" in check.output, "2 sound" in check.output) == ("", True, True)
    sound = file.read_bytes()
    with closing(sqlite3.connect(file)) as db:
        db.executescript("PRAGMA user_version = 999; CREATE TABLE more (things)")
    assert "newer release" in check()
    for damaged in (
        b"not a database" * 99,
        sound.replace(b'"amount":1', b'"amount":9'),
        sound[:18] + b"\3" + sound[19:],
    ):
        file.write_bytes(damaged)
        assert "is damaged" in check()
        assert file.read_bytes() == damaged
