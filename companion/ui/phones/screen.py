"""Menu → Phones shows the code to scan, and who has joined."""

from functools import partial
from textwrap import wrap

from companion.phones.party import Party
from companion.ui.device import Device
from companion.ui.hotspot import Hotspot
from companion.ui.phones.host import PhoneHost
from companion.ui.phones.hotspot_page import HotspotPage, WayIn
from companion.ui.screens.board import Menu
from companion.ui.screens.in_play import people_in
from companion.ui.screens.share import qr_code
from companion.ui.toolkit import Action, Choice, Page, Person, Screen, theme
from companion.ui.toolkit.layout import (
    BELOW_HEADER,
    BODY,
    FINGERTIP,
    FOOTER,
    KEY,
    PAD,
    SHORT_KEY,
    TIGHT,
    WIDE,
    Fixed,
    Rect,
    Tiles,
)
from companion.ui.toolkit.theme import LARGE, NORMAL, SMALL
from hardware.wifi.networks import HOTSPOT_ADDRESS
from language import _

LOOK_AGAIN = 2.0  # The screen looks for a network this often, in seconds.
JOINING, JOINED = BELOW_HEADER.across(Fixed(340), 1, gap=WIDE)
QR_CODE, ADDRESS = JOINING.down(Fixed(JOINING.w), 1, gap=TIGHT)
ROWS = Tiles(tallest=FINGERTIP, gap=TIGHT)


