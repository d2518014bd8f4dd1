"""Where this machine can be reached on a local network."""

import fcntl
import socket
import struct
from contextlib import suppress
from ipaddress import IPv4Address

SIOCGIFFLAGS = 0x8913
SIOCGIFADDR = 0x8915
IFF_LOOPBACK = 0x8
IFF_RUNNING = 0x40

# These are three views of C's `struct ifreq`. Each "x" is a byte that is passed over.
_NAME = struct.Struct("40s")
_FLAGS = struct.Struct("16xH")
_ADDRESS = struct.Struct("20x4s")


def local_addresses() -> list[str]:
    """Lists this machine's local addresses, with Wi-Fi first.

    Each interface is asked, since a hotspot has no route to anywhere.
    """
    addresses = []
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as asker:
        for name in _interfaces():
            request = _NAME.pack(name.encode())
            with suppress(OSError):  # It has no address.
                (flags,) = _FLAGS.unpack_from(fcntl.ioctl(asker, SIOCGIFFLAGS, request))
                (packed,) = _ADDRESS.unpack_from(fcntl.ioctl(asker, SIOCGIFADDR, request))
                address = IPv4Address(packed)
                if flags & IFF_RUNNING and not flags & IFF_LOOPBACK and not address.is_global:
                    addresses.append(str(address))
    return addresses


def _interfaces() -> list[str]:
    names = [name for _index, name in socket.if_nameindex()]
    wireless = [name for name in names if name.startswith("wl")]
    others = [name for name in names if name not in wireless]
    return wireless + others
