"""One round of `tests.bench.v3d`, in a new process, so that nothing is already cached.

It prints each figure's samples as JSON, in milliseconds of the loop's own CPU time.
"""

import json
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from companion.ui.display.window import Window
from tests.bench.beside import CASES
from tests.bench.watched import WatchedTable
from tests.plays import NAMES, store
from tests.scenes import evening
from tests.scenes.common import LONG_NAMES

PLAYS = 3
TABLES = {"ordinary names": (NAMES, 4), "the longest names": (LONG_NAMES, 5)}


def taps(scratch, window):
    """Returns the times of each game's taps, play by play."""
    times = defaultdict(list)
    for number, (name, case) in enumerate(CASES.items()):
        for play in range(PLAYS):
            data = scratch / f"game{number}-play{play}"
            store(data, case.play)
            table = WatchedTable(data, window)
            times[name].append([tap(table, key) for key in case.keys])
            table.close()
    return times


def tap(table, key):
    table.saved()
    table.wait(3)  # Any moment is over by then.
    x, y = table.control(key).rect.centre
    table.frames.clear()
    table.finger(True, x, y)
    table.finger(False, x, y)
    return table.frames[0].to_swap


def scenes(scratch, window, names, seats):
    table = WatchedTable(scratch / "evening", window)
    for _scene in evening(table, names, seats):
        table.saved()
    table.close()
    times = {kind: defaultdict(list) for kind in ("moments", "openings", "others")}
    for frame in table.frames:
        if frame.moment:
            times["moments"][frame.moment].append(frame.in_all)
        elif frame.is_opening:
            times["openings"][frame.screen].append(frame.to_swap)
        else:
            times["others"][frame.screen].append(frame.to_swap)
    return times


def main(part, width, height):
    window = Window("offscreen", (int(width), int(height)), fullscreen=False)
    with tempfile.TemporaryDirectory() as folder:
        if part == "taps":
            times = taps(Path(folder), window)
        else:
            times = scenes(Path(folder), window, *TABLES[part])
    print(json.dumps(times))


if __name__ == "__main__":
    main(*sys.argv[1:])
