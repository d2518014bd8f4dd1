"""Which connections are taken, and the page that anyone on the local network may load."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import lru_cache
from importlib.resources import files
from ipaddress import ip_address
from typing import Any

from aiohttp import web

from companion.phones import limits

KINDS = {"html": "text/html", "css": "text/css", "js": "text/javascript"}
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; "
    "connect-src 'self' ws://{host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


@lru_cache(maxsize=1024)
def _allowance(address: str) -> limits.RateLimit:
    return limits.RateLimit(limits.CONNECTING)


class Door(web.Server):
    def __init__(self, talk: Callable[[web.BaseRequest], Awaitable[web.StreamResponse]]) -> None:
        super().__init__(self._answer, access_log=None, lingering_time=0)
        self._talk = talk
        self._page = {
            it.name: it.read_bytes() for it in files(__package__).joinpath("page").iterdir()
        }
        self._open: dict[object, tuple[str, asyncio.TimerHandle]] = {}

    def connection_made(self, handler: Any, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        peer = transport.get_extra_info("peername")
        if peer and self._has_room_for(peer[0]):
            deadline = asyncio.get_running_loop().call_later(limits.PATIENCE, transport.abort)
            self._open[handler] = peer[0], deadline
        else:
            transport.abort()

    def _has_room_for(self, address: str) -> bool:
        addresses = [it for it, _deadline in self._open.values()]
        return (
            not ip_address(address).is_global
            and len(addresses) < limits.MOST_CONNECTIONS
            and addresses.count(address) < limits.MOST_FROM_ONE_ADDRESS
            and _allowance(address).take()
        )

    def connection_lost(self, handler: Any, exc: BaseException | None = None) -> None:
        super().connection_lost(handler, exc)
        self.let_stay(handler)
        self._open.pop(handler, None)

    def let_stay(self, handler: object) -> None:
        if handler in self._open:
            self._open[handler][1].cancel()

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        name = request.path[1:] or "index.html"
        if request.method != "GET" or name not in (*self._page, "play"):
            response = web.Response(status=404)
        elif name != "play":
            response = web.Response(
                body=self._page[name], content_type=KINDS[name.rpartition(".")[2]], charset="utf-8"
            )
        elif request.headers.get("Origin") == f"http://{request.host}":
            return await self._talk(request)
        else:  # Another site's page is asking, through a player's browser.
            response = web.Response(status=403)
        response.headers.update(
            {
                "Content-Security-Policy": POLICY.format(host=request.host),
                "X-Content-Type-Options": "nosniff",
                "Cache-Control": "no-cache",
                "Server": "Table Companion",
            }
        )
        response.force_close()
        return response
