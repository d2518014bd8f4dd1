"""The door decides which connections are taken, and serves the page to the local network."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from functools import lru_cache
from importlib.resources import files
from ipaddress import ip_address
from pathlib import PurePath
from typing import Any, NamedTuple

import msgspec
from aiohttp import web
from msgspec import Raw

from companion.phones import limits
from companion.phones.own_names import OwnNames

SOCKET_PATH = "/play"
LOOK_FILE = "look.js"  # It is made afresh, so that the page has words even with no socket.
TYPED_CODE = re.compile(r"[A-Za-z0-9 +-]{0,40}")
CONTENT_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; "
    "connect-src 'self' ws://{host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


class Admitted(NamedTuple):
    """A connection has been taken, and is cut off at its deadline unless it may stay."""

    address: str
    deadline: asyncio.TimerHandle


@lru_cache(maxsize=1024)
def _connecting_limit(address: str) -> limits.RateLimit:
    """Returns that address's own limit, which the cache keeps from one connection to the next."""
    return limits.RateLimit(limits.CONNECTING)


def _read_page() -> dict[str, bytes]:
    folder = files(__package__).joinpath("page")
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def _is_from_our_page(request: web.BaseRequest) -> bool:
    return request.headers.get("Origin") == f"http://{request.host}"


class Door(web.Server):
    def __init__(
        self,
        talk: Callable[[web.BaseRequest], Awaitable[web.StreamResponse]],
        look: Callable[[], Raw],
    ) -> None:
        """`talk` takes over each request for a WebSocket that comes from our own page."""
        super().__init__(self._answer, access_log=None, lingering_time=0)
        self._talk = talk
        self._look = look
        self._page = _read_page()
        self._own_names = OwnNames()
        self._admitted: dict[object, Admitted] = {}  # The keys are aiohttp's handlers.

    # Connections

    def connection_made(self, handler: Any, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        peer = transport.get_extra_info("peername")
        address = peer[0] if peer else None
        if address is None or not self._admits(address):
            transport.abort()
            return
        deadline = asyncio.get_running_loop().call_later(limits.PATIENCE, transport.abort)
        self._admitted[handler] = Admitted(address, deadline)

    def _admits(self, address: str) -> bool:
        if ip_address(address).is_global:
            return False
        addresses = [admitted.address for admitted in self._admitted.values()]
        if len(addresses) >= limits.MOST_CONNECTIONS:
            return False
        if addresses.count(address) >= limits.MOST_FROM_ONE_ADDRESS:
            return False
        return _connecting_limit(address).take()

    def connection_lost(self, handler: Any, exc: BaseException | None = None) -> None:
        super().connection_lost(handler, exc)
        self.cancel_deadline(handler)
        self._admitted.pop(handler, None)

    def cancel_deadline(self, handler: object) -> None:
        if handler in self._admitted:
            self._admitted[handler].deadline.cancel()

    # Requests

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        if not await self._own_names.include(request.headers.get("Host", "")):
            # Another site has pointed its own name at us.
            return _finished(web.Response(status=421))
        if request.method != "GET":
            response = web.Response(status=404)
        elif request.path != SOCKET_PATH:
            response = await self._page_file(request.path.removeprefix("/"))
        elif _is_from_our_page(request):
            return await self._talk(request)
        else:
            # Another site's page is asking, through a player's browser.
            response = web.Response(status=403)
        response.headers["Content-Security-Policy"] = POLICY.format(host=request.host)
        return _finished(response)

    async def _page_file(self, name: str) -> web.Response:
        if TYPED_CODE.fullmatch(name):
            name = "index.html"  # The page reads the code from its own address.
        body = await self._look_file() if name == LOOK_FILE else self._page.get(name)
        if body is None:
            return web.Response(status=404)
        content_type = CONTENT_TYPES[PurePath(name).suffix]
        response = web.Response(body=body, content_type=content_type, charset="utf-8")
        response.enable_compression()
        return response

    async def _look_file(self) -> bytes:
        device = {"look": self._look(), "localName": await self._own_names.local_name()}
        return b"export default %b;" % msgspec.json.encode(device)


def _finished(response: web.Response) -> web.Response:
    response.headers.update(
        {
            "X-Content-Type-Options": "nosniff",
            "Cache-Control": "no-cache",
            "Referrer-Policy": "no-referrer",  # The address holds the code.
            "Server": "Table Companion",
        }
    )
    response.force_close()
    return response
