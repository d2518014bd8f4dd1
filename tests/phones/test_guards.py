"""Tests the server's limits on loopback, with a stand-in for the app."""

import asyncio
import contextlib
import json
from functools import wraps
from socket import gethostname
from unittest.mock import Mock

import aiohttp
import pytest
from msgspec import Raw
from msgspec.structs import replace

from companion.phones import door, limits, own_names, server
from companion.phones.messages import Asked, Joined, Update
from companion.phones.server import Goodbye

EMPTY = Raw(b"{}")


class ServerRig:
    """Stands in for the app on one side of the server, and for phones on the other."""

    def __init__(self):
        self.reports = []
        self.admits = True
        self.update = Update("CODE", True, EMPTY, Raw(b'"scores"'), {"a": EMPTY, "b": EMPTY})

    def show(self, **changes):
        self.update = replace(self.update, **changes)
        self.server.show(self.update)

    def report(self, report):
        self.reports.append(report)
        if isinstance(report, Joined) and self.admits:
            self.show(phones={**self.update.phones, report.token: EMPTY})

    @property
    def asked(self):
        return [report for report in self.reports if isinstance(report, Asked)]

    async def hello(self, **secret):
        socket = await self.client.ws_connect("/play", origin=self.origin, max_msg_size=0)
        assert (await socket.receive_json()).keys() == {"at"}
        if secret:
            await socket.send_json({"type": "hello", **secret})
        return socket

    async def bare(self, source="127.0.0.1"):
        """Opens a connection that says nothing."""
        reader, writer = await asyncio.open_connection(
            "127.0.0.1", self.port, local_addr=(source, 0)
        )
        self.closing.callback(writer.close)
        return reader, writer

    async def turns_away(self, source="127.0.0.1"):
        reader, _writer = await self.bare(source)
        return await is_closed(reader)


def guard(test):
    """Runs an async test with a server listening, and gives the rig a client for it."""

    @wraps(test)
    def run(rig, **fixtures):
        async def with_server():
            rig.server = server.Server(rig.update)
            loop = asyncio.get_running_loop()
            listening = await loop.create_server(rig.server.door, "127.0.0.1", 0)
            [listener] = listening.sockets
            _address, rig.port = listener.getsockname()
            rig.origin = f"http://127.0.0.1:{rig.port}"
            async with aiohttp.ClientSession(rig.origin) as rig.client, asyncio.timeout(30):
                with contextlib.ExitStack() as rig.closing:
                    await test(rig, **fixtures)
            listening.close()

        asyncio.run(with_server())

    return run


@pytest.fixture
def rig(monkeypatch):
    rig = ServerRig()
    monkeypatch.setattr(server, "_report", rig.report)
    monkeypatch.setattr(own_names, "local_name", lambda: "table.local")
    monkeypatch.setattr(own_names, "local_addresses", lambda: ["10.42.0.1"])
    door._connecting_limit.cache_clear()
    return rig


async def goodbye(socket):
    """Returns why the socket was closed, and what was said first."""
    said = [message.data async for message in socket]
    return socket.close_code, said


def request(at, number=1, **more):
    return {"type": "request", "number": number, "at": at, "play": "", "seat": 0, "key": ""} | more


async def is_closed(reader):
    with contextlib.suppress(ConnectionError):
        return await reader.read() == b""
    return True


@pytest.mark.parametrize(
    "secret", [{"code": ""}, {"code": "CODÉ"}, {"token": "CODE"}, {"code": "a"}]
)
@guard
async def test_without_the_secret_nothing_of_the_play_is_told(rig, secret):
    assert await goodbye(await rig.hello(**secret)) == (Goodbye.UNKNOWN, [])
    assert not rig.reports


@guard
async def test_a_request_before_hello_never_reaches_the_app(rig):
    socket = await rig.hello()
    await socket.send_json(request(0))
    assert await goodbye(socket) == (Goodbye.GARBLED, [])
    assert not rig.reports


