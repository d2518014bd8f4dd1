"""A roller on USB is taught on the screen, from the shipped settings. The shell only looks."""

import time

from hardware.events import Ignored, Roll
from tests.vm.machine import SERVICE, SETTINGS
from tests.vm.test_no_shell import keep_picture, settings


def test_a_sketch_that_prints_a_frame_count_is_taught_and_plays(machine, players_at):
    def send(event):
        """The twin is told what the machine should make of the line."""
        print(event.line, file=roller, flush=True)
        players.hear(event)
        players.look()

    machine.start_afresh()
    players = players_at(machine)
    players.look()
    process = machine.service()
    with machine.connect("roller") as roller, machine.plugged("usb-serial", chardev="roller"):
        players.touch("Settings")
        players.touch_unseen("roller", "port auto", "teach roller")
        time.sleep(5)
        send(Ignored("battery 87"))
        send(Roll((4, 19), "4 19"))
        players.touch("line 0", "number 0")
        assert settings(machine)["dice"]["pattern"] == r"(\d\d?)\s+-?\d+"
        send(Roll((6,), "6 104"))
        send(Ignored("3"))
        assert players.reads("roll 0") == "6"
        keep_picture(machine, "roller-taught")
        assert machine.service() == process
        assert machine.sh(f"grep -c '^#' {SETTINGS}") != "0"

        players.touch_unseen("done", "Back", "Back")
        players.touch("Reign", "Start")
        machine.sh(f"systemctl restart {SERVICE}")
        players.restart()
        players.look()
        players.touch("Battle", "level 0 1", "level 1 1")
        send(Roll((5,), "5 31"))
        send(Roll((2,), "2 18"))
        assert players.reads("header") == "6 against 3"
