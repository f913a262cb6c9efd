"""The heartbeat. It asks the database for whatever a lost wake-up would have said."""

import asyncio
import itertools
import logging
from collections.abc import Callable, Coroutine
from typing import Any

from django.db import Error

from tabletop.campaigns.snapshot import last_events
from tabletop.live import credentials, peers, presence, threads
from tabletop.live.hub import hubs, spawn

logger = logging.getLogger(__name__)

HEARTBEAT = 1.0  # seconds
BEATS_PER_SESSION_CHECK = 10  # unless something has cast doubt on them

_loop: asyncio.AbstractEventLoop | None = None
_running: list[asyncio.Task[None]] = []
_in_doubt = False


def start(*others: Callable[[], Coroutine[Any, Any, None]]) -> None:
    """`others` run beside it, and stop with it."""
    global _loop
    if _loop is not asyncio.get_running_loop():
        _loop = asyncio.get_running_loop()
        _running[:] = spawn(_beat()), spawn(_call_rolls()), spawn(peers.keep_in_touch())
        _running.extend(spawn(each()) for each in others)


async def stop() -> None:
    for task in _running:
        task.cancel()
    await asyncio.wait(_running, timeout=HEARTBEAT)


def soon(function: Callable[..., None], *args: Any) -> None:
    """From any thread, run it on the event loop. The command line has none, and leaves it to the heartbeat."""
    if _loop is not None and not _loop.is_closed():
        _loop.call_soon_threadsafe(function, *args)


def doubt_sessions() -> None:
    global _in_doubt
    _in_doubt = True


async def _call_rolls() -> None:
    for beat in itertools.count():
        await asyncio.sleep(HEARTBEAT)
        presence.call_roll(beat)


async def _beat() -> None:
    away = False
    for beat in itertools.count(1):
        await asyncio.sleep(HEARTBEAT)
        if not hubs:
            continue
        try:
            await _follow_journals()
            await _check_sessions(beat)
        except Error as error:
            if not away:
                logger.warning("The database is away: %s", error)
            away = True
        else:
            if away:
                logger.info("The database is back")
            away = False


async def _follow_journals() -> None:
    watched = dict(hubs)
    heads = await threads.read(last_events, list(watched))
    for key, hub in watched.items():
        if key in heads:
            hub.wake(heads[key])
        else:
            hub.close()


async def _check_sessions(beat: int) -> None:
    """Each table has its turn on a beat of its own, so that no beat is long."""
    global _in_doubt
    due = [hub for key, hub in hubs.items() if _in_doubt or (hash(key) + beat) % BEATS_PER_SESSION_CHECK == 0]
    _in_doubt = False
    watchers = [watcher for hub in due for watcher in hub.watchers]
    lapsed = await threads.read(credentials.lapsed, {watcher.credentials for watcher in watchers})
    for watcher in watchers:
        if watcher.credentials in lapsed:
            watcher.dismiss("gone")
