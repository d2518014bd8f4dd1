"""Keyboards for a network's name and its password, which must stay exactly as they are typed."""

from collections.abc import Callable

from companion.basics.refusal import Refused
from companion.ui.screens.keyboard import BUTTON_KEYS, LAYERS, Keyboard
from companion.ui.toolkit import Page, theme
from companion.ui.toolkit.layout import ICON_KEY, TIGHT, WIDE, Rect
from companion.ui.toolkit.theme import NORMAL, TITLE
from hardware.wifi.networks import LONGEST_PASSWORD, LONGEST_SSID, RAW_KEY, SHORTEST_PASSWORD
from language import _

# Between them, these have every character of ASCII.
EXACT_LAYERS = LAYERS | {
    "abc": ("qwertyuiop", "asdfghjkl", "zxcvbnm-_."),
    "123": ("1234567890", "!?@#$%&*+=/\\", "()[]{}<>'\"`’", ",:;^~|€£§°¿¡"),
}
MOST_IN_LARGE_LETTERS = 16
LINE_LENGTH = 32


class ExactKeyboard(Keyboard):
    """Adds no capitals, and tidies no spaces."""

    layers = EXACT_LAYERS
    text_keys = BUTTON_KEYS.strip()  # On a real keyboard, even the first digit is text.

    def typed(self, text: str) -> None:
        is_go = text == " " and " " not in self.text_keys
        if not is_go:
            super().typed(text)

    def is_capital_next(self) -> bool:
        return self.is_shifted

    def draw_field(self, page: Page, rect: Rect) -> None:
        self.draw_text(page, rect, self.draft)

    def draw_text(self, page: Page, rect: Rect, text: str) -> None:
        """Shows all of the text, on two lines if need be."""
        page.box(rect)
        inside = rect.inset(WIDE, TIGHT)
        if len(text) <= MOST_IN_LARGE_LETTERS:
            page.text(inside, f"{text}|", TITLE, bold=True, align="left", name="name")
            return
        lines = in_lines(text, LINE_LENGTH)
        lines[-1] += "|"
        for row, line in zip(inside.rows(len(lines), 0), lines, strict=True):
            page.text(row, line, NORMAL, align="left")


def in_lines(text: str, length: int) -> list[str]:
    """Splits a text by its length alone, and keeps every space."""
    return [text[start : start + length] for start in range(0, len(text), length)]


class NetworkNameKeyboard(ExactKeyboard):
    def __init__(self, accept: Callable[[str], None]) -> None:
        super().__init__(_("The hidden network’s name"), accept)

    def check_room(self, text: str) -> None:
        if len(text.encode()) > LONGEST_SSID:
            raise Refused(_("No network has a longer name than this"))

    def answer(self) -> str:
        if not self.draft:
            raise Refused(_("Type the network’s name"))
        return self.draft


class PasswordKeyboard(ExactKeyboard):
    def __init__(
        self,
        question: str,
        accept: Callable[[str], None],
        check: Callable[[str], None],
        text: str = "",
        hint: str = "",
    ) -> None:
        """`check` refuses a password that cannot be right."""
        super().__init__(question, accept, text)
        self.check = check
        self.hint = hint
        self.is_shown = False

    def draw(self, page: Page) -> None:
        super().draw(page)
        page.subtitle = self.hint

    def draw_field(self, page: Page, rect: Rect) -> None:
        field, key = rect.across(1, ICON_KEY)
        self.draw_text(page, field, self.draft if self.is_shown else "•" * len(self.draft))
        label = _("Hide") if self.is_shown else _("Show")
        page.key(key, "show", label, self._flip_showing, theme.QUIET)

    def _flip_showing(self) -> None:
        self.is_shown = not self.is_shown

    def check_room(self, text: str) -> None:
        if len(text.encode()) > LONGEST_PASSWORD and not RAW_KEY.fullmatch(text):
            raise Refused(_("No Wi-Fi password is longer than this"))

    def answer(self) -> str:
        self.check(self.draft)
        return self.draft


def check_wpa_password(password: str) -> None:
    if len(password.encode()) < SHORTEST_PASSWORD:
        raise Refused(_("The password needs at least {n} characters", n=SHORTEST_PASSWORD))
