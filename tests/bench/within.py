"""Figures that need no baseline: every screen, long plays, many stored plays, the command line."""

import random
import statistics
import subprocess
import sys
import time
from functools import partial

from companion.basics.job_reply import BACKUP
from companion.exchange import stick
from companion.exchange.spreadsheet import write_spreadsheet
from companion.games.base import Setup
from companion.games.ragami.entries import Vp
from companion.games.reign.entries import EndTurn
from companion.games.tally.entries import Add, Finish, Score
from companion.play import Play
from companion.sheets.sheet_files import shipped
from companion.storage.folder import Folder
from companion.ui.display.window import Window
from tests.bench.figures import compare, heading, pss_mb, row
from tests.plays import NAMES, TWELVE, play_of, random_play, record_of, store, with_info
from tests.scenes import evening
from tests.scenes.common import LONG_NAMES
from tests.table import WindowTable

PEOPLE = (*NAMES, "Zoë", "Łukasz", "Дима", "李雷", "Femi", "Gus", "Hana")


class Timed(WindowTable):
    """Times each input from its arrival to its finished frame."""

    def switch_on(self):
        self.times, self.flips = [], []
        self.window.flip = self._flip
        super().switch_on()

    def _flip(self):
        from kivy.graphics.opengl import glFinish

        Window.flip(self.window)
        glFinish()
        self.flips.append(time.perf_counter())

    def _timed(self, kind, action, *arguments):
        before, start, self.flips = self.app.stack.top, time.perf_counter(), []
        action(*arguments)
        end = self.flips[0] if self.flips else time.perf_counter()
        if self.app.stack.top is not before:
            kind = "open"
        self.times.append((kind, self.screen, 1000 * (end - start)))

    def finger(self, down, x, y):
        self._timed("touch" if down else "lift", super().finger, down, x, y)

    def button(self, name, down):
        self._timed("lift" if down else "button", super().button, name, down)

    def roll(self, *dice):
        self._timed("roll", super().roll, *dice)

    def last(self, kind):
        return next(ms for each, _, ms in reversed(self.times) if each == kind)


def many_plays(count):
    rng = random.Random(count)
    for number in range(count):
        yield with_info(
            random_play(rng, names=PEOPLE), f"old{number}", started=1_700_000_000 + number
        )


def screens(scratch, window):
    heading("Input to finished frame over every screen, ms", "Count", "Median", "Slowest")
    for label, names, seats in (
        ("", NAMES, 4),
        (", longest names", LONG_NAMES, 5),
        (", shaped names", ("प्रिया", "สมศักดิ์", "عبد الله", "கொற்றவை"), 4),
    ):
        table = Timed(scratch / f"evening{label}", window)
        for _ in evening(table, names, seats):
            pass
        table.close()
        for kind, words in (
            ("open", "Opening a screen"),
            ("touch", "Other taps"),
            ("roll", "Rolls"),
        ):
            times = [(ms, screen) for each, screen, ms in table.times if each == kind]
            median = statistics.median(ms for ms, _ in times)
            row(words + label, len(times), f"{median:.1f}", "{:.1f} ({})".format(*max(times)))


