"""daphne's server, with our limits fitted and an orderly way to stop."""

import asyncio
import logging
import sys
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server
from django.conf import settings
from twisted.internet.defer import Deferred

from tabletop.server import deflate, gc
from tabletop.server.connections import CappedFactory, Connection
from tabletop.server.requests import Request
from tabletop.server.sockets import LARGEST_MESSAGE, Socket

logger = logging.getLogger(__name__)

GRACE = 5  # seconds for requests to finish in, inside the ten that Docker allows
RESTARTING = 4012  # daphne cannot send the standard code for this, 1012
ROUNDS = 2  # seconds in which every connection is checked for timeouts
LOT = 200  # connections at a time
TURN = 0.001  # seconds for which a busy thread keeps the interpreter. A command waits for it at each query


class Site(NamedTuple):
    """What the server asks of the application, besides requests."""

    start: Callable[[], None]
    stop: Callable[[], Awaitable[None]]
    knows: Callable[[str], Awaitable[bool]]  # whether this session holds a seat or an account


class Process(Server):  # type: ignore[misc]
    def __init__(self, application: Any, site: Site, host: str, port: int, ready: Callable[[], None]) -> None:
        (endpoint,) = build_endpoint_description_strings(host=host, port=port)
        super().__init__(
            application,
            endpoints=[f"{endpoint}:backlog=2048"],  # after a restart, every browser comes back at once
            websocket_timeout=-1,
            websocket_handshake_timeout=15,
            websocket_max_message_size=LARGEST_MESSAGE,
            websocket_max_frame_size=LARGEST_MESSAGE,
            action_logger=_log_request if settings.ACCESS_LOG else None,
            ready_callable=self._begin,
            verbosity=0,
        )
        self.site, self.ready = site, ready
        self.port: Any = None

    def listen_success(self, port: Any) -> None:
        self.port = port
        port.factory, port.transport = CappedFactory(self), Connection
        self.ws_factory.protocol = Socket
        self.ws_factory.perMessageCompressionAccept = deflate.accept

    def _begin(self) -> None:
        sys.setswitchinterval(TURN)
        gc.start(lambda: Connection.open, lambda: Request in map(type, self.connections))
        asyncio.get_event_loop().call_soon(self.site.start)
        asyncio.get_event_loop().call_soon(self.ready)  # by when signals are handled

    def timeout_checker(self) -> None:
        """daphne's looks at every connection in one go, which among thousands holds up play."""
        loop, everyone = asyncio.get_event_loop(), list(self.connections)
        for start in range(0, len(everyone), LOT):
            loop.call_later(ROUNDS * start / len(everyone), self._check, everyone[start : start + LOT])
        loop.call_later(ROUNDS, self.timeout_checker)

    def _check(self, lot: list[Any]) -> None:
        for protocol in lot:
            if protocol in self.connections:
                protocol.check_timeouts()

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        await super().handle_reply(protocol, message)
        if message.get("more_body"):
            await protocol.wait_for_reader()

    def kill_all_applications(self) -> Deferred[None]:
        return Deferred.fromFuture(asyncio.ensure_future(self._wind_down()))

    async def _wind_down(self) -> None:
        logger.info("Stopping")
        self.port.stopListening()
        for protocol in list(self.connections):
            if not isinstance(protocol, Request) and protocol.state == protocol.STATE_OPEN:
                protocol.serverClose(RESTARTING)
        running = [task for each in self.connections.values() if (task := each.get("application_instance"))]
        if running:
            await asyncio.wait(running, timeout=GRACE)
        for task in running:
            task.cancel()
        await self.site.stop()
        await asyncio.sleep(0.05)  # the last replies are still in the transports


def _log_request(protocol: str, action: str, details: dict[str, Any]) -> None:
    if protocol == "http":
        logger.info("%(method)s %(path)r %(status)s in %(time_taken).3f s", details)
    elif action != "connecting":
        logger.info("Socket %r %s", details["path"], action)
