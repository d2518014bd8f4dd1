"""Joins networks, forgets them, and makes the hotspot. Every method may take seconds."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from hardware.wifi import country, profiles
from hardware.wifi.bus import (
    ACTIVE,
    DEVICE,
    MANAGER,
    NOTHING,
    PROFILE,
    PROPERTIES,
    ROOT,
    WIRELESS,
    Bus,
)
from hardware.wifi.networks import Network, Survey
from hardware.wifi.profiles import Profile, value_in
from hardware.wifi.scene import ACTIVATED, DISCONNECTED, FAILED, PREPARING, Scene
from hardware.wifi.trouble import Trouble, WifiFailed

FENCED = Path("/run/table-companion-fenced")  # The firewall names here what it has fenced in.
TO_DISK = 0x1
MADE_WAY = 60  # A connection ends for this reason when another is asked for.
IS_UP = 2  # This is a state of an active connection.

# These are in seconds.
LONGEST_STEP = 120  # NetworkManager gives up on each step of connecting well before this.
LONGEST_WAIT = 15
GLANCE = 0.25

# These are NetworkManager's reasons for a failure.
FAILURES = {
    5: Trouble.NO_ADDRESS,
    7: Trouble.WRONG_PASSWORD,  # It would ask for another, and there is nobody to ask.
    17: Trouble.NO_ADDRESS,
    53: Trouble.NOT_FOUND,
}

# A volatile profile is never written down, and goes when its connection does.
ON_TRIAL = {"persist": ("s", "volatile")}
# The hotspot also ends with our line to the bus, so that not even a crash leaves it behind.
WHILE_WE_RUN = ON_TRIAL | {"bind-activation": ("s", "dbus-client")}


class Radio:
    def __init__(
        self, open_bus: Callable[[], Bus] = Bus, sleep: Callable[[float], None] = time.sleep
    ) -> None:
        self._open_bus = open_bus
        self._sleep = sleep
        self._hotspot: tuple[Bus, str] | None = None  # It has its line, and its connection's path.

    # Looking

    def survey(self) -> Survey:
        try:
            with closing(self._open_bus()) as bus:
                scene = Scene(bus)
                return Survey(scene.trouble, country.country(), scene.networks(), scene.is_busy)
        except WifiFailed as failure:
            is_denied = failure.trouble is Trouble.DENIED
            return Survey(Trouble.DENIED if is_denied else Trouble.NO_MANAGER)

    def scan(self) -> Survey:
        # A radio that cannot scan just now still knows what it last saw.
        with suppress(WifiFailed), closing(self._open_bus()) as bus:
            radio = _ready_scene(bus).radio
            last_scan = bus.get(radio, WIRELESS, "LastScan")
            bus.call(radio, WIRELESS, "RequestScan", "a{sv}", {})
            self._wait_until(lambda: bus.get(radio, WIRELESS, "LastScan") != last_scan)
        return self.survey()

    def _wait_until(self, is_done: Callable[[], bool]) -> bool:
        """Says whether it was done in time."""
        for _glance in range(round(LONGEST_WAIT / GLANCE)):
            if is_done():
                return True
            self._sleep(GLANCE)
        return False

    # Unblocking

    def switch_on(self) -> None:
        with closing(self._open_bus()) as bus:
            if Scene(bus).trouble is Trouble.SWITCHED_OFF:
                bus.call(ROOT, PROPERTIES, "Set", "ssv", MANAGER, "WirelessEnabled", ("b", True))
            on_its_way = (Trouble.SWITCHED_OFF, Trouble.NOT_READY)
            self._wait_until(lambda: Scene(bus).trouble not in on_its_way)

    def set_country(self, code: str) -> None:
        country.set_country(code)
        self.switch_on()

    # Other people's networks

    def join(self, network: Network, password: str) -> None:
        """Stores the network once it has let us in. Until then, what was stored stays as it is."""
        with closing(self._open_bus()) as bus:
            scene = _ready_scene(bus)
            earlier = scene.profiles_for(network.ssid)
            profile = profiles.for_joining(network, password, next(iter(earlier.values()), {}))
            with _suspecting_password(bus, network):
                path, _connection = _try_profile(bus, scene.radio, profile, ON_TRIAL)
            bus.call(path, PROFILE, "Update2", "a{sa{sv}}ua{sv}", {}, TO_DISK, {})
            os.sync()  # NetworkManager does not wait for the card, and people pull the plug.
            for earlier_path in earlier:
                bus.call(earlier_path, PROFILE, "Delete")

    def rejoin(self, network: Network) -> None:
        """Joins a stored network, with its stored password."""
        with closing(self._open_bus()) as bus:
            scene = _ready_scene(bus)
            path = next(iter(scene.profiles_for(network.ssid)), None)
            if path is None:
                raise WifiFailed(Trouble.NOT_FOUND)
            with _suspecting_password(bus, network), bus.watching(scene.radio):
                method = ("ActivateConnection", "ooo")
                [connection] = bus.call(ROOT, MANAGER, *method, path, scene.radio, NOTHING)
                _await(bus, connection)

    def forget(self, network: Network) -> None:
        with closing(self._open_bus()) as bus:
            for path in Scene(bus).profiles_for(network.ssid):
                bus.call(path, PROFILE, "Delete")
        os.sync()

    # Our own network

    def start_hotspot(self, name: str, password: str) -> None:
        """Starts the hotspot, in place of any that is up."""
        self.stop_hotspot()
        self.switch_on()
        bus = self._open_bus()
        try:
            self._hotspot = (bus, self._open_hotspot(bus, profiles.for_hotspot(name, password)))
        except BaseException:
            bus.close()
            raise

    def _open_hotspot(self, bus: Bus, profile: Profile) -> str:
        scene = _ready_scene(bus)
        if not scene.can_be_hotspot:
            raise WifiFailed(Trouble.NO_HOTSPOT)
        try:
            _path, connection = _try_profile(bus, scene.radio, profile, WHILE_WE_RUN)
        except WifiFailed as failure:
            if failure.trouble in (Trouble.NO_MANAGER, Trouble.DENIED):
                raise
            raise WifiFailed(Trouble.NO_HOTSPOT) from None
        if not _is_fenced_in(profile):
            raise WifiFailed(Trouble.NO_FIREWALL)

        applied, version = bus.call(scene.radio, DEVICE, "GetAppliedConnection", "u", 0)
        opened = profiles.with_address(applied)
        bus.call(scene.radio, DEVICE, "Reapply", "a{sa{sv}}tu", opened, version, 0)
        if not self._wait_until(lambda: _has_address(bus, scene.radio)):
            raise WifiFailed(Trouble.NO_HOTSPOT)
        return connection

    def is_hotspot_up(self) -> bool:
        if self._hotspot is None:
            return False
        bus, connection = self._hotspot
        try:
            is_up = bus.get(connection, ACTIVE, "State") == IS_UP
            # After a restart, NetworkManager uses the same paths for other things.
            return bool(is_up and bus.get(connection, ACTIVE, "Id") == profiles.HOTSPOT_ID)
        except WifiFailed:
            return False

    def stop_hotspot(self) -> None:
        """NetworkManager then goes back to a stored network by itself."""
        if self._hotspot:
            bus, _connection = self._hotspot
            bus.close()
        self._hotspot = None


def _ready_scene(bus: Bus) -> Scene:
    scene = Scene(bus)
    if scene.trouble:
        raise WifiFailed(scene.trouble)
    return scene


@contextmanager
def _suspecting_password(bus: Bus, network: Network) -> Iterator[None]:
    """When WPA3 refuses a password, NetworkManager says that the network was not found."""
    try:
        yield
    except WifiFailed as failure:
        if failure.trouble is Trouble.NOT_FOUND:
            heard = Scene(bus).in_reach().get(network.ssid)
            if heard and heard.security.has_password:
                raise WifiFailed(Trouble.WRONG_PASSWORD) from None
        raise


def _try_profile(bus: Bus, radio: str, profile: Profile, terms: object) -> tuple[str, str]:
    """Connects by a new profile. Returns the paths of the profile and of its connection."""
    with bus.watching(radio):
        method = ("AddAndActivateConnection2", "a{sa{sv}}ooa{sv}")
        path, connection, _more = bus.call(ROOT, MANAGER, *method, profile, radio, NOTHING, terms)
        _await(bus, connection)
    return path, connection


def _await(bus: Bus, connection: str) -> None:
    """Follows the radio through the end of any other connection, to the outcome of this one."""
    has_begun = False
    while True:
        state, reason = bus.next_change(LONGEST_STEP)
        if state == PREPARING:
            has_begun = True
        elif reason == MADE_WAY:
            has_begun = False
        elif state == ACTIVATED and bus.get(connection, ACTIVE, "State") == IS_UP:
            return
        elif state < DISCONNECTED:
            raise WifiFailed(Trouble.NOT_READY)
        elif has_begun and state in (FAILED, DISCONNECTED):
            raise WifiFailed(FAILURES.get(reason, Trouble.OTHER), f"NetworkManager: {reason}")


def _is_fenced_in(hotspot: Profile) -> bool:
    try:
        return value_in(hotspot, "connection", "uuid") in FENCED.read_text().split()
    except OSError:
        return False


def _has_address(bus: Bus, radio: str) -> bool:
    addresses = bus.get(radio, DEVICE, "Ip4Config")
    return addresses != NOTHING and bool(bus.get(addresses, f"{MANAGER}.IP4Config", "AddressData"))
