"""Stands for bad Wi-Fi between one phone and the server, both on loopback."""

import asyncio
import contextlib
import threading
import time


class Relay:
    def __init__(self, server_address, source="127.0.0.1"):
        """The server sees the phone at `source`, since it limits each address."""
        self.server_port = int(server_address.rpartition(":")[2])
        self._source = source
        self.delay = lambda: 0  # It gives the seconds for each piece on the page's socket.
        self.blocks_sockets = False
        self._writers = set()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._listener = self._run(asyncio.start_server(self._carry, "127.0.0.1", 0))
        _host, port = self._listener.sockets[0].getsockname()
        self.address = f"127.0.0.1:{port}"

    def _run(self, job):
        return asyncio.run_coroutine_threadsafe(job, self._loop).result()

    def cut(self):
        """Drops the page's socket, with whatever is on its way."""
        self._loop.call_soon_threadsafe(self._cut)

    def _cut(self):
        for writer in self._writers:
            writer.transport.abort()
        self._writers.clear()

    def close(self):
        self._run(self._end())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _end(self):
        self._listener.close()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)

    async def _carry(self, from_phone, to_phone):
        with contextlib.closing(to_phone), contextlib.suppress(OSError, asyncio.CancelledError):
            opening = await from_phone.read(2**16)
            is_socket = opening.startswith(b"GET /play ")
            if is_socket and self.blocks_sockets:
                return
            from_server, to_server = await asyncio.open_connection(
                "127.0.0.1", self.server_port, local_addr=(self._source, 0)
            )
            if is_socket:
                self._writers |= {to_phone, to_server}
            to_server.write(opening)
            await asyncio.gather(
                self._pass_on(from_phone, to_server, is_socket),
                self._pass_on(from_server, to_phone, is_socket),
            )

    async def _pass_on(self, reader, writer, is_delayed):
        """Delays each piece, and keeps their order, as TCP does."""
        on_the_way = asyncio.Queue()
        delivering = asyncio.create_task(_deliver(on_the_way, writer))
        with contextlib.suppress(OSError):
            while piece := await reader.read(2**16):
                delay = self.delay() if is_delayed else 0
                on_the_way.put_nowait((time.monotonic() + delay, piece))
        on_the_way.put_nowait(None)
        await delivering


async def _deliver(on_the_way, writer):
    with contextlib.closing(writer):
        while parcel := await on_the_way.get():
            due, piece = parcel
            await asyncio.sleep(due - time.monotonic())
            if not writer.is_closing():
                writer.write(piece)
