"""The dial, through the real server: how soon it answers on a map, and what it costs a table that is playing."""

import secrets
from collections.abc import Iterator
from statistics import median
from time import perf_counter

from benchmarks import running
from benchmarks.figures import Figure, percentile
from benchmarks.latency import WARM_UP, to_everyone
from benchmarks.load import players_moving
from benchmarks.seeding import PLAYERS, Seeded, Size, seed
from benchmarks.sockets import Json, Line, listen
from encounters.maps.limits import MOST_WALLS
from rules.systems import all_systems

BETWEEN_QUESTIONS = 0.3  # seconds, as the dialog has it
BETWEEN_MOVES = 0.02


def _four_against_six(table: Seeded, port: int) -> Line:
    gm = table.line(port, 0)
    gm.request({"type": "act", "action": "leave_fight", "actor": table.characters[PLAYERS - 1]})
    spots = {table.tokens[PLAYERS + at].id: (28.5 + at, 24.5) for at in range(6)}
    gm.request({"type": "move_tokens", "spots": spots, "free": True})
    return gm


def _search(aim: int) -> Json:
    return {"type": "ask", "name": "dial_search", "run": secrets.token_hex(4), "aim": aim}


def dial(quick: bool) -> Iterator[Figure]:
    if quick:
        return
    size = Size(characters=PLAYERS + 6, combatants=PLAYERS + 6, tokens=PLAYERS + 6, walls=2_000)
    tables = {system: seed(size, system.key) for system in all_systems() if system.has_tactics}
    other, walled = seed(Size()), seed(size._replace(walls=MOST_WALLS))
    moves: list[float] = []
    with running.server() as server:
        party, steps = other.party(server.port), players_moving(other)

        def moving(seconds: float) -> Iterator[float]:
            until = perf_counter() + seconds
            while perf_counter() < until:
                yield to_everyone(party, *next(steps))
                listen(BETWEEN_MOVES)

        undisturbed = [*moving(15)][WARM_UP:]
        for system, table in tables.items():
            gm = _four_against_six(table, server.port)
            for aim in (75, 40):  # the second is for a fight that needs no search for the first
                question, start = _search(aim), perf_counter()
                while not (news := gm.request(question))["over"]:
                    moves += moving(BETWEEN_QUESTIONS)
                if "already" not in news["html"]:
                    break
            measure = f"{system.name}: the dial, four against six among 2,000 walls"
            yield Figure(f"dial_{system.key}_s", measure, perf_counter() - start, "s", 15)
            gm.close()
        yield Figure("dial_move_p50_ms", "A move at another table meanwhile, p50", median(moves), most=4)
        yield Figure("dial_move_p99_ms", "The same, p99", percentile(moves, 0.99), most=8)
        yield Figure("no_dial_move_p99_ms", "The same with no dial running", percentile(undisturbed, 0.99))
        gm = _four_against_six(walled, server.port)
        question, start = _search(75), perf_counter()
        gm.request(question)
        yield Figure("dial_start_ms", "Starting it among 20,000 walls", (perf_counter() - start) * 1000)
        gm.request({"type": "ask", "name": "stop_simulation", "run": question["run"]})
        gm.close()
        party.close()
