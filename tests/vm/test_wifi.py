"""Wi-Fi on simulated radios. The device gets only touches: the shell plays the world, and looks."""

import re
import socket
import string
import time
from unittest.mock import patch

import pytest
import zxingcpp

from hardware.wifi.networks import HOTSPOT_ADDRESS
from hardware.wifi.profiles import HOTSPOT_ID
from tests.phones.browser import Browser, chromium
from tests.vm import images
from tests.vm.air import ATTIC, CAFE, HOME, MODERN, ROUTERS, VISITOR, Air
from tests.vm.images import CLONE
from tests.vm.machine import PATIENCE, SERVICE, Machine
from tests.vm.players import look_alike
from tests.wifi import PretendManager, key_of

ALLOWED = [f"udp {HOTSPOT_ADDRESS} 53", f"tcp {HOTSPOT_ADDRESS} 53", f"udp {HOTSPOT_ADDRESS} 5353"]
# Something listens at each of these: on the device, by either of its addresses, and behind it.
FORBIDDEN = [
    f"tcp {HOTSPOT_ADDRESS} 22",
    f"tcp {HOTSPOT_ADDRESS} 8000",
    f"udp {HOTSPOT_ADDRESS} 8000",
    "tcp 192.168.9.20 22",
    "udp 192.168.9.20 5353",
    "tcp 192.168.9.1 80",
    "udp 192.168.9.1 80",
]
ADDED = f"/etc/NetworkManager /etc/systemd /etc/modprobe.d /etc/polkit-1 /run/{SERVICE}*"


class Owner:
    """Works the glass. The twin has a pretended radio, and so knows where each key is."""

    def __init__(self, machine, players_at):
        self.machine = machine
        machine.ready()
        machine.booted()
        self.air = Air(machine)
        self.players = players_at(machine)
        self.players.wifi = PretendManager(*ROUTERS, country="")
        self.players.wifi.is_switched_on = False
        self.players.look()
        self.processes = ""

    def touch(self, *ids):
        for id_ in ids:
            self.players.touch_unseen(id_)
            with patch("hardware.clock.zone", lambda: "Africa/Accra"):
                self.players.finish_errands()

    def type(self, text):
        for letter in text:
            layer = "abc" if letter in string.ascii_letters else "123"
            if letter != " " and not self.players.page.controls.get(letter.lower()):
                self.touch(layer)
            if letter.isupper():
                self.touch("shift")
            self.touch("space" if letter == " " else letter.lower())
        self.touch("done")
        self.note_processes()

    def note_processes(self):
        self.processes += self.machine.sh("ps -ww -eo args")

    def keep_picture(self, name):
        self.machine.picture().save(images.WORK / f"{name}.png")

    def open_wifi_for_the_first_time(self):
        self.touch("Settings", "clock", "Zone", "place Africa", "place Accra")
        self.machine.until(lambda: "Accra" in self.machine.sh("readlink /etc/localtime"), 60)
        self.players.jobs.clear()
        time.sleep(3)
        self.touch("Back", "wifi")
        self.players.look()
        self.touch("Ghana")
        self.machine.until(lambda: "Office" in self.machine.sh("nmcli device wifi list"))
        self.sees_list()
        self.touch("Back", "wifi")  # The networks were listed as they came, and are now sorted.
        self.players.look()

    def is_soon_on(self, name):
        self.machine.until(lambda: self.air.connection() == name)

    def sees_list(self):
        """Waits until the list can be touched. Its bars may differ from the twin's."""
        self.players.wait(21)
        self.players.finish_errands()
        footer = (0, 412, 800, 480)
        expected = self.players.expected().crop(footer)
        self.machine.until(lambda: look_alike(self.machine.picture().crop(footer), expected))
        time.sleep(2)

    def codes(self):
        """Returns the hotspot's name, its password, and the link to the game."""
        self.machine.until(lambda: len(zxingcpp.read_barcodes(self.machine.picture())) == 2)
        wifi, link = sorted(code.text for code in zxingcpp.read_barcodes(self.machine.picture()))
        return *re.fullmatch("WIFI:T:WPA;S:(.*);P:(.*);;", wifi).groups(), link


def join_home_at_the_second_try(owner):
    players = owner.players
    owner.open_wifi_for_the_first_time()
    owner.keep_picture("wifi")
    owner.touch(key_of(HOME.ssid))
    owner.type(HOME.password[:-1] + "y")
    assert players.reads("header") == "Wrong password for Home. Try again"
    players.look()
    assert owner.air.profiles() == []
    owner.touch("delete")
    owner.type(HOME.password[-1])
    owner.is_soon_on("Home")
    owner.sees_list()
    assert owner.machine.sh("iw wlan0 get power_save") == "Power save: off"
    owner.touch("Back", "Back")


def assert_fenced_in(air):
    assert air.reached_from("phone", ALLOWED + FORBIDDEN) == ALLOWED
    assert air.machine.sh("ip -6 address show wlan0") == ""


