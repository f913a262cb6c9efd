"""The socket. docs/architecture.md lists its messages."""

import asyncio
import logging
from collections import deque
from contextlib import suppress
from functools import partial
from typing import Any

import orjson
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error

from rules.engine.refusal import Refusal
from tabletop.accounts.links import Links
from tabletop.campaigns import commands
from tabletop.campaigns.access import ONLY_VIEWING
from tabletop.campaigns.models import Entry, Seat
from tabletop.campaigns.visibility import Viewer
from tabletop.live import group_commit, handshake, heartbeat, peers, threads
from tabletop.live.credentials import Credentials
from tabletop.live.frames import frame_for
from tabletop.live.hub import Hub, hub_for, hubs, spawn
from tabletop.live.portions import Portions
from tabletop.live.rate_limit import Pace
from tabletop.live.registry import DIALOGS, QUERIES, RELAYS, Focus, View, call
from tabletop.live.screen import PLACES, Screen
from tabletop.server import health

logger = logging.getLogger(__name__)

Json = dict[str, Any]

LONGEST_MESSAGE = 2_000_000  # characters: the longest page, before and after an edit, as JSON
PIECE = 200_000  # a longer push goes in pieces, since daphne's limit on a message holds both ways
SMALLEST_PIECE = 4096  # that a greeting may ask for
CHARACTERS_PER_MESSAGE = 10_000  # that count as one more against a seat's share
PING = {"type": "ping", "id": "ping"}
CLOSE_CODES = {"gone": 4403, "changed": 4409, "crowded": 4429, "error": 4500}
MOST_ASIDE = 4  # of one socket's queries that later messages may pass. Another waits in line
MOST_SOCKETS = 30  # for one seat, in one process
MOST_SPECTATORS = 300  # who all share a seat


