"""Runs in the drivers' chroot: draws every scene and moment, and prints what GL made of them."""

import json
import logging
import sys
import tempfile
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

import companion.ui
from companion.ui.display.window import Window
from companion.ui.toolkit import Moment
from companion.ui.toolkit.layout import WHOLE_PAGE
from companion.ui.toolkit.marks import Bitmap
from tests.bench.own_time import TABLES
from tests.bench.watched import WatchedTable
from tests.scenes import evening

BEYOND_VC4 = 2049  # Its textures stop at 2048 pixels.


class Faults(logging.Handler):
    """Collects GL's errors, and the exceptions that the app logs and survives."""

    def __init__(self):
        super().__init__(logging.ERROR)
        self.found = set()

    def emit(self, record):
        self.found.add(self.format(record))

    def ask_gl(self, where):
        from kivy.graphics import opengl as gl

        while error := gl.glGetError():
            self.found.add(f"GL error {error:#06x} on {where}")


class CheckedTable(WatchedTable):
    def __init__(self, data, window, faults):
        self.faults = faults
        super().__init__(data, window)

    def step(self, moment=""):
        may_be_more = super().step(moment)
        self.faults.ask_gl(f"{self.screen} {moment}".strip())
        return may_be_more


def every_moment():
    """Returns the name of each moment that a module of screens holds."""
    names = set()
    for module in walk_packages(companion.ui.__path__, "companion.ui."):
        values = vars(import_module(module.name)).values()
        names.update(value.name for value in values if isinstance(value, Moment))
    return names


def oversized(table, _names, _seats):
    """This stands in for the evening, to show that an error is noticed."""
    marks = [Bitmap(WHOLE_PAGE, BEYOND_VC4, bytes(BEYOND_VC4**2))]
    table.inputs.marks = lambda: marks
    table.settle()
    yield "oversized"


def main(width, height, walk="evening"):
    window = Window("offscreen", (int(width), int(height)), fullscreen=False)
    faults = Faults()
    logging.getLogger().addHandler(faults)
    logging.getLogger("kivy").addHandler(faults)
    scenes = {"evening": evening, "oversized": oversized}[walk]
    frames = []
    for names, seats in TABLES.values():
        with tempfile.TemporaryDirectory() as folder:
            table = CheckedTable(Path(folder) / "data", window, faults)
            for _scene in scenes(table, names, seats):
                table.saved()
            table.close()
        frames += table.frames
    report = {
        "renderer": table.loop.painter.renderer,
        "size": window.size,
        "frames": len(frames),
        "faults": sorted(faults.found),
        "moments not drawn": sorted(every_moment() - {frame.moment for frame in frames}),
    }
    print(json.dumps(report))


if __name__ == "__main__":
    main(*sys.argv[1:])
