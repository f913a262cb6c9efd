"""The garbage collector, on a clock.

Play frees objects as fast as it makes them, so Python's own trigger, a net count, lets the young pile
up until one sweep stops every table for a tenth of a second. And a sweep of everything takes a millisecond a table.
So the young are swept on a clock, and the survivors frozen. What is frozen is still freed when its last reference
goes, so nothing that lasts, such as a socket or a snapshot, may be in a cycle.
"""

import asyncio
import gc
import sys
import time
from collections.abc import Callable

YOUNG = 0.2  # seconds between sweeps
REST, LONGEST_REST = 30, 1  # after a long one: times its length, and at most so many seconds
MIDDLE = 50  # sweeps for which a freeze may be put off
EFFORT = 0.012  # or seconds spent in them, since sweeping their survivors again takes about as long
OLD = 600  # seconds, at least, between sweeps of everything
LOOK = 5  # seconds between looks for a lull
LULL = 0.03  # of a core
FEW = 60  # connections. With more, somebody would act during the sweep
GROWTH = 2  # times the memory that is expected, past which it matters more than a pause
BLOCKS = 1000  # of memory, that one more connection and its share of a table are expected to take


class Young:
    """Django's requests are cycles, so a freeze waits a while for those under way."""

    def __init__(self, requests: Callable[[], bool]) -> None:
        self.requests, self.sweeps, self.spent = requests, 0, 0.0

    def sweep(self) -> None:
        if self.sweeps >= MIDDLE or self.spent >= EFFORT or not self.requests():
            _settle()
            self.sweeps, self.spent = 0, 0.0
        else:
            began = time.thread_time()
            gc.collect(1)
            self.sweeps, self.spent = self.sweeps + 1, self.spent + time.thread_time() - began


class Old:
    """The few cycles that are frozen all the same need a sweep of everything."""

    def __init__(self, connections: Callable[[], int]) -> None:
        self.connections, self.worked = connections, time.process_time()
        self._begin()

    def _begin(self) -> None:
        self.waited, self.left = 0, sys.getallocatedblocks()
        self.then = self.most = self.connections()

    def look(self) -> None:
        self.waited, self.most = self.waited + LOOK, max(self.most, self.connections())
        lull = time.process_time() - self.worked < LULL * LOOK and self.connections() <= FEW
        expected = self.left + BLOCKS * (self.most - self.then)
        if self.waited >= OLD and (lull or sys.getallocatedblocks() > GROWTH * expected):
            gc.unfreeze()
            _settle()
            self._begin()
        self.worked = time.process_time()


def start(connections: Callable[[], int], requests: Callable[[], bool]) -> None:
    _settle()
    gc.set_threshold(20_000, 10, 2**30)
    _every(YOUNG, Young(requests).sweep)
    _every(LOOK, Old(connections).look)


def _settle() -> None:
    gc.collect()
    gc.freeze()


def _every(seconds: float, work: Callable[[], object]) -> None:
    began = time.thread_time()
    work()
    rest = min(REST * (time.thread_time() - began), LONGEST_REST)
    asyncio.get_event_loop().call_later(max(seconds, rest), _every, seconds, work)
