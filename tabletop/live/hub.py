"""One hub per open campaign in each process. It follows the journal and keeps its browsers up to date."""

import asyncio
import logging
import time
from collections.abc import Coroutine
from typing import Any, NamedTuple, Protocol

from django.db import Error

from tabletop.campaigns.commands import Commit
from tabletop.campaigns.models import Campaign, Entry, Seat
from tabletop.campaigns.snapshot import Snapshot, current
from tabletop.live import alarms, peers, threads
from tabletop.live.credentials import Credentials
from tabletop.live.screen import Screen

logger = logging.getLogger(__name__)

SLICE = 0.001  # seconds of drawing one table, after which the others get a turn


class Watcher(Protocol):
    screen: Screen
    credentials: Credentials
    seq: int  # the event as of which it last saw the table

    def show(self, hub: "Hub", entries: list[Entry]) -> None: ...

    def dismiss(self, reason: str) -> None: ...


class Company(NamedTuple):
    """Who has a table open in another process."""

    seats: list[str]
    heard: float


class Hub:
    def __init__(self, snapshot: Snapshot) -> None:
        self.id = snapshot.campaign.id
        self.snapshot = snapshot
        self.watchers: set[Watcher] = set()
        self.here: list[str] = []  # the seats that have it open in this process
        self.present: frozenset[str] = frozenset()  # and in any
        self.elsewhere: dict[str, Company] = {}  # by process
        self._due: dict[
            Watcher, list[Entry]
        ] = {}  # who has yet to be shown the snapshot, and what they have missed
        self._resuming = False
        self._head = snapshot.seq  # the furthest that the journal is said to have reached
        self._behind = False
        self._reading: asyncio.Task[None] | None = None
        self._alarms: dict[object, tuple[alarms.Alarm, asyncio.Task[None]]] = {}  # by what set each
        self._attended = 0.0  # when a GM last arrived to find none here

    def join(self, watcher: Watcher) -> None:
        if not self._gms():
            self._attended = time.time()
        self.watchers.add(watcher)
        self.count_heads()
        self._set_alarms()

    def leave(self, watcher: Watcher) -> None:
        self.watchers.discard(watcher)
        self._due.pop(watcher, None)
        self._set_alarms()
        if hubs.get(self.id) is self:
            self.count_heads()
            if not self.watchers:
                del hubs[self.id]
                peers.unfollow(self.id)

    def count_heads(self) -> None:
        here = sorted({watcher.screen.seat.id for watcher in self.watchers})
        if here != self.here:
            self.here = here
            self.announce()
        present = frozenset(here).union(*(each.seats for each in self.elsewhere.values()))
        if present != self.present:
            self.present = present
            self.publish(self.snapshot, [])

    def announce(self) -> None:
        peers.send(self.id, "seated", self.id, self.here, self.snapshot.seq, list(self.elsewhere))

    def accept(self, commit: Commit) -> None:
        """Take a commit made in this process. They can arrive out of order."""
        if commit.snapshot.seq == self.snapshot.seq + 1:
            self.publish(*commit)
        else:
            self.wake(commit.snapshot.seq)

    def wake(self, seq: int) -> None:
        """The journal has reached `seq`."""
        if seq > self.snapshot.seq:
            self._head, self._behind = max(seq, self._head), True
            self._reading = self._reading or spawn(self._catch_up())

    async def caught_up(self) -> None:
        """Wait for what it has been told of so far, unless the database cannot be read."""
        head = self._head
        while self._reading and self.snapshot.seq < head:
            await asyncio.shield(self._reading)

    async def _catch_up(self) -> None:
        self._behind = False
        try:
            snapshot, entries = await threads.read(_since, self.snapshot)
            if snapshot.seq > self.snapshot.seq:
                self.publish(snapshot, [entry for entry in entries if entry.revised > self.snapshot.seq])
        except Campaign.DoesNotExist:
            self.close()
        except Error as error:
            logger.warning("A table could not catch up, and will try again: %s", error)
        except Exception:  # a command that is waiting on this has been saved all the same
            logger.exception("A table could not be read")
        finally:
            self._reading = None
        if self._behind:
            self.wake(self._head)

    def publish(self, snapshot: Snapshot, entries: list[Entry]) -> None:
        self.snapshot = snapshot
        for watcher in self.watchers:
            if snapshot.seq >= watcher.seq:  # or it came in ahead of this hub, perhaps on a brand new seat
                self._due[watcher] = self._due.get(watcher, []) + entries
        if not self._resuming:
            self._attend_for_a_while()
        self._set_alarms()

    def _attend_for_a_while(self) -> None:
        until = time.perf_counter() + SLICE
        while self._due and time.perf_counter() < until:
            self.attend(next(iter(self._due)))
        self._resuming = bool(self._due)
        if self._resuming:
            asyncio.get_running_loop().call_soon(self._attend_for_a_while)

    def attend(self, watcher: Watcher) -> None:
        """Bring one browser up to date, if it is still waiting for that."""
        if (entries := self._due.pop(watcher, None)) is None or watcher not in self.watchers:
            return
        if (standing := watcher.screen.standing(self.snapshot)) != "seated":
            watcher.dismiss(standing)
            return
        try:
            watcher.show(self, entries)
        except Exception:
            logger.exception("A table could not be drawn")
            watcher.dismiss("error")

    def _gms(self) -> list[Seat]:
        return [watcher.screen.seat for watcher in self.watchers if watcher.screen.seat.is_gm]

    def _set_alarms(self) -> None:
        for source in alarms.ALARMS:
            alarm, (old, task) = source(self.snapshot), self._alarms.get(source, (None, None))
            if alarm and not self._gms():
                alarm = None
            if task and alarm != old:
                del self._alarms[source]
                task.cancel()
            if alarm and alarm != old:
                ringing = alarms.ring(alarm, self._table_for, self._attended + alarms.SETTLING)
                self._alarms[source] = alarm, spawn(ringing)

    def _table_for(self, alarm: alarms.Alarm) -> tuple[Snapshot, Seat]:
        """Cards are signed by a GM who is present, since an absent one's name would show that nobody had tapped."""
        setter = self.snapshot.of(Seat).get(alarm.seat)
        if setter and setter.is_gm and setter.id in self.present:
            return self.snapshot, setter
        if not (gms := self._gms()):
            raise alarms.NotDue("The last GM is leaving.")
        return self.snapshot, min(gms, key=lambda each: each.order)

    def close(self) -> None:
        for watcher in list(self.watchers):
            watcher.dismiss("gone")


hubs: dict[str, Hub] = {}
_tasks: set[asyncio.Task[None]] = set()


def spawn(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    task = asyncio.create_task(work)
    _tasks.add(task)  # the loop itself holds a task only weakly
    task.add_done_callback(_tasks.discard)
    return task


def hub_for(snapshot: Snapshot) -> Hub:
    if snapshot.campaign.id not in hubs:
        hubs[snapshot.campaign.id] = Hub(snapshot)
        peers.follow(snapshot.campaign.id, hubs[snapshot.campaign.id].announce)
    hub = hubs[snapshot.campaign.id]
    hub.wake(snapshot.seq)
    return hub


def _since(known: Snapshot) -> tuple[Snapshot, list[Entry]]:
    snapshot = current(known.campaign.id)
    entries = Entry.objects.filter(campaign=known.campaign.id, revised__gt=known.seq, seq__lte=snapshot.seq)
    return snapshot, list(entries)
