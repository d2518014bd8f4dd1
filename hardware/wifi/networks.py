"""What the radio can see. A network's name is a stranger's bytes, which need not be text."""

import re
import unicodedata
from enum import Enum, auto

from msgspec import Struct

from hardware.wifi.trouble import Trouble

LONGEST_SSID = 32  # These three are in bytes.
SHORTEST_PASSWORD = 8
LONGEST_PASSWORD = 63
RAW_KEY = re.compile("[0-9A-Fa-f]{64}")  # It may stand in for a password.
HOTSPOT_ADDRESS = "10.42.86.1"  # The firewall names it too.


class Security(Enum):
    OPEN = auto()
    ENHANCED_OPEN = auto()  # It is encrypted, but has no password.
    WPA = auto()  # This covers WPA2, and a network that offers WPA3 beside it.
    WPA3 = auto()
    WEP = auto()
    ENTERPRISE = auto()

    @property
    def has_password(self) -> bool:
        return self in (Security.WPA, Security.WPA3)


class Network(Struct, frozen=True):
    ssid: bytes
    security: Security = Security.WPA
    strength: int | None = None  # It runs from 0 to 100, and is None out of reach.
    is_stored: bool = False
    is_joined: bool = False
    is_hidden: bool = False

    @property
    def name(self) -> str:
        """Returns the name with nothing in it that could steer a screen or a terminal."""
        text = self.ssid.decode(errors="replace")
        name = "".join("?" if _is_unsafe(letter) else letter for letter in text)
        return name if name.strip() else f"“{name}”"


def _is_unsafe(letter: str) -> bool:
    """Controls, line breaks and marks that turn the direction of writing are unsafe."""
    return unicodedata.category(letter) in ("Cc", "Cf", "Zl", "Zp")


class Survey(Struct, frozen=True):
    """Says how the radio is, and what it sees."""

    trouble: Trouble | None = None
    country: str = ""  # It is a code such as "DE", and is empty until one is set.
    networks: tuple[Network, ...] = ()
    is_busy: bool = False  # The radio is on a network, is joining one, or is a hotspot.

    @property
    def joined(self) -> Network | None:
        return next((network for network in self.networks if network.is_joined), None)

    @property
    def needs_country(self) -> bool:
        has_radio = self.trouble not in (Trouble.NO_MANAGER, Trouble.NO_RADIO, Trouble.DENIED)
        return has_radio and not self.country
