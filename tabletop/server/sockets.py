"""daphne's WebSocket, with limits and compression. The stock one queues without end in both directions."""

import asyncio
import logging
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

from tabletop.server import deflate

logger = logging.getLogger(__name__)

MOST_UNREAD = 8 * 2**20  # bytes, a few times the largest map
LARGEST_MESSAGE = 4 * 2**20  # bytes, once inflated
MOST_QUEUED = 16  # messages, past which the sender is left waiting in its own buffers
LOOK_AGAIN = 0.02  # seconds
MOUTHFUL = 4096  # bytes, which inflate to at most about the largest message
TEXT, BINARY, COMPRESSED = 1, 2, 4  # a frame's opcodes, and its first reserved bit


class Socket(WebSocketProtocol):  # type: ignore[misc]
    unread: int | None = None  # bytes written since the transport filled up; None while it keeps up
    deaf = False
    unheard = b""  # what had been read already when it went deaf

    def connectionMade(self) -> None:
        super().connectionMade()
        # The HTTP request that opened the socket is still the transport's producer.
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, True)
        # It would hold this socket as its result, in a cycle that only a full garbage collection frees.
        self.is_closed.addCallback(lambda socket: None)

    def pauseProducing(self) -> None:
        self.unread = self.unread or 0

    def resumeProducing(self) -> None:
        self.unread = None

    def stopProducing(self) -> None:
        pass

    def sendData(self, data: bytes, *args: Any, **kwargs: Any) -> None:
        if self.unread is not None:
            self.unread += len(data)
            if self.unread > MOST_UNREAD:
                if self.state != self.STATE_CLOSED:
                    logger.warning("Dropped a socket that had stopped reading")
                    self.dropConnection(abort=True)
                return
        elif self.state == self.STATE_OPEN and self.transport not in self.transport.reactor.getWriters():
            # Twisted would first ask the event loop when it may write, which costs a sixth of the moves a second.
            written = self.transport.writeSomeData(data)
            data = data[written:] if isinstance(written, int) else data  # it meets an error again itself
        if data:
            super().sendData(data, *args, **kwargs)

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:
        # autobahn raises once the closing handshake has begun, which is before daphne tells anyone.
        if self.state == self.STATE_OPEN:
            super().serverSend(content, binary)

    def sendMessage(self, payload: bytes, isBinary: bool = False) -> None:
        if len(payload) < deflate.SMALLEST or not self.websocket_extensions_in_use:
            super().sendMessage(payload, isBinary, doNotCompress=True)
        else:  # autobahn's own way would keep a compressor for each socket, of 30 to 260 kB
            packed = deflate.deflated(payload, self.websocket_extensions_in_use[0].server_max_window_bits)
            self.sendFrame(BINARY if isBinary else TEXT, packed, rsv=COMPRESSED)

    def dataReceived(self, data: bytes) -> None:
        """A little at a time, since one read can hold many messages that each inflate a thousandfold."""
        self.unheard += data
        while self.unheard and not self.deaf:
            mouthful, self.unheard = self.unheard[:MOUTHFUL], self.unheard[MOUTHFUL:]
            super().dataReceived(mouthful)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if self.state != self.STATE_OPEN:  # it could not be answered, so it will be sent again
            return
        super().onMessage(payload, isBinary)
        most = MOST_QUEUED if len(payload) < 2**20 else 0
        if not self.deaf and self.application_queue.qsize() > most:
            self.deaf = True
            self.transport.pauseProducing()
            self._listen_when_ready(most // 2)

    def _listen_when_ready(self, most: int) -> None:
        if self.state == self.STATE_OPEN and self.application_queue.qsize() > most:
            asyncio.get_event_loop().call_later(LOOK_AGAIN, self._listen_when_ready, most)
        else:
            self.deaf = False
            self.transport.resumeProducing()
            self.dataReceived(b"")

    def onClose(self, wasClean: bool, code: int | None, reason: str | None) -> None:
        if not hasattr(self, "application_queue"):  # the handshake was malformed
            return
        if self.application_queue.qsize() > MOST_QUEUED // 2:  # a flood is not worked through for nobody
            while not self.application_queue.empty():
                self.application_queue.get_nowait()
        super().onClose(wasClean, code, reason)
