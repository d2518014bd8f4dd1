"""Cold boot, a picture, whole games by touch and by button, a power cut, and the same game back."""

import json
import random
import re
import time

import pytest

from tests.vm import images
from tests.vm.images import CLONE
from tests.vm.machine import DATA, SERVICE, SETTINGS, Machine
from tests.vm.players import BUTTONS, PINS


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
        players.press("go")
        players.choose("Final scores")
        assert (players.reads("headline"), players.each("total")) == ("Player 1 wins", ["12", "2"])
        players.assert_saved_the_same()
        assert machine.service("NRestarts") == "0"


def test_power_cuts_in_the_middle_of_saving_lose_only_the_last_moment(players_at, long_run):
    def saved(is_pressing=False):
        output = machine.sh(f"{SERVICE} export | {SERVICE} score --json -")
        if is_pressing:  # On a slow host there is always a press on its way, and export says so.
            output = re.sub(r".*entries that it cannot save yet.*\n", "", output)
        assert output.startswith("["), output
        [play] = json.loads(output)
        return play["seats"][0]["vp"]

    rng = random.Random(1)
    with Machine(images.image("trixie")) as machine:
        machine.ready()
        machine.booted()
        machine.start_afresh(BUTTONS)
        players = players_at(machine)
        players.look()
        players.touch("Ragami", "Start")
        for _ in range(20 if long_run else 4):
            machine.guest("press_on", PINS["seat1"], 0.12)
            time.sleep(rng.uniform(0, 35))  # Some fall while a backup is being written.
            before = saved(is_pressing=True)
            time.sleep(rng.uniform(0, 1))
            machine.cut_power()
            machine.power_on()
            machine.ready()
            machine.booted()
            assert 0 < before <= saved()
            assert "is sound" in machine.sh(f"{SERVICE} doctor", fails=None)
            assert "damaged" not in machine.sh(f"ls {DATA}")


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
        # On a busy host that release may take a tap on Undo for a hold, so see that it counted.
        while len(json.loads(machine.sh(f"{SERVICE} export"))["plays"][0]["entries"]) == 3:
            print("Undo was missed, and is tapped again")
            machine.guest("tap", *players.place("Undo"))
            time.sleep(5)
        before = machine.service()

        assert "Upgraded" in machine.sh(f"cd {CLONE}; ./setup.sh install")
        machine.ready(after=before)
        players.look()
        assert machine.sh(f"cat {SETTINGS}") == settings
        assert "no Wi-Fi radio" in machine.sh(f"{SERVICE} doctor", fails=None)
        time.sleep(10)
        players.hold("undo")
        assert players.reads("countdown") == "8"
        players.assert_saved_the_same()
