"""The garbage collector, on a clock.

Play frees objects as fast as it makes them, so Python's own trigger, a net count, lets the young pile
up until one sweep stops every table for a tenth of a second.
"""

import asyncio
import gc

YOUNG = 0.05  # seconds between sweeps
OLD = 600  # and at least this long between sweeps of everything


def start() -> None:
    gc.collect()
    gc.freeze()  # what is loaded so far lives for ever
    gc.set_threshold(10_000, 10, round(OLD / YOUNG))
    _sweep()


def _sweep() -> None:
    gc.collect(1)
    asyncio.get_event_loop().call_later(YOUNG, _sweep)
