"""One table on a quiet server: how soon an action reaches everyone, and what a large join costs."""

import os
from collections.abc import Iterator
from itertools import islice
from statistics import median
from time import perf_counter

from django.conf import settings

from benchmarks import running
from benchmarks.figures import Figure, percentile
from benchmarks.load import players_moving
from benchmarks.seeding import PLAYERS, Seeded, Size, attack, seed
from benchmarks.sockets import Json, Party, listen_until
from characters.models import Pending
from rules.systems import system_for
from tabletop.campaigns.snapshot import current

WARM_UP = 10
# A sheet, and what else its cast needs.
CASTERS: dict[str, tuple[Json, Json]] = {
    "bind": ({"charisma": 6, "spheres": dict.fromkeys(("Air", "Earth", "Fate", "Fire", "Water"), 5)}, {}),
    "amar": (
        {"size": 3, "endurance": 5, "magical_aptitude": 9, "skills": {"Any Lore": 16}},
        {"path": "Any Lore"},
    ),
}


def to_everyone(party: Party, sender: int, message: Json) -> float:
    start = perf_counter()
    party.start(sender, message, lambda: None)
    listen_until(lambda: not party.awaited)
    return (perf_counter() - start) * 1000


def _moves(table: Seeded, port: int, many: int) -> list[float]:
    party = table.party(port)
    times = [to_everyone(party, *each) for each in islice(players_moving(table), WARM_UP + many)]
    party.close()
    return times[WARM_UP:]


def _attacks(table: Seeded, port: int, many: int) -> list[float]:
    party, times = table.party(port), []
    for _ in range(WARM_UP + many):
        times.append(to_everyone(party, 0, attack(table)))
        to_everyone(party, 0, {"type": "undo"})
    party.close()
    return times[WARM_UP:]


def _disk_syncs() -> list[float]:
    times = []
    with (settings.DATA_DIR / "sync").open("wb", buffering=0) as file:
        for _ in range(200):
            start = perf_counter()
            file.seek(0)
            file.write(os.urandom(4096))
            os.fsync(file.fileno())
            times.append((perf_counter() - start) * 1000)
    return times


def actions(quick: bool) -> Iterator[Figure]:
    many = 200 if quick else 1000
    plain, fighting, walled = seed(Size()), seed(Size(combatants=10)), seed(Size(walls=500))
    with running.server() as server:
        times = _moves(plain, server.port, many)
        yield Figure("move_p50_ms", "A stored move to the last client, p50", median(times), most=1)
        yield Figure("move_p99_ms", "The same, p99", percentile(times, 0.99), most=8)
        yield Figure("sync_p50_ms", "One disk sync by itself, p50", median(_disk_syncs()))
        times = _attacks(fighting, server.port, many // 4)
        yield Figure(
            "attack_p50_ms", "A whole resolved attack to the last client, p50", median(times), most=10
        )
        times = _moves(walled, server.port, many // 4)
        yield Figure("sight_p50_ms", "A move with line of sight among 500 walls, p50", median(times), most=15)


def spells(quick: bool) -> Iterator[Figure]:
    """Every shipped spell once, on a map, by a caster who can cast them all."""
    tables = {system: seed(Size(caster=sheet), system) for system, (sheet, _) in CASTERS.items()}
    with running.server() as server:
        for system, table in tables.items():
            party, odds, casts = table.party(server.port), [], []
            caster, foe = table.characters[0], table.characters[PLAYERS]
            for name, row in system_for(system).shipped["spells"].items():
                target = caster if getattr(row, "aim", "") == "self" else foe
                cast = {
                    "action": "cast",
                    "actor": caster,
                    "inputs": {"spell": name, "target": target, **CASTERS[system][1]},
                }
                odds.append(party.time(1, {"type": "ask", "name": "odds", **cast})[0])
                casts.append(party.time(1, {"type": "act", **cast})[0])
                for pending in current(table.id).of(Pending).values():
                    party.time(
                        0,
                        {
                            "type": "answer",
                            "question": pending.token,
                            "choice": pending.question["choices"][0][0],
                        },
                    )
                party.time(0, {"type": "undo"})
            party.close()
            yield Figure(
                f"cast_{system}_ms", f"A cast to the last client, {system}, p50", median(casts), most=10
            )
            yield Figure(f"cast_odds_{system}_ms", "Its odds, p95", percentile(odds, 0.95), most=25)


def _join(table: Seeded, port: int, seat: int) -> float:
    start = perf_counter()
    table.line(port, seat).close()
    return (perf_counter() - start) * 1000


def _longest_wait_during_join(
    table: Seeded, port: int, party: Party, script: Iterator[tuple[int, Json]]
) -> float:
    waits, joining = [], True

    def go_on() -> None:
        start = perf_counter()

        def done() -> None:
            waits.append((perf_counter() - start) * 1000)
            if joining:
                go_on()

        party.start(*next(script), done)

    go_on()
    _join(table, port, 1)
    joining = False
    listen_until(lambda: not party.awaited)
    return max(waits)


def joins(quick: bool) -> Iterator[Figure]:
    """Each is the first to arrive at a campaign, so the server has to read it all from the database."""
    many, other = 3 if quick else 7, seed(Size())
    middling, large, stalling = ([seed(Size(tokens=each)) for _ in range(many)] for each in (200, 2000, 2000))
    with running.server() as server:
        party, script = other.party(server.port), players_moving(other)
        to_everyone(party, *next(script))
        for tables, tokens, most in ((middling, 200, 9), (large, 2000, 20)):
            took = median(_join(table, server.port, 1) for table in tables)
            yield Figure(
                f"join_{tokens}_ms", f"Handing a player a scene of {tokens:,} tokens", took, most=most
            )
        wait = median(_longest_wait_during_join(table, server.port, party, script) for table in stalling)
        yield Figure("wait_during_join_ms", "Longest wait at another table during that join", wait, most=50)
        party.close()
