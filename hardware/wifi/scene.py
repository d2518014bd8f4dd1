"""Reads how Wi-Fi stands at one moment, from NetworkManager's objects."""

from functools import cached_property

from msgspec.structs import replace

from hardware.wifi import profiles
from hardware.wifi.bus import (
    ACCESS_POINT,
    ACTIVE,
    DEVICE,
    MANAGER,
    PROFILE,
    ROOT,
    WIRELESS,
    Bus,
    Properties,
)
from hardware.wifi.networks import Network, Security
from hardware.wifi.profiles import WIFI, Profile, value_in
from hardware.wifi.trouble import Trouble, WifiFailed

# These are states of a device.
DISCONNECTED = 30
PREPARING = 40
ACTIVATED = 100
FAILED = 120

CAN_BE_HOTSPOT = 0x40  # This is one of a radio's capabilities.

# These are an access point's flags.
PRIVACY = 0x1
PSK = 0x100
EAP = 0x200 | 0x2000
SAE = 0x400
OWE = 0x800


def _security_of(point: Properties) -> Security:
    offered = point["WpaFlags"] | point["RsnFlags"]
    if offered & PSK:
        return Security.WPA
    if offered & SAE:
        return Security.WPA3
    if offered & EAP:
        return Security.ENTERPRISE
    if offered & OWE:
        return Security.ENHANCED_OPEN
    if point["Flags"] & PRIVACY:
        return Security.WEP
    return Security.OPEN


def _likeliest_first(network: Network) -> tuple[object, ...]:
    is_out_of_reach = network.strength is None
    weakness = -(network.strength or 0)
    return not network.is_joined, is_out_of_reach, not network.is_stored, weakness, network.ssid


class Scene:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._objects = bus.objects()
        # Of several radios, it is the first that NetworkManager can use.
        radios = self._all(WIRELESS)
        self.radio = min(radios, key=lambda radio: not self._is_ready(radio), default="")

    def _all(self, interface: str) -> dict[str, Properties]:
        return self._objects.get(interface, {})

    def _is_ready(self, radio: str) -> bool:
        return bool(self._all(DEVICE)[radio]["State"] >= DISCONNECTED)

    @property
    def trouble(self) -> Trouble | None:
        manager = self._all(MANAGER).get(ROOT)
        if manager is None:
            return Trouble.NO_MANAGER
        if not self.radio:
            return Trouble.NO_RADIO
        if not manager["WirelessHardwareEnabled"]:
            return Trouble.BLOCKED
        if not manager["WirelessEnabled"]:
            return Trouble.SWITCHED_OFF
        if not self._is_ready(self.radio):
            return Trouble.NOT_READY
        return None

    @property
    def is_busy(self) -> bool:
        return bool(self.radio and self._all(DEVICE)[self.radio]["State"] > DISCONNECTED)

    @property
    def can_be_hotspot(self) -> bool:
        return bool(self._all(WIRELESS)[self.radio]["WirelessCapabilities"] & CAN_BE_HOTSPOT)

    @cached_property
    def _profiles(self) -> dict[str, Profile]:
        """Returns the profiles for joining, by their paths. They come without their passwords."""
        found = {}
        for path in self._all(PROFILE):
            try:
                [profile] = self._bus.call(path, PROFILE, "GetSettings")
            except WifiFailed:  # It has just gone, or is another user's.
                continue
            if profiles.is_for_joining(profile):
                found[path] = profile
        return found

    def profiles_for(self, ssid: bytes) -> dict[str, Profile]:
        """Returns a network's profiles by their paths, with the last used first."""
        found = [
            (path, profile)
            for path, profile in self._profiles.items()
            if value_in(profile, WIFI, "ssid") == ssid
        ]
        found.sort(key=lambda pair: value_in(pair[1], "connection", "timestamp") or 0, reverse=True)
        return dict(found)

    def networks(self) -> tuple[Network, ...]:
        """Returns each network that is in reach or stored, once."""
        networks = self.in_reach()
        joined = self._joined_ssid()
        for profile in self._profiles.values():
            ssid = value_in(profile, WIFI, "ssid")
            out_of_reach = Network(ssid, profiles.security_of(profile))
            networks[ssid] = replace(
                networks.get(ssid, out_of_reach),
                is_stored=True,
                is_joined=ssid == joined,
                is_hidden=bool(value_in(profile, WIFI, "hidden")),
            )
        return tuple(sorted(networks.values(), key=_likeliest_first))

    def in_reach(self) -> dict[bytes, Network]:
        """Where access points share a name, the strongest speaks for them."""
        if self.trouble:
            return {}
        seen = self._all(WIRELESS)[self.radio]["AccessPoints"]
        points = [point for path, point in self._all(ACCESS_POINT).items() if path in seen]
        networks = {}
        for point in sorted(points, key=lambda point: point["Strength"]):
            ssid = point["Ssid"]
            has_name = any(ssid)  # A hidden network sends no name, or one of zeros.
            is_heard = point["LastSeen"] >= 0  # Our own hotspot is listed too, but never heard.
            if has_name and is_heard:
                networks[ssid] = Network(ssid, _security_of(point), point["Strength"])
        return networks

    def _joined_ssid(self) -> bytes | None:
        device = self._all(DEVICE).get(self.radio)
        if device is None or device["State"] != ACTIVATED:
            return None
        active = self._all(ACTIVE).get(device["ActiveConnection"], {})
        profile = self._profiles.get(active.get("Connection", ""), {})
        ssid: bytes | None = value_in(profile, WIFI, "ssid")
        return ssid