class TableConsumer(AsyncWebsocketConsumer):
    hub: Hub | None = None
    piece = PIECE
    aside = 0
    screen: Screen
    credentials: Credentials
    seq: int
    pace: Pace

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # The stock loop gives each socket a channel of its own and hops to a thread for every message.
        self.scope, self.base_send = scope, send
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
        origin = handshake.origin_of(self.scope)
        if origin is None:
            await self.close()
            return
        try:
            arrived = await threads.read(handshake.arrive, self.scope, origin)
        except Error:  # the heartbeat logs it, and the browser tries again
            await self.close()
            return
        await self.accept()  # even to refuse, since a browser is told no code before that
        if arrived is None:
            await self.close(CLOSE_CODES["gone"])
            return
        self.screen, self.credentials, self.seq = arrived.screen, arrived.credentials, arrived.snapshot.seq
        self.pace = Pace.of(self.screen.seat.id)
        heartbeat.start()
        hub = hub_for(arrived.snapshot)
        others = sum(each.screen.seat.id == self.screen.seat.id for each in hub.watchers)
        if others >= (MOST_SPECTATORS if self.screen.viewer.spectator else MOST_SOCKETS):
            await self.close(CLOSE_CODES["crowded"])
            return
        self.hub = hub
        hub.join(self)
        await hub.caught_up()
        await self.pace.wait(2)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        self._keep_up()
        if self.hub is None:
            return
        cost = 1 + len(text_data or bytes_data or "") / CHARACTERS_PER_MESSAGE
        try:
            message = _decode(text_data)
        except Refusal as refusal:
            self.post({"type": "reply", "id": None, "ok": False, "reason": refusal.reason})
        else:
            if message == PING:
                cost = 0.1  # a full gallery's must fit within its one seat's share
            if message.get("type") == "ask" and message.pop("aside", False):
                self.aside += 1
                answering = spawn(self._answer_aside(self.hub, message))
                if self.aside > MOST_ASIDE:
                    await answering
            else:
                await self._answer(self.hub, message)
        await self.pace.wait(cost)

    async def _answer_aside(self, hub: Hub, message: Json) -> None:
        await self._answer(hub, message)
        self.aside -= 1

    async def _answer(self, hub: Hub, message: Json) -> None:
        reply: Json = {"type": "reply", "id": message.pop("id", None)}
        try:
            result = await self._handle(hub, message.pop("type", None), reply["id"], message)
            reply = {} if reply["id"] is None else reply | {"ok": True, "result": result}
        except Refusal as refusal:
            reply |= {"ok": False, "reason": refusal.reason, **refusal.details}
        except Error as error:
            logger.error("The database refused a command: %r", error)
            reply |= {"ok": False, "reason": health.not_saved(error)}
        except Exception:
            logger.exception("A message failed")
            reply |= {"ok": False, "reason": "Something went wrong on the server, and nothing was changed."}
        if reply:
            self._keep_up()  # so that the sender sees a change before its reply
            self.post(reply)

    def _keep_up(self) -> None:
        """Ahead of the others at a large table. It is dismissed here if its seat has gone."""
        if self.hub:
            self.hub.attend(self)

    async def _handle(self, hub: Hub, kind: object, command_id: str | None, fields: Json) -> Any:
        match kind:
            case "ping":
                return None
            case "hello":
                return await self._hello(hub, str(fields.get("cursor", ""))[:16], fields)
            case "focus":
                return self._focus(hub, fields)
            case "more":
                return self._more(_portion(fields))
            case "open":
                return self._open(hub, fields)
            case "ask":
                async with self.pace.query:
                    return await threads.think(self.pace.metered, call, QUERIES, self._view(hub), fields)
            case str() if self.screen.viewer.through:
                raise Refusal(ONLY_VIEWING)
            case str() if kind in RELAYS:
                return self._relay(hub, kind, fields)
            case str() if command_id:
                return await self._command(hub, kind, fields, command_id)
        raise Refusal("A command needs a “type” and an “id”.")

    async def _command(self, hub: Hub, name: str, fields: Json, command_id: str) -> commands.Result:
        order = commands.Order(hub.id, self.screen.seat, name, fields, command_id)
        async with self.pace.command:
            result = await group_commit.write(partial(self.pace.metered, commands.carry_out, order))
        await hub.caught_up()
        return result

    def _view(self, hub: Hub) -> View:
        return View(hub.snapshot, self.screen.viewer, self.screen.links, hub.present)

    async def _hello(self, hub: Hub, cursor: str, fields: Json) -> None:
        self.backlog = []
        if type(piece := fields.get("piece")) is int:
            self.piece = min(max(piece, SMALLEST_PIECE), PIECE)
        self._focus(hub, fields)
        screen, snapshot, present = self.screen, hub.snapshot, hub.present

        def prepare() -> tuple[list[Entry], int | None]:
            frame_for(snapshot, screen.viewer, screen.focus, present)  # a first one can be long work
            return handshake.missed(snapshot, screen.viewer, _plain(cursor))

        try:
            entries, since = await threads.read(prepare)
        except Error:  # it would never be shown anything, so it must come back and greet again
            self.dismiss("error")
            return
        self._keep_up()
        entries, self.backlog = entries + (self.backlog or []), None
        if self.hub is None:
            return
        screen.frame, screen.drawn = None, {}
        screen.portions = Portions(size) if (size := _portion(fields)) else None
        self.post({"type": "push", "fresh_log": since is None, **self._update(hub, entries, since or 0)})

    def _update(self, hub: Hub, entries: list[Entry], since: int) -> Json:
        push = self.screen.update(hub.snapshot, entries, hub.present)
        self.seq = hub.snapshot.seq
        if "log" in push:
            # An entry that was both written and revised meanwhile is still new to this browser.
            unseen = {entry.uid for entry in entries if entry.seq > since}
            for each in push["log"]:
                each["amended"] = each["id"] not in unseen
        return push

    def _focus(self, hub: Hub, fields: Json) -> None:
        self.screen.focus = Focus(*(str(fields.get(name) or "")[:16] for name in Focus._fields))
        self.show(hub, [])

    def _more(self, size: int | None) -> bool:
        """Send the next portion, and say whether any is left."""
        if feeds := self.screen.more(size):
            self.post({"type": "push", "feeds": feeds})
        return any(each["left"] for each in feeds.values())

    def _open(self, hub: Hub, fields: Json) -> str | None:
        """Open the dialog that the fields name, or with none, close it."""
        if (place := fields.pop("in", PLACES[0])) not in PLACES:
            raise Refusal(f"A dialog opens in one of: {', '.join(PLACES)}.")
        if not fields:
            self.screen.dialogs.pop(place, None)
            return None
        html = self.screen.drawn[place] = str(call(DIALOGS, self._view(hub), fields))
        self.screen.dialogs[place] = fields
        return html

    def _relay(self, hub: Hub, name: str, fields: Json) -> None:
        if self.screen.viewer.spectator:
            raise Refusal("Spectators can only watch.")
        _pass_on(hub, self._view(hub), name, fields, but=self)
        if hub.elsewhere:
            peers.send(hub.id, "relayed", hub.id, list(self.screen.viewer), name, fields)

    def show(self, hub: Hub, entries: list[Entry]) -> None:
        if self.backlog is not None:
            self.backlog += entries
        elif push := self._update(hub, entries, self.seq):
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
        if len(text) <= self.piece:
            self._queue(text)
            return
        for start in range(0, len(text), self.piece):
            self._queue(("=" if start + self.piece >= len(text) else "+") + text[start : start + self.piece])

    def _queue(self, item: str | int) -> None:
        global _sending
        _outbox.append((self, item))
        if _sending is None or _sending.done():
            _sending = spawn(_send_all())


# A send never waits for its reader, so one task serves every socket.
_outbox: deque[tuple[TableConsumer, str | int]] = deque()
_sending: asyncio.Task[None] | None = None


async def _send_all() -> None:
    while _outbox:
        consumer, item = _outbox.popleft()
        try:
            await (consumer.send(item) if isinstance(item, str) else consumer.close(item))
        except Exception:
            logger.exception("A message could not be sent")


def _pass_on(hub: Hub, view: View, name: str, fields: Json, but: TableConsumer | None = None) -> None:
    for_viewer = RELAYS[name](view, fields)
    for other in list(hub.watchers):
        if (
            other is not but
            and isinstance(other, TableConsumer)
            and other.screen.standing(hub.snapshot) == "seated"  # the hub may not have come to them yet
            and (data := for_viewer(other.screen.viewer))
        ):
            other.post({"type": "relay", "name": name, "data": data})


@peers.hears
def relayed(sender: str, campaign_id: str, viewer: list[Any], name: str, fields: Json) -> None:
    if (hub := hubs.get(campaign_id)) and viewer[0] in hub.snapshot.of(Seat):
        with suppress(Refusal):  # this process is an event ahead or behind
            _pass_on(hub, View(hub.snapshot, Viewer(*viewer), Links(""), hub.present), name, fields)


def _portion(fields: Json) -> int | None:
    return size if type(size := fields.get("portion")) is int else None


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
