"""Getting a socket's command to the database.

SQLite takes one writer at a time, so the commands that are waiting for it go in together and share a
disk sync. None is ever held back to wait for company.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from django.db import connection

from tabletop.campaigns.commands import Outcome, Result, announced, run_together
from tabletop.live import threads

Step = Callable[[], Outcome]
Waiting = tuple[Step, asyncio.Future[Result]]

MOST_TOGETHER = 128  # enough that the work between two syncs outlasts a slow disk's
# On PostgreSQL each campaign has a lock of its own, and a transaction that held several could deadlock.
SHARING = connection.vendor == "sqlite"

_waiting: deque[Waiting] = deque()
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
        group = [_waiting.popleft()]
        outcomes = await _together(group)
        for (_, saved), outcome in zip(group, outcomes, strict=True):
            if saved.cancelled():  # its socket has gone
                continue
            if isinstance(outcome, Exception):
                saved.set_exception(outcome)
            else:
                saved.set_result(outcome)


def _growing(group: list[Waiting]) -> Iterator[Step]:
    """Whatever arrives before the last step has run joins the group."""
    for step, _ in group:
        yield step
        if _waiting and len(group) < MOST_TOGETHER:
            group.append(_waiting.popleft())


async def _together(group: list[Waiting]) -> Sequence[Result | Exception]:
    if _waiting:
        # Nobody has heard of any, so each can try again alone, and only the one at fault is refused.
        with suppress(Exception):
            return await threads.write(lambda: run_together(_growing(group)))
    outcomes: list[Result | Exception] = []
    for step, _ in group:
        try:
            outcomes.append(await _alone(step))
        except Exception as failure:
            outcomes.append(failure)
    return outcomes


async def _alone(step: Step) -> Result:
    return await threads.write(lambda: announced(*step()))
