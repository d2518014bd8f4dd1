"""Lets phones in, and passes messages between them and the app, which started this process."""

import asyncio
import logging
import os
import secrets
import socket
import sys
import time
from collections import defaultdict
from contextlib import suppress
from enum import IntEnum
from functools import partial

import msgspec
from aiohttp import WSMsgType, web

from companion.phones import limits
from companion.phones.door import Door
from companion.phones.messages import (
    Asked,
    Hello,
    Joined,
    Listening,
    Online,
    Ping,
    Report,
    Request,
    Update,
)

_decode = msgspec.json.Decoder(Hello | Ping | Request).decode
_ZERO = secrets.randbelow(2**40)  # so that a frame from before a restart never looks recent


class Goodbye(IntEnum):
    """Why a connection is closed. page/link.js has the same numbers."""

    GARBLED = 4000
    UNKNOWN = 4001
    FULL = 4002
    REPLACED = 4003
    TOO_FAST = 4004


class Closing(Exception):
    pass


def _now() -> float:
    return _ZERO + time.monotonic()


def _report(report: Report) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(report) + b"\n")
    sys.stdout.buffer.flush()


def _is_same(ours: str, theirs: str) -> bool:
    return secrets.compare_digest(ours.encode(), theirs.encode())


class Visit:
    """One connection. However slowly it reads, it is owed only the latest view."""

    def __init__(self) -> None:
        self.socket = web.WebSocketResponse(
            timeout=1, autoping=False, compress=False, max_msg_size=limits.LARGEST_MESSAGE
        )
        self.is_due, self.is_owed_a_pong = asyncio.Event(), False

    async def hear(self) -> Hello | Ping | Request:
        message = await self.socket.receive(limits.PATIENCE)
        with suppress(ValueError, RecursionError):
            if message.type is WSMsgType.TEXT:
                heard: Hello | Ping | Request = _decode(message.data)
                return heard
        raise Closing(Goodbye.GARBLED)

    async def say(self, **parts: object) -> None:
        frame = msgspec.json.encode({"at": _now(), **parts})
        async with asyncio.timeout(limits.PATIENCE):
            await self.socket.send_frame(frame, WSMsgType.TEXT)


class Server:
    def __init__(self, update: Update) -> None:
        self.door, self._update = Door(self._talk), update
        self._visits: dict[str, Visit] = {}  # by token
        self._updated = asyncio.Event()
        self._joining = limits.RateLimit(limits.JOINING)
        self._allowances = defaultdict[str, limits.RateLimit](
            partial(limits.RateLimit, limits.MESSAGES)
        )

    def show(self, update: Update) -> None:
        self._update = update
        self._updated.set()
        self._updated.clear()
        for token in self._allowances.keys() - update.phones.keys():
            del self._allowances[token]
        for visit in self._visits.values():
            visit.is_due.set()

    async def _talk(self, request: web.BaseRequest) -> web.StreamResponse:
        visit, goodbye, transport = Visit(), Goodbye.GARBLED, request.transport
        await visit.socket.prepare(request)
        try:
            await visit.say(look=self._update.look)
            token = await self._let_in(await visit.hear())
            self.door.let_stay(request.protocol)
            await self._relay(visit, token)
        except Closing as closing:
            goodbye = closing.args[0]
        except OSError:  # It has gone, or it has run out of time.
            pass
        with suppress(OSError):
            async with asyncio.timeout(1):
                await visit.socket.close(code=goodbye)
        if transport:
            transport.abort()
        return visit.socket

    async def _let_in(self, hello: object) -> str:
        if not isinstance(hello, Hello):
            raise Closing(Goodbye.GARBLED)
        if any(_is_same(token, hello.token) for token in self._update.phones):
            self._count(hello.token)
            return hello.token
        if not _is_same(self._update.code, hello.code):
            raise Closing(Goodbye.UNKNOWN)
        if not self._update.has_room:
            raise Closing(Goodbye.FULL)
        if not self._joining.take():
            raise Closing(Goodbye.TOO_FAST)
        _report(Joined(hello.code, token := secrets.token_urlsafe(16)))
        async with asyncio.timeout(limits.PATIENCE):
            while token not in self._update.phones:
                await self._updated.wait()
        return token

    def _count(self, token: str) -> None:
        if not self._allowances[token].take():
            raise Closing(Goodbye.TOO_FAST)

    async def _relay(self, visit: Visit, token: str) -> None:
        if earlier := self._visits.get(token):
            earlier.is_due.set()
        self._visits[token] = visit
        _report(Online(frozenset(self._visits)))
        tasks = [asyncio.create_task(work(visit, token)) for work in (self._send, self._receive)]
        try:
            await next(asyncio.as_completed(tasks))
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            if self._visits.get(token) is visit:
                del self._visits[token]
                _report(Online(frozenset(self._visits)))

    async def _send(self, visit: Visit, token: str) -> None:
        sent: dict[str, object] = {"look": self._update.look}
        while True:
            visit.is_due.clear()
            update = self._update
            if token not in update.phones:
                raise Closing(Goodbye.UNKNOWN)
            if self._visits.get(token) is not visit:
                raise Closing(Goodbye.REPLACED)
            view: dict[str, object] = {
                "token": token,
                "look": update.look,
                "table": update.table,
                "own": update.phones[token],
            }
            news = {name: part for name, part in view.items() if sent.get(name) != part}
            if news or visit.is_owed_a_pong:
                visit.is_owed_a_pong, sent = False, view
                await visit.say(**news)
            await visit.is_due.wait()

    async def _receive(self, visit: Visit, token: str) -> None:
        while True:
            message = await visit.hear()
            self._count(token)
            if isinstance(message, Request):
                _report(Asked(token, message, not 0 <= _now() - message.at <= limits.LATEST))
            else:
                visit.is_owed_a_pong = True
                visit.is_due.set()


def _listener(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except OSError:  # Something else has that port.
        return socket.create_server((host, 0))


async def serve(host: str, port: int) -> None:
    """Until the app closes our standard input."""
    loop, lines, server = asyncio.get_running_loop(), asyncio.StreamReader(limit=2**24), None
    await loop.connect_read_pipe(lambda: asyncio.StreamReaderProtocol(lines), sys.stdin)
    while (line := await lines.readline()).endswith(b"\n"):
        update = msgspec.json.decode(line, type=Update)
        if server:
            server.show(update)
        else:
            server, listener = Server(update), _listener(host, port)
            await loop.create_server(server.door, sock=listener)
            _report(Listening(listener.getsockname()[1]))
    os._exit(0)  # with no wait for any phone


if __name__ == "__main__":
    os.nice(5)
    logging.disable()  # A bad request would be quoted in the log, and could fill it.
    asyncio.run(serve(sys.argv[1], int(sys.argv[2])))
