"""daphne's HTTP request, with limits. The stock one buffers any body, and any reply, whole."""

import asyncio
import io
import logging
from contextlib import suppress
from http import HTTPStatus
from typing import Any

from daphne.http_protocol import HTTPFactory, WebRequest
from django.conf import settings
from django.db import Error

from tabletop.server.proxy import session_key

logger = logging.getLogger(__name__)

STRANGERS_BODY = 64 * 1024  # bytes, for a browser with no seat and no account
MOST_UPLOADS = 8  # larger bodies at once, from one browser
LINGER = 10  # seconds for which the rest of a refused body is thrown away
STALL = 60  # seconds for which a download may go unread

_uploads: list[str] = []  # the session of each upload in progress


class Request(WebRequest):  # type: ignore[misc]
    received = 0
    refused = False
    vetting: asyncio.Task[None] | None = None
    writable: asyncio.Event | None = None
    content: Any
    channel: Any

    def __init__(self, *args: Any) -> None:
        # Twisted would parse every form itself, on the event loop, for nobody to read.
        super().__init__(*args, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
        self.content = io.BytesIO()
        self._weigh(length or 0)
        if length and not self.refused:
            try:
                super().gotLength(length)
            except OSError as error:
                self._out_of_room(error)

    def handleContentChunk(self, data: bytes) -> None:
        self.received += len(data)
        self._weigh(self.received)  # a chunked body declares no length
        if not self.refused:
            try:
                self.content.write(data)
                self.content.flush()
            except OSError as error:
                self._out_of_room(error)

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:
        if self.refused:
            self.channel.loseConnection()
        else:
            super().requestReceived(command, path, version)
            if self.transport is None:  # a socket has taken it, which leaves this in a cycle
                self.channel = None

    def _weigh(self, size: int) -> None:
        if size > settings.LARGEST_BODY:
            self._refuse(413, f"That is larger than the limit of {settings.LARGEST_BODY // 2**20} MB.")
        elif size > STRANGERS_BODY and self.vetting is None:
            self.transport.pauseProducing()
            self.vetting = asyncio.ensure_future(self._vet(self.transport))

    async def _vet(self, transport: Any) -> None:
        """Read no further until the sender is known."""
        cookies = b"; ".join(self.requestHeaders.getRawHeaders(b"cookie", []))
        key = session_key(cookies)
        try:
            if not (key and await self.server.site.knows(key)):
                self._refuse(413, "That is too large to send without a seat. Open your link, or sign in.")
            elif _uploads.count(key) >= MOST_UPLOADS:
                self._refuse(429, f"You can send {MOST_UPLOADS} files at once. Let some finish first.")
            elif self._is_open():
                _uploads.append(key)
                self.notifyFinish().addBoth(lambda outcome: _uploads.remove(key))
        except Error:
            self._refuse(503, "The server cannot reach its database. Try again.")
        finally:
            transport.resumeProducing()

    def _is_open(self) -> bool:
        return not self.finished and self.channel is not None

    def _out_of_room(self, error: OSError) -> None:
        logger.error("An upload could not be spooled: %s", error)
        self._refuse(507, "The server has no room for that upload. Tell the host.")

    def _refuse(self, status: int, words: str) -> None:
        if self.refused or not self._is_open() or self.path:  # it has a path once it has all arrived
            return
        self.refused = True
        logger.warning("Refused a request from %s: %s", self.client.host, words)
        with suppress(OSError):
            self.content.close()
        body = words.encode()
        head = (
            f"HTTP/1.1 {status} {HTTPStatus(status).phrase}\r\nConnection: close\r\n"
            f"Content-Type: text/plain; charset=utf-8\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        self.transport.write(head.encode() + body)
        # Closing on a browser that is still sending would show it a reset in place of these words.
        asyncio.get_event_loop().call_later(LINGER, self.transport.abortConnection)

    async def wait_for_reader(self) -> None:
        """Between the parts of a long reply, wait until the last has left."""
        if not self._is_open():
            return
        if self.writable is None:
            self.writable = asyncio.Event()
            self.writable.set()
            self.registerProducer(self, True)
        try:
            async with asyncio.timeout(STALL):
                await self.writable.wait()
        except TimeoutError:
            self.transport.abortConnection()

    def pauseProducing(self) -> None:
        if self.writable:
            self.writable.clear()

    def resumeProducing(self) -> None:
        if self.writable:
            self.writable.set()

    stopProducing = resumeProducing

    def finish(self) -> None:
        if self.writable:
            self.unregisterProducer()
        super().finish()

    def handle_exception(self, exception: Exception) -> None:
        # daphne would start a second reply, and the error from that ends its cleaning up for good.
        if self._response_started:
            self.transport.abortConnection()
        else:
            super().handle_exception(exception)


class Factory(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, addr: Any) -> Any:
        protocol = super().buildProtocol(addr)
        protocol.requestFactory = Request
        return protocol

    def log(self, request: Request) -> None:
        """Twisted's own access log would hold secret links."""
