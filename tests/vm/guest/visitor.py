"""Runs in the guest, in the namespaces of air.sh: things to reach, and a phone that tries to."""

import asyncio
import json
import socket
import struct
import sys
from contextlib import suppress

HOTSPOT = "10.42.86.1"
PATIENCE = 4


class Echo(asyncio.DatagramProtocol):
    def connection_made(self, transport):
        self.transport = transport

    def datagram_received(self, data, sender):
        self.transport.sendto(data, sender)


async def listen(*ports):
    """Stands in for SSH and the like, on TCP and UDP, and on IPv4 and IPv6."""
    loop = asyncio.get_running_loop()
    for port in map(int, ports):
        await asyncio.start_server(lambda reader, writer: writer.close(), port=port)
        await loop.create_datagram_endpoint(Echo, local_addr=("0.0.0.0", port))
    await asyncio.Future()


def answers(kind, host, port):
    with suppress(OSError):
        if kind == "tcp":
            socket.create_connection((host, int(port)), PATIENCE).close()
            return True
        with socket.socket(type=socket.SOCK_DGRAM) as asker:
            asker.settimeout(PATIENCE)
            # dnsmasq answers this question about its version itself, and an echo answers anything.
            question = struct.pack("!6H", 1, 0x100, 1, 0, 0, 0) + b"\7version\4bind\0\0\x10\0\3"
            asker.sendto(question, (host, int(port)))
            return bool(asker.recv(512))
    return False


async def reach(*places):
    """Prints those of the places, such as "tcp 10.42.86.1 22", that answer."""
    tries = [asyncio.to_thread(answers, *place.split()) for place in places]
    answered = await asyncio.gather(*tries)
    print(json.dumps([place for place, did in zip(places, answered, strict=True) if did]))


async def pipe(reader, writer):
    with suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
    writer.close()


async def carry(reader, writer):
    """Speaks just enough SOCKS 5 to carry a browser to the hotspot, and nowhere else."""
    try:
        _version, methods = await reader.readexactly(2)
        await reader.readexactly(methods)
        writer.write(b"\5\0")
        *_command, length = await reader.readexactly(5)
        host = (await reader.readexactly(length)).decode()
        (port,) = struct.unpack("!H", await reader.readexactly(2))
        if host != HOTSPOT:
            raise ConnectionRefusedError
        far_reader, far_writer = await asyncio.wait_for(asyncio.open_connection(host, port), 10)
    except (OSError, EOFError):
        writer.close()
        return
    writer.write(b"\5\0\0\1" + bytes(6))
    await asyncio.gather(pipe(reader, far_writer), pipe(far_reader, writer))


async def proxy(port):
    await asyncio.start_server(carry, "10.0.2.15", int(port))
    await asyncio.Future()


if __name__ == "__main__":
    name, *words = sys.argv[1:]
    asyncio.run(globals()[name](*words))
