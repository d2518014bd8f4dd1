"""NetworkManager's profiles. Each value in one comes with its D-Bus type."""

from typing import Any
from uuid import uuid4

from hardware.wifi.networks import HOTSPOT_ADDRESS, Network, Security

Profile = dict[str, dict[str, tuple[str, Any]]]

WIFI = "802-11-wireless"
SECURITY = "802-11-wireless-security"
HOTSPOT_ID = "Table Companion hotspot for phones"  # The firewall knows the hotspot by it.
KEY_MANAGEMENT = {Security.ENHANCED_OPEN: "owe", Security.WPA: "wpa-psk", Security.WPA3: "sae"}
PMF_OFF = 1
ISOLATED = 1


def value_in(profile: Profile, section: str, key: str) -> Any:
    _type, value = profile.get(section, {}).get(key, ("", None))
    return value


def is_for_joining(profile: Profile) -> bool:
    """Says whether it joins a Wi-Fi network, and does not make one."""
    return WIFI in profile and value_in(profile, WIFI, "mode") in (None, "infrastructure")


def security_of(profile: Profile) -> Security:
    key_management = value_in(profile, SECURITY, "key-mgmt")
    if key_management is None:
        return Security.OPEN
    if key_management == "none":
        return Security.WEP
    for security, name in KEY_MANAGEMENT.items():
        if name == key_management:
            return security
    return Security.ENTERPRISE


def for_joining(network: Network, password: str, earlier: Profile) -> Profile:
    """Returns a new profile. It keeps what else an earlier one had, such as a fixed address."""
    profile = {section: dict(values) for section, values in earlier.items()}
    connection = profile.setdefault("connection", {"id": ("s", network.name)})
    connection["uuid"] = ("s", str(uuid4()))
    connection["type"] = ("s", WIFI)
    wifi = profile.setdefault(WIFI, {})
    wifi["ssid"] = ("ay", network.ssid)
    if network.is_hidden:
        wifi["hidden"] = ("b", True)

    wifi.pop("security", None)
    profile.pop(SECURITY, None)
    profile.pop("802-1x", None)
    if network.security.has_password and not password:  # A hidden network may turn out open.
        return profile
    if network.security in KEY_MANAGEMENT:
        profile[SECURITY] = {"key-mgmt": ("s", KEY_MANAGEMENT[network.security])}
    if network.security.has_password:
        profile[SECURITY]["psk"] = ("s", password)
    return profile


def for_hotspot(name: str, password: str) -> Profile:
    """Returns the hotspot without an address, so that nobody reaches anything through it yet."""
    return {
        "connection": {
            "id": ("s", HOTSPOT_ID),
            "uuid": ("s", str(uuid4())),
            "type": ("s", WIFI),
            "autoconnect": ("b", False),
        },
        WIFI: {
            "ssid": ("ay", name.encode()),
            "mode": ("s", "ap"),
            "band": ("s", "bg"),
            "ap-isolation": ("i", ISOLATED),
        },
        # The Pi's chip is reported to fail with anything newer or older than plain WPA2.
        SECURITY: {
            "key-mgmt": ("s", "wpa-psk"),
            "psk": ("s", password),
            "proto": ("as", ["rsn"]),
            "pairwise": ("as", ["ccmp"]),
            "group": ("as", ["ccmp"]),
            "pmf": ("i", PMF_OFF),
        },
        "ipv4": {"method": ("s", "disabled")},
        "ipv6": {"method": ("s", "disabled")},
    }


def with_address(hotspot: Profile) -> Profile:
    """Returns the hotspot with its address, and with DHCP and DNS for its guests."""
    address = {"address": ("s", HOTSPOT_ADDRESS), "prefix": ("u", 24)}
    return hotspot | {"ipv4": {"method": ("s", "shared"), "address-data": ("aa{sv}", [address])}}
