"""Many tables at once: throughput beside the relay's, memory, and the slowest actions in a crowd."""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count
from statistics import median
from time import perf_counter

from benchmarks import running
from benchmarks.figures import Figure, percentile
from benchmarks.seeding import PLAYERS, Seeded, Size, attack, move, seed
from benchmarks.sockets import Json, Line, Party, listen, listen_until

BUSY_TABLES = 100
CROWD, CROWD_RATE = 500, 100  # tables, and actions a second among them


def flat_out(parties: Sequence[Party], moves: Sequence[Iterator[tuple[int, Json]]], seconds: float) -> float:
    """Moves a second, when each table sends its next as soon as everyone there has the last."""
    start, finished = perf_counter(), count()

    def go_on(party: Party, script: Iterator[tuple[int, Json]]) -> None:
        next(finished)
        if perf_counter() < start + seconds:
            party.start(*next(script), partial(go_on, party, script))

    for party, script in zip(parties, moves, strict=True):
        party.start(*next(script), partial(go_on, party, script))
    while perf_counter() < start + seconds:
        listen(0.1)
    listen_until(lambda: not any(party.awaited for party in parties))
    return next(finished) / (perf_counter() - start)


def players_moving(table: Seeded) -> Iterator[tuple[int, Json]]:
    return ((step % PLAYERS + 1, move(table, step % PLAYERS, step)) for step in count())


def throughput(quick: bool) -> Iterator[Figure]:
    tables = [seed(Size()) for _ in range(BUSY_TABLES)]
    moves, relayed = ([players_moving(table) for table in tables] for _ in range(2))
    rounds, seconds = (3, 1.5) if quick else (5, 3)
    with running.server() as server, running.relay() as relay:
        yield Figure("idle_memory_mb", "Memory with no table open", running.megabytes(server), "MB")
        parties = [table.party(server.port) for table in tables]
        rooms = [
            Party([Line(relay.port, table.path) for _ in table.cookies], acknowledged=False)
            for table in tables
        ]
        flat_out(parties, moves, 1)
        yield Figure("memory_mb", "Memory with 600 sockets in play", running.megabytes(server), "MB", 140)
        yield Figure("relay_memory_mb", "The bare relay’s, likewise", running.megabytes(relay), "MB")
        # Turn and turn about, so that a shared host's drift falls on both.
        rates = [
            (flat_out(parties, moves, seconds), flat_out(rooms, relayed, seconds)) for _ in range(rounds)
        ]
        ours, bare = map(median, zip(*rates, strict=True))
        yield Figure("moves_per_s", "Stored moves, 100 tables, one process", ours, "a second")
        yield Figure("relay_per_s", "The bare relay, likewise", bare, "a second")
        yield Figure("share_of_relay", "Stored moves as a share of the relay", ours / bare, "", least=0.47)
        if not quick:
            before, stored = running.megabytes(server), round(flat_out(parties, moves, 30) * 30)
            growth = running.megabytes(server) - before
            yield Figure("soak_growth_mb", f"Memory gained over {stored:,} more moves", growth, "MB", 1)
        for party in (*parties, *rooms):
            party.close()


def slow_disk(quick: bool) -> Iterator[Figure]:
    if quick:
        return
    tables, rates = [seed(Size()) for _ in range(BUSY_TABLES)], []
    moves = [players_moving(table) for table in tables]
    for module in ("tabletop", "benchmarks.slow_disk") * 3:  # turn and turn about, as with the relay
        with running.server(module) as server:
            parties = [table.party(server.port) for table in tables]
            flat_out(parties, moves, 1)
            rates.append(flat_out(parties, moves, 3))
            for party in parties:
                party.close()
    fast, slow = median(rates[::2]), median(rates[1::2])
    yield Figure(
        "slow_disk_per_s", "Stored moves, 100 tables, on a disk that syncs in 20 ms", slow, "a second"
    )
    yield Figure("slow_disk_share", "The same, as a share of a fast disk’s", slow / fast, "", least=0.8)


def _mixed(table: Seeded, rng: random.Random) -> Iterator[tuple[int, Json]]:
    """Half are moves, and the rest attacks, rolls and talk. Nobody is attacked twice."""
    attackers = list(range(PLAYERS))
    for step in count():
        player, draw = rng.randrange(PLAYERS), rng.random()
        if draw < 0.2 and attackers:
            yield 0, attack(table, attackers.pop())
        elif draw < 0.5:
            yield player + 1, {"type": "say", "text": "/r 2d6 + 1" if draw < 0.35 else "Hold the bridge!"}
        else:
            yield 0, move(table, PLAYERS + player, step, free=True)


def crowd(quick: bool) -> Iterator[Figure]:
    if quick:
        return
    rng, times = random.Random(0), list[float]()
    tables = [seed(Size(combatants=10)) for _ in range(CROWD)]

    def timer(due: float) -> Callable[[], None]:
        return lambda: times.append((perf_counter() - due) * 1000)

    with running.server() as server:
        playing = [(table.party(server.port), _mixed(table, rng)) for table in tables]
        start, cpu = perf_counter(), running.cpu_seconds(server)
        due = start
        for _ in range(CROWD_RATE * 30):
            due += rng.expovariate(CROWD_RATE)
            while (left := due - perf_counter()) > 0:
                listen(left - 0.001)  # the selector rounds a wait up to a whole millisecond
            while (chosen := rng.choice(playing))[0].awaited:
                listen(0)
            chosen[0].start(*next(chosen[1]), timer(due))
        listen_until(lambda: not any(party.awaited for party, _ in playing))
        busy = (running.cpu_seconds(server) - cpu) / (perf_counter() - start)
        yield Figure("crowd_p50_ms", "500 tables at 100 mixed actions a second, p50", median(times))
        yield Figure("crowd_p99_ms", "The same, p99", percentile(times, 0.99), most=25)
        yield Figure("crowd_cpu", "The same, processor time", busy * 100, "% of a core")
        yield Figure(
            "crowd_memory_mb", "The same, memory with 3,000 sockets", running.megabytes(server), "MB"
        )
        for party, _ in playing:
            party.close()
