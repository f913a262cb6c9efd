"""Work that nobody waits for. It queues for the writer a step at a time, between the tables' commands."""

import asyncio
from contextlib import suppress

from django.db import Error

from tabletop.campaigns import clearing
from tabletop.live import threads

LOOK_EVERY = 3  # seconds


async def keep_clearing() -> None:
    while True:
        await asyncio.sleep(LOOK_EVERY)
        with suppress(Error):  # the heartbeat says when the database is away
            if await threads.read(clearing.due().exists):
                while await threads.write(clearing.step):
                    await asyncio.sleep(clearing.REST)
