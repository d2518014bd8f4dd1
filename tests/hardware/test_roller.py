import shutil
import subprocess
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest
import serial

from hardware.config import DiceConfig
from hardware.events import Ignored, Roll, Status
from hardware.faults import Fault

READY = Status("dice", "dice roller ready")
ABSENT = Status("dice", "dice roller is not plugged in", Fault.MISSING)
FIRMWARE = Path(__file__).parents[2] / "firmware" / "main.py"

# This stands in for the Pico's pin. It gives one level at each read, with chatter and a spike.
MACHINE = """
import sys

PRESS = [1] * 25 + [0, 0, 1] + [1] * 5 + [0, 1, 0, 1] + [0] * 45 + [1, 0, 1, 0]
LEVELS = [0] * 25 + PRESS * 8

class Pin:
    IN = PULL_UP = 0

    def __init__(self, *how):
        pass

    def value(self):
        return LEVELS.pop(0) if LEVELS else sys.exit()
"""


def on(cable, **settings):
    return DiceConfig(port=str(cable.path), **settings)


def usb_ports(monkeypatch, *paths):
    ports = [SimpleNamespace(device=str(path), vid=0x2E8A) for path in paths]
    ports.append(SimpleNamespace(device="the Pi's own port", vid=None))
    monkeypatch.setattr("serial.tools.list_ports.comports", lambda: ports)


def test_a_roll_with_no_newline_arrives_after_the_boot_text(start_wiring, heard, cable):
    cable.plug()
    start_wiring(dice=on(cable))
    assert heard.take(1) == [READY]
    cable.send(b"mode:DIO, clock div:1\r\nROLL 3 5")
    assert heard.take(2) == [Ignored("mode:DIO, clock div:1"), Roll((3, 5), "ROLL 3 5")]


def test_a_roller_may_arrive_late_leave_mid_line_and_come_back(start_wiring, heard, cable):
    start_wiring(dice=on(cable, settle=0))
    assert heard.take(1) == [ABSENT]
    heard.nothing_more()
    cable.plug()
    assert heard.take(1) == [READY]
    cable.send(b"2\nYou rolled a")
    assert heard.take(1) == [Roll((2,), "2")]
    cable.unplug()
    assert heard.take(1) == [ABSENT]
    cable.plug()
    assert heard.take(1) == [READY]
    cable.send(b"6\n")
    assert heard.take(1) == [Roll((6,), "6")]


def test_a_busy_port_is_taken_once_it_is_free(start_wiring, heard, cable):
    cable.plug()
    with serial.Serial(str(cable.path), exclusive=True):
        start_wiring(dice=on(cable))
        assert heard.take(1) == [
            Status("dice", "dice roller is in use by another program", Fault.BUSY)
        ]
    assert heard.take(1) == [READY]


def test_a_file_that_is_no_port_is_reported(start_wiring, heard, cable):
    cable.path.touch()
    start_wiring(dice=on(cable))
    assert "not working" in heard.take(1)[0].text


def test_auto_takes_the_one_usb_port(start_wiring, heard, cable, monkeypatch):
    cable.plug()
    usb_ports(monkeypatch)
    start_wiring(dice=DiceConfig(port="auto"))
    assert heard.take(1) == [ABSENT]
    usb_ports(monkeypatch, cable.path)
    assert heard.take(1) == [READY]


def test_auto_does_not_guess_between_two_ports(start_wiring, heard, monkeypatch):
    usb_ports(monkeypatch, "one", "other")
    start_wiring(dice=DiceConfig(port="auto"))
    assert heard.take(1)[0].text == "dice roller could be one or other: set dice.port to one"


def test_a_port_that_hangs_does_not_block_closing(start_wiring, cable, monkeypatch):
    opening = threading.Event()
    released = threading.Event()

    def hang(*args, **options):
        opening.set()
        released.wait()
        raise OSError

    monkeypatch.setattr(serial, "Serial", hang)
    wiring = start_wiring(dice=on(cable))
    assert opening.wait(10)
    wiring.close()
    released.set()


@pytest.mark.skipif(not shutil.which("micropython"), reason="micropython is not installed")
def test_the_pico_firmware_rolls_once_for_each_press(start_wiring, heard, cable, tmp_path):
    # A built-in module hides a file of the same name, so the pin goes straight into sys.modules.
    (tmp_path / "pico.py").write_text(MACHINE)
    run = f"import sys, pico; sys.modules['machine'] = pico; exec(open({str(FIRMWARE)!r}).read())"
    cable.plug()
    start_wiring(dice=on(cable, settle=0))
    assert heard.take(1) == [READY]
    subprocess.run(
        ["micropython", "-c", run], cwd=tmp_path, stdout=cable.fd, check=True, timeout=30
    )
    rolls = heard.take(8)
    heard.nothing_more()
    assert set(rolls) <= {Roll((face,), f"ROLL {face}") for face in range(1, 7)}
