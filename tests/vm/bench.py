"""The app beside the baseline, on a real kernel.

As root, after `./setup.sh test --vm`: .venv/bin/python -m tests.vm.bench [--rounds N]
"""

import argparse
import json
import statistics
import time

from tests.bench.figures import compare, heading, row
from tests.vm import images
from tests.vm.images import GAME
from tests.vm.machine import SERVICE, SETTINGS, Machine
from tests.vm.players import WIRED, look_alike
from tests.xvfb import wait_for

PYTHON = "/opt/table-companion/venv/bin/python"
# The unit that a hobbyist would write. It restarts until the screen's driver is there.
ORDINARY_UNIT = """
[Unit]
After=systemd-user-sessions.service
Conflicts=getty@tty1.service
StartLimitIntervalSec=0
[Service]
ExecStart={python} {program}
Restart=always
User=table-companion
CacheDirectory=baseline
WorkingDirectory=/var/cache/baseline
Environment=HOME=/var/cache/baseline SDL_VIDEODRIVER=kmsdrm KCFG_GRAPHICS_MULTISAMPLES=0
Environment=KCFG_GRAPHICS_FULLSCREEN=auto KCFG_GRAPHICS_VSYNC=1 KCFG_GRAPHICS_SHOW_CURSOR=0
TTYPath=/dev/tty1
StandardInput=tty-force
StandardOutput=journal
[Install]
WantedBy=multi-user.target
"""
UNITS = {"baseline": "/srv/baseline.py", "floor": "/srv/guest/floor.py"}
# Without this the baseline, too, loses its first frame and stays black.
FIRST_FRAME = "    def on_start(self):\n        self.root_window.flip()\n"


def prepare(machine):
    machine.ready()
    machine.booted()
    machine.write("/srv/game.json", json.dumps({"format": 1, "plays": [GAME]}))
    machine.write(SETTINGS, WIRED)
    machine.sh(f"systemctl stop {SERVICE}; {SERVICE} import /srv/game.json")
    baseline = (images.CHECKOUT / "tests/bench/baseline.py").read_text()
    machine.write("/srv/baseline.py", baseline.replace("    def on_start(self):\n", FIRST_FRAME))
    for unit, program in UNITS.items():
        text = ORDINARY_UNIT.format(python=PYTHON, program=program)
        machine.write(f"/etc/systemd/system/{unit}.service", text)
    machine.sh("systemctl daemon-reload")


def finished_picture(machine, unit):
    """Run it once, which also fills its caches. Returns its picture, and its wakes when idle."""
    machine.sh(f"systemctl start {unit}")
    time.sleep(45)
    picture, process = machine.picture(), machine.sh(f"systemctl show -P MainPID {unit}")
    assert picture.getbbox(), f"{unit} shows nothing"
    wakes = machine.guest("wakes_a_second", process, 20)
    machine.sh(f"systemctl kill -s KILL {unit}; systemctl stop {unit}")
    return picture, wakes


def boot(machine, unit, picture):
    """Seconds from systemd's start until that picture."""
    machine.sh(f"systemctl disable {SERVICE} {' '.join(UNITS)}; systemctl enable {unit}; sync")
    machine.cut_power()
    machine.power_on()
    shown = wait_for(lambda: is_like(machine.picture(), picture), 300, poll=0.25)
    machine.booted()
    offset = machine.guest("clock") - time.monotonic()
    systemd = int(machine.sh("systemctl show -P UserspaceTimestampMonotonic")) / 1e6
    return shown + offset - systemd


def is_like(a, b):
    """Below the header, where a notice may still be showing."""
    below = (0, 64, *b.size)
    return a.size == b.size and look_alike(a.crop(below), b.crop(below))


def boot_and_idle(rounds):
    with Machine(images.image("trixie")) as machine:
        prepare(machine)
        pictures, wakes, boots = {}, {}, {}
        for unit in (SERVICE, *UNITS):
            pictures[unit], wakes[unit] = finished_picture(machine, unit)
        for _ in range(rounds):
            for unit in pictures:
                boots.setdefault(unit, []).append(boot(machine, unit, pictures[unit]))
    median = {unit: statistics.median(times) for unit, times in boots.items()}
    heading("In the virtual machine", "App", "Baseline", "Ratio")
    compare("From systemd’s start to the game on screen, s", median[SERVICE], median["baseline"], 1)
    row(
        "The floor: a Kivy window of one colour, as an ordinary unit, s",
        "",
        f"{median['floor']:.1f}",
        "",
    )
    compare("Idle wakes a second", wakes[SERVICE], wakes["baseline"], 1)
    print(f"\nEvery boot: { {unit: [round(t, 1) for t in boots[unit]] for unit in boots} }")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    boot_and_idle(parser.parse_args().rounds)
