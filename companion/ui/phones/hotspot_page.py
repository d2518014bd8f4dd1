"""The hotspot's part of the Phones screen: the key that starts it, and the two codes to scan."""

import re
from collections.abc import Callable
from typing import NamedTuple

from companion.basics.refusal import Refused
from companion.ui.device import Device
from companion.ui.hotspot import Hotspot
from companion.ui.screens.device.wifi_country import ask_country
from companion.ui.screens.exact_keyboard import PasswordKeyboard, check_wpa_password, in_lines
from companion.ui.screens.share import qr_code
from companion.ui.toolkit import Choice, Page, Screen, theme
from companion.ui.toolkit.layout import BODY, FOOTER, LINE, TIGHT, WIDE, Fixed, Rect
from companion.ui.toolkit.theme import LARGE, NORMAL, SMALL
from hardware.wifi.networks import LONGEST_PASSWORD, Survey
from hardware.wifi.trouble import Trouble, WifiFailed
from language import _

CODE_SIDE = Fixed(244)
# The codes are far apart, so that a camera sees one at a time.
FIRST, BETWEEN, SECOND = BODY.across(CODE_SIDE, 1, CODE_SIDE, gap=WIDE)
PASSWORD_LINE = 21  # The longest password takes three such lines.


class WayIn(NamedTuple):
    """Leads to the game: by a link to scan, or by an address and a code to type."""

    link: str
    address: str
    code: str


def wifi_code(name: str, password: str) -> str:
    """Returns the text by which a phone's camera joins a network."""

    def escaped(text: str) -> str:
        return re.sub(r'[\\;,:"]', r"\\\g<0>", text)

    return f"WIFI:T:WPA;S:{escaped(name)};P:{escaped(password)};;"


def _check_own_password(password: str) -> None:
    check_wpa_password(password)
    if not password.isascii() or len(password) > LONGEST_PASSWORD:
        raise Refused(_("Use at most 63 English letters, digits or signs"))


class HotspotPage:
    def __init__(
        self, screen: Screen, device: Device, hotspot: Hotspot, switch_phones_on: Callable[[], None]
    ) -> None:
        self._screen = screen
        self._device = device
        self._hotspot = hotspot
        self._switch_phones_on = switch_phones_on
        self._is_preparing = False

    @property
    def is_starting(self) -> bool:
        is_on_its_way = self._hotspot.is_wanted and not self._hotspot.is_up
        return self._is_preparing or is_on_its_way

    # Starting

    def start_key(self) -> Choice:
        return Choice("hotspot", _("Start a hotspot"), self._prepare)

    def _prepare(self) -> None:
        self._is_preparing = True
        self._device.ask_radio(lambda radio: radio.survey(), self._hear_survey)
        self._ignore_double_tap()

    def _ignore_double_tap(self) -> None:
        """Start and Stop take each other's place, so the screens are shown afresh."""
        self._screen.stack.show(*self._screen.stack.screens)

    def _hear_survey(self, survey: Survey | WifiFailed) -> None:
        self._is_preparing = False
        if isinstance(survey, WifiFailed):
            raise Refused(str(survey))
        if survey.trouble not in (None, Trouble.SWITCHED_OFF):
            raise Refused(_(survey.trouble.value))
        if self._screen is not self._screen.stack.top:
            return  # The host has left, perhaps to shut down.
        if survey.needs_country:
            self._screen.open(ask_country(self._start))
        else:
            self._start()

    def _start(self, country: str = "") -> None:
        self._switch_phones_on()
        self._hotspot.start(country)

    # Drawing

    def draw_starting(self, page: Page) -> None:
        page.text(BODY, _("Starting the hotspot…"), LARGE, name="phones")
        if self._hotspot.is_wanted:
            page.offer(FOOTER.columns(3)[-1], self._stop_key())

    def draw_codes(self, page: Page, way_in: WayIn, who: Choice) -> None:
        """`who` leads to the phones that have joined."""
        notes = self._hotspot.notes
        page.title = _("Scan one code, then the other")
        below = _draw_code(
            page, FIRST, _("1. Join the Wi-Fi"), wifi_code(notes.name, notes.password)
        )
        self._draw_name_and_password(page, below)
        below = _draw_code(page, SECOND, _("2. Pick your seat"), way_in.link)
        address, code = below.rows(2, 0)
        page.text(address, way_in.address, name="address")
        page.text(code, way_in.code, name="code")
        self._draw_advice(page)

        who_key, password_key, stop_key = FOOTER.columns(3)
        page.offer(who_key, who)
        page.key(password_key, "password", _("Change the password"), self._ask_password)
        page.offer(stop_key, self._stop_key())

    def _draw_name_and_password(self, page: Page, rect: Rect) -> None:
        """A long password would not fit here, and goes under the advice."""
        notes = self._hotspot.notes
        name, password = rect.rows(2, 0)
        page.text(name, notes.name, name="hotspot")
        lines = in_lines(notes.password, PASSWORD_LINE)
        if len(lines) == 1:
            page.text(password, notes.password, name="password")
            return
        _advice, room = BETWEEN.down(3, 1)
        for row, line in zip(room.rows(3, 0), lines, strict=False):
            page.text(row, line, SMALL)

    def _draw_advice(self, page: Page) -> None:
        advice, _password = BETWEEN.down(3, 1)
        _above, heading, words = advice.down(LINE, Fixed(2 * LINE), 1, gap=TIGHT)
        page.text(heading, _("If the page does not load"), NORMAL, bold=True, wrap=True)
        how = _(
            "This Wi-Fi has no internet, so Android may prefer mobile data. "
            "Choose to stay connected, or switch mobile data off."
        )
        page.text(words, how, NORMAL, theme.MUTED, wrap=True, name="advice")

    def _stop_key(self) -> Choice:
        return Choice("stop hotspot", _("Stop the hotspot"), self._stop, is_drastic=True)

    def _stop(self) -> None:
        self._hotspot.stop()
        self._ignore_double_tap()

    def _ask_password(self) -> None:
        question = _("A new password for the hotspot")
        hint = _("Every phone must then join the Wi-Fi again")
        change = self._hotspot.change_password
        self._screen.open(PasswordKeyboard(question, change, _check_own_password, hint=hint))


def _draw_code(page: Page, column: Rect, heading: str, text: str) -> Rect:
    """Returns the room that is left below the code."""
    top, code, below = column.down(LINE, CODE_SIDE, 1, gap=TIGHT)
    page.text(top, heading, bold=True)
    page.marks.append(qr_code(text, code))
    return below
