"""What the screen leans on to set the device up: calibration, free pins and the clock."""

import struct
import time
from itertools import product

import pytest

from hardware import clock, free_pins, sticks, system
from hardware.calibration import calibrated
from hardware.config import TouchConfig
from hardware.faults import Fault, Unusable

PLACES = [(0.1, 0.2), (0.9, 0.2), (0.9, 0.8), (0.1, 0.8)]


@pytest.mark.parametrize(("swap", "invert_x", "invert_y"), list(product((False, True), repeat=3)))
def test_a_panel_in_any_orientation_is_worked_out(swap, invert_x, invert_y):
    def raw(x, y):
        if invert_x:
            x = 1 - x
        if invert_y:
            y = 1 - y
        if swap:
            x, y = y, x
        return round(200 + 3700 * x), round(300 + 3400 * y)

    found = calibrated(PLACES, [raw(*place) for place in PLACES])
    assert found == TouchConfig((200, 3900), (300, 3700), swap, invert_x, invert_y)


@pytest.mark.parametrize("taps", [[(5, 5)] * 4, [(80, 96), (720, 96), (400, 384), (80, 384)]])
def test_taps_that_missed_give_no_calibration(taps):
    assert calibrated(PLACES, taps) is None


def test_pins_that_carry_a_working_bus_are_not_free(tmp_path, monkeypatch):
    def cells(*numbers):
        return struct.pack(f">{len(numbers)}I", *numbers)

    tree = {
        "gpio/spi/phandle": cells(1),
        "gpio/spi/brcm,pins": cells(9, 10, 11),
        "gpio/i2c/phandle": cells(2),
        "gpio/i2c/brcm,pins": cells(2, 3),
        "gpio/uart/phandle": cells(3),
        "gpio/uart/txd/pins": b"gpio14\0gpio15\0",
        "spi/status": b"okay\0",
        "spi/pinctrl-0": cells(1),
        "i2c/status": b"disabled\0",
        "i2c/pinctrl-0": cells(2),
        "uart/pinctrl-0": cells(3),
    }
    for name, data in tree.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(data)
    monkeypatch.setattr(free_pins, "TREE", tmp_path)
    assert set(range(28)) - set(free_pins.free_pins()) == {0, 1, 9, 10, 11, 14, 15}


def test_network_time_is_switched_back_on_even_if_the_clock_is_not_set(monkeypatch):
    def run(_program, _option, *words):
        asked.append(" ".join(words))
        if words[0] == "set-time":
            raise Unusable(Fault.BROKEN, "no")
        return "yes\n"

    asked = []
    monkeypatch.setattr(system, "run", run)
    with pytest.raises(Unusable):
        clock.set_time(5)
    assert [words.partition(" @")[0] for words in asked[1:]] == [
        "set-ntp false",
        "set-time",
        "set-ntp true",
    ]


def test_a_clock_that_network_time_pushes_forward_again_is_set_without_it(monkeypatch, tmp_path):
    def run(_program, _option, *words):
        asked.append(" ".join(words).partition(" @")[0])
        return "yes\n"

    asked = []
    monkeypatch.setattr(system, "run", run)
    monkeypatch.setattr(clock, "SECONDS_FOR_TIMESYNCD_TO_START", 0)
    monkeypatch.setattr(clock, "FROM_NETWORK", tmp_path / "never")
    clock.set_time(int(time.time()))
    assert asked[-1] == "set-ntp true"
    clock.set_time(int(time.time()) - 3600)
    assert asked[-3:] == ["set-ntp true", "set-ntp false", "set-time"]


@pytest.fixture
def found_among(tmp_path, monkeypatch):
    """Plugs in made-up partitions, and returns whether each stick that is found is usable."""

    def found_among(parts, mounts="", hidden=()):
        for name, (kind, size) in parts.items():
            (tmp_path / name).mkdir()
            (tmp_path / name / "size").write_text(str(size))
            (tmp_path / name / "ro").write_text("0")
            facts = f"E:ID_FS_TYPE={kind}\nE:ID_FS_UUID=7\n"
            if name in hidden:
                facts += "E:UDISKS_IGNORE=1\n"
            (tmp_path / f"b{name}").write_text(facts)
        (tmp_path / "mounts").write_text(mounts)
        return {stick.id: stick.is_usable for stick in sticks.sticks()}

    for folder in ("BY_ID", "UDEV", "BLOCKS"):
        monkeypatch.setattr(sticks, folder, tmp_path)
    monkeypatch.setattr(sticks, "MOUNTS", tmp_path / "mounts")
    monkeypatch.setattr(sticks, "_device_number", lambda link: link.name)
    return found_among


def test_a_usb_disk_that_the_system_runs_from_is_no_stick(found_among):
    parts = {
        "usb-Boot-part1": ("vfat", 500),
        "usb-Boot-part2": ("ext4", 9000),
        "usb-Stick-part1": ("vfat", 200),
        "usb-Stick-part2": ("exfat", 8000),
        "usb-Stick-part3": ("ntfs", 9000),
        "usb-EmptyReader": ("", 0),
        "usb-Other": ("ntfs", 100),
    }
    mounts = "1 0 usb-Boot-part2 / / rw\n2 1 usb-Other / /media/a\\040b rw\n"
    assert found_among(parts, mounts) == {"usb-Stick-part2 7": True, "usb-Other 7": False}


@pytest.mark.parametrize(
    ("data", "found"),
    [
        (("apfs", 8000), {"usb-Mac 7": False}),
        (("hfsplus", 8000), {"usb-Mac 7": False}),
        (("exfat", 8000), {"usb-Mac-part2 7": True}),
        (("vfat", 100), {"usb-Mac-part2 7": True}),
    ],
)
def test_the_hidden_partition_of_a_mac_s_stick_is_never_used(found_among, data, found):
    parts = {"usb-Mac": ("", 9000), "usb-Mac-part1": ("vfat", 200), "usb-Mac-part2": data}
    assert found_among(parts, hidden=["usb-Mac-part1"]) == found


def test_a_disk_whose_hidden_partition_the_system_uses_is_no_stick(found_among):
    parts = {"usb-Boot-part1": ("vfat", 200), "usb-Boot-part2": ("exfat", 8000)}
    mounts = "1 0 usb-Boot-part1 / /boot/efi rw\n"
    assert found_among(parts, mounts, hidden=["usb-Boot-part1"]) == {}
