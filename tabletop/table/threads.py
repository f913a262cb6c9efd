"""Where database work runs, so that the event loop never waits on it."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import Error, connection

R = TypeVar("R")

# SQLite takes one writer at a time, and a queue here is fairer than its busy loop.
_writer = ThreadPoolExecutor(1, "writer")
_readers = ThreadPoolExecutor(3, "reader")


def _call(function: Callable[..., R], *args: Any) -> R:
    # These threads keep their connections: opening one per message would halve the throughput.
    try:
        return function(*args)
    except Error:
        connection.close()
        raise


async def write(function: Callable[..., R], *args: Any) -> R:
    return await asyncio.get_running_loop().run_in_executor(_writer, _call, function, *args)


async def read(function: Callable[..., R], *args: Any) -> R:
    return await asyncio.get_running_loop().run_in_executor(_readers, _call, function, *args)
