"""Stands in for NetworkManager at the bus, so that the app's own radio code runs in tests.

tests/vm/test_wifi.py runs the same code against the real one.
"""

from contextlib import contextmanager
from itertools import count
from typing import NamedTuple
from unittest.mock import Mock, patch

from hardware.wifi import bus, country, radio
from hardware.wifi.bus import ACCESS_POINT, ACTIVE, DEVICE, MANAGER, PROFILE, ROOT, WIRELESS
from hardware.wifi.profiles import SECURITY, WIFI, value_in
from hardware.wifi.trouble import Trouble, WifiFailed
from hardware.wifi.worker import outcome_of

RADIO = "/radio"
# Each kind of network has its access point's Flags and RsnFlags, and its profile's key-mgmt.
KINDS = {
    "open": (0, 0, None),
    "owe": (1, 0x888, "owe"),
    "wep": (1, 0, "none"),
    "wpa2": (1, 0x188, "wpa-psk"),
    "mixed": (1, 0x588, "wpa-psk"),
    "wpa3": (1, 0x488, "sae"),
    "enterprise": (1, 0x288, "wpa-eap"),
}


class Router(NamedTuple):
    ssid: bytes
    password: str | None = None
    kind: str = "wpa2"
    strength: int = 100
    is_hidden: bool = False


HOME = Router(b"Home", "our secret")


def key_of(ssid):
    """Returns the id of a network's key in the list."""
    return f"network {ssid.hex()}"


class PretendManager:
    def __init__(self, *routers, country="DE"):
        self.routers = list(routers)
        self.country = country
        self.is_running = True
        self.has_radio = True
        self.is_switched_on = True
        self.is_blocked = False
        self.can_be_hotspot = True
        self.has_firewall = True
        self.profiles = {}  # The keys are paths.
        self.on_disk = set()
        self.active = None  # This is the path of the profile in use.
        self.bound_to = None  # The connection ends when this line closes.
        self.scans = 0
        self._numbers = count()
        self._radio = radio.Radio(self._open_line, sleep=lambda seconds: None)

    # What a test does and sees

    def run(self, errand):
        with (
            patch.object(country, "country", lambda: self.country),
            patch.object(country, "set_country", lambda code: setattr(self, "country", code)),
            patch("os.sync"),
            patch.object(radio, "FENCED", Mock(read_text=self._fenced)),
        ):
            return outcome_of(errand, self._radio)

    def store(self, router, **sections):
        """Stores a network as another tool would have, and joins it if there is no other."""
        profile = {
            "connection": {"id": ("s", "preconfigured")},
            WIFI: {"ssid": ("ay", router.ssid)},
        }
        if key_management := KINDS[router.kind][2]:
            profile[SECURITY] = {"key-mgmt": ("s", key_management), "psk": ("s", router.password)}
        self.on_disk.add(self._add(profile | sections))
        self._connect_by_itself()
        return self

    def end_app(self):
        """The app's lines close with its process."""
        self._radio.stop_hotspot()

    def drop(self):
        if self.active not in self.on_disk:
            self.profiles.pop(self.active, None)
        self.active = None
        self.bound_to = None

    @property
    def stored(self):
        """Returns the name and the password of every profile."""
        return [
            (value_in(profile, WIFI, "ssid"), value_in(profile, SECURITY, "psk"))
            for profile in self.profiles.values()
        ]

    @property
    def joined(self):
        if self.active and not self.hotspot:
            return value_in(self.profiles[self.active], WIFI, "ssid")
        return None

    @property
    def hotspot(self):
        """Returns its name and its password, if it is up and has an address."""
        profile = self.profiles.get(self.active, {})
        if value_in(profile, "ipv4", "method") != "shared":
            return None
        return value_in(profile, WIFI, "ssid").decode(), value_in(profile, SECURITY, "psk")

    # What NetworkManager does

    def _open_line(self):
        if not self.is_running:
            raise WifiFailed(Trouble.NO_MANAGER)
        return Line(self)

    def _fenced(self):
        if not self.has_firewall:
            raise FileNotFoundError
        return value_in(self.profiles[self.active], "connection", "uuid")

    def _add(self, profile):
        path = f"/profile/{next(self._numbers)}"
        self.profiles[path] = profile
        return path

    def _reason_against(self, profile):
        if value_in(profile, WIFI, "mode") == "ap":
            return None
        for router in self.routers:
            is_found = not router.is_hidden or value_in(profile, WIFI, "hidden")
            is_same_kind = KINDS[router.kind][2] == value_in(profile, SECURITY, "key-mgmt")
            if router.ssid == value_in(profile, WIFI, "ssid") and is_found and is_same_kind:
                if router.password == value_in(profile, SECURITY, "psk"):
                    return None
                return 53 if router.kind == "wpa3" else 7
        return 53

    def _connect_by_itself(self):
        for path in self.on_disk:
            if self.active is None and not self._reason_against(self.profiles[path]):
                self.active = path

    def activate(self, path):
        """Returns the radio's changes of state, each with its reason."""
        changes = [(110, 60), (30, 60)] if self.active else []
        self.drop()
        self.active = path
        if reason := self._reason_against(self.profiles[path]):
            self.disconnect()
            return [*changes, (40, 0), (120, reason), (30, 0)]
        return [*changes, (40, 0), (100, 0)]

    def disconnect(self):
        self.drop()
        self._connect_by_itself()

    def objects(self):
        switches = {
            "WirelessEnabled": self.is_switched_on,
            "WirelessHardwareEnabled": not self.is_blocked,
        }
        objects = {MANAGER: {ROOT: switches}, PROFILE: dict.fromkeys(self.profiles)}
        if not self.has_radio:
            return objects
        points = {f"/point/{n}": _access_point(router) for n, router in enumerate(self.routers)}
        state = 100 if self.active else 30
        if self.is_blocked or not self.is_switched_on:
            state = 20
        abilities = 0x40 if self.can_be_hotspot else 0
        return objects | {
            DEVICE: {RADIO: {"State": state, "ActiveConnection": "/active"}},
            WIRELESS: {RADIO: {"AccessPoints": list(points), "WirelessCapabilities": abilities}},
            ACCESS_POINT: points,
            ACTIVE: {"/active": {"Connection": self.active}},
        }


