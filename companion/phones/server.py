"""Lets phones in, and passes messages between them and the app, which started this process."""

import asyncio
import logging
import os
import secrets
import socket
import sys
import time
from contextlib import suppress
from enum import IntEnum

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

LARGEST_UPDATE = 2**24  # This is in bytes.
GOODBYE_SECONDS = 1
CLOCK_SLACK = 1  # A phone's reckoning of our clock may be this many seconds fast.
ANY_FREE_PORT = 0

FromPhone = Hello | Ping | Request

_decode = msgspec.json.Decoder(FromPhone).decode


class Goodbye(IntEnum):
    """Says why a connection is closed. page/link.js has the same numbers."""

    GARBLED = 4000
    UNKNOWN = 4001
    FULL = 4002
    REPLACED = 4003
    TOO_FAST = 4004
    REMOVED = 4005
    TURNED_OFF = 4006


class Closing(Exception):
    """Ends a visit, with the reason that the phone is told."""

    def __init__(self, goodbye: Goodbye) -> None:
        super().__init__(goodbye)
        self.goodbye = goodbye


def _is_late(request: Request) -> bool:
    age = time.monotonic() - request.at
    return not -CLOCK_SLACK <= age <= limits.LATEST


def _report(report: Report) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(report) + b"\n")
    sys.stdout.buffer.flush()


def _is_same_secret(ours: str, theirs: str) -> bool:
    return secrets.compare_digest(ours.encode(), theirs.encode())


class Visit:
    """A visit is one connection. However slowly it reads, it is owed only the latest view."""

    def __init__(self) -> None:
        self.socket = web.WebSocketResponse(
            timeout=GOODBYE_SECONDS,
            autoping=False,
            compress=False,
            max_msg_size=limits.LARGEST_MESSAGE,
        )
        self.opened_at = time.monotonic()
        self.wake_sender = asyncio.Event()
        self.is_owed_a_pong = False

    async def hear(self) -> FromPhone:
        message = await self.socket.receive(limits.PATIENCE)
        if message.type is WSMsgType.TEXT:
            with suppress(ValueError, RecursionError):
                heard: FromPhone = _decode(message.data)
                return heard
        raise Closing(Goodbye.GARBLED)

    async def say(self, **parts: object) -> None:
        frame = msgspec.json.encode({"at": time.monotonic(), **parts})
        async with asyncio.timeout(limits.PATIENCE):
            await self.socket.send_frame(frame, WSMsgType.TEXT)

    async def close(self, goodbye: Goodbye) -> None:
        with suppress(OSError):
            async with asyncio.timeout(GOODBYE_SECONDS):
                await self.socket.close(code=goodbye)


