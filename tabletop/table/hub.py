"""One hub per open campaign in each process. It follows the journal and keeps its browsers up to date."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any, Protocol

from django.db import Error

from tabletop.campaigns.commands import Commit
from tabletop.campaigns.models import Campaign, Entry
from tabletop.campaigns.snapshot import Snapshot, current
from tabletop.table import threads
from tabletop.table.screen import Screen

logger = logging.getLogger(__name__)

HEARTBEAT = 1.0  # seconds between looks at the journal, which repair any lost wake-up


class Watcher(Protocol):
    screen: Screen
    session_key: str

    def show(self, hub: "Hub", entries: list[Entry]) -> None: ...

    def dismiss(self, reason: str) -> None: ...


class Hub:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.watchers: set[Watcher] = set()
        self.present: frozenset[str] = frozenset()
        self._behind = False
        self._catching_up = False

    def join(self, watcher: Watcher) -> None:
        self.watchers.add(watcher)
        self._count_heads()

    def leave(self, watcher: Watcher) -> None:
        self.watchers.discard(watcher)
        if self.watchers:
            self._count_heads()
        elif hubs.get(self.snapshot.campaign.id) is self:
            del hubs[self.snapshot.campaign.id]

    def _count_heads(self) -> None:
        present = frozenset(watcher.screen.seat.id for watcher in self.watchers)
        if present != self.present:
            self.present = present
            self.publish(self.snapshot, [])

    def accept(self, commit: Commit) -> None:
        """Take a commit made in this process. They can arrive out of order."""
        if commit.snapshot.seq == self.snapshot.seq + 1:
            self.publish(*commit)
        else:
            self.wake(commit.snapshot.seq)

    def wake(self, seq: int) -> None:
        """The journal has reached `seq`."""
        if seq > self.snapshot.seq:
            self._behind = True
            if not self._catching_up:
                self._catching_up = True
                spawn(self._catch_up())

    async def _catch_up(self) -> None:
        try:
            while self._behind:
                self._behind = False
                snapshot, entries = await threads.read(_since, self.snapshot)
                if snapshot.seq > self.snapshot.seq:
                    self.publish(snapshot, [entry for entry in entries if entry.revised > self.snapshot.seq])
        except Campaign.DoesNotExist:
            self.close()
        except Error as error:
            logger.warning("A table could not catch up, and will try again: %s", error)
        finally:
            self._catching_up = False

    def publish(self, snapshot: Snapshot, entries: list[Entry]) -> None:
        self.snapshot = snapshot
        for watcher in list(self.watchers):
            standing = watcher.screen.standing(snapshot)
            if standing != "seated":
                watcher.dismiss(standing)
                continue
            try:
                watcher.show(self, entries)
            except Exception:
                logger.exception("A table could not be drawn")
                watcher.dismiss("error")

    def close(self) -> None:
        for watcher in list(self.watchers):
            watcher.dismiss("gone")


hubs: dict[str, Hub] = {}
_tasks: set[asyncio.Task[None]] = set()
_heart: asyncio.Task[None] | None = None


def spawn(work: Coroutine[Any, Any, None]) -> None:
    task = asyncio.create_task(work)
    _tasks.add(task)  # the loop itself holds a task only weakly
    task.add_done_callback(_tasks.discard)


def hub_for(snapshot: Snapshot) -> Hub:
    global _heart
    if _heart is None or _heart.done() or _heart.get_loop() is not asyncio.get_running_loop():
        _heart = asyncio.create_task(_beat())
    if snapshot.campaign.id not in hubs:
        hubs[snapshot.campaign.id] = Hub(snapshot)
    hub = hubs[snapshot.campaign.id]
    hub.wake(snapshot.seq)
    return hub


def tell_hub(campaign_id: str, news: Callable[[Hub], None]) -> None:
    """From any thread, run `news` on the event loop if this process has the campaign open."""

    def deliver() -> None:
        if hub := hubs.get(campaign_id):
            news(hub)

    if _heart is not None and not _heart.get_loop().is_closed():
        _heart.get_loop().call_soon_threadsafe(deliver)


def _since(known: Snapshot) -> tuple[Snapshot, list[Entry]]:
    snapshot = current(known.campaign.id)
    entries = Entry.objects.filter(campaign=known.campaign.id, revised__gt=known.seq, seq__lte=snapshot.seq)
    return snapshot, list(entries)


def _journal_heads(campaign_ids: list[str]) -> dict[str, int]:
    return dict(Campaign.objects.filter(id__in=campaign_ids).values_list("id", "seq"))


async def _beat() -> None:
    while True:
        await asyncio.sleep(HEARTBEAT)
        watched = dict(hubs)
        try:
            heads = await threads.read(_journal_heads, list(watched)) if watched else {}
        except Error as error:
            logger.warning("The database did not answer: %s", error)
            continue
        for key, hub in watched.items():
            if key in heads:
                hub.wake(heads[key])
            else:
                hub.close()
