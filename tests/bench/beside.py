"""The app beside the baseline, each as a process of its own."""

import contextlib
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from companion.games.ragami.entries import PlaceDice, Vp
from companion.games.reign.entries import EndTurn
from tests.bench.figures import (
    compare,
    compare_times,
    cpu_seconds,
    heading,
    percentile_95,
    pss_mb,
    row,
)
from tests.plays import play_of, store, with_info
from tests.scenes.common import TRACK
from tests.table import Table
from tests.xvfb import Xvfb, wait_for

PRESSES = 14  # a process; one fewer than fills Regime's track
SETTINGS = '[buttons]\nenabled = true\nseats = [22, 23, 27, 17]\n[dice]\nport = "{}"\n'


class Case(NamedTuple):
    """A main action: which keys to tap, which pin, and the score to watch (never the key)."""

    keys: tuple
    pin: int
    watch: tuple
    play: tuple = ()
    is_in_a_row: bool = False  # A first press of GO then only enters the row.

    @property
    def taps(self):
        """Returns where the keys are. The baseline has no page to ask, so its keys are places."""
        if not self.play:
            return self.keys
        with tempfile.TemporaryDirectory() as folder:
            data = Path(folder) / "data"
            store(data, self.play)
            table = Table(data)
            centres = [table.control(key).rect.centre for key in self.keys]
            table.close()
        return [(round(x), round(y)) for x, y in centres]


CASES = {
    "Reign, End turn": Case(
        ("End turn",) * PRESSES,
        5,
        (90, 150, 150, 150),
        with_info(play_of("reign", 4, *[EndTurn()] * 3), details={"armies": True, "stones": True}),
    ),
    "Regime, an oust": Case(
        TRACK[:PRESSES], 5, (8, 96, 660, 190), with_info(play_of("regime", 5)), is_in_a_row=True
    ),
    "Ragami, +1 VP": Case(
        ("+1 0",) * PRESSES,
        22,
        (30, 115, 150, 70),
        with_info(
            play_of("ragami", 4, PlaceDice((1, 2, 3, 4, 5, 6)), Vp(0, 9), Vp(1, 12)),
            details={"rounds": True, "dice": True},
        ),
    ),
}
BAR = (0, 0, 200, 2)  # which lights up at a button's contact
BASELINE = Case([(100, 250)] * PRESSES, 17, (20, 100, 160, 100))


class Rig:
    def __init__(self, scratch):
        self.scratch, self.screen = scratch, Xvfb()
        self.roller, port = os.openpty()
        self.settings = scratch / "settings.toml"
        self.settings.write_text(SETTINGS.format(os.ttyname(port)))

    def arguments(self, case, data=None):
        if data is None:
            data = self.scratch / "data"
            shutil.rmtree(data, ignore_errors=True)
            store(data, case.play)
        return ["--data", str(data), "--config", str(self.settings)]

    @contextlib.contextmanager
    def running(self, command, **environment):
        environment = {
            **os.environ,
            "DISPLAY": self.screen.display,
            "GPIOZERO_PIN_FACTORY": "mock",
            "KCFG_GRAPHICS_MULTISAMPLES": "0",
            "KIVY_HOME": str(self.scratch / "kivy"),
            **environment,
        }
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(
            [sys.executable, *command], env=environment, text=True, bufsize=1, **pipes
        ) as process:
            try:
                yield process
            finally:
                process.kill()
        wait_for(lambda: not any(self.picture()))

    def picture(self):
        return self.screen.grab(0, 0, 800, 480, step=8)

    def latencies(self, case, how):
        """Seconds from each single press, after a pause, to the changed score."""
        subject = self.arguments(case) if case.play else ["baseline"]
        environment = {}
        if how == "panel":
            environment = {"SDL_VIDEODRIVER": "offscreen", "WATCH": " ".join(map(str, case.watch))}
        samples, debounces = [], []
        with self.running(["-m", "tests.bench.subject", *subject], **environment) as process:

            def heard(word):
                while (line := process.stdout.readline().split())[0] != word:
                    pass
                return float(line[1])

            def send(command):
                print(command, file=process.stdin)

            time.sleep(2)
            for x, y in case.taps:
                self.screen.move(x, y)
                time.sleep(0.55 + random.uniform(0, 1 / 30))  # never in step with a frame clock
                if how == "panel":
                    send(f"touch {x} {y}")
                    start = heard("sent")
                    samples.append(heard("changed") - start)
                    send("lift")
                    heard("sent")
                    continue
                if how == "contact":
                    watch = BAR if case.play else case.watch
                    before = self.screen.grab(*watch)
                    send(f"pin {case.pin} 0")
                    end = wait_for(lambda b=before, w=watch: self.screen.grab(*w) != b, 2, 0.0003)
                    samples.append(end - heard("sent"))
                    time.sleep(0.08)
                    send(f"pin {case.pin} 1")
                    heard("sent")
                    continue
                if how == "pin" and case.is_in_a_row:
                    for level in (0, 1):
                        send(f"pin {case.pin} {level}")
                        heard("sent")
                        time.sleep(0.3)
                if how == "pin":  # ours acts on the release, and the baseline on the press
                    send(f"pin {case.pin} {0 if case.play else 1}")
                    heard("sent")
                    time.sleep(0.08)
                before, start = self.screen.grab(*case.watch), time.monotonic()
                self.screen.button(1) if how == "tap" else send(
                    f"pin {case.pin} {int(bool(case.play))}"
                )
                end = wait_for(lambda b=before: self.screen.grab(*case.watch) != b, 2, 0.0003)
                if how == "pin":
                    start = heard("sent")
                    if case.play:
                        debounces.append(heard("debounced") - start)
                samples.append(end - start)
                self.screen.button(0)
        return samples, debounces