def long_plays(scratch, window):
    heading("Median ms", "2,000 entries", "20 entries", "Ratio")
    for game, key, entries in (
        # Equal states, so that the two draw the same pictures.
        ("reign", "lose 0", lambda count: [EndTurn()] * count),
        ("ragami", "+1 0", lambda count: [Vp(0, 1), Vp(0, -1)] * (count // 2)),
    ):
        medians = {}
        for count in (20, 2000):
            data = scratch / f"{game}{count}"
            rules = dict.fromkeys(("first_countdown", "second_countdown", "later_countdowns"), 1)
            play = play_of(game, 4, *entries(count), **(rules if game == "reign" else {}))
            store(data, with_info(play, details={"armies": True}))
            table = Timed(data, window)
            for _ in range(150):
                table.touch(key)
                table.saved()
                table.press("undo")
                table.saved()
            table.close()
            for kind in ("touch", "button"):
                medians[kind, count] = statistics.median(t for k, _, t in table.times if k == kind)
        for kind, words in (("touch", "an entry"), ("button", "an undo")):
            compare(f"{game.title()}, {words}", medians[kind, 2000], medians[kind, 20], 2)


def growth(scratch, window):
    table = WindowTable(scratch / "growth", window)
    table.loop.wiring.start()
    table.start("Ragami", 4)
    before = pss_mb()
    table.saved()
    frames = table.loop.painter.frames
    for _ in range(300):
        table.wait(1)
    heading("A long evening", "")
    row("Frames drawn in five idle minutes", table.loop.painter.frames - frames)
    for number in range(10_000):
        table.touch(f"+1 {number % 4}")
        if number % 20 == 0:
            table.touch(("Menu", "Log", "Resolve 0", "vp 1")[number // 20 % 4], "Back")
    table.saved()
    row("MB more after 10,000 entries and 1,000 screen changes", f"{pss_mb() - before:.1f}")
    table.close()


def crowded_plays(count):
    """Twelve players, on every shipped sheet, under 300 titles."""
    rng, sheets = random.Random(12), [game.sheet for game in shipped().values()]
    for number in range(count):
        sheet = sheets[number % 300 % len(sheets)]
        names, teams = tuple(rng.sample(TWELVE, 12)), (1, 2) * 6 * sheet.teams
        title = "Hearts" if number % 2 else f"Game {number % 300}"
        play = Play(Setup("tally", names, title=title, sheet=sheet, teams=teams))
        for seat in range(12 * (sheet.scoring != "none")):
            play.do(
                Add(seat, seat) if sheet.scoring == "counter" else Score(seat, 0, rng.randrange(99))
            )
        play.do(Finish(None if sheet.is_ranked else (0,)))
        yield with_info(play, f"p{number}", started=1_800_000_000 - 9000 * number)


def stored_plays(scratch, window):
    store(scratch / "crowded", *crowded_plays(5000))
    table = Timed(scratch / "crowded", window)
    table.wait(2)
    heading("With 5,000 plays of twelve players stored, the first time", "ms")
    steps = [
        ("past games", "Past games"),
        ("next", "Its next page"),
        ("statistics", "Statistics"),
        ("this year", "This year’s"),
        ("all time", "All time’s"),
        ("player", "One player’s"),
        ("back", ""),
        ("games", "The list of games"),
        ("game Hearts", "One game’s, of 2,500 plays"),
        *[("back", "")] * 2,
        ("tally", "Any game"),
        ("game Yahtzee", "Its set-up"),
        ("start", "Its board"),
    ]
    for key, words in steps:
        table.touch(next(id_ for id_ in table.page.controls if id_.startswith(key)))
        if words:
            row(words, f"{table.times[-2][2]:.0f}")
    table.close()


def commands(scratch):
    heading("Command: seconds, and MB at most", "500 plays", "5,000 plays")
    results = {}
    for count in (500, 5000):
        record, data = scratch / f"{count}.json", ["--data", str(scratch / f"stored{count}")]
        for command in (["score", record], ["import", record], ["export"], ["export", "--csv"]):
            start = time.monotonic()

            process = subprocess.run(
                [sys.executable, "-c", PEAK, *data, *command],
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                check=True,
            )
            figure = f"{time.monotonic() - start:.2f} s, {int(process.stderr) / 1024:.0f} MB"
            results.setdefault(" ".join(w for w in command if w != record), []).append(figure)
    for command, figures in results.items():
        row(f"`{command}`", *figures)


def usb_stick(scratch):
    """With a folder in place of the stick."""
    heading("A USB stick, s", "500 plays", "5,000 plays")
    seconds = {"The first backup": [], "The next, which checks the first": [], "Restoring": []}
    for count in (500, 5000):
        (usb := scratch / f"usb{count}").mkdir()
        back_up = partial(stick.back_up, Folder(scratch / f"stored{count}"), usb, write_spreadsheet)
        restore = partial(stick.bring, Folder(scratch / f"restored{count}"), usb, BACKUP, print)
        for times, job in zip(seconds.values(), (back_up, back_up, restore), strict=True):
            start = time.monotonic()
            job()
            times.append(f"{time.monotonic() - start:.2f}")
    for name, times in seconds.items():
        row(name, *times)


PEAK = """
import sys
from companion.commands.cli import main
status = main()
sys.stderr.write(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
sys.exit(status)
"""


def write_records(scratch):
    for count in (500, 5000):
        (scratch / f"{count}.json").write_bytes(record_of(many_plays(count)))


if __name__ == "__main__":
    from pathlib import Path

    part, folder = sys.argv[1], Path(sys.argv[2])
    window = Window("offscreen", (800, 480), fullscreen=False)
    parts = screens, long_plays, growth, stored_plays
    {it.__name__: it for it in parts}[part](folder, window)
