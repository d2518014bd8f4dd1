"""The QR code that logs a play in BG Stats."""

from functools import lru_cache

from companion.basics.refusal import Refused
from companion.exchange.bg_stats_link import bg_stats_link
from companion.storage.stored import PlayInfo
from companion.ui.toolkit import Page, Screen
from companion.ui.toolkit.layout import BELOW_HEADER, HEADER, WIDE, Fixed, Rect
from companion.ui.toolkit.marks import Bitmap
from companion.ui.toolkit.motion import FRAMES_A_SECOND
from companion.ui.toolkit.theme import LARGE, NORMAL
from language import _

MARGIN = 4  # A scanner needs this many blank modules around the code.
MOST_BYTES = 2953  # The largest code holds this many, at the lowest level of correction.
WHITE_AND_BLACK = bytes.maketrans(b"\0\1", b"\xff\0")
WHOLE = HEADER.to(BELOW_HEADER)
WORDS, CODE = WHOLE.across(1, Fixed(WHOLE.h))


@lru_cache(maxsize=2)  # The hotspot shows two codes at once.
def qr_code(text: str, rect: Rect) -> Bitmap:
    """Returns the text as a QR code. Raises ValueError if it does not fit in one."""
    import segno  # Importing this here spares start-up.

    # Any mask is valid, and trying all eight takes several times as long.
    code = segno.make_qr(text, error="L", mask=2)
    side = len(code.matrix) + 2 * MARGIN
    blank_rows = bytes(side * MARGIN)
    padded_rows = [bytes(row).center(side, b"\0") for row in code.matrix]
    modules = b"".join([blank_rows, *padded_rows, blank_rows])
    return Bitmap(rect, side, modules.translate(WHITE_AND_BLACK))


class Share(Screen):
    def __init__(self, info: PlayInfo) -> None:
        self._link = bg_stats_link(info)
        self._code: Bitmap | None = None
        if len(self._link) > MOST_BYTES:
            raise Refused(_("These names are too long for one code. Shorten some in Players"))

    def opened(self) -> None:
        """The code takes longer than all the rest, so it follows a frame later."""
        self.after(1 / FRAMES_A_SECOND, self._make_code)

    def _make_code(self) -> None:
        self._code = qr_code(self._link, CODE)

    def draw(self, page: Page) -> None:
        if self._code:
            page.marks.append(self._code)
        _above, heading, how, _below = WORDS.inset(WIDE).down(3, 1, 2.5, 3.5)
        page.text(heading, _("Log it in BG Stats"), LARGE, bold=True, align="left")
        words = _("Point a phone’s camera at the code. It holds the players, scores and date.")
        page.note(how, words, NORMAL)