class Server:
    def __init__(self, update: Update) -> None:
        self.door = Door(self._talk, lambda: self._update.look)
        self._update = update
        self._updated = asyncio.Event()
        self._joining_limit = limits.RateLimit(limits.JOINING)
        self._joining: set[str] = set()  # These tokens wait for the app to admit them.
        self._talks: set[asyncio.Task[object]] = set()
        # The keys of these two are tokens.
        self._visits: dict[str, Visit] = {}
        self._message_limits: dict[str, limits.RateLimit] = {}

    def show(self, update: Update) -> None:
        self._update = update
        # This wakes only those who are waiting now.
        self._updated.set()
        self._updated.clear()
        for dropped in self._message_limits.keys() - update.phones.keys():
            del self._message_limits[dropped]
        for visit in self._visits.values():
            visit.wake_sender.set()

    async def finish_goodbyes(self) -> None:
        if self._talks:
            await asyncio.wait(self._talks, timeout=2 * GOODBYE_SECONDS)

    async def _talk(self, request: web.BaseRequest) -> web.StreamResponse:
        talk = asyncio.create_task(self._see_through(request))
        self._talks.add(talk)
        talk.add_done_callback(self._talks.discard)
        return await talk

    async def _see_through(self, request: web.BaseRequest) -> web.StreamResponse:
        """Sees one visit through, from its hello to its goodbye."""
        visit = Visit()
        transport = request.transport
        goodbye = Goodbye.GARBLED
        await visit.socket.prepare(request)
        try:
            await visit.say()
            hello = await visit.hear()
            token = await self._let_in(visit, hello)
            self.door.cancel_deadline(request.protocol)
            await self._relay(visit, token)
        except Closing as closing:
            goodbye = closing.goodbye
        except OSError:
            pass  # The phone has gone, or it has run out of time.
        await visit.close(goodbye)
        if transport:
            transport.abort()
        return visit.socket

    # Letting in

    async def _let_in(self, visit: Visit, hello: FromPhone) -> str:
        """Returns the phone's token, which is a new one if it came with the code."""
        if not isinstance(hello, Hello):
            raise Closing(Goodbye.GARBLED)
        known = [*self._update.phones, *self._update.removed]
        if any(_is_same_secret(token, hello.token) for token in known):
            await self._see_off_if_due(visit, hello.token)
            self._count_message(hello.token)
            return hello.token
        return await self._join(hello.code)

    async def _see_off_if_due(self, visit: Visit, token: str) -> None:
        """Ends the visit of a phone that may not stay, but first tells it which taps counted."""
        update = self._update
        if token in update.removed:
            await visit.say(own=update.removed[token])
            raise Closing(Goodbye.REMOVED)
        if token not in update.phones:
            raise Closing(Goodbye.UNKNOWN)
        if update.is_last:
            await visit.say(own=update.phones[token])
            raise Closing(Goodbye.TURNED_OFF)

    async def _join(self, code: str) -> str:
        """Returns a new token, once the app has added it to the party."""
        self._check_welcome(code)
        if not self._joining_limit.take():
            raise Closing(Goodbye.TOO_FAST)
        token = secrets.token_urlsafe(16)
        self._joining.add(token)
        try:
            # A phone that counts as online cannot be made to give way to the next.
            self._report_online()
            _report(Joined(code, token))
            await self._wait_for_admission(token, code)
        finally:
            self._joining.discard(token)
            if token not in self._update.phones:
                self._report_online()
        return token

    async def _wait_for_admission(self, token: str, code: str) -> None:
        async with asyncio.timeout(limits.PATIENCE):
            while token not in self._update.phones:
                self._check_welcome(code)  # Another phone may have taken the last place.
                await self._updated.wait()

    def _check_welcome(self, code: str) -> None:
        if not _is_same_secret(self._update.code, code):
            raise Closing(Goodbye.UNKNOWN)
        if self._update.is_last:
            raise Closing(Goodbye.TURNED_OFF)
        if not self._update.has_room:
            raise Closing(Goodbye.FULL)

    def _count_message(self, token: str) -> None:
        if token not in self._message_limits:
            self._message_limits[token] = limits.RateLimit(limits.MESSAGES)
        if not self._message_limits[token].take():
            raise Closing(Goodbye.TOO_FAST)

    # Passing messages

    async def _relay(self, visit: Visit, token: str) -> None:
        """Sends and receives until either fails, and raises what ended it."""
        self._arrive(visit, token)
        tasks = [
            asyncio.create_task(self._keep_sending(visit, token)),
            asyncio.create_task(self._keep_receiving(visit, token)),
        ]
        try:
            first_to_end = next(asyncio.as_completed(tasks))
            await first_to_end
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            self._depart(visit, token)

    def _arrive(self, visit: Visit, token: str) -> None:
        other = self._visits.get(token)
        if other and other.opened_at > visit.opened_at:
            # This hello was slow, and the phone has since connected again.
            raise Closing(Goodbye.REPLACED)
        if other:
            other.wake_sender.set()  # It will find that it has been replaced.
        self._visits[token] = visit
        self._report_online()

    def _depart(self, visit: Visit, token: str) -> None:
        if self._visits.get(token) is visit:
            del self._visits[token]
            self._report_online()

    def _report_online(self) -> None:
        _report(Online(frozenset([*self._visits, *self._joining])))

    async def _keep_sending(self, visit: Visit, token: str) -> None:
        """Sends the parts of the view that have changed. A frame with none serves as a pong."""
        sent: dict[str, object] = {}
        while True:
            visit.wake_sender.clear()
            if self._visits.get(token) is not visit:
                raise Closing(Goodbye.REPLACED)
            await self._see_off_if_due(visit, token)
            view = self._view_for(token)
            news = {name: part for name, part in view.items() if sent.get(name) != part}
            if news or visit.is_owed_a_pong:
                visit.is_owed_a_pong = False
                sent = view
                await visit.say(**news)
            await visit.wake_sender.wait()

    def _view_for(self, token: str) -> dict[str, object]:
        return {
            "token": token,
            "look": self._update.look,
            "table": self._update.table,
            "own": self._update.phones[token],
        }

    async def _keep_receiving(self, visit: Visit, token: str) -> None:
        while True:
            message = await visit.hear()
            self._count_message(token)
            if isinstance(message, Request):
                _report(Asked(token, message, _is_late(message)))
            else:
                visit.is_owed_a_pong = True
                visit.wake_sender.set()


def _listener(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except OSError:  # Something else has that port.
        return socket.create_server((host, ANY_FREE_PORT))


async def _listen(server: Server, host: str, port: int) -> asyncio.Server:
    listener = _listener(host, port)
    listening = await asyncio.get_running_loop().create_server(server.door, sock=listener)
    _address, port_in_use = listener.getsockname()
    _report(Listening(port_in_use))
    return listening


async def _standard_input() -> asyncio.StreamReader:
    reader = asyncio.StreamReader(limit=LARGEST_UPDATE)
    protocol = asyncio.StreamReaderProtocol(reader)
    await asyncio.get_running_loop().connect_read_pipe(lambda: protocol, sys.stdin)
    return reader


async def _next_update(from_app: asyncio.StreamReader) -> Update:
    line = await from_app.readline()
    if not line.endswith(b"\n"):
        os._exit(0)  # The app has gone, and an ordinary exit would wait for the phones.
    return msgspec.json.decode(line, type=Update)


async def serve(host: str, port: int) -> None:
    """Serves from the app's first update until its last."""
    from_app = await _standard_input()
    update = await _next_update(from_app)
    server = Server(update)
    listening = await _listen(server, host, port)
    while not update.is_last:
        update = await _next_update(from_app)
        server.show(update)
    listening.close()  # Phones may be turned on again at once, and want the same port.
    await server.finish_goodbyes()
    os._exit(0)


if __name__ == "__main__":
    os.nice(5)
    logging.disable()  # A bad request would be quoted in the log, and could fill it.
    asyncio.run(serve(host=sys.argv[1], port=int(sys.argv[2])))
