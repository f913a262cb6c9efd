"""Getting a socket's command to the database.

SQLite takes one writer at a time, so the commands that are waiting for it go in together and share a
disk sync. None is ever held back to wait for company.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress

from django.db import connection

from tabletop.campaigns.commands import Outcome, Result, announced, run_together
from tabletop.live import threads

Step = Callable[[], Outcome]

MOST_TOGETHER = 64  # enough that the work between two syncs outlasts a slow disk's
# On PostgreSQL each campaign has a lock of its own, and a transaction that held several could deadlock.
SHARING = connection.vendor == "sqlite"

_waiting: deque[tuple[Step, asyncio.Future[Result]]] = deque()
_writing: asyncio.Task[None] | None = None


async def write(step: Step) -> Result:
    """Run a call of `commands.carry_out`, and return once it is on disk."""
    global _writing
    if not SHARING:
        return await _alone(step)
    saved: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
    _waiting.append((step, saved))
    if _writing is None or _writing.done():
        _writing = asyncio.create_task(_write_waiting())
    return await saved


async def _write_waiting() -> None:
    while _waiting:
        steps, futures = zip(
            *(_waiting.popleft() for _ in range(min(len(_waiting), MOST_TOGETHER))), strict=True
        )
        for saved, outcome in zip(futures, await _together(steps), strict=True):
            if saved.cancelled():  # its socket has gone
                continue
            if isinstance(outcome, Exception):
                saved.set_exception(outcome)
            else:
                saved.set_result(outcome)


async def _together(steps: Sequence[Step]) -> Sequence[Result | Exception]:
    if len(steps) > 1:
        # Nobody has heard of any, so each can try again alone, and only the one at fault is refused.
        with suppress(Exception):
            return await threads.write(run_together, steps)
    outcomes: list[Result | Exception] = []
    for step in steps:
        try:
            outcomes.append(await _alone(step))
        except Exception as failure:
            outcomes.append(failure)
    return outcomes


async def _alone(step: Step) -> Result:
    return await threads.write(lambda: announced(*step()))