@guard
async def test_the_code_gives_each_phone_a_token_that_lasts_until_it_is_dropped(rig):
    one = await rig.hello(code="CODE")
    two = await rig.hello(code="CODE")
    tokens = [(await socket.receive_json())["token"] for socket in (one, two)]
    assert len(set(tokens)) == 2
    rig.show(code="NEW", phones={tokens[1]: EMPTY})
    assert await goodbye(one) == (Goodbye.UNKNOWN, [])
    assert await goodbye(await rig.hello(token=tokens[0], code="CODE")) == (Goodbye.UNKNOWN, [])
    again = await rig.hello(token=tokens[1])
    assert (await again.receive_json())["table"] == "scores"
    assert await goodbye(two) == (Goodbye.REPLACED, [])
    rig.show(has_room=False)
    assert await goodbye(await rig.hello(code="NEW")) == (Goodbye.FULL, [])


@guard
async def test_a_slow_hello_does_not_replace_the_connection_that_followed_it(rig):
    given_up = await rig.hello()
    newer = await rig.hello(token="a")
    await newer.receive_json()
    await given_up.send_json({"type": "hello", "token": "a"})
    assert (await given_up.receive()).data == Goodbye.REPLACED
    rig.show(table=Raw(b'"more"'))
    assert (await newer.receive_json())["table"] == "more"


@pytest.mark.parametrize("origin", [None, "null", "http://127.0.0.1:1", "http://other.invalid"])
@guard
async def test_another_sites_page_cannot_connect(rig, origin):
    with pytest.raises(aiohttp.WSServerHandshakeError) as refusal:
        await rig.client.ws_connect("/play", origin=origin)
    assert refusal.value.status == 403


@guard
async def test_only_the_page_is_served(rig):
    for path in ("/phones.json", "/%2e%2e/party.py", "/page/page.js", "/page.js/"):
        assert (await rig.client.get(path)).status == 404
    assert (await rig.client.post("/")).status == 404
    policy = (await rig.client.get("/")).headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'none'" in policy


@pytest.mark.parametrize(
    "host",
    ["other.invalid", "table.local.other.invalid", "192.168.9.9", "", "localhost; script-src *"],
)
@guard
async def test_a_name_that_is_not_the_devices_is_refused_and_never_repeated(rig, host):
    response = await rig.client.get("/", headers={"Host": host})
    assert (response.status, await response.read()) == (421, b"")
    assert "Content-Security-Policy" not in response.headers
    with pytest.raises(aiohttp.WSServerHandshakeError) as refusal:
        await rig.client.ws_connect("/play", origin=f"http://{host}", headers={"Host": host})
    assert refusal.value.status == 421


@guard
async def test_the_devices_own_addresses_and_names_are_served(rig):
    for host in ("10.42.0.1:8642", "Table.local:8642", gethostname()):
        response = await rig.client.get("/look.js", headers={"Host": host})
        assert await response.text() == 'export default {"look":{},"localName":"table.local"};'


@guard
async def test_a_phone_that_is_shut_out_first_hears_its_last_answers(rig):
    one = await rig.hello(token="a")
    two = await rig.hello(token="b")
    for socket in (one, two):
        await socket.receive_json()
    rig.show(phones={"b": EMPTY}, removed={"a": Raw(b'"last answers"')})
    for socket in (one, await rig.hello(token="a")):
        reason, [said] = await goodbye(socket)
        assert (reason, json.loads(said).keys()) == (Goodbye.REMOVED, {"at", "own"})
    rig.show(phones={"b": Raw(b'"last answers"')}, is_last=True)
    reason, [said] = await goodbye(two)
    assert (reason, json.loads(said)["own"]) == (Goodbye.TURNED_OFF, "last answers")


@guard
async def test_of_two_phones_racing_for_the_last_place_one_is_told_that_it_is_full(rig):
    rig.admits = False
    first = await rig.hello(code="CODE")
    second = await rig.hello(code="CODE")
    while len(rig.reports) < 4:
        await asyncio.sleep(0.01)
    online, joined, both_online, also_joined = rig.reports
    assert online.tokens == {joined.token}
    assert both_online.tokens == {joined.token, also_joined.token}
    rig.show(phones={joined.token: EMPTY}, has_room=False)
    assert (await first.receive_json())["token"] == joined.token
    assert await goodbye(second) == (Goodbye.FULL, [])


@guard
async def test_ten_taps_a_second_all_arrive_even_after_a_full_outbox(rig, monkeypatch):
    now = 0.0
    monkeypatch.setattr(limits, "time", Mock(monotonic=lambda: now))
    socket = await rig.hello(token="a")
    await socket.receive_json()
    for number in range(1, limits.MOST_UNANSWERED + 1):
        await socket.send_json(request(0, number))
    for second in range(30):
        for tap in range(10):
            await socket.send_json(request(0, 1000 + 10 * second + tap))
        await socket.send_json({"type": "ping"})
        await socket.receive_json()
        now += 1
    assert len(rig.asked) == limits.MOST_UNANSWERED + 300


