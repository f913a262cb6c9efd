"""Notes between the processes of one site, through the channel layer. With no Redis there are none.

A note may be dropped, doubled or late, so each is only a hint to look at the database, or something passing.
Each campaign has a group, which a process joins while it has that table open.
"""

import asyncio
import logging
import secrets
from collections import defaultdict, deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import orjson
from channels.layers import get_channel_layer
from django.conf import settings
from django.utils.crypto import salted_hmac

logger = logging.getLogger(__name__)

F = TypeVar("F", bound=Callable[..., None])

ME = secrets.token_hex(8)
SILENCE = 6  # seconds. A process hears its own roll call, so a line that is silent for so long is dead.
RETRY = 1
EVERYONE = ""  # in place of a campaign's id

_listeners: dict[str, Callable[..., None]] = {}
_outbox: deque[tuple[str, str, tuple[Any, ...]]] = deque(maxlen=5000)
_followed: dict[str, Callable[[], None]] = {}
_posted: asyncio.Event | None = None  # None while there is no line


def hears(function: F) -> F:
    """Register `function(sender, *fields)` for the notes that other processes send under its name."""
    _listeners[function.__name__] = function
    return function


def send(campaign_id: str, name: str, *fields: Any) -> None:
    """To the processes that follow the campaign. Call it on the event loop. It never waits and never fails."""
    if _posted is not None:
        _outbox.append((campaign_id, name, fields))
        _posted.set()


def follow(campaign_id: str, joined: Callable[[], None]) -> None:
    """Hear a campaign's notes. `joined` is called once they can arrive, and again after each break in the line."""
    if settings.CHANNEL_LAYERS:
        _followed[campaign_id] = joined
        if _posted is not None:
            _posted.set()


def unfollow(campaign_id: str) -> None:
    _followed.pop(campaign_id, None)


def _site() -> str:
    """Named after the secret key, since sites may share a Redis and its databases do not separate them."""
    return salted_hmac("peers", "").hexdigest()[:20]


async def keep_in_touch() -> None:
    global _posted
    if not settings.CHANNEL_LAYERS:
        return
    layer: Any = get_channel_layer()
    away = False
    while True:
        try:
            async with asyncio.timeout(SILENCE):
                channel = await layer.new_channel()
                await layer.group_add(_site() + EVERYONE, channel)
            logger.info("Connected to Redis")
            away, _posted = False, asyncio.Event()
            async with asyncio.TaskGroup() as both:
                both.create_task(_speak(layer, channel, _posted))
                both.create_task(_listen(layer, channel))
        except* Exception as errors:
            if not away:
                logger.warning("Redis is away, so tables follow the database alone: %r", errors.exceptions[0])
            away = True
        finally:
            _posted = None
            _outbox.clear()
            with suppress(Exception):
                await layer.flush()
        await asyncio.sleep(RETRY)


async def _speak(layer: Any, channel: str, posted: asyncio.Event) -> None:
    site, joined = _site(), set[str]()
    posted.set()
    while await posted.wait():
        posted.clear()
        for key in joined - _followed.keys():
            await layer.group_discard(site + key, channel)
            joined.remove(key)
        for key in _followed.keys() - joined:
            await layer.group_add(site + key, channel)
            joined.add(key)
            if key in _followed:
                _followed[key]()
        groups = defaultdict(list)
        while _outbox:
            key, name, fields = _outbox.popleft()
            groups[key].append((name, fields))
        for key, notes in groups.items():
            # The layer's own format cannot hold every JSON number.
            await layer.group_send(site + key, {"type": "notes", "sender": ME, "notes": orjson.dumps(notes)})


async def _listen(layer: Any, channel: str) -> None:
    while True:
        async with asyncio.timeout(SILENCE):
            message = await layer.receive(channel)
        if message["sender"] != ME:
            for name, fields in orjson.loads(message["notes"]):
                try:
                    _listeners[name](message["sender"], *fields)
                except Exception:
                    logger.exception("A note from another process failed")