class PhonesScreen(Screen):
    def __init__(
        self, host: PhoneHost, device: Device, hotspot: Hotspot, open_wifi: Action
    ) -> None:
        self.host = host
        self.device = device
        self.hotspot = hotspot
        self.open_wifi = open_wifi
        self.has_wifi = False
        self.hotspot_page = HotspotPage(self, device, hotspot, self._ready_for_hotspot)
        self.shows_who_joined = False  # On a hotspot, the list gives way to the Wi-Fi's code.
        self.addresses: list[str] = []
        self.network_taps = 0  # Each tap moves on to the next address.

    def opened(self) -> None:
        self._look_for_networks()

    def _look_for_networks(self) -> None:
        self.addresses = self.device.addresses()
        self.has_wifi = self.device.has_wifi()
        self.after(LOOK_AGAIN, self._look_for_networks)

    def draw(self, page: Page) -> None:
        party = self.host.party
        page.title = _("Phones")
        if party:
            page.right_key = Choice("phones off", _("Turn off"), self._ask_before_turning_off)
        else:
            page.right_key = None

        if self.hotspot_page.is_starting:
            self.hotspot_page.draw_starting(page)
        elif not self._addresses_to_offer():
            self._draw_no_network(page)
        elif not party:
            self._draw_invitation(page)
        elif not self.host.port:
            self._draw_starting(page)
        elif self.hotspot.is_up and not self.shows_who_joined:
            self._draw_hotspot(page, party)
        else:
            page.title = self._what_to_do()
            self._draw_code(page, party.code)
            self._draw_phones(page, party)

    def _what_to_do(self) -> str:
        if self.host.follow_play():
            return _("Scan the code, and pick your seat")
        return _("Scan the code, then start a game")

    def _ask_before_turning_off(self) -> None:
        turn_off = Choice("turn off", _("Turn off"), self.host.switch_off, is_drastic=True)
        hint = _("To join again, everyone will have to scan a new code")
        # As a menu, the question lets the phones play on meanwhile.
        self.open(Menu(_("Turn phones off?"), [turn_off], hint))

    def _addresses_to_offer(self) -> list[str]:
        """The hotspot's address comes and goes at once, without waiting for the next look."""
        others = [address for address in self.addresses if address != HOTSPOT_ADDRESS]
        return [HOTSPOT_ADDRESS, *others] if self.hotspot.is_up else others

    # Before anyone can join

    def _draw_no_network(self, page: Page) -> None:
        heading = _("This device is not on a network")
        if not self.has_wifi:
            self._explain(
                page,
                heading,
                _("Plug in a cable from your router, or join its Wi-Fi or a phone’s hotspot."),
                _("The manual’s page on phones says how. No internet is needed."),
            )
            return
        self._explain(
            page,
            heading,
            _("It can make its own for the phones to join: a hotspot."),
            _("No internet is needed."),
        )
        join, start = FOOTER.columns(2)
        page.key(join, "wifi", _("Join a network"), self.open_wifi, font=LARGE)
        page.offer(start, self.hotspot_page.start_key(), page.bright, LARGE)

    def _draw_invitation(self, page: Page) -> None:
        self._explain(
            page,
            _("Everyone can score on their own phone"),
            _("They need no app: only the same Wi-Fi as this device."),
            _("What they send is not encrypted, so use a network that you trust."),
        )
        switch_on = FOOTER
        if self.has_wifi:
            start, switch_on = FOOTER.columns(2)
            page.offer(start, self.hotspot_page.start_key(), font=LARGE)
        page.key(
            switch_on, "phones on", _("Turn phones on"), self.host.switch_on, page.bright, LARGE
        )

    def _ready_for_hotspot(self) -> None:
        self.shows_who_joined = False
        if not self.host.party:
            self.host.switch_on()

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
        addresses = self._addresses_to_offer()
        way_in = self._way_in(addresses[self.network_taps % len(addresses)], code)
        page.marks.append(qr_code(way_in.link, QR_CODE))
        to_type = ADDRESS
        if len(addresses) > 1:
            page.key(ADDRESS, "network", "", self._next_network)
            to_type, hint = ADDRESS.inset(TIGHT, TIGHT).across(1, Fixed(84), gap=0)
            page.text(hint, _("Other network"), SMALL, wrap=True)
        top, below = to_type.rows(2, 0)
        page.text(top, way_in.address, name="address")
        page.text(below, way_in.code, name="code")

    def _way_in(self, ip_address: str, code: str) -> WayIn:
        address = f"{ip_address}:{self.host.port}"
        code_in_fours = " ".join(wrap(code, 4))
        return WayIn(f"http://{address}/#{code}", address, code_in_fours)

    def _next_network(self) -> None:
        self.network_taps += 1

    # The hotspot

    def _draw_hotspot(self, page: Page, party: Party) -> None:
        label = _("Phones joined: {n}", n=len(party.phones))
        who = Choice("who", label, self._flip_list)
        self.hotspot_page.draw_codes(page, self._way_in(HOTSPOT_ADDRESS, party.code), who)

    def _flip_list(self) -> None:
        self.shows_who_joined = not self.shows_who_joined
        self.stack.show(*self.stack.screens)  # A double tap then lands on nothing.

    def _draw_hotspot_key(self, page: Page, rect: Rect) -> None:
        if self.hotspot.is_up:
            page.key(rect, "who", _("Show the Wi-Fi’s code"), self._flip_list)
        else:
            page.offer(rect, self.hotspot_page.start_key())

    # Who has joined

    def _draw_phones(self, page: Page, party: Party) -> None:
        area = JOINED
        if self.has_wifi:
            area, below = JOINED.down(1, KEY)
            self._draw_hotspot_key(page, below)
        if not party.phones:
            words = _("No phone has joined yet. For a television, type the address and the code.")
            page.note(area.inset(WIDE), words, NORMAL, "center", name="phones")
        play = self.host.follow_play()
        people = people_in(play.state.setup) if play else []
        tokens = list(party.phones)
        for row, number in self.tiles(page, area, range(len(tokens)), ROWS):
            token = tokens[number]
            who, key = row.across(1, SHORT_KEY, gap=TIGHT)
            page.box(who)
            name, status = who.inset(PAD).across(1, Fixed(90))
            self._draw_status(page, status, number, is_online=token in self.host.online)
            self._draw_name(page, name, party, token, people)
            page.key(key, f"drop {number}", _("Remove"), partial(self._drop, token))

    def _draw_status(self, page: Page, rect: Rect, number: int, is_online: bool) -> None:
        words = _("online") if is_online else _("offline")
        ink = theme.GOOD if is_online else theme.WARNING
        page.text(rect, words, SMALL, ink, align="right", name=f"phone {number}")

    def _draw_name(
        self, page: Page, rect: Rect, party: Party, token: str, people: list[Person]
    ) -> None:
        phone = party.phones[token]
        if phone.seat is not None and phone.seat < len(people):
            page.person(rect, people[phone.seat], NORMAL)
        elif phone.name:
            page.note(rect, phone.name, NORMAL)
        else:
            watchers = [each for each in party.phones if not party.phones[each].name]
            page.note(rect, _("Watcher {n}", n=watchers.index(token) + 1), NORMAL)

    def _drop(self, token: str) -> None:
        self.host.drop(token)
        # Showing the screens afresh keeps a double tap from dropping the next phone too.
        self.stack.show(*self.stack.screens)
        self.ring = None
        self.stack.notices.say(_("That phone is removed, and the code has changed"))
