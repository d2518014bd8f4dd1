"""The QR code that logs a play in BG Stats."""

from __future__ import annotations

from typing import TYPE_CHECKING

from companion.games.base import State
from companion.reports.share import bg_stats_link
from companion.ui.kit import Page
from companion.ui.marks import Bitmap, Rect
from companion.ui.screen import Screen

if TYPE_CHECKING:
    from companion.ui.shell import Shell

MARGIN = 4  # the blank modules that a scanner needs around the code
WHITE_AND_BLACK = bytes.maketrans(b"\0\1", b"\xff\0")


class Share(Screen[State]):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        import segno  # here, to spare start-up

        # Any mask is valid, and trying all eight takes several times as long.
        code = segno.make_qr(bg_stats_link(shell.sitting.card), error="L", mask=2)
        side = len(code.matrix) + 2 * MARGIN
        blank = bytes(side * MARGIN)
        modules = blank + b"".join(bytes(row).center(side, b"\0") for row in code.matrix) + blank
        self.code = Bitmap(Rect(328, 4, 472, 472), side, modules.translate(WHITE_AND_BLACK))

    def draw(self, page: Page) -> None:
        page.marks.append(self.code)
        page.text(Rect(24, 150, 290, 48), "Log it in BG Stats", 32, bold=True, align="left")
        words = "Point a phone’s camera at the code. It holds the players, scores and date."
        page.note(Rect(24, 200, 280, 110), words, 20)
