"""Regenerates the README's moving picture, by playing each tracker up to its big moment.

.venv/bin/python -m scripts.moving_picture
"""

import tempfile
from pathlib import Path

from PIL import Image

from companion.ui.display.window import Window
from tests.scenes.common import TRACK
from tests.table import WindowTable

FILE = Path(__file__).parent.parent / "docs" / "screens" / "trackers.gif"
FRAME = 0.06  # This is in seconds.
TAP = 0.66


class Film:
    def __init__(self, table: WindowTable) -> None:
        self.table = table
        self.frames: list[Image.Image] = []

    def watch(self, seconds: float) -> None:
        self.table.saved()
        for _frame in range(round(seconds / FRAME)):
            self.frames.append(self.table.screenshot())
            self.table.wait(FRAME)

    def tap(self, *keys: str) -> None:
        for key in keys:
            self.watch(TAP)
            self.table.touch(key, after=0)

    def save(self) -> None:
        # Pillow joins the frames that are alike.
        first, *rest = (frame.quantize(128, dither=Image.Dither.NONE) for frame in self.frames)
        first.save(FILE, save_all=True, append_images=rest, duration=1000 * FRAME, loop=0)


def reign(table: WindowTable, film: Film) -> None:
    table.start("Reign", 4)
    table.touch(*["End turn"] * 8)
    film.tap(*["End turn"] * 3)
    film.watch(2.6)


def regime(table: WindowTable, film: Film) -> None:
    table.start("Regime", 4)
    table.touch(*TRACK[:-4])
    film.tap(*TRACK[-4:-1])
    film.watch(TAP)
    unrests = ("2", "4", "1", "5")
    calms = ("6", "3", "5", "2")
    table.touch(TRACK[-1], *unrests, *calms, "next round")
    film.watch(2.6)


def ragami(table: WindowTable, film: Film) -> None:
    table.start("Ragami", 4)
    for seat, vp in enumerate(("22", "27", "18", "24")):
        table.touch(f"vp {seat}", *vp, "Set")
    film.tap("+1 3", "+1 1", "+1 1", "+1 1")
    film.watch(2.6)


def main() -> None:
    with tempfile.TemporaryDirectory() as data:
        table = WindowTable(Path(data), Window("offscreen", (800, 480), fullscreen=False))
        film = Film(table)
        for game in (reign, regime, ragami):
            game(table, film)
            table.go_home()
        table.close()
    film.save()


if __name__ == "__main__":
    main()
