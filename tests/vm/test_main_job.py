"""Cold boot, a picture, whole games by touch and by button, a power cut, and the same game back."""

import time

import pytest

from tests.vm import images
from tests.vm.images import CLONE
from tests.vm.machine import SERVICE, SETTINGS, Machine


@pytest.mark.parametrize(
    ("suite", "size", "board"), [("trixie", (800, 480), "pi4"), ("bookworm", (720, 1280), "pi5")]
)
def test_an_evening_with_a_power_cut(players_at, suite, size, board):
    with Machine(images.image(suite), size, board) as machine:
        players = players_at(machine)
        machine.ready()
        players.look()
        machine.booted()
        players.touch("Reign", "Start", *["End turn"] * 11, "Casualties", "out 0", "Out")
        assert players.reads("headline") == "Player 2 wins"
        players.touch("Home")

        machine.sh(f". {CLONE}/scripts/appliance.sh; switch_on_buttons {SETTINGS}")
        machine.sh(f"systemctl restart {SERVICE}; sleep 10")
        players.restart()
        players.choose("Ragami", "Start")
        players.press("seat1", "seat2", "seat2", "undo")
        players.hold("undo")
        players.hold("seat1")
        players.choose("die 4")
        assert players.each("vp") == ["5", "2"]

        time.sleep(2)
        machine.cut_power()
        machine.power_on()
        players.restart()
        machine.ready()
        players.look()
        machine.booted()
        players.press("go", "go")
        assert (players.reads("headline"), players.each("total")) == ("Player 1 wins", ["12", "2"])
        players.assert_saved_the_same()
        assert machine.service("NRestarts") == "0"


def test_the_first_release_is_upgraded_mid_game(players_at):
    with Machine(images.image("trixie", images.FIRST_RELEASE)) as machine:
        players = players_at(machine)
        machine.ready()
        machine.booted()
        machine.sh(f". {CLONE}/scripts/appliance.sh; switch_on_buttons {SETTINGS}")
        machine.sh(f"echo '# Mine.' >>{SETTINGS}; systemctl restart {SERVICE}; sleep 10")
        settings = machine.sh(f"cat {SETTINGS}")
        # That release's screens look different, but these keys have not moved.
        for id_ in ("Reign", "Start", "End turn", "End turn", "End turn", "Undo"):
            machine.guest("tap", *players.place(id_))
            players.expect(id_)
            time.sleep(5)
        before = machine.service()

        assert "Upgraded" in machine.sh(f"cd {CLONE}; ./setup.sh install")
        machine.ready(after=before)
        players.look()
        assert machine.sh(f"cat {SETTINGS}") == settings
        time.sleep(10)
        players.hold("undo")
        assert players.reads("countdown") == "8"
        players.assert_saved_the_same()
