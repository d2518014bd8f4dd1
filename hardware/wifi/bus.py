"""A line to NetworkManager over D-Bus, on which names are bytes and passwords stay unseen."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from jeepney import DBusAddress, DBusErrorResponse, MatchRule, message_bus, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from hardware.wifi.trouble import Trouble, WifiFailed

MANAGER = "org.freedesktop.NetworkManager"
DEVICE = f"{MANAGER}.Device"
WIRELESS = f"{DEVICE}.Wireless"
ACCESS_POINT = f"{MANAGER}.AccessPoint"
ACTIVE = f"{MANAGER}.Connection.Active"
PROFILE = f"{MANAGER}.Settings.Connection"
PROPERTIES = "org.freedesktop.DBus.Properties"
OBJECTS = "org.freedesktop.DBus.ObjectManager"
ROOT = "/org/freedesktop/NetworkManager"
NOTHING = "/"  # This path stands for no object.
PATIENCE = 25  # A call has so many seconds.

# These are the last words of errors' names.
TROUBLES = {
    "ServiceUnknown": Trouble.NO_MANAGER,
    "NameHasNoOwner": Trouble.NO_MANAGER,
    "NoReply": Trouble.NO_MANAGER,
    "AccessDenied": Trouble.DENIED,
    "PermissionDenied": Trouble.DENIED,
}

Properties = dict[str, Any]


@contextmanager
def _in_our_words() -> Iterator[None]:
    try:
        yield
    except OSError:
        raise WifiFailed(Trouble.NO_MANAGER) from None
    except DBusErrorResponse as error:
        # Its text could quote what was sent, so only its name is passed on.
        name = error.name.split(".")[-1]
        raise WifiFailed(TROUBLES.get(name, Trouble.OTHER), name) from None


class Bus:
    def __init__(self) -> None:
        self._changes: deque[Any] = deque()
        with _in_our_words():
            self._line = open_dbus_connection("SYSTEM", auth_timeout=PATIENCE)

    def close(self) -> None:
        self._line.close()

    def call(self, path: str, interface: str, method: str, types: str = "", *values: object) -> Any:
        """Returns the values of the reply. `types` is the D-Bus signature of those sent."""
        address = DBusAddress(path, MANAGER, interface)
        return self._send(new_method_call(address, method, types or None, values))

    def _send(self, message: object) -> Any:
        with _in_our_words():
            return unwrap_msg(self._line.send_and_get_reply(message, timeout=PATIENCE))

    def get(self, path: str, interface: str, name: str) -> Any:
        [(_type, value)] = self.call(path, PROPERTIES, "Get", "ss", interface, name)
        return value

    def objects(self) -> dict[str, dict[str, Properties]]:
        """Returns everything as it is at one moment, by its interface and then by its path."""
        [everything] = self.call("/org/freedesktop", OBJECTS, "GetManagedObjects")
        objects: dict[str, dict[str, Properties]] = {}
        for path, interfaces in everything.items():
            for interface, typed in interfaces.items():
                properties = {name: value for name, (_type, value) in typed.items()}
                objects.setdefault(interface, {})[path] = properties
        return objects

    @contextmanager
    def watching(self, device: str) -> Iterator[None]:
        """Keeps each change of the device's state, since the reason for one is soon overwritten."""
        rule = MatchRule(type="signal", path=device, interface=DEVICE, member="StateChanged")
        self._changes.clear()
        with self._line.filter(rule, queue=self._changes):
            self._send(message_bus.AddMatch(rule))
            yield
            self._send(message_bus.RemoveMatch(rule))

    def next_change(self, seconds: float) -> tuple[int, int]:
        """Returns the watched device's next state, and the reason for it."""
        with _in_our_words():
            change = self._line.recv_until_filtered(self._changes, timeout=seconds)
        state, _state_before, reason = change.body
        return state, reason