@pytest.mark.parametrize("suite", ["trixie", "bookworm"])
def test_an_evening_at_home_and_on_the_hotspot(players_at, suite):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    with Machine(images.image(suite), phones_port=port) as machine, chromium() as browser:
        owner = Owner(machine, players_at)
        players, air = owner.players, owner.air
        join_home_at_the_second_try(owner)
        assert air.reached_from("router", ["tcp 192.168.1.20 22"]), "home has no firewall"

        # The page's usual port is taken, and the firewall must let in whichever it gets.
        machine.sh(f"systemd-run {VISITOR} listen 8642")
        players.touch("Ragami", "Start", "Menu")
        owner.touch("Phones", "hotspot")
        name, password, link = owner.codes()
        owner.keep_picture("hotspot")
        owner.note_processes()
        assert link.startswith(f"http://{HOTSPOT_ADDRESS}:") and ":8642" not in link
        players.touch("Back")

        phone_address = air.phone_joins(name, password)
        assert phone_address.startswith("10.42.86.")
        phone = Browser(browser, link, proxy=f"socks5://127.0.0.1:{port}")
        phone.tap("sit 1", "resolve", "die 4")
        phone.scores(0, 4)
        players.expect("Resolve 1", "die 4")
        players.look()
        assert_fenced_in(air)
        assert not air.reached_from("phone", [f"tcp {HOTSPOT_ADDRESS} 8642"])
        # Without the rule, every one of those answers.
        machine.sh("nft delete table inet table-companion")
        assert air.reached_from("phone", FORBIDDEN) == FORBIDDEN
        journal = machine.sh("journalctl --no-pager")

        machine.cut_power()
        machine.power_on()
        machine.ready()
        machine.booted()
        owner.is_soon_on(HOTSPOT_ID)
        air.phone_joins(name, password)
        phone.shows(".warning", "", PATIENCE)
        phone.tap("+1")
        phone.scores(0, 5)
        players.expect("+1 1")
        players.look()
        assert_fenced_in(air)

        machine.sh(f"systemctl stop {SERVICE}")
        owner.is_soon_on("Home")
        machine.sh(f"systemctl start {SERVICE}")
        owner.is_soon_on(HOTSPOT_ID)
        crashed = machine.service()
        machine.guest("send_signal", crashed, "SIGKILL")
        machine.ready(after=crashed)
        players.look()
        players.touch("Menu")
        owner.touch("phones")
        assert owner.codes() == (name, password, link)
        air.phone_joins(name, password)
        phone.shows(".warning", "", PATIENCE)
        assert_fenced_in(air)

        owner.touch("phones off", "turn off")
        owner.is_soon_on("Home")
        assert air.profiles() == ["Home"]
        assert "table-companion" not in machine.sh("nft list tables")
        journal += machine.sh(f"journalctl --no-pager; {SERVICE} export; {SERVICE} doctor", None)
        assert "ok   Wi-Fi     on Home" in journal
        for secret in (password, HOME.password[:-1]):
            assert secret not in journal + owner.processes

        machine.cut_power()
        machine.power_on()
        machine.ready()
        machine.booted()
        owner.is_soon_on("Home")
        assert "country GH" in machine.sh("iw reg get")


def test_every_kind_of_network_and_then_uninstalling(players_at):
    def join_and_forget(router, name):
        owner.is_soon_on(name)
        owner.sees_list()
        owner.touch(key_of(router.ssid), "forget")
        machine.until(lambda: not air.profiles())
        owner.sees_list()

    with Machine(images.image("trixie")) as machine:
        owner = Owner(machine, players_at)
        players, air = owner.players, owner.air
        owner.open_wifi_for_the_first_time()
        owner.touch(key_of(CAFE.ssid))
        join_and_forget(CAFE, "-c\\:\\\\f\N{REPLACEMENT CHARACTER}")
        owner.touch("hidden")
        owner.type("attic")
        owner.type(ATTIC.password)
        join_and_forget(ATTIC, "attic")
        owner.touch("hidden")  # By name, since the list's order goes by strength.
        owner.type("Modern")
        owner.type(MODERN.password + "s")
        assert players.reads("header") == "Wrong password for Modern. Try again"
        players.look()
        owner.touch("delete", "done")
        owner.is_soon_on("Modern")
        owner.sees_list()

        as_service = f"runuser -u {SERVICE} -- systemctl --no-ask-password start"
        for unit in ("ssh", *(f"{SERVICE}-country@{code}" for code in ("de", "DEU", "XX"))):
            machine.sh(f"{as_service} {unit}", fails=True)
        assert "country GH" in machine.sh("iw reg get")

        owner.touch("Back", "phones", "hotspot")
        owner.codes()
        before = machine.service()
        assert "Upgraded" in machine.sh(f"cd {CLONE}; ./setup.sh install")
        machine.ready(after=before)
        owner.is_soon_on(HOTSPOT_ID)

        machine.sh(f"cd {CLONE}; ./setup.sh uninstall")
        owner.is_soon_on("Modern")
        assert air.profiles() == ["Modern"]
        assert "table-companion" not in machine.sh("nft list tables")
        assert machine.sh(f"find {ADDED} -name '*{SERVICE}*' 2>/dev/null", fails=None) == ""
        machine.sh(f"test ! -e /var/lib/{SERVICE}/hotspot.json")
