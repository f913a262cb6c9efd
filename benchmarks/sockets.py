"""A load generator light enough to share two cores with the server: one thread, and no parsing of pushes."""

import secrets
import selectors
import socket
from collections.abc import Callable, Sequence
from time import perf_counter
from typing import Any

import orjson
from websockets.client import ClientProtocol
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

Json = dict[str, Any]

PATIENCE = 60  # seconds

_selector = selectors.DefaultSelector()


class Refused(Exception):
    pass


def listen(seconds: float) -> None:
    """Read whatever arrives first, waiting at most so long."""
    for key, _ in _selector.select(seconds):
        key.data.read()


def listen_until(finished: Callable[[], object]) -> None:
    deadline = perf_counter() + PATIENCE
    while not finished():
        if perf_counter() > deadline:
            raise TimeoutError("The server stopped answering.")
        listen(0.1)


class Line:
    """One browser's socket. It offers compression as Chromium does."""

    def __init__(self, port: int, path: str, cookie: str = "", *, deflate: bool = True) -> None:
        self.on_push: Callable[[Line], None] = lambda line: None
        self.on_reply: Callable[[Json], None] = lambda reply: None
        self.pushed_at, self.received, self.opened = 0.0, 0, False
        self._pieces = b""
        offers = [ClientPerMessageDeflateFactory(compress_settings={"memLevel": 1})] if deflate else None
        address = parse_uri(f"ws://127.0.0.1:{port}{path}")
        self._protocol = ClientProtocol(address, extensions=offers, max_size=None)
        self._socket = socket.create_connection(("127.0.0.1", port))
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        _selector.register(self._socket, selectors.EVENT_READ, self)
        request = self._protocol.connect()
        request.headers["Cookie"] = cookie
        self._protocol.send_request(request)
        self._flush()
        listen_until(lambda: self.opened)

    def send(self, message: Json) -> None:
        self._protocol.send_text(orjson.dumps({"id": secrets.token_hex(8), **message}))
        self._flush()

    def request(self, message: Json) -> Any:
        replies: list[Json] = []
        self.on_reply = replies.append
        self.send(message)
        listen_until(lambda: replies)
        if not replies[0]["ok"]:
            raise Refused(f"{message}: {replies[0]['reason']}")
        return replies[0]["result"]

    def read(self) -> None:
        if not (data := self._socket.recv(1 << 17)):
            raise ConnectionError(f"The server closed a socket: {self._protocol.close_rcvd}")
        self.received += len(data)
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if not isinstance(event, Frame):
                if self._protocol.handshake_exc:
                    raise self._protocol.handshake_exc
                self.opened = True
            elif event.opcode is Opcode.TEXT:
                self._receive(event.data)
        self._flush()

    def _receive(self, text: bytes) -> None:
        if not text.startswith(b"{"):
            self._pieces += text[1:]
            if text.startswith(b"+"):
                return
            text, self._pieces = self._pieces, b""
        if text.startswith(b'{"type":"reply"'):
            self.on_reply(orjson.loads(text))
        else:
            self.pushed_at = perf_counter()
            self.on_push(self)

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            self._socket.sendall(data)

    def close(self) -> None:
        _selector.unregister(self._socket)
        self._socket.close()


class Party:
    """The sockets at one table, the GM's first. It has one action under way at a time."""

    def __init__(self, lines: Sequence[Line], *, acknowledged: bool = True) -> None:
        self.lines, self.acknowledged = lines, acknowledged
        self.awaited: set[Line | None] = set()  # None stands for the sender's reply
        for line in lines:
            line.on_push = self._heard

    def start(self, sender: int, message: Json, done: Callable[[], None]) -> None:
        """Send something that everyone sees. `done` is called once all have, and the sender has its reply."""
        self._done, self.awaited = done, {*self.lines, None} if self.acknowledged else {*self.lines}
        self.lines[sender].on_reply = self._replied
        self.lines[sender].send(message)

    def time(self, sender: int, message: Json) -> tuple[float, Any]:
        """Milliseconds to the reply or the last push, whoever is sent one, and the result."""
        start = perf_counter()
        result = self.lines[sender].request(message)
        replied = perf_counter()
        self.settle()
        return (max(replied, *(line.pushed_at for line in self.lines)) - start) * 1000, result

    def settle(self) -> None:
        for line in self.lines:
            line.request({"type": "ping"})

    def _replied(self, reply: Json) -> None:
        if not reply["ok"]:
            raise Refused(reply["reason"])
        self._heard(None)

    def _heard(self, line: Line | None) -> None:
        if line in self.awaited:
            self.awaited.remove(line)
            if not self.awaited:
                self._done()

    def close(self) -> None:
        for line in self.lines:
            line.close()
