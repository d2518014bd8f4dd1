"""Knows what this machine is called, so that a page under any other name is refused."""

import asyncio
import json
import re
import socket
import time
from math import inf

from hardware import system
from hardware.faults import Unusable
from hardware.network import local_addresses

HOST_AND_PORT = re.compile(r"([a-z0-9.-]+)(:[0-9]{1,5})?", re.IGNORECASE | re.ASCII)
LOOPBACK = ("localhost", "127.0.0.1")
ASK_AGAIN = 30  # Avahi may start after us, so its answer is kept for only this many seconds.


def local_name() -> str:
    """Returns the name that ends in ".local", or "" if nothing announces one.

    It is not always the host name: the second "raspberrypi" on a network is "raspberrypi-2".
    """
    options = ("--auto-start=no", "--timeout=1", "--json=short")
    method = ("org.freedesktop.Avahi", "/", "org.freedesktop.Avahi.Server", "GetHostNameFqdn")
    try:
        reply = system.run("busctl", *options, "call", *method)
    except Unusable:
        return ""
    [name] = json.loads(reply)["data"]
    return str(name).lower()


class OwnNames:
    _asking: "asyncio.Task[str]"
    _asked_at = -inf

    async def local_name(self) -> str:
        if time.monotonic() - self._asked_at > ASK_AGAIN:
            self._asked_at = time.monotonic()
            self._asking = asyncio.create_task(asyncio.to_thread(local_name))
        return await asyncio.shield(self._asking)

    async def include(self, host_header: str) -> bool:
        """Says whether a Host header is one of our addresses or names, with any port."""
        parts = HOST_AND_PORT.fullmatch(host_header)
        if not parts:
            return False
        host = parts[1].lower()
        if host in (*LOOPBACK, socket.gethostname().lower(), *local_addresses()):
            return True
        return host == await self.local_name()
