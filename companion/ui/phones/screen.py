"""Menu → Phones shows the code to scan, and who has joined."""

from functools import partial
from textwrap import wrap

from companion.phones.party import JoinedPhone, Party
from companion.ui.device import Device
from companion.ui.phones.host import PhoneHost
from companion.ui.screens.board import Menu
from companion.ui.screens.in_play import people_in
from companion.ui.screens.share import qr_code
from companion.ui.toolkit import Choice, Page, Person, Screen, theme
from companion.ui.toolkit.layout import (
    BELOW_HEADER,
    BODY,
    FINGERTIP,
    FOOTER,
    PAD,
    SHORT_KEY,
    TIGHT,
    WIDE,
    Fixed,
    Rect,
    Tiles,
)
from companion.ui.toolkit.theme import LARGE, NORMAL, SMALL
from language import _

LOOK_AGAIN = 2.0  # The screen looks for a network this often, in seconds.
JOINING, JOINED = BELOW_HEADER.across(Fixed(340), 1, gap=WIDE)
QR_CODE, ADDRESS = JOINING.down(Fixed(JOINING.w), 1, gap=TIGHT)
ROWS = Tiles(tallest=FINGERTIP, gap=TIGHT)


class PhonesScreen(Screen):
    def __init__(self, host: PhoneHost, device: Device) -> None:
        self.host = host
        self.device = device
        self.addresses: list[str] = []
        self.network_taps = 0  # Each tap moves on to the next address.

    def opened(self) -> None:
        self._look_for_networks()

    def _look_for_networks(self) -> None:
        self.addresses = self.device.addresses()
        self.after(LOOK_AGAIN, self._look_for_networks)

    def draw(self, page: Page) -> None:
        party = self.host.party
        page.title = _("Phones")
        if party:
            page.right_key = Choice("phones off", _("Turn off"), self._ask_before_turning_off)
        else:
            page.right_key = None

        if not self.addresses:
            self._draw_no_network(page)
        elif not party:
            self._draw_invitation(page)
        elif not self.host.port:
            self._draw_starting(page)
        else:
            page.title = _("Scan the code, and pick your seat")
            self._draw_code(page, party.code)
            self._draw_phones(page, party)

    def _ask_before_turning_off(self) -> None:
        turn_off = Choice("turn off", _("Turn off"), self.host.switch_off, is_drastic=True)
        hint = _("To join again, everyone will have to scan a new code")
        # As a menu, the question lets the phones play on meanwhile.
        self.open(Menu(_("Turn phones off?"), [turn_off], hint))

    # Before anyone can join

    def _draw_no_network(self, page: Page) -> None:
        self._explain(
            page,
            _("This device is not on a network"),
            _("Plug in a cable from your router, or join its Wi-Fi or a phone’s hotspot."),
            _("The manual’s page on phones says how. No internet is needed."),
        )

    def _draw_invitation(self, page: Page) -> None:
        self._explain(
            page,
            _("Everyone can score on their own phone"),
            _("They need no app: only the same Wi-Fi as this device."),
            _("What they send is not encrypted, so use a network that you trust."),
        )
        page.key(FOOTER, "phones on", _("Turn phones on"), self.host.switch_on, page.bright, LARGE)

    def _explain(self, page: Page, heading: str, first_line: str, second_line: str) -> None:
        _above, top, middle, bottom, _below = BODY.inset(WIDE).down(1, 2, 2, 2, 1)
        page.text(top, heading, LARGE, bold=True, name="phones")
        page.note(middle, first_line, NORMAL, "center")
        page.note(bottom, second_line, NORMAL, "center")

    def _draw_starting(self, page: Page) -> None:
        if self.host.has_failed:
            words = _("Phones could not start. Trying again…")
        else:
            words = _("Starting…")
        page.text(BODY, words, LARGE, name="phones")

    # The code

    def _draw_code(self, page: Page, code: str) -> None:
        ip_address = self.addresses[self.network_taps % len(self.addresses)]
        address = f"{ip_address}:{self.host.port}"
        page.marks.append(qr_code(f"http://{address}/#{code}", QR_CODE))
        to_type = ADDRESS
        if len(self.addresses) > 1:
            page.key(ADDRESS, "network", "", self._next_network)
            to_type, hint = ADDRESS.inset(TIGHT, TIGHT).across(1, Fixed(84), gap=0)
            page.text(hint, _("Other network"), SMALL, wrap=True)
        top, below = to_type.rows(2, 0)
        page.text(top, address, name="address")
        code_in_fours = " ".join(wrap(code, 4))
        page.text(below, code_in_fours, name="code")

    def _next_network(self) -> None:
        self.network_taps += 1

    # Who has joined

    def _draw_phones(self, page: Page, party: Party) -> None:
        if not party.phones:
            words = _("No phone has joined yet. For a television, type the address and the code.")
            page.note(JOINED.inset(WIDE), words, NORMAL, "center", name="phones")
        play = self.host.follow_play()
        people = people_in(play.state.setup) if play else []
        tokens = list(party.phones)
        for row, number in self.tiles(page, JOINED, range(len(tokens)), ROWS):
            token = tokens[number]
            who, key = row.across(1, SHORT_KEY, gap=TIGHT)
            page.box(who)
            name, status = who.inset(PAD).across(1, Fixed(90))
            self._draw_status(page, status, number, is_online=token in self.host.online)
            self._draw_name(page, name, party.phones[token], people)
            page.key(key, f"drop {number}", _("Remove"), partial(self._drop, token))

    def _draw_status(self, page: Page, rect: Rect, number: int, is_online: bool) -> None:
        words = _("online") if is_online else _("offline")
        ink = theme.GOOD if is_online else theme.WARNING
        page.text(rect, words, SMALL, ink, align="right", name=f"phone {number}")

    def _draw_name(self, page: Page, rect: Rect, phone: JoinedPhone, people: list[Person]) -> None:
        if phone.seat is not None and phone.seat < len(people):
            page.person(rect, people[phone.seat], NORMAL)
        else:
            page.note(rect, phone.name or _("Watching"), NORMAL)

    def _drop(self, token: str) -> None:
        self.host.drop(token)
        # Showing the screens afresh keeps a double tap from dropping the next phone too.
        self.stack.show(*self.stack.screens)
        self.ring = None
        self.stack.notices.say(_("That phone is removed, and the code has changed"))
