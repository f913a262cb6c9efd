"""Tracing walls, and deleting and importing a campaign: what each stores and sends, and who waits for it."""

from collections.abc import Iterator
from statistics import median

from benchmarks import running
from benchmarks.figures import Figure
from benchmarks.largest import Neighbour
from benchmarks.seeding import Seeded, Size, seed
from benchmarks.sockets import Json
from encounters.maps.limits import MOST_WALLS
from tabletop.campaigns import sql

CLICKS = 20


def _stored() -> int:
    pages, free, size = (
        sql.query(f"PRAGMA {each}", [])[0][0] for each in ("page_count", "freelist_count", "page_size")
    )
    return (pages - free) * size


def _wall(table: Seeded, number: int) -> Json:
    x, y = 1.1 + number % 50, 1.1 + number // 50 / 2
    return {"type": "build", "scene": table.tokens[0].scene, "sort": "wall", "line": [x, y, x + 0.7, y + 0.2]}


def tracing(quick: bool) -> Iterator[Figure]:
    if quick:
        return
    bare, crowded, small = seed(Size(walls=1)), seed(Size(walls=MOST_WALLS - 5 * CLICKS)), seed(Size())
    with running.server() as server:
        gm, before = bare.line(server.port, 0), _stored()
        for number in range(1000):
            gm.request(_wall(bare, number))
        yield Figure(
            "traced_mb", "Stored for 1,000 walls traced one by one", (_stored() - before) / 1e6, "MB", 1.5
        )
        gm.close()

        party, neighbour = crowded.party(server.port), Neighbour(small, small.party(server.port))
        before, received = _stored(), party.lines[0].received
        times = [party.time(0, _wall(crowded, number))[0] for number in range(CLICKS)]
        yield Figure("wall_ms", "One more wall among 20,000", median(times), most=50)
        yield Figure("wall_stored_kb", "Stored for it", (_stored() - before) / CLICKS / 1e3, "kB", 5)
        yield Figure(
            "wall_sent_kb", "Sent to the GM", (party.lines[0].received - received) / CLICKS / 1e3, "kB", 5
        )
        neighbour.start()
        for number in range(CLICKS, 2 * CLICKS):
            party.time(0, _wall(crowded, number))
        yield Figure("wall_wait_ms", "Longest wait at a small table meanwhile", neighbour.stop(), most=50)
        party.close()
        neighbour.party.close()
