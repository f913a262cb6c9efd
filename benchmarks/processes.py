"""One site in several processes, on a PostgreSQL that does not sync and a Redis of the benchmark's own."""

import json
import os
import subprocess
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from tempfile import TemporaryDirectory

import redis

from benchmarks.figures import Figure
from tabletop import startup
from tests.support.cluster import Postgres, Redis
from tests.support.server import Server

TABLES = 40
SECONDS = 2


def processes(quick: bool) -> Iterator[Figure]:
    """It measures in a child, since this process has opened a site on SQLite."""
    if quick:
        return
    with Postgres() as postgres, Redis() as wake_ups, TemporaryDirectory() as scratch:
        env = os.environ | {"DATABASE_URL": postgres.url, "REDIS_URL": wake_ups.url}
        command = [sys.executable, "-m", __name__, f"{scratch}/data"]
        printed = subprocess.run(command, env=env, stdout=subprocess.PIPE, check=True).stdout
    yield from (Figure(*json.loads(line)) for line in printed.splitlines())


def _measure() -> Iterator[Figure]:
    from benchmarks import running
    from benchmarks.load import flat_out, players_moving
    from benchmarks.seeding import Size, seed
    from benchmarks.sockets import Party

    tables = [seed(Size()) for _ in range(TABLES)]
    moves = [players_moving(table) for table in tables]

    def play(key: str, words: str, servers: Sequence[Server], spread: int) -> Iterator[Figure]:
        """A table's seats are dealt out among `spread` neighbouring processes."""
        parties = [
            Party(
                [
                    table.line(servers[(number + seat % spread) % len(servers)].port, seat)
                    for seat in range(len(table.cookies))
                ]
            )
            for number, table in enumerate(tables)
        ]
        flat_out(parties, moves, 0.3)
        with redis.Redis.from_url(os.environ["REDIS_URL"]) as client, client.pubsub() as tap:
            tap.psubscribe("*")
            cpu = sum(map(running.cpu_seconds, servers))
            rate = flat_out(parties, moves, SECONDS)
            cpu = sum(map(running.cpu_seconds, servers)) - cpu
            sent = Counter(each["channel"] for each in iter(tap.get_message, None))
            heard = sum(sent[group] * listeners for group, listeners in client.pubsub_numsub(*sent))
        yield Figure(f"{key}_per_s", f"Stored moves on PostgreSQL, {words}", rate, "a second")
        yield Figure(f"{key}_cpu_ms", "The same, processor time for each", cpu * 1000 / (rate * SECONDS))
        each = heard / len(servers) / SECONDS
        yield Figure(f"{key}_heard", "The same, notes that each process hears", each, "a second")
        for party in parties:
            party.close()

    with ExitStack() as stack:
        servers: list[Server] = []
        for many in (1, 2, 4):
            while len(servers) < many:
                shared = {name: os.environ[name] for name in ("DATABASE_URL", "REDIS_URL")}
                servers.append(stack.enter_context(running.server(**shared)))
            yield from play(f"processes_{many}", f"a process for each table, of {many}", servers, 1)
        yield from play("processes_split", "two processes for each table, of 4", servers, 2)


if __name__ == "__main__":
    startup.open_site(Namespace(data_dir=sys.argv[1]))
    for figure in _measure():
        print(json.dumps(figure))
