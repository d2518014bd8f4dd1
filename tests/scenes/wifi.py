"""Settings → Wi-Fi, and the hotspot."""

from unittest.mock import patch

from msgspec.structs import replace

from companion.phones.messages import Listening
from hardware.wifi.country import countries
from tests.phone import Phone
from tests.scenes.common import CODE
from tests.wifi import PretendManager, Router, key_of

OURS = Router(b"Kitchen", "our secret")
AIR = (
    OURS,
    Router(b"Meeple Cafe", kind="open", strength=80),
    Router(b"FRITZ!Box 7590 QX", "a long password", strength=62),
    Router(b"eduroam", kind="enterprise", strength=55),
    Router(b"Zo\xc3\xab\xe2\x80\x99s phone", "tethered", "wpa3", 40),
    Router(b"Printer", kind="wep", strength=20),
    *(Router(b"Flat %d" % number, "next door", strength=15) for number in range(1, 7)),
)
HOTSPOT_NAME = "Table Companion K7QW"
PASSWORD = "m2xd9hrt4bne"
LONG_PASSWORD = "0123456789" * 6 + "!?#"
# These show on the screens, and are nobody's to translate.
FOREIGN_WORDS = (
    *(router.ssid.decode() for router in AIR),
    *("Attic", "Germany", "DE", HOTSPOT_NAME, PASSWORD),
    *(f"{name} ({code})" for code, name in countries().items()),
)


def touch(table, *ids):
    for id_ in ids:
        table.touch(id_)
        table.finish_errands()


def look_again(table):
    table.wait(7)
    table.finish_errands()


def wifi(table, names, seats):
    table.wifi = manager = PretendManager(*AIR, country="").store(OURS).store(Router(b"Club", "x"))
    manager.is_switched_on = False
    table.touch("Settings")
    yield "settings-with-wifi"
    table.touch("wifi")
    yield "wifi-looking"
    with patch("hardware.clock.zone", lambda: "Europe/Berlin"):
        table.finish_errands()
    yield "wifi-country"
    table.touch("other")
    yield "wifi-countries"
    table.touch("Back")
    yield "wifi-switched-off"
    manager.country = "DE"
    look_again(table)
    table.touch("switch on")
    yield "wifi-switching-on"
    table.finish_errands()
    yield "wifi"
    for ssid in (b"eduroam", b"Printer"):
        table.touch(key_of(ssid))
        yield "wifi-unsupported"
    table.touch(key_of(OURS.ssid))
    yield "wifi-stored"
    table.touch("Back", "hidden", "123")
    yield "wifi-hidden-name"
    table.type_name("Attic")
    yield "wifi-hidden-password"
    table.type_name("upstairs")
    table.finish_errands()
    yield "wifi-not-found"
    table.touch(key_of(b"FRITZ!Box 7590 QX"), "a", "b", "done")
    yield "wifi-password"
    table.type_name(LONG_PASSWORD)
    yield "wifi-joining"
    table.finish_errands()
    table.touch("show")
    yield "wifi-wrong-password"
    table.touch("Back")
    for trouble, value in (("is_blocked", True), ("has_radio", False), ("is_running", False)):
        setattr(manager, trouble, value)
        look_again(table)
        yield f"wifi-{trouble}".replace("_", "-")
    table.app.health.wifi_refused_by = ""
    table.wifi = None


def hotspot(table, names, seats):
    table.wifi = manager = PretendManager()
    addresses = table.addresses
    table.start("Regime", seats, names)
    table.touch("Menu", "Phones")
    yield "phones-off-with-wifi"
    table.addresses = []
    table.wait(3)
    yield "phones-without-a-network-with-wifi"
    manager.has_firewall = False
    touch(table, "hotspot")
    yield "hotspot-failed"
    manager.has_firewall = True
    own_network = table.app.stack.top.hotspot
    own_network.notes = replace(own_network.notes, name=HOTSPOT_NAME)
    own_network.change_password(PASSWORD)
    table.touch("hotspot")
    yield "hotspot-starting"
    table.finish_errands()
    table.app.phones.party.code = CODE
    table.report(Listening(8642))
    for seat in range(seats):
        Phone(table, seat)
    yield "hotspot"
    table.touch("who")
    yield "hotspot-phones"
    table.touch("who", "password")
    table.type_name("Grüße aus Köln")
    yield "hotspot-password"
    table.type_name(LONG_PASSWORD)
    table.finish_errands()
    yield "hotspot-long-password"
    table.touch("Back", "Menu", "Settings", "wifi")
    yield "wifi-during-hotspot"
    touch(table, "stop hotspot")
    yield "wifi-empty"
    table.addresses = addresses
    table.touch("Back", "phones")
    yield "phones-with-wifi"
    touch(table, "phones off", "turn off")
    table.wifi = None