def _access_point(router):
    flags, rsn_flags, _key_management = KINDS[router.kind]
    return {
        "Ssid": b"" if router.is_hidden else router.ssid,
        "Strength": router.strength,
        "LastSeen": 1,
        "Flags": flags,
        "WpaFlags": 0,
        "RsnFlags": rsn_flags,
    }


class Line:
    """Has the methods of hardware.wifi.bus.Bus."""

    def __init__(self, manager):
        self.manager = manager
        self.objects = manager.objects
        self.changes = []

    def close(self):
        if self.manager.bound_to is self:
            self.manager.disconnect()

    @contextmanager
    def watching(self, device):
        yield

    def next_change(self, seconds):
        return self.changes.pop(0)

    def get(self, path, interface, name):
        manager = self.manager
        profile = manager.profiles.get(manager.active, {})
        return {
            "LastScan": manager.scans,
            "State": 2 if manager.active else 4,
            "Id": value_in(profile, "connection", "id"),
            "Ip4Config": "/addresses" if manager.hotspot else bus.NOTHING,
            "AddressData": ["an address"],
        }[name]

    def call(self, path, interface, method, types="", *values):
        manager = self.manager
        match method, values:
            case "GetSettings", _:
                profile = {name: dict(part) for name, part in manager.profiles[path].items()}
                profile.get(SECURITY, {}).pop("psk", None)
                return [profile]
            case "AddAndActivateConnection2", (profile, _radio, _point, terms):
                assert terms["persist"] == ("s", "volatile")
                added = manager._add(profile)
                self.changes = manager.activate(added)
                if "bind-activation" in terms:
                    manager.bound_to = self
                return added, "/active", {}
            case "ActivateConnection", (stored, _radio, _point):
                self.changes = manager.activate(stored)
                return ["/active"]
            case "GetAppliedConnection", _:
                return manager.profiles[manager.active], 1
            case "Reapply", (profile, _version, _flags):
                manager.profiles[manager.active] = profile
            case "Update2", _:
                manager.on_disk.add(path)
            case "Delete", _:
                manager.on_disk.discard(path)
                del manager.profiles[path]
                if manager.active == path:
                    manager.disconnect()
            case "RequestScan", _:
                manager.scans += 1
            case "Set", (_interface, "WirelessEnabled", (_type, is_on)):
                manager.is_switched_on = is_on
            case _:
                raise AssertionError(method)
        return []