@pytest.mark.parametrize(
    "message",
    [
        "",
        "[" * 1000,
        json.dumps(request(0, typed="1\n")),
        json.dumps(request(0, number=0)),
        json.dumps(request(0, key="k" * limits.LARGEST_MESSAGE)),
    ],
    ids=range(5),
)
@guard
async def test_a_garbled_or_large_message_ends_only_that_connection(rig, message):
    bad = await rig.hello(token="a")
    good = await rig.hello(token="b")
    at = (await good.receive_json())["at"]
    await bad.send_str(message)
    await goodbye(bad)
    for sent in (request(at), request(at - limits.LATEST - 1), request(at + 99), {"type": "ping"}):
        await good.send_json(sent)
    await good.receive_json()
    heard = [(asked.token, asked.is_late) for asked in rig.asked]
    assert heard == [("b", False), ("b", True), ("b", True)]


@guard
async def test_a_flood_is_cut_off_and_reconnecting_does_not_renew_it(rig, monkeypatch):
    monkeypatch.setattr(limits, "time", Mock(monotonic=lambda: 0.0))
    socket = await rig.hello(token="a")
    for number in range(limits.MESSAGES.at_once + 10):
        await socket.send_json(request(0, number + 1))
    reason, _said = await goodbye(socket)
    assert reason == Goodbye.TOO_FAST
    assert await goodbye(await rig.hello(token="a")) == (Goodbye.TOO_FAST, [])
    assert len(rig.asked) == limits.MESSAGES.at_once - 1
    limits.time.monotonic = lambda: 1.0
    rested = await rig.hello(token="a")
    assert "table" in await rested.receive_json()


@guard
async def test_connections_are_limited_for_each_address_and_in_all(rig):
    for last in range(limits.MOST_CONNECTIONS // limits.MOST_FROM_ONE_ADDRESS):
        address = f"127.0.1.{last + 1}"
        kept = [await rig.bare(address) for _ in range(limits.MOST_FROM_ONE_ADDRESS)]
        assert await rig.turns_away(address)
        assert not any(reader.at_eof() or reader.exception() for reader, _ in kept)
    assert await rig.turns_away()
    _reader, writer = kept[0]
    writer.close()
    await asyncio.sleep(0.1)
    assert (await rig.client.get("/")).status == 200


@guard
async def test_connecting_too_often_is_refused(rig, monkeypatch):
    monkeypatch.setattr(limits, "time", Mock(monotonic=lambda: 0.0))
    for _ in range(limits.CONNECTING.at_once):
        response = await rig.client.get("/")
        await response.read()
    assert await rig.turns_away()


@guard
async def test_a_peer_on_the_internet_is_refused(rig):
    for address, is_refused in (("8.8.8.8", True), ("192.168.1.5", False)):
        transport = Mock(get_extra_info=lambda _name, address=address: (address, 1))
        rig.server.door.connection_made(Mock(), transport)
        assert transport.abort.called == is_refused


@guard
async def test_the_silent_are_closed(rig, monkeypatch):
    monkeypatch.setattr(limits, "PATIENCE", 0.5)
    reader, writer = await rig.bare()
    stranger = await rig.hello()
    phone = await rig.hello(token="a")
    writer.write(b"GET / HTTP/1.1\r\nHost: ")
    assert await is_closed(reader)
    _reason, said_to_stranger = await goodbye(stranger)
    assert said_to_stranger == []
    _reason, said_to_phone = await goodbye(phone)
    assert len(said_to_phone) == 1


def update_number(frame):
    table = frame.get("table")
    return table["number"] if isinstance(table, dict) else None


@guard
async def test_a_phone_that_does_not_read_holds_nobody_up_and_is_owed_only_the_latest(rig):
    stuck = await rig.hello(token="a")
    quick = await rig.hello(token="b")
    await quick.receive_json()
    for number in range(300):  # This is far more than a socket holds.
        rig.show(table=Raw(json.dumps({"number": number, "padding": "x" * 200_000}).encode()))
        assert update_number(await quick.receive_json()) == number
    frames = 1
    while update_number(await stuck.receive_json()) != 299:
        frames += 1
    assert frames < 150