WAYS = {
    "taps": ("Tap under X11", "tap"),
    "contact": ("Button, from contact to the bar", "contact"),
    "buttons": ("Button, from its release", "pin"),
    "panel": ("Panel thread, no X", "panel"),
}


def presses(rig, rounds, ways):
    heading("To the changed score, ms (median / 95th percentile)", "App", "Baseline", "Ratio")
    debounces = []
    for label, how in map(WAYS.get, ways):
        times = {name: [] for name in ("baseline", *CASES)}
        for _ in range(rounds):
            for name, case in {"baseline": BASELINE, **CASES}.items():
                samples, delays = rig.latencies(case, how)
                times[name] += samples
                debounces += delays
        for name in CASES:
            compare_times(f"{label}: {name}", times[name], times["baseline"])
    if not debounces:
        return
    delays = "{:.1f} / {:.1f}, at most {:.1f}".format(
        *(1000 * of(debounces) for of in (statistics.median, percentile_95, max))
    )
    row("The debounce itself", delays, "none", "")


def start_and_idle(rig, rounds, many_plays_folder):
    case = CASES["Reign, End turn"]
    store(many_plays_folder, case.play)
    store(german := rig.scratch / "german", case.play)
    (german / "language").write_text("de")
    commands = {
        "baseline": ["tests/bench/baseline.py"],
        "app": ["-m", "companion", *rig.arguments(case)],
        "big": ["-m", "companion", *rig.arguments(case, many_plays_folder)],
        "german": ["-m", "companion", *rig.arguments(case, german)],
    }
    finished, memory, idle = {}, {}, {}
    for name, command in commands.items():
        with rig.running(command) as process:
            time.sleep(4)
            finished[name], memory[name] = rig.picture(), pss_mb(process.pid)
            before, seconds = cpu_seconds(process.pid), 5 * rounds
            time.sleep(seconds)
            idle[name] = 100 * (cpu_seconds(process.pid) - before) / seconds
    starts = {name: [] for name in commands}
    for _ in range(3 * rounds):
        for name, command in commands.items():
            start = time.monotonic()
            with rig.running(command):
                drawn = wait_for(lambda name=name: rig.picture() == finished[name], poll=0.002)
                starts[name].append(1000 * (drawn - start))
    median = {name: statistics.median(times) for name, times in starts.items()}
    heading("With eight buttons and a roller", "App", "Baseline", "Ratio")
    compare("Start to the finished picture, ms", median["app"], median["baseline"])
    compare("The same with 5,000 plays stored, ms", median["big"], median["baseline"])
    compare("The same in German, ms", median["german"], median["baseline"])
    compare("Memory (PSS), MB", memory["app"], memory["baseline"])
    compare("Idle CPU, % of a core", idle["app"], idle["baseline"], 3)
