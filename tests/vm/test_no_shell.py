"""What an owner does after the install, all on the screen. The shell here only looks."""

import json
import time
import tomllib
import zlib
from unittest.mock import patch

import pytest
from PIL import ImageColor

from companion.basics.job_reply import BACKUP, Reply
from companion.ui.screens.device.calibration import KEEP, TARGETS
from companion.ui.toolkit import theme
from companion.ui.toolkit.layout import HEIGHT, WIDTH
from hardware.events import PinPress, Status
from hardware.sticks import Stick
from tests.vm import images
from tests.vm.images import WORK, run
from tests.vm.machine import DATA, SERVICE, SETTINGS, Machine
from tests.vm.players import look_alike

TAUGHT = {"go": 5, "undo": 6, "prev": 16, "next": 26}
ANY_STICK = Stick("1", "/dev/sda1", "GAMES")


def settings(machine):
    return tomllib.loads(machine.sh(f"cat {SETTINGS}"))


def plays(machine):
    return json.loads(machine.sh(f"{SERVICE} export"))["plays"]


def keep_picture(machine, name):
    machine.picture().save(WORK / f"{name}.png")


def wait_for_the_job(machine):
    machine.sh("while pgrep -f '[c]ompanion.commands.jobs'; do sleep 1; done; sleep 2")


@pytest.fixture
def at_home(machine, players_at):
    machine.start_afresh()
    players = players_at(machine)
    players.look()
    return players


def test_the_clock_and_the_zone_are_set(machine, at_home):
    year = int(machine.sh("date +%Y"))
    at_home.touch("Settings")
    at_home.touch_unseen("clock", "Zone", "place Africa", "place Accra")
    machine.until(lambda: "Africa/Accra" in machine.sh("readlink /etc/localtime"), 60)
    time.sleep(3)
    try:
        for keys, years in ((("Year +",), 1), (("clock", "Year −"), 0)):  # a slip, and its mending
            at_home.touch_unseen(*keys, "set")
            time.sleep(3)
            wait_for_the_job(machine)
            assert int(machine.sh("date +%Y")) == year + years
            at_home.look()
    finally:
        machine.sh(f"date --set @{int(time.time())}")


def test_a_mirrored_panel_is_calibrated_and_the_screen_turned(machine, at_home):
    def tap(x, y, seconds=0.08):
        machine.guest("tap", *map(round, players.on_panel(x / WIDTH, y / HEIGHT)), seconds)
        time.sleep(2.5)

    players = at_home
    players.touch("Reign", "Start", "End turn")
    end_turn = players.control("End turn").rect
    players.on_panel = lambda x, y: (3900 - x * 3700, 300 + y * 3400)
    machine.guest("plug_panel", 4096, 4096, "resistive")
    try:
        machine.sh("udevadm settle; sleep 3")
        # This panel is mirrored and reads too high, so a touch there lands on End turn.
        tap(WIDTH - end_turn.centre[0], end_turn.bottom - 8, seconds=11)
        keep_picture(machine, "calibration")
        for target in (*TARGETS, KEEP.centre):
            tap(*target)
        players.expect("End turn", "Undo")
        players.look()
        assert settings(machine)["touch"]["invert_x"]
        players.touch("End turn")
        players.assert_saved_the_same()

        players.touch("Menu")
        players.touch_unseen("Turn the screen")
        players.on_panel = lambda x, y: (200 + x * 3700, 3700 - y * 3400)
        players.touch_unseen("End turn")
        machine.until(lambda: look_alike(machine.picture().rotate(180), players.expected()), 30)
        assert machine.sh(f"grep -c '^#' {SETTINGS}") != "0"
    finally:
        machine.guest("plug_panel", *machine.size)


def test_four_buttons_are_taught_and_a_roller_chosen_and_both_play_at_once(machine, at_home):
    players, process = at_home, machine.service()
    players.touch("Settings")
    players.touch_unseen("teach")
    players.hear(Status("teaching", ""))
    players.look()
    for pin in TAUGHT.values():
        machine.guest("press", pin)
        players.hear(PinPress(pin))
        players.look()
    players.touch("done")
    assert settings(machine)["buttons"].items() >= TAUGHT.items()

    with machine.connect("roller") as roller, machine.plugged("usb-serial", chardev="roller"):
        players.touch_unseen("roller", "port auto")
        time.sleep(5)
        before = machine.picture()
        print("Rolled: 3", file=roller, flush=True)
        machine.until(lambda: not look_alike(machine.picture(), before), 30)
        keep_picture(machine, "roller")
        players.touch("Back", "Back", "Reign", "Start")
        for button in ("go", "go", "undo"):
            machine.guest("press", TAUGHT[button])
            players.expect_press(button)
            players.look()
        players.touch("Battle", "level 0 1", "level 1 2")
        print("Rolled: 4", file=roller, flush=True)
        players.roll(4)
        players.look()
    assert machine.service() == process


def test_health_leaves_the_picture_alone_and_a_chosen_card_sounds(machine, at_home):
    process, sound = machine.service(), machine.folder / "sound.wav"
    at_home.touch("Settings")
    at_home.touch_unseen("health")
    wait_for_the_job(machine)
    keep_picture(machine, "health")
    assert any(rgb == ImageColor.getrgb(theme.GOOD) for _, rgb in machine.picture().getcolors(9999))
    at_home.touch("Back")
    start = sound.stat().st_size
    with patch("companion.ui.screens.device.ports.sound_cards", lambda: ["Intel"]):
        at_home.touch("sound card")
        at_home.touch_unseen("card Intel")
    machine.until(lambda: any(sound.read_bytes()[start:]), 30)
    assert (settings(machine)["feedback"]["sound_card"], machine.service()) == ("Intel", process)


