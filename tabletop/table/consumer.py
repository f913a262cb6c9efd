"""The socket. docs/architecture.md lists its messages."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from typing import Any, TypeVar

import orjson
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error

from rules.engine.refusal import Refusal
from tabletop.campaigns import commands
from tabletop.campaigns.messages import Handler
from tabletop.campaigns.models import Entry
from tabletop.table import arrival, threads
from tabletop.table.hub import Hub, hub_for, spawn
from tabletop.table.screen import Screen
from tabletop.table.view import DIALOGS, QUERIES, Focus, View, call

logger = logging.getLogger(__name__)

F = TypeVar("F", bound=Callable[..., Any])
Json = dict[str, Any]

LONGEST_MESSAGE = 200_000  # characters
PIECE = 200_000  # a longer push goes in pieces, since daphne will not send more than 1 MiB at once
CLOSE_CODES = {"gone": 4403, "changed": 4409, "error": 4500}

RELAYS: dict[str, Handler] = {}


def relay(function: F) -> F:
    """Register `function(view, **fields)` for something passing that is never saved, such as a drag.

    It runs on the event loop, and returns a function from each other viewer to their JSON, or to None.
    """
    RELAYS[function.__name__] = Handler(function)
    return function


class TableConsumer(AsyncWebsocketConsumer):
    hub: Hub | None = None
    screen: Screen
    session_key: str

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # The stock loop gives each socket a channel of its own and hops to a thread for every message.
        self.scope, self.base_send = scope, send
        self.outbox: deque[str | int] = deque()
        self.backlog: list[Entry] | None = []  # collects entries until the browser has said hello
        try:
            while True:
                message = await receive()
                await getattr(self, message["type"].replace(".", "_"))(message)
        except StopConsumer:
            pass
        finally:
            if self.hub:
                self.hub.leave(self)

    async def connect(self) -> None:
        origin = arrival.origin_of(self.scope)
        if origin is None:
            await self.close()
            return
        arrived = await threads.read(arrival.arrive, self.scope, origin)
        await self.accept()  # even to refuse, since a browser is told no code before that
        if arrived is None:
            await self.close(CLOSE_CODES["gone"])
            return
        self.screen, self.session_key = arrived.screen, arrived.session_key
        self.hub = hub_for(arrived.snapshot)
        self.hub.join(self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.hub is None:
            return
        reply: Json = {"type": "reply", "id": None}
        try:
            message = _decode(text_data)
            reply["id"] = message.pop("id", None)
            result = await self._handle(self.hub, message.pop("type", None), reply["id"], message)
            if reply["id"] is None:
                return
            reply |= {"ok": True, "result": result}
        except Refusal as refusal:
            reply |= {"ok": False, "reason": refusal.reason, **refusal.details}
        except Error:
            logger.exception("The database refused a command")
            reply |= {
                "ok": False,
                "reason": "The server could not save that. Check the table, then try again.",
            }
        except Exception:
            logger.exception("A message failed")
            reply |= {"ok": False, "reason": "Something went wrong on the server, and nothing was changed."}
        self.post(reply)

    async def _handle(self, hub: Hub, kind: object, command_id: str | None, fields: Json) -> Any:
        match kind:
            case "ping":
                return None
            case "hello":
                return await self._hello(hub, str(fields.get("cursor", ""))[:16], fields)
            case "focus":
                return self._focus(hub, fields)
            case "open":
                return self._open(hub, fields)
            case "ask":
                return await threads.read(call, QUERIES, self._view(hub), fields)
            case str() if self.screen.viewer.through:
                raise Refusal("You are viewing the table as a player. Leave that view to act.")
            case str() if kind in RELAYS:
                return self._relay(hub, kind, fields)
            case str() if command_id:
                seat = self.screen.seat
                return await threads.write(commands.run, seat.campaign_id, seat, kind, fields, command_id)
        raise Refusal("A command needs a “type” and an “id”.")

    def _view(self, hub: Hub) -> View:
        return View(hub.snapshot, self.screen.viewer, self.screen.links, hub.present)

    async def _hello(self, hub: Hub, cursor: str, fields: Json) -> None:
        self.backlog = []
        self._focus(hub, fields)
        entries, since = await threads.read(arrival.missed, hub.snapshot, self.screen.viewer, _plain(cursor))
        entries, self.backlog = entries + (self.backlog or []), None
        if self.hub is None:
            return
        self.screen.panels, self.screen.feeds = {}, {}
        push = self.screen.update(hub.snapshot, entries, hub.present)
        unseen = {entry.uid for entry in entries if since is None or entry.seq > since}
        for each in push.get("log", ()):
            each["amended"] = each["id"] not in unseen
        self.post({"type": "push", "fresh_log": since is None, **push})

    def _focus(self, hub: Hub, fields: Json) -> None:
        self.screen.focus = Focus(*(str(fields.get(name) or "")[:16] for name in Focus._fields))
        self.show(hub, [])

    def _open(self, hub: Hub, fields: Json) -> str | None:
        """Open the dialog that the fields name, or with none, close it."""
        self.screen.dialog = None
        if not fields:
            return None
        html = self.screen.panels["dialog"] = call(DIALOGS, self._view(hub), fields)
        self.screen.dialog = fields
        return str(html)

    def _relay(self, hub: Hub, name: str, fields: Json) -> None:
        if self.screen.viewer.spectator:
            raise Refusal("Spectators can only watch.")
        for_viewer = RELAYS[name](self._view(hub), fields)
        for other in hub.watchers:
            if (
                other is not self
                and isinstance(other, TableConsumer)
                and (data := for_viewer(other.screen.viewer))
            ):
                other.post({"type": "relay", "name": name, "data": data})

    def show(self, hub: Hub, entries: list[Entry]) -> None:
        if self.backlog is not None:
            self.backlog += entries
        elif push := self.screen.update(hub.snapshot, entries, hub.present):
            self.post({"type": "push", **push})

    def dismiss(self, reason: str) -> None:
        hub, self.hub = self.hub, None
        if hub:
            self._queue(CLOSE_CODES[reason])
            asyncio.get_running_loop().call_soon(hub.leave, self)
            hub.watchers.discard(self)

    def post(self, message: Json) -> None:
        text = orjson.dumps(message).decode()
        # Every piece but the last starts with "+", and the last with "="; a whole message starts with "{".
        if len(text) <= PIECE:
            self._queue(text)
            return
        for start in range(0, len(text), PIECE):
            self._queue(("=" if start + PIECE >= len(text) else "+") + text[start : start + PIECE])

    def _queue(self, item: str | int) -> None:
        self.outbox.append(item)
        if len(self.outbox) == 1:
            spawn(self._drain())

    async def _drain(self) -> None:
        while self.outbox:
            item = self.outbox[0]
            await (self.send(item) if isinstance(item, str) else self.close(item))
            self.outbox.popleft()


def _plain(cursor: str) -> str:
    return cursor if cursor.isalnum() else ""


def _decode(text: str | None) -> Json:
    if text is not None and len(text) > LONGEST_MESSAGE:
        raise Refusal(f"A message can be at most {LONGEST_MESSAGE:,} characters.")
    try:
        message = orjson.loads(text or "")
    except orjson.JSONDecodeError:
        message = None
    if not isinstance(message, dict):
        raise Refusal("A message must be a JSON object, sent as text.")
    if not isinstance(message.get("id"), str | None) or len(message.get("id") or "") > 64:
        raise Refusal("A message’s “id” must be text of at most 64 characters.")
    return message
