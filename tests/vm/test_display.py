"""The picture is right after anything that takes the display away, and on the right screen."""

import time

import pytest

from companion.games.base import Setup
from companion.play import Play
from tests.plays import record_of, store, with_info
from tests.vm import images
from tests.vm.machine import SERVICE, Machine

DRIVER = "/sys/bus/virtio/drivers/virtio_gpu"


def test_a_login_console_gives_the_picture_back_and_plays_nothing(machine, mid_game):
    players = mid_game()
    with machine.plugged("usb-kbd"):
        machine.keys("spc")
        players.expect_press("go")
        players.look()
        machine.keys("ctrl-alt-f2")
        machine.until(lambda: "login:" in machine.console(2))
        assert not players.sees(players.expected())
        machine.type("player")
        machine.until(lambda: "Password:" in machine.console(2))
        machine.type("meeple1")
        machine.until(lambda: "player@" in machine.console(2))
        machine.type("1 2 3")
        machine.guest("tap", *players.place("End turn"))
        machine.type("exit")
        machine.keys("ctrl-alt-f1")
        players.look()
        machine.keys("backspace")
        players.expect_press("undo")
        players.look()
    players.assert_saved_the_same()


def test_switching_from_a_shell_is_prompt_and_loses_no_picture(machine, mid_game):
    players = mid_game()
    for pause in (0, 0.2, 2):
        machine.sh(f"timeout 5 chvt 3; sleep {pause}; timeout 5 chvt 1")
        players.look()
    players.touch("End turn")


def test_starting_behind_a_login_takes_the_console(machine, players_at):
    machine.sh("chvt 2")
    machine.start_afresh()
    players = players_at(machine)
    players.look()
    assert machine.sh("cat /sys/class/tty/tty0/active") == "tty1"


def test_a_screen_that_is_unplugged_takes_no_taps_and_comes_back(machine, mid_game):
    players = mid_game()
    connector, announce = "/sys/class/drm/card*-Virtual-1", "udevadm trigger -w -s drm; sleep 2"
    machine.sh(f"echo off | tee {connector}/status; {announce}")
    machine.guest("tap", *players.place("End turn"))
    machine.sh(f"sleep 2; echo detect | tee {connector}/status; {announce}")
    players.look()
    players.touch("End turn")
    players.assert_saved_the_same()


def test_news_of_a_screen_that_has_stayed_loses_no_tap(machine, mid_game):
    """It comes late in a boot, and from any other socket. A paused app finds both at once."""
    players, app = mid_game(), machine.service()
    machine.sh(f"kill -STOP {app}; udevadm trigger -w -s drm")
    machine.guest("tap", *players.place("End turn"))
    machine.sh(f"kill -CONT {app}")
    players.expect("End turn")
    players.look()
    players.assert_saved_the_same()


def test_a_driver_that_goes_and_comes_back_shows_the_same_game(machine, mid_game):
    players, before = mid_game(), machine.service()
    device = machine.sh(f"basename {DRIVER}/virtio*")
    machine.sh(f"echo {device} >{DRIVER}/unbind; sleep 5; echo {device} >{DRIVER}/bind")
    machine.ready(after=before)
    players.look()
    players.touch("End turn")


def test_a_mouse_has_a_pointer_and_plays_while_there_is_no_panel(machine, mid_game):
    def has_pointer():
        state = machine.sh("cat /sys/kernel/debug/dri/*/state")
        return "size=64x64" in state

    players = mid_game()
    with machine.plugged("usb-mouse"):
        assert not has_pointer()
        machine.guest("unplug_panel")
        try:
            machine.until(has_pointer, 30)
            for axis, moves in (("x", [-100] * 9 + [100] * 5), ("y", [-100] * 6 + [86] * 5)):
                for move in moves:
                    machine.send("rel", axis=axis, value=move)
                    time.sleep(0.1)
            for down in (True, False):
                machine.send("btn", down=down, button="left")
                time.sleep(0.1)
            players.expect("End turn")
            players.look()
        finally:
            machine.guest("plug_panel", *machine.size)
        machine.until(lambda: not has_pointer(), 30)


def test_names_are_shaped_and_the_language_outlasts_a_restart(machine, players_at):
    play = with_info(Play(Setup("reign", ("प्रिया", "สมศักดิ์", "عبد الله", "கொற்றவை"))))
    machine.start_afresh()
    machine.write("/srv/game.json", record_of([play]).decode())
    machine.sh(f"systemctl stop {SERVICE}; {SERVICE} import /srv/game.json")
    machine.sh(f"systemctl start {SERVICE}")
    players = players_at(machine)
    players.close()
    store(players.data, play)
    players.switch_on()
    players.look()
    players.touch("Menu", "Home", "English", "Deutsch", "Fortsetzen", "End turn")
    machine.sh(f"systemctl restart {SERVICE}")
    players.restart()
    players.look()
    assert players.reads("header") == "प्रिया hat Zug 1 beendet"


@pytest.mark.parametrize(("heads", "cards"), [(2, 1), (1, 2)], ids=["one card", "two cards"])
def test_with_hdmi_and_a_panel_it_draws_on_the_panel(players_at, heads, cards):
    """QEMU's screens are all called Virtual, so the service is shown them under a Pi's names."""
    with Machine(images.image("trixie"), heads=heads, cards=cards) as machine:
        machine.ready()
        machine.booted()
        machine.sh(
            f"systemctl stop {SERVICE}; echo on | tee /sys/class/drm/card*-*/status; sleep 3"
        )
        real = machine.sh("realpath /sys/class/drm/card*-* | sort").split()
        for name, connector in zip(("HDMI-A-1", "DSI-1"), real, strict=True):
            card = connector.split("/")[-2]
            machine.sh(f"mkdir -p /run/drm; ln -s {connector} /run/drm/{card}-{name}")
        machine.override("[Service]\nBindReadOnlyPaths=/run/drm:/sys/class/drm\n")
        machine.start_afresh()
        players = players_at(machine, card=cards - 1, head=heads - 1)
        players.look()
        players.touch("Reign")
        players.output = 0, 0
        assert not players.sees(players.expected())