def formatted(file, kind):
    """FAT in a partition, and exFAT on the whole disk: shops sell both."""
    run("truncate", "--size=64M", file)
    if kind == "FAT":
        run("sh", "-c", f"echo 'start=2048, type=c' | sfdisk {file}")
        run("mkfs.vfat", "-F32", "-n", "GAMES", "--offset=2048", file)
    else:
        run("mkfs.exfat", "-L", "GAMES", file)
    return file


def is_mounted(machine):
    return "/media/" in machine.sh("cat /proc/mounts")


def last_backup(machine):
    notes = machine.sh(f"cat {DATA}/device.json || true")
    return json.loads(notes).get("backed_up") if notes.startswith("{") else None


def win_reign(players):
    players.touch_unseen("Reign", "Start", "seat 0", "Out")


@pytest.mark.parametrize("kind", ["FAT", "exFAT"])
def test_a_stick_pulled_in_the_middle_of_a_backup_restores_onto_a_new_card(
    machine, at_home, players_at, tmp_path, kind
):
    players, stick = at_home, formatted(tmp_path / "ours.img", kind)
    win_reign(players)
    players.touch("Home")
    with machine.stick(stick):
        players.plug(ANY_STICK)
        players.look()
        players.touch_unseen("back up")
        try:
            machine.until(lambda: last_backup(machine), 120)
        finally:
            keep_picture(machine, f"backed-up-{kind}")
        assert not is_mounted(machine)
        players.touch_unseen("Back")
        first, backed_up = plays(machine), last_backup(machine)

        win_reign(players)
        machine.sh("timeout 120 sh -c 'until [ -e /media/*/*/T*/games-new.json ]; do :; done'")
    machine.until(lambda: not is_mounted(machine), 60)
    time.sleep(5)
    keep_picture(machine, f"pulled-{kind}")
    assert (last_backup(machine), len(plays(machine))) == (backed_up, 2)
    run("cp", stick, as_pulled := tmp_path / "pulled.img")

    with machine.stick(stick):
        machine.until(lambda: last_backup(machine) > backed_up, 120)
    both = plays(machine)

    with Machine(images.image("trixie")) as new:
        new.ready()
        new.booted()
        owner = players_at(new)
        for file, expected in ((as_pulled, first), (stick, both)):
            before = zlib.crc32(file.read_bytes())
            with new.stick(file):
                restore(new, owner)
            assert plays(new)[: len(expected)] == expected
            assert zlib.crc32(file.read_bytes()) == before, "it was never chosen here"
            owner.plug()


EFI_START = 2048  # These three are in sectors.
DATA_START = 165888
DATA_SIZE = 81920


def formatted_by_a_mac(file, has_fat):
    """Make a GPT stick. Its hidden EFI partition is the larger, so size alone would choose it."""
    efi_size = DATA_START - EFI_START
    run("truncate", "--size=128M", file)
    table = (
        "label: gpt\n"
        f"start={EFI_START}, size={efi_size}, type=C12A7328-F81F-11D2-BA4B-00A0C93EC93B\n"
        f"start={DATA_START}, size={DATA_SIZE}, type=EBD0A0A2-B9E5-4433-87C0-68B6B72699C7\n"
    )
    run("sh", "-c", f"echo '{table}' | sfdisk {file}")
    run("mkfs.vfat", "-F32", "-s1", "-n", "EFI", f"--offset={EFI_START}", file, str(efi_size // 2))
    size = str(DATA_SIZE // 2)
    if has_fat:
        run("mkfs.vfat", "-F16", "-n", "GAMES", f"--offset={DATA_START}", file, size)
    else:  # This stands in for APFS, which is no more use to the app.
        run("mkfs.ext4", "-F", "-E", f"offset={DATA_START * 512}", file, f"{size}k")
    return file


def test_the_hidden_partition_of_a_mac_s_stick_is_left_alone(machine, at_home, tmp_path):
    players = at_home
    win_reign(players)
    players.touch("Home")
    with machine.stick(formatted_by_a_mac(tmp_path / "apfs.img", has_fat=False)):
        players.plug(Stick("2", "/dev/sda", is_usable=False))
        assert "not FAT or exFAT" in players.reads("status")
        players.look()
        players.touch("Back")
    players.plug()

    stick = formatted_by_a_mac(tmp_path / "fat.img", has_fat=True)
    before = stick.read_bytes()
    with machine.stick(stick):
        players.plug(ANY_STICK)
        players.look()
        players.touch_unseen("back up")
        machine.until(lambda: last_backup(machine), 120)
    after = stick.read_bytes()
    boundary = DATA_START * 512
    assert zlib.crc32(after[:boundary]) == zlib.crc32(before[:boundary])
    assert plays(machine)[0]["id"].encode() in after[boundary:]


def restore(machine, owner):
    def after_the_job(reply):
        wait_for_the_job(machine)
        owner.finish_jobs(reply)

    owner.plug(ANY_STICK)
    owner.look()
    owner.touch_unseen("bring")
    after_the_job(Reply([BACKUP]))
    owner.look()
    owner.touch_unseen(f"thing {BACKUP}")
    after_the_job(Reply())
    keep_picture(machine, "restored")
    owner.touch_unseen("Done")
