"""The yardstick: a bare Channels relay under daphne, with no database. `python -m benchmarks.relay PORT`."""

import gc
import sys
from collections import defaultdict
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from daphne.server import Server
from django.conf import settings

rooms: defaultdict[str, set["Relay"]] = defaultdict(set)


class Relay(AsyncWebsocketConsumer):
    async def dispatch(self, message: dict[str, Any]) -> None:
        # The stock one hops to a thread to tidy database connections, which would flatter whatever is compared.
        await getattr(self, message["type"].replace(".", "_"))(message)

    async def connect(self) -> None:
        rooms[self.scope["path"]].add(self)
        await self.accept()

    async def disconnect(self, code: int) -> None:
        rooms[self.scope["path"]].discard(self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        for each in rooms[self.scope["path"]]:
            await each.send(text_data)


if __name__ == "__main__":
    settings.configure()
    gc.freeze()
    Server(
        Relay.as_asgi(),
        endpoints=[f"tcp:port={int(sys.argv[1])}:interface=127.0.0.1"],
        ready_callable=lambda: print("ready", flush=True),
        verbosity=0,
    ).run()
