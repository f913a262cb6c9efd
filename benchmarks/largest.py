"""A table at every limit at once, and what it costs a small table in the same process."""

from collections.abc import Iterator
from itertools import count
from statistics import median
from time import perf_counter

from benchmarks import running
from benchmarks.figures import Figure
from benchmarks.seeding import LARGEST, PLAYERS, Seeded, Size, attack, move, seated, seed
from benchmarks.sockets import Json, Party, listen_until
from tabletop.campaigns import commands
from tabletop.campaigns.models import Seat
from tabletop.campaigns.snapshot import current

SPECTATORS = 300


def largest_table() -> Seeded:
    """Its last seat is the spectators'."""
    key = seed(LARGEST).id
    commands.run(key, next(iter(current(key).of(Seat).values())), "open_spectator_link", {})
    return seated(key)


class Neighbour:
    """A small table that moves without a pause, and keeps its longest wait."""

    def __init__(self, table: Seeded, party: Party) -> None:
        self.table, self.party, self.steps = table, party, count()
        self.longest, self.busy = 0.0, False

    def start(self) -> None:
        self.longest, self.busy = 0.0, True
        self._move()

    def _move(self) -> None:
        start = perf_counter()

        def done() -> None:
            self.longest = max(self.longest, (perf_counter() - start) * 1000)
            if self.busy:
                self._move()

        self.party.start(1, move(self.table, 0, next(self.steps)), done)

    def stop(self) -> float:
        self.busy = False
        listen_until(lambda: not self.party.awaited)
        return self.longest


def _scripts(table: Seeded) -> dict[str, Iterator[Json]]:
    return {
        "An NPC’s move": (move(table, PLAYERS, step, free=True) for step in count()),
        "A player character’s move": (move(table, 0, step, free=True) for step in count(7)),
        "An attack": (attack(table, 1 + step % (PLAYERS - 1)) for step in count()),
    }


def _timed(party: Party, message: Json) -> float:
    took = party.time(0, message)[0]
    if message["type"] == "act":
        party.time(0, {"type": "undo"})
    return took


def largest(quick: bool) -> Iterator[Figure]:
    if quick:
        return
    table, small = largest_table(), seed(Size())
    with running.server() as server:
        neighbour = Neighbour(small, small.party(server.port))
        seats = [*range(len(table.cookies)), *[len(table.cookies) - 1] * (SPECTATORS - 1)]
        neighbour.start()
        party = Party([table.line(server.port, seat) for seat in seats])
        yield Figure(
            "largest_join_wait_ms",
            "Longest wait at a small table while the largest fills",
            neighbour.stop(),
            most=50,
        )
        party.settle()
        for (words, script), key, most in zip(
            _scripts(table).items(), ("npc_move", "move", "attack"), (50, 50, 100), strict=True
        ):
            times = [_timed(party, next(script)) for _ in range(7)]
            yield Figure(f"largest_{key}_ms", f"{words} at the largest table", median(times), most=most)
            neighbour.start()
            for _ in range(3):
                _timed(party, next(script))
            yield Figure(
                f"largest_{key}_wait_ms", "Longest wait at a small table meanwhile", neighbour.stop(), most=50
            )
        yield Figure(
            "largest_memory_mb", "Memory with the largest table open", running.megabytes(server), "MB"
        )
        party.close()
        neighbour.party.close()
