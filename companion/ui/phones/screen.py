"""Menu → Phones: the code to scan, and who has joined."""

from functools import partial

from companion.ui.device import Device
from companion.ui.phones.host import PhoneHost
from companion.ui.screens.in_play import people_in
from companion.ui.screens.share import qr_code
from companion.ui.toolkit import Choice, Page, Screen, theme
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
    Tiles,
)
from companion.ui.toolkit.theme import LARGE, NORMAL, SMALL
from language import _

LOOK_AGAIN = 2.0  # seconds, for a network
JOINING, JOINED = BELOW_HEADER.across(Fixed(340), 1, gap=WIDE)
CODE, ADDRESS = JOINING.down(Fixed(JOINING.w), 1, gap=TIGHT)
ROWS = Tiles(tallest=FINGERTIP, gap=TIGHT)


class PhonesScreen(Screen):
    def __init__(self, host: PhoneHost, device: Device) -> None:
        self.host, self.device = host, device
        self.addresses, self.chosen = list[str](), 0

    def opened(self) -> None:
        self.addresses = self.device.addresses()
        self.after(LOOK_AGAIN, self.opened)

    def draw(self, page: Page) -> None:
        page.title = _("Phones")
        page.right_key = (
            Choice("phones off", _("Turn off"), self.host.switch_off) if self.host.party else None
        )
        if not self.addresses:
            self._explain(
                page,
                _("This device is not on a network"),
                _("Plug in a cable from your router, or join its Wi-Fi or a phone’s hotspot."),
                _("The manual’s page on phones says how. No internet is needed."),
            )
        elif not self.host.party:
            self._explain(
                page,
                _("Everyone can score on their own phone"),
                _("They need no app: only the same Wi-Fi as this device."),
                _("What they send is not encrypted, so use a network that you trust."),
            )
            page.key(
                FOOTER, "phones on", _("Turn phones on"), self.host.switch_on, page.bright, LARGE
            )
        elif not self.host.port:
            words = _("Phones could not start. Trying again…")
            page.text(BODY, words if self.host.has_failed else _("Starting…"), LARGE, name="phones")
        else:
            page.title = _("Scan the code, and pick your seat")
            self._draw_code(page, self.host.party.code)
            self._draw_phones(page)

    def _explain(self, page: Page, heading: str, *lines: str) -> None:
        top, *rows = BODY.inset(WIDE).down(1, 2, 2, 2, 1)[1:-1]
        page.text(top, heading, LARGE, bold=True, name="phones")
        for row, line in zip(rows, lines, strict=True):
            page.note(row, line, NORMAL, "center")

    def _draw_code(self, page: Page, code: str) -> None:
        address = f"{self.addresses[self.chosen % len(self.addresses)]}:{self.host.port}"
        page.marks.append(qr_code(f"http://{address}/#{code}", CODE))
        typed = ADDRESS
        if len(self.addresses) > 1:
            page.key(ADDRESS, "network", "", partial(setattr, self, "chosen", self.chosen + 1))
            typed, other = ADDRESS.inset(TIGHT, TIGHT).across(1, Fixed(84), gap=0)
            page.text(other, _("Other network"), SMALL, wrap=True)
        top, below = typed.rows(2, 0)
        page.text(top, address, name="address")
        in_fours = " ".join(code[at : at + 4] for at in range(0, len(code), 4))
        page.text(below, in_fours, name="code")

    def _draw_phones(self, page: Page) -> None:
        assert self.host.party
        phones, play = list(enumerate(self.host.party.phones.items())), self.host.play
        if not phones:
            words = _("No phone has joined yet. For a television, type the address and the code.")
            page.note(JOINED.inset(WIDE), words, NORMAL, "center", name="phones")
        people = people_in(play.state.setup) if play else []
        for row, (number, (token, phone)) in self.tiles(page, JOINED, phones, ROWS):
            who, key = row.across(1, SHORT_KEY, gap=TIGHT)
            page.box(who)
            name, state = who.inset(PAD).across(1, Fixed(90))
            is_online = token in self.host.online
            words, ink = (_("online"), theme.GOOD) if is_online else (_("offline"), theme.WARNING)
            page.text(state, words, SMALL, ink, align="right", name=f"phone {number}")
            if phone.seat is not None and phone.seat < len(people):
                page.person(name, people[phone.seat], NORMAL)
            else:
                page.note(name, phone.name or _("Watching"), NORMAL)
            page.key(key, f"drop {number}", _("Remove"), partial(self._drop, token))

    def _drop(self, token: str) -> None:
        self.host.drop(token)
        self.stack.show(*self.stack.screens)  # so that a double tap cannot drop the next one too
        self.ring = None
        self.stack.notices.say(_("That phone is removed, and the code has changed"))
