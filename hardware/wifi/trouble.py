"""Why Wi-Fi did not do what was asked."""

from enum import Enum

from language import N_, _


class Trouble(Enum):
    """Each value is the sentence that says so."""

    NO_MANAGER = N_("NetworkManager does not answer")
    NO_RADIO = N_("This device has no Wi-Fi radio")
    SWITCHED_OFF = N_("The Wi-Fi radio is blocked until it is switched on")
    BLOCKED = N_("The Wi-Fi radio is blocked by a switch on the hardware")
    NOT_READY = N_("The Wi-Fi radio is not ready")
    DENIED = N_("The app may not set up Wi-Fi. Install it again")
    WRONG_PASSWORD = N_("The password is wrong")
    NOT_FOUND = N_("That network is not in reach")
    NO_ADDRESS = N_("The network gave this device no address")
    NO_HOTSPOT = N_("This radio could not make a network of its own")
    NO_FIREWALL = N_("The firewall for guests did not start. Install the app again")
    OTHER = N_("Wi-Fi is not working ({cause})")


class WifiFailed(Exception):
    """The message says why. It never holds a password."""

    def __init__(self, trouble: Trouble, cause: str = "") -> None:
        super().__init__(_(trouble.value, cause=cause))
        self.trouble = trouble
